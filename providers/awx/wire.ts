import { InvalidValue } from "../../core/errors";
import type { ApiTypes, UpdateContext } from "../../core/lifecycle/api";
import { stringifyJson } from "../../core/values/json";
import { isMap, type Value, type ValueMap } from "../../core/values/value";
import type { AwxClient } from "./client";
import { parseVariableData, parseVariables } from "./variables";

const wireName = (field: string): string => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The named fields of a reply, under the arguments' names. */
export function fromWire<Args, Field extends keyof Args & string>(
  reply: object,
  fields: readonly Field[],
): Pick<Args, Field> {
  const values = fields.map((field) => [field, (reply as ValueMap)[wireName(field)] ?? undefined]);
  return Object.fromEntries(values);
}

/** Those of the named fields that `values` holds, as a request body. Documents go as JSON, which no YAML rule can misread. */
export function toWire<Args>(values: Partial<Args>, fields: readonly (keyof Args & string)[]): ValueMap {
  const entries = fields.flatMap((field) => {
    const value = values[field] as Value | undefined;
    if (value === undefined) return [];
    return [[wireName(field), isMap(value) ? (Object.keys(value).length === 0 ? "" : stringifyJson(value)) : value]];
  });
  return Object.fromEntries(entries);
}

/** Sends a patch. If it holds the document, that is merged into a read made just before. */
export function mergedPatch<T extends ApiTypes>(
  { patch, merge }: UpdateContext<T>,
  document: string,
  send: (patch: Partial<T["args"]>) => Promise<void>,
): Promise<void> {
  return document in patch ? merge((fresh) => send(fresh.patch)) : send(patch);
}

export const UNREADABLE_SOURCE_VARS =
  "sourceVars: the server holds text that cannot be read as YAML or JSON, and writing would erase it. Correct or clear it in AWX.";

/** A document from the server, or nothing if we cannot read it. */
export function readableDocument(text: string | null | undefined): ValueMap | undefined {
  try {
    return parseVariables(text ?? "");
  } catch (error) {
    if (error instanceof InvalidValue) return undefined;
    throw error;
  }
}

/** `variables` as the server reads it. Text that it took and we cannot read is put to the server itself. */
export async function liveVariables(
  client: AwxClient,
  collection: string,
  object: { id: number; variables: string },
): Promise<ValueMap> {
  return (
    readableDocument(object.variables) ??
    parseVariableData((await client.request("GET", `${collection}/${object.id}/variable_data/`)).text)
  );
}
