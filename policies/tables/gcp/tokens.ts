/** The token of a bridged resource, from its name in a program, such as `compute.Instance`. */
export function bridged(pkg: string, name: string): string {
  const [module, resource = ""] = name.split(".");
  return `${pkg}:${module}/${resource.charAt(0).toLowerCase()}${resource.slice(1)}:${resource}`;
}

/** A resource's reference page. */
export function page(pkg: string, name: string): string {
  return `https://www.pulumi.com/registry/packages/${pkg}/api-docs/${name.toLowerCase().replace(".", "/")}/`;
}

export const gcp = (name: string): string => bridged("gcp", name);
export const docs = (name: string): string => page("gcp", name);
export const report = (id: number): string => `https://github.com/hashicorp/terraform-provider-google/issues/${id}`;
