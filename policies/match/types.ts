import { kept, listOf } from "../memo";
import type { Types } from "../tables/rows";
import { isTerraformToken, resourceBehind, tableNameOf, terraformResourceOf } from "../terraform";

const patterns = new Map<string, RegExp>();

function patternOf(token: string): RegExp {
  return kept(patterns, token, () => new RegExp(`^${token.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`));
}

function fits(text: string, pattern: string): boolean {
  return pattern.includes("*") ? patternOf(pattern).test(text) : pattern === text;
}

/** A token stands for the Terraform resource behind it too. */
export function isOfType(type: string, types: Types): boolean {
  const resource = isTerraformToken(type) ? terraformResourceOf(type) : undefined;
  return listOf(types).some((token) => fits(type, token) || (resource && fits(resource, resourceBehind(token))));
}

/** The package that a type belongs to, by its Pulumi name. A provider resource belongs to the package that it configures. */
export function packageOf(type: string): string {
  return tableNameOf(type.replace(/^pulumi:providers:/, "").split(":", 1)[0] ?? "");
}
