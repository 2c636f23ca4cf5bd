import type { Place } from "../tables/rows";

/** How the Terraform provider behind a Pulumi provider names things, where that is not as Pulumi does. */
export interface Names {
  /** Its package under `pulumi package add terraform-provider`. */
  readonly package: string;
  /** What a module's resources start with, if not with the module's name. */
  readonly prefixes?: Readonly<Record<string, string>>;
  /** Resources, as `module/name`, that are not called by their prefix and name. Empty for one that only Pulumi has. */
  readonly types?: Readonly<Record<string, string>>;
  /** By Terraform's resource, the arguments that the two spell differently. An entry covers what lies below it. */
  readonly places?: Readonly<Record<string, Readonly<Record<Place, Place>>>>;
}
