// A read gives a referenced object one name. Adding or dropping `++organization` must not be a change all the same.
import type { Value, ValueMap } from "../../kit";
import { AWX_ID, type Named, textsIn } from "./objects";

/** By argument, each way to name the object that it refers to. A list has that for each of its members. */
export type Spellings = Record<string, string[] | string[][]>;

/** @param isNear whether its name alone would mean this object */
export function spellingsOf({ id, name }: Named, organization: string, isNear = true): string[] {
  return [String(id), ...(isNear && !AWX_ID.test(name) ? [name] : []), `${name}++${organization}`];
}

function isRespelled(given: Value | undefined, applied: Value | undefined, known: Value | undefined): boolean {
  if (Array.isArray(given) && Array.isArray(applied)) {
    const isSame = (one: Value, at: number): boolean =>
      one === applied[at] || (Array.isArray(known) && known.some((member) => isRespelled(one, applied[at], member)));
    return given.length === applied.length && given.every(isSame);
  }
  if (typeof given !== "string" || typeof applied !== "string") return false;
  const pair = [given, applied];
  return pair.every((one) => textsIn(known).includes(one)) && pair.some((one) => one.includes("++"));
}

export function respell(args: ValueMap, applied: ValueMap, memo: Partial<Spellings>): ValueMap {
  // A name alone means something else in another organization.
  if (args.organization !== applied.organization) return args;
  const respelled = Object.entries(applied).filter(([field, value]) => isRespelled(args[field], value, memo[field]));
  return { ...args, ...Object.fromEntries(respelled) };
}
