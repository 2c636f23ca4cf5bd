/** The token of a bridged resource, from its name in a program, such as `compute.Instance` or `Team`. */
export function bridged(pkg: string, name: string): string {
  const [resource = "", module = "index"] = name.split(".").reverse();
  return `${pkg}:${module}/${resource.charAt(0).toLowerCase()}${resource.slice(1)}:${resource}`;
}

/** A resource's reference page. Its module is parted from its name by a dot or a slash. */
export function referencePage(pkg: string, name: string): string {
  return `https://www.pulumi.com/registry/packages/${pkg}/api-docs/${name.toLowerCase().replace(".", "/")}/`;
}
