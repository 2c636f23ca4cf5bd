import type { Names } from "../schema/field";
import type { Path } from "../values/path";
import type { ValueMap } from "../values/value";

/** An object's id, and the key that its state had. Under another key, the object has been imported since. */
export type Replaced = readonly [id: string, key: string];

/** All that is known of a resource between runs. It is stored in the outputs, as later calls see nothing else. */
export interface State {
  readonly id: string;
  /** Ties stored inputs to the request of the current run. */
  readonly key: string;
  readonly server: string;
  /** The kind of object, where that is not the token of the class. */
  readonly kind?: string | undefined;
  /** What the server holds. */
  readonly outputs: ValueMap;
  /** What the program declared when it was last applied, and so what is ours. */
  readonly applied: ValueMap;
  readonly names: Names;
  readonly memo: ValueMap;
  /** The arguments that the program, their declaration or the server calls secret. */
  readonly secrets: readonly Path[];
  /** Those of the secrets that the server asked for, and the program gave in clear. */
  readonly learned?: readonly Path[] | undefined;
  /** The arguments that did not pass the class, and so may be secret. */
  readonly unchecked?: readonly Path[] | undefined;
  /** The other outputs that hold a present or a former secret. */
  readonly echoes?: readonly Path[] | undefined;
  readonly deleteTimeout?: string | undefined;
  /** What `retainOnDelete` says, if the definition deletes by itself or shares objects with parts. Release 0.1.0 did not record it. */
  readonly retention?: "retain" | "delete" | undefined;
  /** What `import` said, where that is not the id. */
  readonly importedAs?: string | undefined;
  /** The last few objects that came before it, whose deletion may still be pending. */
  readonly replaces?: readonly Replaced[] | undefined;
  /** An operation failed half way. Only an update that succeeds clears it. */
  readonly incomplete?: boolean | undefined;
  /** The server's reason why matching values are not enough. */
  readonly unsettled?: string | undefined;
  /** The last read could not decide alone, so `diff` reads again. With the object gone, its data is still kept. */
  readonly isUndecided?: boolean | undefined;
  readonly failedToBuild?: boolean | undefined;
  /** The stored inputs may be those of release 0.1.0, with stable outputs among them. */
  readonly mayHoldStableInputs?: boolean | undefined;
  /** The object is read with `get`, and never managed. */
  readonly external?: boolean | undefined;
}

/** What a refresh found that the checkpoint does not hold yet. An output that is no longer there is `null`. */
export type Refreshed = Pick<State, "outputs" | "names" | "echoes" | "unsettled">;
