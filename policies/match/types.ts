import { kept, listOf } from "../memo";
import type { Types } from "../tables/rows";

const patterns = new Map<string, RegExp>();

function patternOf(token: string): RegExp {
  return kept(patterns, token, () => new RegExp(`^${token.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`));
}

export function isOfType(type: string, types: Types): boolean {
  return listOf(types).some((token) => (token.includes("*") ? patternOf(token).test(type) : token === type));
}

/** The package that a type belongs to. A provider resource belongs to the package that it configures. */
export function packageOf(type: string): string {
  return type.replace(/^pulumi:providers:/, "").split(":", 1)[0] ?? "";
}
