import { type Query, SteadyError } from "../../kit";
import type { AwxClient, AwxObject } from "./client";
import { AWX_ID, QUALIFIED } from "./kinds";
import { TO_REFER } from "./rights";

export interface Lookup {
  /** The argument that holds the reference, for messages. */
  readonly field: string;
  readonly collection: string;
  /** Narrows a search by name. */
  readonly within?: Query;
  /** Of several objects with the name, this organization's is meant. */
  readonly organization?: number | null | undefined;
  /** The same run may replace or rename such objects, so an earlier answer is not reused. */
  readonly changing?: boolean;
}

const IN_ORGANIZATIONS = ["inventories", "projects", "credentials", "execution_environments"];

/** The objects that an id, a name or `name++organization` may mean. */
export async function candidates<T extends AwxObject>(client: AwxClient, given: string, lookup: Lookup): Promise<T[]> {
  // A name may hold `++` itself, as "C++ builds" does.
  const found = await named<T>(client, given, lookup);
  const [, name, organization] = QUALIFIED.exec(given) ?? [];
  if (found.length > 0 || name === undefined || !IN_ORGANIZATIONS.includes(lookup.collection)) return found;
  return named(client, name, { ...lookup, within: { organization__name: organization } });
}

async function named<T extends AwxObject>(
  client: AwxClient,
  given: string,
  { collection, within, organization, changing }: Lookup,
): Promise<T[]> {
  const query = AWX_ID.test(given) ? { id: given } : { ...within, name: given };
  const ask = (): Promise<(T & { organization?: unknown })[]> => client.list(`${collection}/`, query);
  const found = await (changing ? ask() : client.lookups.once([collection, query], ask));
  // Another resource may be about to make it.
  if (found.length === 0 && changing === undefined) client.lookups.forget([collection, query]);
  const nearby = found.filter((object) => organization && object.organization === organization);
  return nearby.length > 0 ? nearby : found;
}

/** The only one among the objects that were found for a reference. */
export function theOne<T extends AwxObject>(found: readonly T[], given: string, { field, collection }: Lookup): T {
  const [only] = found;
  if (only && found.length === 1) return only;
  const what = collection.replaceAll("_", " ");
  const right = TO_REFER[collection] ? ` Using one needs ${TO_REFER[collection]}.` : "";
  throw new SteadyError(
    only
      ? `${field}: ${found.length} ${what} are named "${given}". Give one of the ids ${found.map(({ id }) => id).join(", ")}.`
      : `${field}: none of the ${what} that this user can see has the ${AWX_ID.test(given) ? `id ${given}` : `name "${given}" (letter case counts)`}.${right}`,
  );
}

/** The object that a name or an id means. */
export async function lookUp<T extends AwxObject>(client: AwxClient, given: string, lookup: Lookup): Promise<T> {
  return theOne(await candidates<T>(client, given, lookup), given, lookup);
}

/** The same as an id. An id is taken as it is, since the write that uses it will say if it is wrong. */
export async function idOf(client: AwxClient, given: string, lookup: Lookup): Promise<number> {
  return AWX_ID.test(given) ? Number(given) : (await lookUp(client, given, lookup)).id;
}

export async function identify(_context: unknown, given: string): Promise<string> {
  if (!AWX_ID.test(given)) throw new SteadyError(`"${given}" is not an AWX id. Give the number from the object's URL.`);
  return given;
}

export function namesOf<T extends AwxObject>(
  objects: readonly T[],
  nameOf = (object: T) => object.name,
): Record<string, string> {
  return Object.fromEntries(objects.map((object) => [object.id, nameOf(object)]));
}

export const idsOf = (objects: readonly AwxObject[]): string[] => objects.map(({ id }) => String(id));
