import { referencePage } from "../naming";

export const ISSUES = "https://github.com/oracle/terraform-provider-oci/issues";
export const INSTANCE = "oci:Core/instance:Instance";

/** The reference page of a type. */
export function page(token: string): string {
  return referencePage("oci", token.split(":")[1] ?? "");
}
