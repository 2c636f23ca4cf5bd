import type { Path } from "../values/path";
import type { ValueMap } from "../values/value";

export type Timeouts = Partial<Record<"create" | "update" | "delete", string>>;

/** How a provider process can read the stack's stored resources. */
export interface StackAccess {
  /** The address of the engine's resource monitor. */
  readonly monitor: string | undefined;
  /** The engine's built-in provider, as its URN and id. */
  readonly provider: string;
  readonly name: string;
}

/** A resource of another provider that the program no longer declares, so that this run will delete it. */
export interface ForeignResource {
  readonly urn: string;
  /** Its `id` output, if it has one. */
  readonly id?: string | undefined;
  /** The digest of its `name` output, if it has one. */
  readonly name?: string | undefined;
}

/** An object that the stack manages, and whose id a `get` of the program is given. */
export interface Read {
  readonly server: string;
  readonly kind: string;
  readonly id: string;
  /** The logical name of the `get`. */
  readonly by: string;
}

/** Another resource of the program, as far as its inputs are known. */
export interface Peer {
  /** Its URN, and its aliases. */
  readonly urns: string[];
  /** By kind of object, the digests of the names that it declares. `null` while they are unknown. */
  readonly names: Record<string, string[] | null>;
  /** What those names are unique within. */
  within?: string;
  /** What it gives to `import` or `get`. */
  id?: string;
  readonly hasParts: boolean;
  /** It has the same provider, and so the same server. */
  readonly isNear: boolean;
}

/**
 * What the resource class tells the provider: everything that the dynamic host does not pass on.
 * `check` stores none of it, so a changed option is not a changed input.
 */
export interface Request {
  readonly urn: string;
  /** The URNs under which the state may still hold it. */
  readonly aliases?: readonly string[] | undefined;
  readonly preview?: boolean;
  /** Where the program looks for the records of creations. */
  readonly runsFolder?: string | undefined;
  /** Absent while the stack has no checkpoint, or writes none. */
  readonly stack?: StackAccess | undefined;
  /** The arguments as they left the class, in its order, with only an outline of each secret. */
  readonly sent?: ValueMap;
  readonly secrets?: readonly Path[];
  readonly ignoreChanges?: readonly Path[];
  readonly replaceOnChanges?: readonly Path[];
  readonly timeouts?: Timeouts | undefined;
  readonly deleteBeforeReplace?: boolean | undefined;
  readonly retainOnDelete?: boolean | undefined;
  readonly importId?: string | undefined;
  /** For an import or a `get`. */
  readonly droppedForeign?: readonly ForeignResource[] | undefined;
  /** The engine may come to a `get` only after a replacement has deleted its object. */
  readonly reads?: readonly Read[] | undefined;
  /** For a resource with parts. */
  readonly peers?: readonly Peer[] | undefined;
  /** The loopback port at which such a resource can wait for the end of the program. */
  readonly endPort?: number | undefined;
  /** Values that the wire would have lost without a word. */
  readonly unsendable?: readonly { readonly path: Path; readonly reason: string }[];
  /** For a `get`. */
  readonly get?: {
    /** The id or name that the program gave. */
    readonly given: string;
    /** The program declares all that the stack manages, so only `destroy` or a replacement deletes anything. */
    readonly dropsNothing: boolean;
    /** The object that this resource managed until now. */
    readonly managed?: string | undefined;
  };
}
