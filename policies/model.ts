import type { Cause } from "./tables/rows";

export type { Cause };

/** A resource's inputs as a preview sees them. A value that is not known yet is the sentinel `UNKNOWN`, at any depth. */
export interface Resource {
  type: string;
  name: string;
  urn?: string;
  props: Record<string, unknown>;
  opts?: { ignoreChanges?: readonly string[] };
  /** For each input, the resources that its value comes from: URNs where resources have them, else names. */
  propertyDependencies?: Record<string, readonly string[]>;
  /** The provider instance's URN. Each is an account or cluster, and the default ones of a package are one together. */
  provider?: string;
  /** The provider's version, such as `7.8.0`. Without it, that is read from the provider's resource or its URN. */
  providerVersion?: string;
}

export interface Finding {
  rule: string;
  level: "mandatory" | "advisory";
  /** The resource's name. */
  resource: string;
  urn?: string;
  path: string;
  /** The path, what will happen and the fix. It holds no input values, since any of them may be secret. */
  message: string;
}

export interface Waiver {
  rule: string;
  /** The resource's name or URN. */
  resource: string;
  reason: string;
}
