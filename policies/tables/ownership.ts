import type { Key, Row } from "./rows";

/** Two resources of one type that each write the whole of `path` on the object that `keys` name. */
export function soleWriter(type: string, path: string, keys: readonly Key[], source: string): Row {
  const on = keys.map((key) => [key, key] as const);
  return { cause: "double-owner", type, path, with: { type, on, unlessSame: [path, path] }, certain: true, source };
}

/** An inline collection's row, and its twin for a provider that takes the collection as empty when it is left out. */
export function evenUnset(inline: Row): Row[] {
  const row = { ...inline, fix: `Add ${inline.path} to ignoreChanges, or drop the separate resource.` };
  return [row, { ...row, missing: true, why: "Left unset, this still removes what the other resource adds." }];
}

/** For a conflict that follows from what the resources do, but that the provider's documentation does not state. */
export function advisory({ certain: _certain, verified: _verified, ...row }: Row): Row {
  return row;
}
