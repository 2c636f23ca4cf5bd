import { Redactor } from "../http/redact";
import { compare, type Node } from "../schema/compare";
import type { Field } from "../schema/field";
import { isPrivate } from "../schema/views";
import { type Path, valueAt } from "../values/path";
import type { ValueMap } from "../values/value";
import { textsIn } from "./secret-texts";

/** Others' values shorter than this are no passwords, and masking them would garble every message. */
const SHORTEST_PASSWORD = 4;

export interface Sensitive {
  readonly root: Field;
  readonly credentials: readonly unknown[];
  readonly secrets: readonly Path[];
  readonly declared: readonly ValueMap[];
  readonly live: readonly ValueMap[];
}

/** Whether the field is secret, or a collection to which others may add their secrets. */
export function mayHoldPasswords(field: Field | undefined): boolean {
  const shape = field?.shape;
  return (
    field?.options.secret === true || shape?.kind === "map" || (shape?.kind === "members" && shape.private === true)
  );
}

function othersValues(node: Node): string[] {
  if (node.desired === undefined && isPrivate(node)) return textsIn(node.live);
  return node.children?.flatMap(othersValues) ?? [];
}

/** Text that may quote the server, without any value that is or may be secret. */
export function maskText(text: string, { root, credentials, secrets, declared, live }: Sensitive): string {
  const redactor = new Redactor();
  redactor.add(credentials);
  for (const values of [...declared, ...live]) {
    for (const path of secrets) redactor.add(textsIn(valueAt(values, path), true));
  }
  const [desired = {}] = declared;
  for (const values of live) {
    const others = othersValues(compare(root, { desired, lastApplied: desired, live: values, names: {} }));
    redactor.add(others.filter((value) => value.length >= SHORTEST_PASSWORD));
  }
  return redactor.mask(text);
}
