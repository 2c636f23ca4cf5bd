// What `steady.lock.json` holds: the values that a stack was seen not to settle on.
import { type Path, parsePath, valueAt } from "../values/path";
import { same } from "../values/same";
import type { Value } from "../values/value";

/** What tells a resource from the others of its stack. */
export interface Identity {
  /** The name in the program. */
  resource: string;
  type: string;
  /** The types of the resources above it, joined by `$` as in its URN. */
  parent?: string;
}

export interface Entry extends Identity {
  path: string;
  /** Absent where the program leaves the input out. */
  declared?: Value;
  /** The server's spelling. Only a respelling has one, and lacks it where the server drops an empty value. */
  live?: Value;
  /** The kind under which both values are one. An entry that has it is a respelling. */
  kind?: string;
  cause: string;
  providerVersion?: string;
}

export const isRespelling = ({ kind }: Entry): boolean => kind !== undefined;

const paths = new WeakMap<Entry, Path>();

export function pathOf(entry: Entry): Path {
  const path = paths.get(entry) ?? parsePath(entry.path);
  paths.set(entry, path);
  return path;
}

export function parseUrn(urn: string): Identity & { stack: string } {
  const [head = "", , qualified = "", ...name] = urn.split("::");
  const types = qualified.split("$");
  return {
    stack: head.replace(/^urn:pulumi:/, ""),
    resource: name.join("::"),
    type: types.pop() ?? "",
    ...(types.length > 0 && { parent: types.join("$") }),
  };
}

export const identityKey = ({ resource, type, parent = "" }: Identity): string =>
  JSON.stringify([resource, type, parent]);

/** Unique within a stack. */
export const entryKey = (entry: Entry): string => `${identityKey(entry)}${JSON.stringify(entry.path)}`;

/** The value without the bridge's notes of which inputs it filled in, which no program has, and which only some CLIs show a pack. */
export function bare(value: Value | undefined): Value | undefined {
  if (typeof value !== "object") return value;
  return JSON.parse(JSON.stringify(value, (key, inner) => (key === "__defaults" ? undefined : inner)));
}

/** Entries are recorded from checked inputs, and a provider's check may have made text of a number or a boolean. */
export function isRecordedValue({ declared }: Entry, value: Value | undefined): boolean {
  return same(declared, bare(value)) || (["number", "boolean"].includes(typeof value) && String(value) === declared);
}

/** Whether these inputs hold the entry's value at its path. An input can only be left out of something that is there. */
export function isDeclaredIn(entry: Entry, inputs: Value | undefined, path = pathOf(entry)): boolean {
  const holder = valueAt(inputs, path.slice(0, -1));
  return typeof holder === "object" && holder !== null && isRecordedValue(entry, valueAt(inputs, path));
}

/** The entries of every stack of a project, indexed by resource and by type. */
export class Lock {
  private readonly byResource = new Map<string, Entry[]>();
  private readonly byType = new Map<string, { stack: string; entry: Entry }[]>();

  constructor(readonly stacks: ReadonlyMap<string, readonly Entry[]> = new Map()) {
    const add = <T>(index: Map<string, T[]>, key: string, item: T): unknown =>
      index.get(key)?.push(item) ?? index.set(key, [item]);
    for (const [stack, entries] of stacks) {
      for (const entry of entries) {
        add(this.byResource, `${identityKey(entry)}${stack}`, entry);
        add(this.byType, entry.type, { stack, entry });
      }
    }
  }

  /** The entries that hold for a resource: those seen on that very resource, in that very stack. */
  of(resource: Identity & { stack: string }): readonly Entry[] {
    return this.byResource.get(`${identityKey(resource)}${resource.stack}`) ?? [];
  }

  ofType(type: string): readonly { stack: string; entry: Entry }[] {
    return this.byType.get(type) ?? [];
  }
}
