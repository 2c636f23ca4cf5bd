import { Backoff, collectPages, SteadyError } from "../../../kit";
import type { Xml } from "./xml";

export type QueryRecord = Record<string, string>;

const PAGE_SIZE = 128;

/** System administrators get nothing from the tenants' query types. */
export const adminType = (type: string): string =>
  type === "vm" ? "adminVM" : `admin${type.charAt(0).toUpperCase()}${type.slice(1)}`;

const isName = (key: string): boolean => /^name$|Name$/.test(key);

/** `*` cannot be escaped, so the server is asked for all that start alike. */
function term([key, value]: [string, string]): string {
  return `${key}==${value.replace(/\*.*/s, "*").replace(/[(),;\\]/g, "\\$&")}`;
}

/** Undefined if the list changed between pages, when a record can slip from one to another unseen. */
async function wholeList(get: (path: string) => Promise<Xml>, path: string): Promise<QueryRecord[] | undefined> {
  const totals = new Set<number>();
  let count = 0;
  const records = await collectPages<QueryRecord, number>(async (page = 1) => {
    const { name, attrs, children } = await get(`${path}&page=${page}`);
    const total = Number(attrs.total);
    if (name !== "QueryResultRecords" || !Number.isInteger(total)) {
      throw new SteadyError("GET /api/query did not answer with a list.");
    }
    const items = children.filter((child) => child.name.endsWith("Record")).map((child) => child.attrs);
    totals.add(total);
    count += items.length;
    return { items, next: items.length > 0 && count < total ? page + 1 : undefined };
  });
  const distinct = new Set(records.map((record) => JSON.stringify(record))).size;
  return totals.size === 1 && totals.has(distinct) ? records : undefined;
}

export async function queryRecords(
  get: (path: string) => Promise<Xml>,
  type: string,
  filter: Readonly<Record<string, string>>,
): Promise<QueryRecord[]> {
  const terms = Object.entries(filter);
  const condition = terms.length === 0 ? "" : `&filter=${encodeURIComponent(terms.map(term).join(";"))}`;
  const path = `/api/query?type=${type}&format=records&pageSize=${PAGE_SIZE}${condition}`;
  const names = terms.filter(([key]) => isName(key));
  const problem = `The server's ${type} list was incomplete, or changed, each time it was read.`;
  for (const backoff = new Backoff(); ; ) {
    const records = await wholeList(get, path);
    if (records) return records.filter((record) => names.every(([key, value]) => record[key] === value));
    if (!(await backoff.wait("fault", problem))) throw new SteadyError(`${problem} Try again.`);
  }
}
