import { maySee } from "../access";
import { invalid, notFound } from "../errors";
import type { Model } from "../models/model";
import { KINDS, type Kind } from "../store/kinds";
import type { Row, Values } from "../store/table";
import type { Call } from "./call";
import { filtersOf } from "./filters";
import { render } from "./render";

const DEFAULT_PAGE_SIZE = 25;
const collator = new Intl.Collator("en");

export interface ListScope {
  /** The ids to choose from. The default is all. */
  within?: Iterable<number>;
  /** Keep the order of `within`, unless the request asks for another. */
  ordered?: boolean;
  /** Also show what the user may not read. */
  showsAll?: boolean;
}

export function list(call: Call, model: Model, { within, ordered, showsAll }: ListScope = {}): Values {
  const rows = select(call, model.kind, within).filter(({ id }) => showsAll || maySee(call, model.kind, id));
  const order = (call.query.get("order_by") ?? call.query.get("order"))?.split(",");
  if (order || !ordered) rows.sort(comparator(call, model.kind, order ?? KINDS[model.kind].order));
  return paginate(call, rows, (row) => render(call, model, row));
}

export function paginate<T>(call: Call, items: readonly T[], show: (item: T) => Values): Values {
  const largest = call.server.dialects.has("small-pages") ? 10 : 200;
  const asked = Number(call.query.get("page_size"));
  const size = Math.min(Number.isInteger(asked) && asked > 0 ? asked : DEFAULT_PAGE_SIZE, largest);
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = Number(call.query.get("page") || 1);
  if (!Number.isInteger(page) || page < 1 || page > pages) throw notFound("Invalid page.");

  const link = (to: number): string | null => {
    if (to < 1 || to > pages) return null;
    const query = new URLSearchParams(call.query);
    query.set("page", String(to));
    if (asked > largest) query.set("page_size", String(largest));
    query.sort();
    return `${call.path}?${query}`;
  };
  const results = items.slice((page - 1) * size, page * size).map(show);
  return { count: items.length, next: link(page + 1), previous: link(page - 1), results };
}

function select(call: Call, kind: Kind, within: Iterable<number> | undefined): Row[] {
  const { store } = call.server;
  const all = filtersOf(call, kind);
  const [narrowest] = all.flatMap(({ candidates }) => (candidates ? [candidates] : [])).sort((a, b) => a.size - b.size);
  const ids = within ?? narrowest;
  const rows = ids ? store.tables[kind].some(ids) : store.tables[kind].all();
  return rows.filter((row) => all.every(({ test }) => test(row)));
}

function comparator(call: Call, kind: Kind, order: readonly string[]): (a: Row, b: Row) => number {
  const keys = order.map((key) => ({ field: key.replace(/^-/, ""), sign: key.startsWith("-") ? -1 : 1 }));
  const unknown = keys.find(({ field }) => !Object.hasOwn(call.server.store.columns[kind], field));
  if (unknown) throw invalid({ detail: `${KINDS[kind].model} has no field named '${unknown.field}'` });
  return (a, b) => {
    for (const { field, sign } of keys) {
      const [left, right] = [a[field], b[field]];
      if (left === right) continue;
      return sign * (typeof left === "string" ? collator.compare(left, String(right)) : Number(left) - Number(right));
    }
    return a.id - b.id;
  };
}
