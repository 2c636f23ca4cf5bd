import { badRequest, demand } from "../errors";
import type { Attributes } from "../xml";
import { compareValues, parseFilter } from "./filter";

const DEFAULT_PAGE_SIZE = 25;
const MAX_PAGE_SIZE = 128;

export interface Page<T> {
  total: number;
  page: number;
  pageSize: number;
  pageCount: number;
  values: T[];
}

/** Filters, sorts and pages, for both the query service and /cloudapi. */
export function pageOf<T extends Attributes>(records: T[], query: URLSearchParams, ignoresCase = false): Page<T> {
  const number = (name: string, fallback: number, least: number): number => {
    const value = Number(query.get(name) ?? fallback);
    demand(Number.isInteger(value) && value >= least, `Bad value for ${name}.`);
    return value;
  };
  const fields = [...new Set(records.flatMap(Object.keys))];
  // With no record there are no field names to check the filter against.
  const chosen = records.length > 0 ? records.filter(parseFilter(query.get("filter") ?? "", fields, ignoresCase)) : [];
  const key = query.get("sortAsc") ?? query.get("sortDesc");
  if (key) chosen.sort((a, b) => compareValues(a[key], b[key]) * (query.has("sortAsc") ? 1 : -1));
  const page = number("page", 1, 1);
  const pageSize = Math.min(number("pageSize", DEFAULT_PAGE_SIZE, 1), MAX_PAGE_SIZE);
  const pageCount = Math.ceil(chosen.length / pageSize);
  if (page > Math.max(pageCount, 1)) throw badRequest(`Invalid page ${page}: there are ${pageCount}.`);
  const start = number("offset", 0, 0) + (page - 1) * pageSize;
  return { total: chosen.length, page, pageSize, pageCount, values: chosen.slice(start, start + pageSize) };
}
