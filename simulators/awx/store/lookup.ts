import { invalid } from "../errors";
import { KINDS, type Kind, REFERENCES } from "./kinds";
import type { Link, Store } from "./store";
import type { Row } from "./table";

/** One `key=value` of a list filter or of a smart inventory's filter. */
export interface Lookup {
  test(row: Row): boolean;
  /** Every id that can match, where an index knows. */
  candidates?: ReadonlySet<number>;
}

type Test = (stored: unknown) => boolean;

const TEXT_TESTS: Record<string, (stored: string, wanted: string) => boolean> = {
  contains: (stored, wanted) => stored.includes(wanted),
  startswith: (stored, wanted) => stored.startsWith(wanted),
  endswith: (stored, wanted) => stored.endsWith(wanted),
  exact: (stored, wanted) => stored === wanted,
};
const ORDER_TESTS: Record<string, (stored: number | string, wanted: number | string) => boolean> = {
  gt: (stored, wanted) => stored > wanted,
  gte: (stored, wanted) => stored >= wanted,
  lt: (stored, wanted) => stored < wanted,
  lte: (stored, wanted) => stored <= wanted,
};
const SUFFIX = /__(i?(?:exact|contains|startswith|endswith|regex)|gte?|lte?|in|isnull|search)$/;

export function compileLookup(store: Store, kind: Kind, key: string, value: string): Lookup {
  const suffix = SUFFIX.exec(key)?.[1] ?? "exact";
  const path = key.replace(SUFFIX, "").split("__");
  const links: Link[] = [];
  let owner = kind;
  let field = "id";
  for (const [position, step] of path.entries()) {
    const link =
      store.members(owner, step) ?? (Object.hasOwn(store.columns[owner], step) && store.reference(owner, step));
    if (link) {
      links.push(link);
      owner = link.target;
    } else if (position === path.length - 1 && Object.hasOwn(store.columns[owner], step)) field = step;
    else throw invalid({ detail: `${KINDS[owner].model} has no field named '${step}'` });
  }
  const last = path.at(-1) ?? "";
  if (suffix === "search" && field === "id") field = "name";

  const table = store.tables[owner];
  const convert = converter(store.columns[owner][field], last, field === "id" && last !== "id");
  const wanted = suffix === "in" || suffix === "exact" ? exactValues(suffix, value, convert) : undefined;
  const test: Test = wanted ? (stored) => wanted.has(stored) : inexactTest(suffix, value, convert);
  const reach = (row: Row): unknown[] => {
    const ids = links.reduce((from, link) => from.flatMap((id) => [...link.from(id)]), [row.id]);
    return ids.length === 0 ? [null] : table.some(ids).map((reached) => reached[field]);
  };
  const lookup: Lookup = { test: links.length === 0 ? (row) => test(row[field]) : (row) => reach(row).some(test) };
  if (!wanted || wanted.has(null) || (field !== "id" && field !== "name")) return lookup;

  const found = [...wanted].flatMap((one) => (field === "id" ? [Number(one)] : [...table.idsWith(field, one)]));
  const candidates = links.reduceRight(stepBack, new Set(found));
  return { test: (row) => candidates.has(row.id), candidates };
}

function stepBack(ids: ReadonlySet<number>, link: Link): ReadonlySet<number> {
  const sets = [...ids].map((id) => link.back(id));
  // A single set is not copied: `organization=1` may stand for every object there is.
  return sets.length === 1 && sets[0] ? sets[0] : new Set(sets.flatMap((set) => [...set]));
}

function exactValues(suffix: string, value: string, convert: (text: string) => unknown): Set<unknown> {
  if (suffix === "exact") return new Set([convert(value)]);
  if (value === "") throw invalid({ detail: "cannot provide empty value for __in" });
  return new Set(value.split(",").map(convert));
}

function inexactTest(suffix: string, value: string, convert: (text: string) => unknown): Test {
  if (suffix === "isnull") {
    const wantsNull = toBoolean(value);
    return (stored) => (stored === null) === wantsNull;
  }
  const ordered = ORDER_TESTS[suffix];
  if (ordered) {
    const bound = convert(value) as number | string;
    return (stored) => stored !== null && ordered(stored as number | string, bound);
  }
  if (suffix.endsWith("regex")) {
    const pattern = toPattern(value, suffix === "iregex" ? "i" : "");
    return (stored) => stored !== null && pattern.test(String(stored));
  }
  const exactCase = TEXT_TESTS[suffix];
  const compare = exactCase ?? TEXT_TESTS[suffix === "search" ? "contains" : suffix.slice(1)];
  const fold = (text: string): string => (exactCase ? text : text.toLowerCase());
  return (stored) => stored !== null && compare?.(fold(String(stored)), fold(value)) === true;
}

/** Reads a filter's text as the type of the column, which `sample` is a value of. */
function converter(sample: unknown, name: string, isRelation: boolean): (text: string) => unknown {
  if (typeof sample === "boolean") return toBoolean;
  if (typeof sample !== "number") return (text) => text;
  return (text) => {
    if (/^\s*-?\d+\s*$/.test(text)) return Number(text);
    if (name in REFERENCES && /^(none|null)$/i.test(text)) return null;
    const detail = isRelation ? `Invalid ${name} id: ${text}` : [`“${text}” value must be an integer.`];
    throw invalid({ detail });
  };
}

function toBoolean(text: string): boolean {
  if (!/^(true|false|t|f|1|0)$/i.test(text)) throw invalid({ detail: `Unable to convert "${text}" to boolean` });
  return /^[t1]/i.test(text);
}

function toPattern(text: string, flags: string): RegExp {
  try {
    return new RegExp(text, flags);
  } catch {
    throw invalid({ detail: `Invalid regular expression: ${text}` });
  }
}
