import type { Place } from "../tables/rows";

/** How the Terraform provider behind a Pulumi provider names things, where that is not as Pulumi does. */
export interface Names {
  /** Its package under `pulumi package add terraform-provider`. */
  readonly package: string;
  /**
   * A resource is called by its module and name, unless `module/name` starts with one of these. The longest that fits is
   * replaced, so `"ec2/": ""` makes `route_table` of `ec2/routeTable`.
   */
  readonly starts: Readonly<Record<string, string>>;
  /** By Terraform's resource, the arguments that the two spell differently. An entry covers what lies below it. */
  readonly places?: Readonly<Record<string, Readonly<Record<Place, Place>>>>;
}
