import { type Certainty, namesCredential } from "../../../core/values/credential-names";
import { isExactNumber } from "../../../core/values/exact";
import type { Value, ValueMap } from "../../../core/values/value";
import { SECRET } from "../types";

/** A string or a number, as text. */
export function scalarText(value: Value | undefined): string | undefined {
  if (isExactNumber(value)) return value.$number;
  return (typeof value === "string" && value !== SECRET) || typeof value === "number" ? String(value) : undefined;
}

/** Every string and number in a value, but for the bookkeeping of Pulumi's bridge, such as `__defaults`. */
export function textsIn(value: Value | undefined): string[] {
  const text = scalarText(value);
  if (text !== undefined) return [text];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => (isBookkeeping(key) ? [] : textsIn(inner)));
}

export const isBookkeeping = (key: string): boolean => /^__(?:defaults$|meta$|pulumi_)/.test(key);

/** The keys whose value is the second half of a pair such as `{ name: "DB_PASSWORD", value }`, or `env.1.value`. */
export function pairedCredentials(map: ValueMap): Map<string, Certainty> {
  const labels = new Map<string, Certainty>();
  for (const [key, label] of Object.entries(map)) {
    const certainty = /(?:name|key)$/i.test(key) && typeof label === "string" && namesCredential(label);
    if (certainty) labels.set(key.toLowerCase().replace(/(?:name|key)$/, "value"), certainty);
  }
  return new Map(
    Object.keys(map).flatMap((key) => {
      const certainty = labels.get(key.toLowerCase());
      return certainty ? [[key, certainty]] : [];
    }),
  );
}
