// What each call of a definition is given.
import type { Deadline } from "../../http/deadline";
import type { collectPages } from "../../http/paging";
import type { ScopeReadsOptions } from "../../http/shared-reads";
import type { waitFor } from "../../http/wait";
import type { Lookups } from "../../lookups";
import type { Effect, Names } from "../../schema/field";
import type { Path } from "../../values/path";
import type { Value, ValueMap } from "../../values/value";
import type { Parts } from "./parts";
import type { ApiTypes, Current } from "./types";

export interface Context<T extends ApiTypes> {
  readonly client: T["client"];
  /** The program's arguments; in a refresh or a deletion, those last applied. */
  readonly args: T["args"];
  /** What is set here is kept in state. */
  readonly memo: Partial<T["memo"]>;
  /** What is set here lasts for one operation, such as a creation with its read-back. It is never stored. */
  readonly scratch: Partial<T["scratch"]>;
  /** Waits with progress, until the deadline. */
  readonly wait: typeof waitFor;
  /** Reads a list to its end. */
  readonly pages: typeof collectPages;
  /** Does a look-up or a login once for all resources of the run that use this server. A failed one is tried again. */
  readonly once: Lookups["once"];
  /** Whether the program claims the whole collection with `exclusive`. */
  isExclusive(field: keyof T["args"] & string): boolean;
  /** When to give up waiting, from `customTimeouts`. */
  readonly deadline: Deadline;
  /** Shows what a long wait is waiting for, on the resource's row. */
  progress(message: string): void;
  warn(message: string): void;
  /** Whether the stack's state manages this object of the same kind, as far as that can be told. */
  isTracked(id: string): Promise<boolean>;
  /** The arguments that the stack last applied to an object of a kind such as `vcd:Vm`. A refresh and a deletion cannot tell. */
  appliedTo(kind: string, id: string): Promise<ValueMap | undefined>;
  /** Whether those two can tell. */
  seesStack(): Promise<boolean>;
  /**
   * Whether a creation on this machine tracked this object and was then killed.
   * @param maker that creation's `origin`, or the id of the object that it was to replace
   */
  wasLeftBy(maker: string, id: string): boolean;
  /** Makes `wasLeftBy` true on this machine, should this operation be killed before it ends. */
  recordUntilDone(maker: string, id: string): void;
  /** For a definition with `parts`. */
  readonly parts: Parts;
}

export interface ReadContext<T extends ApiTypes> extends Context<T> {
  readonly id: string;
  /** Whether anyone needs the field. One that costs a request of its own is left out otherwise. */
  needs(field: (keyof T["args"] & string) | `${string}.${string}`): boolean;
  /** Whether a list shared with other resources may answer. It never may around a write. */
  readonly shared: boolean;
  /**
   * The object's row from a list that serves many reads, where that saves requests. `undefined` means "read it by id".
   * @param scope what `list` is asked for, such as a collection or a container's id
   */
  fromList<Row>(scope: string, options: ScopeReadsOptions<Row>): Promise<Row | undefined>;
  /** The read comes before a deletion. It needs only the unique name, and what `delete` uses of the snapshot. */
  readonly brief: boolean;
  /** It needs every field, declared or not, as for a `get` or before a replacement. */
  readonly everything: boolean;
  /** What the state holds from the last read, to stand in for what cannot be had now or is not worth a request. */
  readonly previous:
    | {
        readonly outputs: ValueMap;
        /** The arguments that were last applied. */
        readonly applied: ValueMap;
        readonly names: Names;
        readonly secrets: readonly Path[];
      }
    | undefined;
}

export interface CreateContext<T extends ApiTypes> extends Context<T> {
  /**
   * Records the id as soon as it is known, so that the object stays tracked if a later call fails.
   * `undefined` takes that back, on proof that no such object came to be.
   */
  track(id: string | undefined): void;
  /** The same for this resource in every run, and for no other. It lets a server's token find an interrupted creation. */
  readonly origin: string;
  /** The object that an earlier creation from this origin made, if the stack still tracks it. It is never the result. */
  readonly predecessor: string | undefined;
}

export interface Change {
  readonly path: Path;
  readonly from: Value | undefined;
  /** Absent for an entry that is to be removed. */
  readonly to: Value | undefined;
  readonly effect: Effect;
}

export interface UpdateContext<T extends ApiTypes> extends Context<T> {
  readonly id: string;
  /** Read just before. */
  readonly current: Current<T>;
  /** The fields to write, each whole: our changes are merged into what the server holds. */
  readonly patch: Partial<T["args"]>;
  readonly changes: readonly Change[];
  /**
   * For a write that follows other requests: runs `write` with the object and the patch as they are by then. It runs
   * again if the write had to wait, or lost a race. `update` as a whole is run again in the same way.
   */
  merge(write: (fresh: Pick<UpdateContext<T>, "current" | "patch" | "changes">) => Promise<void>): Promise<void>;
}

export interface DeleteContext<T extends ApiTypes> extends Context<T> {
  readonly id: string;
  /** Read just before. */
  readonly current: Current<T>;
  /** For the old half of a replacement: the `local` settings that the program has now, if it ran. */
  readonly successor: Partial<T["args"]> | undefined;
}

export interface CheckDeleteContext<T extends ApiTypes> extends DeleteContext<T> {
  /** Whether this object, of a kind such as `awx:Host`, will have left by then, as the stack's own dependents do. */
  leaves(kind: string, id: string): boolean;
  /** Why this object must not be deleted with the other, whatever the user has allowed, and how to end that. */
  needOf(kind: string, id: string): string | undefined;
}

export interface SetAsideContext<T extends ApiTypes> extends Omit<CreateContext<T>, "track" | "predecessor"> {
  /** The object that is being replaced. `args` are those of the new one. */
  readonly old: {
    readonly id: string;
    readonly args: T["args"];
    readonly memo: Partial<T["memo"]>;
    readonly current: Current<T>;
    /** If it must outlive the replacement: why, and how the user can let it go. */
    readonly kept: string | undefined;
  };
  /**
   * Takes the old object from the values `from` to the values `to`, through `update`. Entries that only `from` has
   * are removed. If the new object does not come to be, the change is reversed.
   */
  change(from: Partial<T["args"]>, to: Partial<T["args"]>): Promise<void>;
  /** Says what cannot be put back, such as where a disk is kept. It is added to the error if the replacement fails. */
  onFailure(note: string): void;
  /** Says how to remove a mark from the old object. That is done once it has been put back, or if it is retained. */
  unmarkWith(unmark: (isReplaced: boolean) => Promise<void>): void;
}

export interface RemainsContext<T extends ApiTypes> extends Omit<DeleteContext<T>, "current"> {
  /** As last stored. */
  readonly outputs: ValueMap;
}

export interface ValidateContext<T extends ApiTypes> extends Context<T> {
  /** The old object as stored, if it is to be deleted before the new one is made. */
  readonly deletedFirst?: { readonly id: string; readonly args: T["args"]; readonly outputs: ValueMap } | undefined;
}

export interface SecretsContext<T extends ApiTypes> extends Context<T> {
  /** Nothing is stored, and what `args` name may not exist yet. */
  readonly preview: boolean;
}

export interface CheckNewContext<T extends ApiTypes> extends Context<T> {
  /** Nothing is written, and what `args` name may not exist yet. */
  readonly preview: boolean;
  /** The arguments in state. Nothing for an object that is yet to be made. */
  readonly stored: Partial<T["args"]> | undefined;
  /**
   * The outputs in state, which tell what the arguments leave open. Nothing if they cannot be had, or if the object may
   * not stay: it failed to build, or has `replaceOnChanges`.
   */
  storedOutputs(): Promise<ValueMap | undefined>;
  /** Whether the argument differs from the stored one, in more than what `respell` equates. Each one of a new object does. */
  isChanged(field: (keyof T["args"] & string) | `${string}.${string}`): boolean;
  /**
   * Whether a resource that came earlier in this run gives an object this name.
   * @param kind as in references, and in that resource's `referencedAs`
   */
  isPlanned(kind: string, name: string): boolean;
}

export interface AssessContext<T extends ApiTypes> extends Context<T> {
  readonly id: string;
  readonly previous: NonNullable<ReadContext<T>["previous"]>;
  /** The arguments that an update would write. */
  readonly changed: readonly string[];
}

/** What a change takes, where the fields' declarations cannot tell. */
export interface Assessed {
  /** Those of the changed arguments that only a new object can have. */
  readonly replaces: readonly string[];
  readonly deleteBeforeReplace?: boolean | undefined;
}

export interface LookUpContext<T extends ApiTypes> extends Context<T> {
  /** The argument that holds the reference, and the name in it. */
  readonly path: Path;
  readonly name: string;
  /** The object that refers, for the scope of the name. */
  readonly current: Current<T>;
  /** Whether an answer that was given to another resource of this run will do. */
  readonly shared: boolean;
}
