import { editVariables, mapOf, type ValueMap } from "../../kit";
import type { AwxTypes, Update } from "./declarations";

/** By column, the server's text of each of these documents that the patch changes, with that change made in it. */
export function editedDocuments(
  { model, args, warn }: Update,
  keys: readonly string[],
  patch: Update["patch"],
  { row, live }: AwxTypes["raw"],
): ValueMap {
  const changed = model.fields.filter(({ key, storage }) => keys.includes(key) && key in patch && !storage?.plan);
  return Object.fromEntries(
    changed.map(({ key, column }) => [
      column,
      editVariables(String(row[column] ?? ""), {
        target: mapOf(patch[key]),
        declared: mapOf(args[key]),
        live: mapOf(live[key]?.value),
        warn: (text) => warn(`${key}: ${text}`),
      }),
    ]),
  );
}
