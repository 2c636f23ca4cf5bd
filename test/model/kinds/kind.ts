import type { Simulators, System } from "../systems";

export type KindName =
  | "inventory"
  | "host"
  | "group"
  | "source"
  | "organization"
  | "credential"
  | "project"
  | "template"
  | "vm"
  | "vapp"
  | "independentDisk"
  | "deployment"
  | "instance";

/** What the model can declare and observe, in the same words for every kind. */
export interface Values {
  name?: string;
  /** Free text. */
  text?: string;
  /** Keys of the kind's shared map, such as `variables`. */
  k1?: string;
  k2?: string;
  /** The key `nest` holds `{ [inner]: nested }`. */
  nested?: string;
  inner?: string;
  /** The key that a transform adds. */
  injected?: string;
  /** A number whose change restarts or rebuilds a machine. */
  size?: number;
  /** 0 or 1. A change replaces the object. */
  build?: number;
  script?: string;
  /** A host name that is unique in its network. */
  label?: string;
  address?: string;
  /** Instance groups, joined by commas. */
  pool?: string;
  credential?: string;
  /** An input that the server encrypts, and that the program gives in clear. */
  password?: string;
}

export type Field = keyof Values;

/** An object in a simulator's store. */
export interface Live {
  readonly kind: KindName | "disk";
  readonly id: string;
  readonly values: Values;
  /** What someone else wrote to it. */
  readonly theirs: Record<string, unknown>;
  /** The key of its inventory, or of the instance that a disk was made for. */
  readonly parent?: string;
  /** The keys of a host's groups, of a group's hosts, or of the instances that use a disk. */
  readonly members?: readonly string[];
  /** The address of the machine that a host stands for. */
  readonly uses?: string;
  readonly ip?: string;
  readonly running?: boolean;
  /** The server failed to build it, or has not finished. */
  readonly unbuilt?: boolean;
  /** It shows values that a failed request asked for, so that nobody can say what to import it with. */
  readonly misleads?: boolean;
  /** The whole row, to search for text. */
  readonly row: unknown;
}

export const keyOf = ({ kind, id }: { kind: string; id: string | number }): string => `${kind} ${id}`;

/** Values and references as the interpreter takes them, so that any may be a secret or an output. */
export type Given = Partial<Record<Field | "parent" | "uses", unknown>> & { members?: unknown[] };

export interface Class {
  /** Such as `awx.Host`. */
  readonly name: string;
  /** Empty if it has no shared map. */
  readonly keysPath: readonly string[];
  readonly textPath: string;
  args(given: Given, servers: Simulators): object;
}

/** One kind of object: how a program declares it, how its server stores it, and what someone else can do to it. */
export interface Kind {
  readonly system: System;
  readonly classes: readonly Class[];
  readonly fields: readonly Field[];
  /** The fields whose values no two objects can share. */
  readonly unique: readonly Field[];
  /** The fields that cannot be read back, or that apply only at creation. */
  readonly unreported?: readonly Field[];
  /** Which kind it lists as its members. */
  readonly members?: KindName;
  /** It lives in an inventory, and holds no data until someone else writes to it. */
  readonly isContent?: boolean;
  /** What `get` takes in place of an id. */
  path?(name: string, servers: Simulators): string;
  /** What the path of a request about this object holds. */
  inPath(id: string): string;
  list(servers: Simulators): Live[];
  /** These act as someone else. `create` returns the id. */
  create(servers: Simulators, values: Values, parentId?: string): string | Promise<string>;
  edit(servers: Simulators, live: Live, edit: Edit): unknown;
  remove(servers: Simulators, live: Live, leavesTrace: boolean): unknown;
  hide(servers: Simulators, id: string, isHidden: boolean): void;
}

export interface Edit extends Pick<Values, "name" | "text" | "size"> {
  /** Merged into the shared map. */
  keys?: Record<string, unknown>;
}

export const KEY_FIELDS = ["k1", "k2", "injected", "nested"] as const;

/** The shared map as a program declares it. A transform adds `injected`. */
export function keysOf({ k1, k2, nested, inner = "a", uses }: Given): Record<string, unknown> {
  return { k1, k2, nest: nested && { [String(inner)]: nested }, ansible_host: uses };
}

/** The same, from the server's side. */
export function fromKeys(keys): Pick<Live, "theirs" | "uses"> & { values: Values } {
  const [inner, nested] = Object.entries<string>(keys.nest ?? {})[0] ?? [];
  return {
    values: { k1: keys.k1, k2: keys.k2, injected: keys.injected, nested, inner },
    theirs: Object.fromEntries(Object.entries(keys).filter(([key]) => key.startsWith("theirs"))),
    uses: keys.ansible_host,
  };
}

/** Without what is undefined. */
export const defined = <T>(value: T): T => JSON.parse(JSON.stringify(value));
