import { Redactor } from "../http/redact";
import { compare, type Node } from "../schema/compare";
import type { Field } from "../schema/field";
import { isPrivate } from "../schema/views";
import { type Path, valueAt } from "../values/path";
import { isMap, type Value, type ValueMap } from "../values/value";

/** Others' values shorter than this are no passwords, and masking them would garble every message. */
const SHORTEST_PASSWORD = 4;

export interface Sensitive {
  readonly root: Field;
  readonly credentials: readonly unknown[];
  readonly secrets: readonly Path[];
  readonly declared: readonly ValueMap[];
  readonly live: readonly ValueMap[];
}

function textsIn(value: Value | undefined, withKeys: boolean): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (typeof value !== "object" || value === null) return [];
  const keys = withKeys && isMap(value) ? Object.keys(value) : [];
  return [...keys, ...Object.values(value).flatMap((inner) => textsIn(inner, withKeys))];
}

function othersValues(node: Node, parent?: Node): string[] {
  if (node.want === undefined && isPrivate(node, parent)) return textsIn(node.live, false);
  return node.children?.flatMap((inner) => othersValues(inner, node)) ?? [];
}

export function maskText(text: string, { root, credentials, secrets, declared, live }: Sensitive): string {
  const redactor = new Redactor();
  redactor.add(credentials);
  for (const values of [...declared, ...live]) {
    for (const path of secrets) redactor.add(textsIn(valueAt(values, path), true));
  }
  const [want = {}] = declared;
  for (const values of live) {
    const others = othersValues(compare(root, { want, had: want, live: values, names: {} }));
    redactor.add(others.filter((value) => value.length >= SHORTEST_PASSWORD));
  }
  return redactor.mask(text);
}
