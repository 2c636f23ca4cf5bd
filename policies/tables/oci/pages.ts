export const ISSUES = "https://github.com/oracle/terraform-provider-oci/issues";
export const INSTANCE = "oci:Core/instance:Instance";

/** The reference page of a type. */
export function page(token: string): string {
  const path = token.split(":")[1] ?? "";
  return `https://www.pulumi.com/registry/packages/oci/api-docs/${path.toLowerCase()}/`;
}
