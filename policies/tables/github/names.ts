/** The type token of a resource in the index module. */
export const token = (name: string): string => `github:index/${name.charAt(0).toLowerCase()}${name.slice(1)}:${name}`;

export const page = (name: string): string =>
  `https://www.pulumi.com/registry/packages/github/api-docs/${name.toLowerCase()}/`;

export const issue = (id: number): string => `https://github.com/integrations/terraform-provider-github/issues/${id}`;
