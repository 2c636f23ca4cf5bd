import type { Names, Reported } from "../../schema/field";
import type { Path } from "../../values/path";
import type { ValueMap } from "../../values/value";

/** The types that a resource's calls work with. */
export interface ApiTypes {
  client: unknown;
  /** The validated arguments. */
  args: object;
  /** The outputs that are not arguments. */
  outputs: object;
  /** Small facts, never secret, that later calls need and state keeps. */
  memo: object;
  /** Whatever `read` wants to hand to `update`, such as the server's document. */
  raw: unknown;
  /** What the calls of one operation leave for each other. */
  scratch: object;
}

/** The same, as the lifecycle sees any resource. */
export interface AnyTypes extends ApiTypes {
  args: ValueMap;
  outputs: ValueMap;
  memo: ValueMap;
}

/** An object as the server has it. */
export interface Snapshot<T extends ApiTypes = ApiTypes> {
  /** Collections are whole here, others' entries included. */
  readonly values: { [K in keyof T["args"]]?: Reported<T["args"][K]> } & {
    [K in keyof T["outputs"]]?: T["outputs"][K] | undefined;
  };
  readonly names?: Names;
  /** Why the object needs an update even though its values match. */
  readonly unsettled?: string | undefined;
  /** Some value depends on what the stack tracks, and `seesStack` said no. The next `diff` then reads again. */
  readonly isUndecided?: boolean | undefined;
  /** What the user should know though it is no change, such as an expired lease. A refreshing preview shows it. */
  readonly warning?: string | undefined;
  /** The server failed to build the object, and no update can mend it. If that was our `create`, it is made anew. */
  readonly failedToBuild?: boolean | undefined;
  /** Someone else has written to the object since we did. A value of ours that is missing is then written again. */
  readonly isOverwritten?: boolean | undefined;
  /** Outputs that only the server's answer shows to be secret. */
  readonly secrets?: readonly Path[] | undefined;
  readonly raw?: T["raw"];
}

/** An object as `read` has just returned it. */
export type Current<T extends ApiTypes> = Snapshot<T> & { readonly raw: T["raw"] };
