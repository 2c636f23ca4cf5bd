import type { Invocation, Outcome } from "../drivers";
import type { Live } from "../kinds";
import { aliasesOf, type Entry, type Program, refOfEntry, trackedBy } from "../program";
import type { Store } from "../servers";
import { currentIn, type Tracked } from "../state";

/** A broken rule. Two failures are the same one, for shrinking, if they have the same `rule`. */
export class Violation extends Error {
  constructor(
    readonly rule: string,
    detail: string,
  ) {
    super(`${rule}: ${detail}`);
  }
}

export interface Moment {
  readonly store: Store;
  readonly state: readonly Tracked[];
}

export interface Facts {
  readonly program: Program;
  readonly invocation: Invocation;
  readonly outcome: Outcome;
  readonly before: Moment;
  readonly after: Moment;
  readonly stateText: string;
  readonly metFault: boolean;
  readonly wasKilled: boolean;
  /** It was killed, and the user goes on from another machine. */
  readonly movesOn: boolean;
  /** What someone else added to objects while the command ran, by key. */
  readonly raced: ReadonlyMap<string, Record<string, string>>;
}

export interface Observation extends Facts {}

/** All that the oracle knows of one command. None of it comes from the library's own comparisons. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor assigns every fact
export class Observation {
  constructor(facts: Facts) {
    Object.assign(this, facts);
  }

  get mayWrite(): boolean {
    return this.invocation.op === "up" || this.invocation.op === "destroy";
  }

  /** A successful `up` of the whole program. */
  get isComplete(): boolean {
    return this.invocation.op === "up" && this.outcome.ok && !this.invocation.target?.length;
  }

  /** The program's resources. To `destroy`, there are none. */
  get entries(): Entry[] {
    return this.invocation.op === "destroy" ? [] : this.program.declared;
  }

  targets(ref: string): boolean {
    const { target } = this.invocation;
    return this.mayWrite && (!target?.length || target.includes(ref));
  }

  /** The entry that the engine takes for the resource of this type and name. */
  entryFor(ref: string): Entry | undefined {
    const isAliased = (entry: Entry): boolean =>
      aliasesOf(entry).includes(ref) &&
      !this.before.state.some((old) => old.ref === refOfEntry(entry) && !old.isCondemned);
    return this.entries.find((entry) => refOfEntry(entry) === ref) ?? this.entries.find(isAliased);
  }

  /** The object that an entry stands for once the command has ended. */
  objectOf(entry: Entry): Live | undefined {
    return this.after.store.get(entry.mode === "managed" ? trackedBy(entry, this.after.state)?.key : entry.object);
  }

  wasCurrent(key: string): boolean {
    return currentIn(this.before.state).some((old) => old.key === key);
  }

  /** Whether a message holds the object's id. A mere number counts only after the kind's name or `import`. */
  names({ kind, id }: Live): boolean {
    if (!/^\d+$/.test(id)) return this.outcome.said.includes(id);
    return new RegExp(`(${kind.replace(/y$/, "(y|ie)")}s?[ /]|import: ")${id}\\b`, "i").test(this.outcome.said);
  }
}

export const describe = ({ kind, id, values }: Live): string =>
  `${kind} ${id}${values.name ? ` (${values.name})` : ""}`;
