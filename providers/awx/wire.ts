import {
  type ApiTypes,
  backOffFromRace,
  InvalidValue,
  isMap,
  parseVariableData,
  parseVariables,
  StaleWrite,
  SteadyError,
  same,
  stringifyJson,
  type UpdateContext,
  type Value,
  type ValueMap,
} from "../../kit";
import type { AwxClient, AwxObject } from "./client";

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

/**
 * Sends a patch. If it holds the document, that is merged into a read made just before, and sent on condition that
 * nobody has saved the object since.
 */
export async function mergedPatch<T extends ApiTypes & { client: AwxClient; raw: Pick<AwxObject, "modified"> }>(
  { client, id, patch, merge }: UpdateContext<T>,
  collection: string,
  document: keyof T["args"] & string,
  bodyOf: (patch: Partial<T["args"]>) => ValueMap,
): Promise<void> {
  if (!(document in patch)) return void (await client.patch(collection, id, bodyOf(patch)));
  const outdated: (Value | undefined)[] = [];
  await merge(async ({ current: { values, raw }, patch: fresh }) => {
    const live = values[document] as Value | undefined;
    // Background work moves an inventory's `modified` too, and would starve the write.
    const isUntouched = outdated.length > 0 && same(live, outdated.at(-1));
    if (await client.patch(collection, id, bodyOf(fresh), isUntouched ? undefined : raw?.modified)) return;
    const Failure = (await backOffFromRace(outdated.push(live))) ? StaleWrite : SteadyError;
    throw new Failure(`${document}: another writer kept changing it. Run \`pulumi up\` again once it has finished.`);
  });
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
