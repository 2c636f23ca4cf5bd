// Where no field declares its kind, its name is the only sign that order, case or a final slash has a meaning there.
import type { Path } from "../values/path";
import type { Kind } from "./catalogue";

const ORDERED = /args|arguments|command|entrypoint|order|priorit|rules|steps|stages|layers|chain|servers/i;
const KEEPS_CASE = /path|file|script|command|args|data|content|description|tags|labels|env|key|prefix|ur[il]/i;
const VERSION = /version|tags?$/i;

/** The fields in which a difference that the kind ignores usually has a meaning. */
const NOT_IN: Partial<Record<Kind, RegExp>> = {
  set: ORDERED,
  dnsName: KEEPS_CASE,
  caseInsensitive: KEEPS_CASE,
  finalSlash: /prefix|key|source|pattern|script|command|args|tags/i,
  number: VERSION,
  duration: VERSION,
  quantity: VERSION,
  yaml: /script|command|userData/i,
};

function fieldOf(path: Path): string {
  const names = path.filter((segment) => typeof segment === "string");
  return /^(tags|labels)/i.test(names.at(-2) ?? "") ? "tags" : (names.at(-1) ?? "");
}

/** Whether the name of the field at `path` speaks against comparing it by this kind. */
export const isUnlikely = (kind: Kind, path: Path): boolean => NOT_IN[kind]?.test(fieldOf(path)) === true;

/** Whether this kind would take a version for a number. */
export const misreadsVersion = (kind: Kind, path: Path): boolean => NOT_IN[kind] === VERSION && isUnlikely(kind, path);
