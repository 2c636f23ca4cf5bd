/** What is known of other providers, as data. The rules are general; a row says where one applies. */

export type Cause =
  | "letter-case"
  | "address-form"
  | "unit-form"
  | "serialized-document"
  | "text-framing"
  | "set-as-list"
  | "empty-value"
  | "reference-alias"
  | "server-default"
  | "unreturned-field"
  | "ignored-field"
  | "inline-and-standalone"
  | "double-owner"
  | "controller-owned"
  | "volatile-input"
  | "ineffective-ignore";

/** Type tokens. `*` matches any run of characters, as in `kubernetes:apps/*:Deployment`. */
export type Types = string | readonly string[];

/**
 * A place in a resource's inputs, as Pulumi writes paths. `[*]` is any index, `.*` any key and `.**` any depth.
 * In a condition, or a key of the outer resource, a path that starts with `./` is relative to the object that holds the row's own place.
 */
export type Place = string;

type Scalar = string | number | boolean | null;

/**
 * Holds if any value at `path` passes all the tests that are given. An unknown value counts as set, and passes no other
 * test, negated or not, except `from`.
 */
export type Condition =
  | {
      /** The row's own place by default. */
      readonly path?: Place;
      /** Present and not null, or the opposite. */
      readonly set?: boolean;
      /** Present and `""`, `[]` or `{}`; or present and none of those. */
      readonly empty?: boolean;
      readonly is?: readonly Scalar[];
      /** Present, and none of these. */
      readonly isNot?: readonly Scalar[];
      /** Text, or a number as text. */
      readonly matches?: RegExp;
      readonly matchesNot?: RegExp;
      /** For a number its value, and for a list or map its size. */
      readonly below?: number;
      readonly above?: number;
      /** The value comes from one resource alone, of one of these types. */
      readonly from?: Types;
      /** Known, and not the known value at this other place. */
      readonly differsFrom?: Place;
    }
  | { readonly anyOf: readonly Condition[] };

/** What two resources are matched by. Of several, any may match. */
export type Key =
  | Place
  | {
      readonly path: Place;
      /** Its first group is the key, such as the name at the end of an ARN. Text that does not match is used whole. */
      readonly extract?: RegExp;
      /** Stands in when the input is absent, so that two resources which both leave it out match. */
      readonly otherwise?: string;
      readonly caseless?: boolean;
    }
  /** The resource itself: the other side's value comes from it, and from nothing else. */
  | { readonly self: true };

/** Another resource of the stack, in the same account. */
export interface Other {
  readonly type: Types;
  /** All must match. Each is a key of the outer resource, and one of this. */
  readonly on: readonly (readonly [Key | readonly Key[], Key | readonly Key[]])[];
  readonly when?: readonly Condition[];
  /**
   * A place of the outer resource and one of this. If they are known to hold the same, however each spells it, there is
   * no finding. With `[*]` in the outer place, it is enough that its members include the other's, or one is unknown.
   */
  readonly unlessSame?: readonly [Place, Place];
  /** A further resource, matched with this one. */
  readonly with?: Other;
}

/** A spelling that the server stores. A value that is not spelled so draws a finding, and is remediated. */
export type Form =
  | "lowerCase"
  | "upperCase"
  | "finalDot"
  | "noFinalDot"
  | "finalSlash"
  | "noFinalSlash"
  /** A single address with `/32` or `/128`. */
  | "hostPrefix"
  | "noHostPrefix"
  /** A block with its host bits cleared. */
  | "networkAddress"
  /** IPv6 as in RFC 5952, with or without a prefix. */
  | "shortAddress"
  /** A duration as bare seconds, such as `3600`. */
  | "seconds"
  /** The same with the unit, such as `3600s`. */
  | "secondsWithUnit"
  /** A duration as Go prints it, such as `1h0m0s`. */
  | "goDuration"
  /** An RFC 3339 time in UTC, with `Z`. */
  | "utc"
  /** `2 GB` as `2048`, and `1 vCPU` as `1024`. */
  | "binaryUnits"
  /** A Kubernetes quantity in its canonical form. */
  | "quantity"
  /** JSON text without white space, with its keys sorted. Other text is left alone. */
  | "compactJson"
  | "finalNewline"
  | "trimmed"
  | "unixNewlines"
  /** An SSH key without its comment. */
  | "noKeyComment"
  | "sorted"
  | "noRepeats"
  /** A list of objects without repeats of this property. There is no remedy, since the two may differ. */
  | { readonly uniqueBy: string }
  | { readonly replace: RegExp; readonly by: string }
  /** Whole values, each with what the server makes of it. */
  | { readonly table: Readonly<Record<string, string>> };

/** A release of the Pulumi provider, of the Terraform provider behind it, or both. The two count separately. */
export interface Version {
  readonly pulumi?: string;
  readonly terraform?: string;
}

export interface Verified extends Version {
  /** `"run"`, or the URL of the source file at that version. */
  readonly by: string;
}

/**
 * Draws a finding at each value that `path` names, if all of `when` hold, `with` finds a resource, and the value is not in
 * `form`. A place that `ignoreChanges` covers draws none.
 */
export interface Row {
  readonly cause: Cause;
  readonly type: Types;
  readonly path: Place | readonly Place[];
  /** The finding is that nothing is set at `path`. */
  readonly missing?: true;
  /** The keys of the map at `path` are judged, and not its values. */
  readonly keys?: true;
  readonly form?: Form;
  readonly when?: readonly Condition[];
  readonly with?: Other;
  /** The diff is certain, so the finding is mandatory. A row without `with` also needs `verified` for that. */
  readonly certain?: true;
  /** How a row about values is known to hold: it was run, or read in the provider's source, at this version. */
  readonly verified?: Verified;
  /** The first version of the provider that shows the diff, if earlier ones do not. */
  readonly since?: Version;
  /** The first version of the provider that no longer shows the diff. */
  readonly curedIn?: Version;
  /** What will happen, as a sentence. A form, or `with`, has a general one. */
  readonly why?: string;
  /** What to do, as a sentence. A form, or `with`, has a general one. */
  readonly fix?: string;
  /** A public report or reference page. */
  readonly source: string;
}

/** Outputs that people list in `ignoreChanges`, where they do nothing because they are not inputs. */
export interface OutputsRow {
  readonly type: Types;
  readonly outputs: readonly string[];
  readonly source: string;
}

export interface Table {
  /** The npm SDKs that its tokens and paths are checked against, as `name@version`. */
  readonly sdks: readonly string[];
  readonly rows: readonly Row[];
  readonly outputs?: readonly OutputsRow[];
  /** Places where a clock value is meant to cause a change, such as a redeploy trigger. */
  readonly triggers?: readonly { readonly type: Types; readonly path: Place; readonly source: string }[];
}
