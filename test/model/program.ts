import { type Class, KINDS, type KindName, typeOf, type Values } from "./kinds";
import { currentIn, refOf, type Tracked } from "./state";
import { isBornSecret, wordsIn } from "./words";

/** How one resource names another: by an output, or by text that the user keeps up to date. */
export type Spelling = "id" | "name" | "literal";

export interface Reference {
  to: string;
  by: Spelling;
}

/** Arguments and resource options that are on or off. */
export interface Switches {
  allowReplace?: boolean;
  forceDestroy?: boolean;
  preserveBootVolume?: boolean;
  exclusive?: boolean;
  deleteBeforeReplace?: boolean;
  retainOnDelete?: boolean;
  /** A change of its free text replaces it. */
  replaceOnChanges?: boolean;
  /** It has an explicit provider, and so a process of its own. */
  provider?: boolean;
}

/** A resource of the program, or an object that the user only knows of. */
export interface Entry extends Switches {
  /** What stories call it. Unlike its logical name, this never changes. */
  readonly handle: string;
  readonly kind: KindName;
  name: string;
  /** Which of its kind's classes it has. */
  class: number;
  mode: "managed" | "get" | "elsewhere";
  /** Unless it is managed: the key of its object. */
  object?: string;
  /** `get` is given its name, not its id. */
  byName?: boolean;
  values: Values;
  parent?: Reference;
  members: Reference[];
  /** The machine whose address a host holds. */
  uses?: string;
  import?: string;
  aliases?: { name?: string; type?: string }[];
  /** A key of its shared map that is in `ignoreChanges`. */
  ignored?: "k1" | "k2";
  /** Paths that advice put in `ignoreChanges` for one run. */
  ignoredOnce?: string[];
  /** `values.injected` is added by `transforms` where the engine can, in place of `transformations`. */
  modern?: boolean;
}

export const classOf = (entry: Entry): Class => KINDS[entry.kind].classes[entry.class];

export const refOfEntry = (entry: Entry): string => refOf(typeOf(classOf(entry).name), entry.name);

export const aliasesOf = (entry: Entry): string[] =>
  (entry.aliases ?? []).map(({ name = entry.name, type = typeOf(classOf(entry).name) }) => refOf(type, name));

export const idIn = (key: string): string => key.slice(key.indexOf(" ") + 1);

/** The handles of the entries that this one refers to. */
export const needsOf = ({ parent, members, uses }: Entry): string[] =>
  [parent?.to, ...members.map(({ to }) => to), uses].filter((handle) => handle !== undefined);

/** The managed resource that an entry continues: that of its own URN, or else of an alias. */
export function trackedBy(entry: Entry, state: readonly Tracked[]): Tracked | undefined {
  const isOwnTaken = state.some(({ ref, isCondemned }) => ref === refOfEntry(entry) && !isCondemned);
  const refs = isOwnTaken ? [refOfEntry(entry)] : aliasesOf(entry);
  return refs.map((ref) => currentIn(state).find((each) => each.ref === ref)).find(Boolean);
}

export const isImporting = (entry: Entry, state: readonly Tracked[]): boolean =>
  entry.import !== undefined && trackedBy(entry, state)?.id !== entry.import;

/** The user's program, as the model edits it. */
export class Program {
  entries: Entry[] = [];
  /** The words whose secrecy the user has turned on, or off. */
  toggled: string[] = [];

  get declared(): Entry[] {
    return this.entries.filter(({ mode }) => mode !== "elsewhere");
  }

  get managed(): Entry[] {
    return this.entries.filter(({ mode }) => mode === "managed");
  }

  get(handle: string | undefined): Entry | undefined {
    return this.entries.find((entry) => entry.handle === handle);
  }

  isSecret(value: unknown): boolean {
    return wordsIn(String(value)).some((word) => isBornSecret(word) !== this.toggled.includes(word));
  }

  /** Whether `entry` needs that other one, directly or not. */
  needs(entry: Entry, handle: string): boolean {
    return needsOf(entry).some((other) => other === handle || this.needs(this.get(other), handle));
  }

  childrenOf({ handle }: Entry): Entry[] {
    return this.entries.filter(({ parent }) => parent?.to === handle);
  }

  /** Takes out an entry, with what cannot exist without it. */
  remove(entry: Entry): void {
    const gone = [entry, ...this.childrenOf(entry)];
    this.entries = this.entries.filter((each) => !gone.includes(each));
    this.dropDanglingReferences();
  }

  /** Members must share an inventory, and only what the program declares has outputs. */
  dropDanglingReferences(): void {
    for (const entry of this.entries) {
      const isSibling = (other?: Entry): boolean => other?.mode === "managed" && other.parent?.to === entry.parent?.to;
      entry.members = entry.members.filter(({ to }) => isSibling(this.get(to)));
      if ((this.get(entry.uses)?.mode ?? "elsewhere") === "elsewhere") entry.uses = undefined;
    }
  }

  copy(): Program {
    return Object.assign(new Program(), structuredClone({ entries: this.entries, toggled: this.toggled }));
  }
}
