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
  /** The provider instance. Resources under different ones are in different accounts or clusters. */
  provider?: string;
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
