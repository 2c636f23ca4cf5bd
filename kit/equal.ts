import { comparisonKey, definitionOf, type Kind } from "./kinds/index";

export { comparedAs } from "./kinds/field";
export { type Kind, kinds } from "./kinds/index";

/** Whether `a` and `b` are one value of a kind. What is not valid for the kind equals only what is identical to it. */
export function equal(kind: Kind, a: unknown, b: unknown): boolean {
  const definition = definitionOf(kind);
  if (Object.is(a, b)) return true;
  const key = comparisonKey(definition, a);
  return key !== undefined && key === comparisonKey(definition, b);
}
