import type { Context, Hono } from "hono";
import type { ServiceEnv } from "../../harness";
import { isObject } from "../../harness/requests";
import { ApiError, invalid } from "../errors";
import type { Values } from "../model";
import type { Server } from "../server";

export type Env = ServiceEnv & { Variables: { server: Server } };
export type App = Hono<Env>;
export type Call = Context<Env>;

const MAX_PAGE = 200;

/** Whether the caller has a part in any of these projects. */
export const sees = (c: Call, ...projectIds: string[]): boolean =>
  c.env.raw.trusted || projectIds.some((id) => c.var.server.rights.maySee(id));

export const mayChange = (c: Call, projectId: string): boolean =>
  c.env.raw.trusted || c.var.server.rights.mayChange(projectId);

/** A project that does not exist is left to the call's own refusal. */
export function demandChange(c: Call, projectId: unknown): void {
  const project = c.var.server.project(projectId);
  if (project && !mayChange(c, project.id)) throw new ApiError(403);
}

export function bodyOf(c: Call): Values {
  let body: unknown;
  try {
    body = JSON.parse(c.env.raw.body.toString());
  } catch {
    throw invalid("Failed to read HTTP message");
  }
  if (!isObject(body)) throw invalid("The request body must be a JSON object");
  return body;
}

export function textOf(body: Values, key: string, maxLength = Infinity): string | undefined {
  const value = body[key] ?? undefined;
  if (value === undefined) return undefined;
  if (typeof value !== "string") throw invalid(`${key}: must be a string`);
  if (value.length > maxLength) throw invalid(`${key}: size must be between 0 and ${maxLength}`);
  return value;
}

export function inputsOf(body: Values): Values {
  const inputs = body.inputs ?? {};
  if (!isObject(inputs)) throw invalid("inputs: must be an object");
  return inputs;
}

/** A list parameter, given as repeated keys or joined by commas. */
export const listOf = (c: Call, key: string): string[] =>
  (c.req.queries(key) ?? []).flatMap((value) => value.split(",")).filter(Boolean);

/** Whether a list filter is absent, or names one of `values`. */
export function passes(c: Call, key: string, ...values: (string | undefined)[]): boolean {
  const wanted = listOf(c, key);
  return wanted.length === 0 || wanted.some((value) => values.includes(value));
}

/** Whether a single-valued filter is absent, or is exactly `value`. */
export const equals = (c: Call, key: string, value: string): boolean => (c.req.query(key) ?? value) === value;

export function matchesSearch(c: Call, ...texts: string[]): boolean {
  const search = c.req.query("search")?.toLowerCase() ?? "";
  return texts.some((text) => text.toLowerCase().includes(search));
}

export const isOldVersion = (c: Call): boolean => c.req.query("apiVersion") === "2019-01-15";

function count(c: Call, key: string): number | undefined {
  const text = c.req.query(key);
  if (text !== undefined && !/^\d+$/.test(text)) throw invalid(`${key}: must be a whole number`);
  return text === undefined ? undefined : Number(text);
}

function sorted<Row extends object>(rows: Row[], order: string | undefined): Row[] {
  if (!order) return rows;
  const [field = "", direction] = order.split(/[ ,]/);
  const sign = direction?.toLowerCase() === "desc" ? -1 : 1;
  const key = (row: Row): string => String((row as Values)[field] ?? "");
  return rows.toSorted((a, b) => sign * key(a).localeCompare(key(b)));
}

export interface Paging<Row> {
  view?: (row: Row) => unknown;
  size?: number;
  /** False where only `page` and `size` are understood. */
  odata?: boolean;
}

export function pageOf<Row extends object>(c: Call, rows: Row[], paging: Paging<Row> = {}): Values {
  const { view = (row: Row): unknown => row, size: usual = 20, odata = true } = paging;
  const [top, skip] = odata ? [count(c, "$top"), count(c, "$skip")] : [];
  const size = Math.min(top || count(c, "size") || usual, Math.max(MAX_PAGE, usual));
  const offset = skip ?? (count(c, "page") ?? 0) * size;
  const order = c.req.query("$orderby") ?? c.req.query("sort");
  const content = sorted(rows, order).slice(offset, offset + size);
  const number = Math.floor(offset / size);
  const sort = { sorted: Boolean(order), unsorted: !order, empty: !order };
  const queryInfo = { customOptions: {}, expand: [], select: [], properties: [], rawOrderBy: order, sort };
  return {
    content: content.map((row) => view(row)),
    totalElements: rows.length,
    totalPages: Math.ceil(rows.length / size),
    number,
    size,
    numberOfElements: content.length,
    first: offset === 0,
    last: offset + size >= rows.length,
    empty: content.length === 0,
    sort,
    pageable: { offset, pageNumber: number, pageSize: size, paged: true, unpaged: false, sort, queryInfo },
  };
}
