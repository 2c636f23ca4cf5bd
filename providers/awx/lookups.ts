// From a name or an id in a program to the object that it means.
import { type CheckNewContext, type Query, SteadyError, UNKNOWN } from "../../kit";
import type { AwxClient } from "./client";
import type { AwxField, AwxTypes } from "./declarations";
import { AWX_ID, bareName, IN_ORGANIZATIONS, organizationName, QUALIFIED, type Row, type Scope } from "./objects";
import { TO_REFER } from "./rights";
import { spellingsOf } from "./spellings";

/** The same run may replace or rename these, so an earlier answer is not reused around a write. */
const MANAGED = ["inventories", "hosts", "groups", "organizations", "projects", "credentials"];

/** Beyond so many names, listing the objects is cheaper than asking for each. */
export const MOST_SINGLE_LOOKUPS = 10;

interface Lookup {
  readonly client: AwxClient;
  readonly field: Pick<AwxField, "key" | "refersTo" | "within" | "refuses" | "fits">;
  readonly scope?: Scope;
  /** Whether an answer that was given earlier in the run will do. */
  readonly shared?: boolean;
  /** The same for an answer of the last few seconds, if the object is given by id. */
  readonly recent?: boolean;
}

/** Narrows a list to where the field's bare names are looked up. */
export const narrowed = ({ within }: Lookup["field"], scope: Scope): Query =>
  within ? { [within]: scope[within] ?? undefined } : {};

const preferring = (rows: Row[], test?: (row: Row) => boolean): Row[] =>
  test && rows.some(test) ? rows.filter(test) : rows;

/** The objects that an id, a name or `name++organization` may mean. Of several, those of the scope's organization. */
export async function candidates(lookup: Lookup, given: string): Promise<Row[]> {
  const { client, field, scope = {}, shared, recent } = lookup;
  const { refersTo } = field;
  const isManaged = MANAGED.includes(refersTo);
  const search = async (text: string, within: Query): Promise<Row[]> => {
    const query = AWX_ID.test(text) ? { id: text } : { ...within, name: text };
    const ask = (): Promise<Row[]> => client.list(`${refersTo}/`, query);
    const isRecent = recent && AWX_ID.test(text);
    const key = [refersTo, query, ...(isRecent ? [client.period] : [])];
    const found = await (isManaged && !shared && !isRecent ? ask() : client.lookups.once(key, ask));
    // Another provider may be about to make it.
    if (found.length === 0 && (isRecent || !isManaged)) client.lookups.forget(key);
    const isNear = ({ organization }: Row): boolean => !!scope.organization && organization === scope.organization;
    return preferring(preferring(found, field.fits), isNear);
  };
  // A name may hold `++` itself, as "C++ builds" does.
  const found = await search(given, narrowed(field, scope));
  const [, name, organization] = QUALIFIED.exec(given) ?? [];
  if (found.length > 0 || name === undefined || !IN_ORGANIZATIONS.includes(refersTo)) return found;
  return search(name, { organization__name: organization });
}

const described = (given: string): string =>
  AWX_ID.test(given) ? `id ${given}` : `name "${given}" (letter case counts)`;

/** The one object that a name or an id means, if the field may refer to it. */
export async function lookUp(lookup: Lookup, given: string): Promise<Row> {
  const { key, refersTo, refuses } = lookup.field;
  const found = await candidates(lookup, given);
  if (found[0] && found.length === 1) {
    const reason = refuses?.(found[0], given);
    if (reason) throw new SteadyError(`${key}: ${reason}`);
    return found[0];
  }
  const what = refersTo.replaceAll("_", " ");
  const right = TO_REFER[refersTo] ? ` Using one needs ${TO_REFER[refersTo]}.` : "";
  throw new SteadyError(
    found.length > 0
      ? `${key}: ${found.length} ${what} are named "${given}". Give one of the ids ${found.map(({ id }) => id).join(", ")}.`
      : `${key}: none of the ${what} that this user can see has the ${described(given)}.${right}`,
  );
}

/** The same for a column. An id is taken as it is, since the write that uses it will say if it is wrong. */
export async function resolve(lookup: Lookup, given: string): Promise<Scope & { id: number }> {
  return AWX_ID.test(given) && !lookup.field.refuses ? { id: Number(given) } : lookUp(lookup, given);
}

async function exists({ client, once }: CheckNewContext<AwxTypes>, field: AwxField, given: string): Promise<boolean> {
  const { refersTo } = field;
  const asked = await once(["asked about", refersTo], async () => new Set<string>());
  if (asked.add(given).size <= MOST_SINGLE_LOOKUPS) {
    return once(["exists", refersTo, given], async () => (await candidates({ client, field }, given)).length > 0);
  }
  const all = await once(["spellings", refersTo], async () => {
    const rows = await client.list(`${refersTo}/`, { order_by: "id" });
    return new Set(rows.flatMap((row) => spellingsOf(row, organizationName(row))));
  });
  return all.has(given);
}

/** Warns in a preview of a reference to nothing. A list hides what the user may not read, so few users can tell. */
export async function warnIfMissing(context: CheckNewContext<AwxTypes>, field: AwxField): Promise<void> {
  const { client, args, preview, isChanged, isPlanned, warn } = context;
  const { key, refersTo } = field;
  const given = args[key];
  if (!preview || typeof given !== "string" || given === "" || given === UNKNOWN || !isChanged(key)) return;
  if ([given, bareName(given)].some((name) => isPlanned(refersTo, name))) return;
  if ((await exists(context, field, given)) || !(await client.seesEverything())) return;
  const what = refersTo.replaceAll("_", " ");
  warn(`${key}: none of the ${what} has the ${described(given)}. \`pulumi up\` fails unless it is made first.`);
}
