/** The type token of a resource named as `module/Name`. */
export function token(resource: string): string {
  const [module, name = ""] = resource.split("/");
  return `vault:${module}/${name.charAt(0).toLowerCase()}${name.slice(1)}:${name}`;
}

export const page = (resource: string): string =>
  `https://www.pulumi.com/registry/packages/vault/api-docs/${resource.replace("index/", "").toLowerCase()}/`;

export const issue = (id: number): string => `https://github.com/hashicorp/terraform-provider-vault/issues/${id}`;
