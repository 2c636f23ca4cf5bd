import { type Field, snakeCase } from "../../../kit";
import type { AwxField, AwxOptions, Storage } from "../declarations";
import { document } from "./document";
import { labels } from "./labels";
import { membership } from "./membership";
import { orderedList } from "./ordered-list";
import { reference } from "./reference";

/** The collection that a field refers to, and how AWX stores a field of its kind. A plain column has neither. */
function storageOf({ shape }: Field): [refersTo?: string, storage?: Storage] {
  if (shape.kind === "map") return ["", document];
  if (shape.kind === "members") {
    const [refersTo] = storageOf(shape.item);
    return [refersTo, refersTo ? membership : labels];
  }
  if (shape.kind !== "leaf" || !shape.target) return [];
  return [shape.target.kind, shape.type.startsWith("list of") ? orderedList : reference];
}

export function awxField(key: string, field: Field): AwxField {
  const options: AwxOptions = field.options;
  const { wire, onlyWith } = options;
  const [refersTo = "", storage] = storageOf(field);
  const column = typeof wire === "string" ? wire : snakeCase(key);
  const applies: AwxField["applies"] = (row) => !onlyWith || row[snakeCase(onlyWith[0])] === onlyWith[1];
  return { storage, ...options, key, column, refersTo, applies };
}
