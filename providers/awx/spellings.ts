// A read gives a referenced object one name. Adding or dropping `++organization` must not be a change all the same.
import type { Value, ValueMap } from "../../kit";
import type { AwxObject } from "./client";
import { AWX_ID } from "./kinds";

/** By argument, each way to name the object that it refers to. A list has that for each of its members. */
export type Spellings = Record<string, string[] | string[][]>;

/** @param isNear whether its name alone would mean this object */
export function spellingsOf({ id, name }: AwxObject, organization: string | undefined, isNear = true): string[] {
  return [String(id), ...(isNear && !AWX_ID.test(name) ? [name] : []), `${name}++${organization ?? ""}`];
}

function isRespelled(given: Value | undefined, applied: Value | undefined, known: Spellings[string] = []): boolean {
  if (Array.isArray(given) && Array.isArray(applied)) {
    const isSame = (one: Value, at: number): boolean =>
      one === applied[at] || isRespelled(one, applied[at], known[at] as string[]);
    return given.length === applied.length && given.every(isSame);
  }
  const pair = [String(given), String(applied)];
  return pair.every((one) => (known as string[]).includes(one)) && pair.some((one) => one.includes("++"));
}

export function respell(args: ValueMap, applied: ValueMap, memo: Partial<Spellings>): ValueMap {
  // A name alone means something else in another organization.
  if (args.organization !== applied.organization) return args;
  const fields = Object.keys(memo).filter((field) => isRespelled(args[field], applied[field], memo[field]));
  return { ...args, ...Object.fromEntries(fields.map((field) => [field, applied[field] as Value])) };
}
