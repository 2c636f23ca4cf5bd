import type { Path } from "../values/path";

/** The input and output under which this library keeps its own data. Pulumi's display hides it. */
export const META = "__steady";

export type Timeouts = Partial<Record<"create" | "update" | "delete", string>>;

/** An object that the stack held under the same URN when the run began. */
export interface Tracked {
  readonly id: string;
  readonly server: string;
  readonly memo: Readonly<Record<string, unknown>>;
}

/**
 * What the resource class tells `check`: everything that the dynamic host does not pass on.
 * It lives for one run and is never stored, so a changed option is not a changed input.
 */
export interface Request {
  readonly urn: string;
  readonly preview?: boolean;
  readonly secrets?: readonly Path[];
  readonly ignoreChanges?: readonly Path[];
  readonly replaceOnChanges?: readonly Path[];
  readonly timeouts?: Timeouts | undefined;
  readonly deleteBeforeReplace?: boolean | undefined;
  readonly importId?: string | undefined;
  readonly tracked?: Tracked | undefined;
  /** The id of a resource that was created under this URN, and has since been renamed. */
  readonly renamed?: string | undefined;
  /** For an import: the ids that other resources of this type track. */
  readonly taken?: readonly string[] | undefined;
  /** The stack could not be read, so what it tracks is not known. */
  readonly blind?: boolean | undefined;
  /** Values that the wire would have lost without a word. */
  readonly unsendable?: readonly { readonly path: Path; readonly reason: string }[];
  /** The object is read with `get`, and never managed. */
  readonly external?: boolean;
}
