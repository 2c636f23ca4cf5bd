import { SteadyError } from "../../core/errors";
import type { Query } from "../../core/http/client";
import type { AwxClient, AwxObject } from "./client";
import { AWX_ID } from "./kinds";

export interface Lookup {
  /** The argument that holds the reference, for messages. */
  readonly field: string;
  readonly collection: string;
  /** Narrows a search by name. */
  readonly within?: Query;
  /** The same run may replace or rename such objects, so an earlier answer is not reused. */
  readonly changing?: boolean;
}

/** The object that a name or an id means. */
export function lookUp<T extends AwxObject>(
  client: AwxClient,
  given: string,
  { field, collection, within, changing }: Lookup,
): Promise<T> {
  const ask = async (): Promise<T> => {
    const isId = AWX_ID.test(given);
    const found = await client.list<T>(`${collection}/`, isId ? { id: given } : { ...within, name: given });
    const [only] = found;
    if (only && found.length === 1) return only;
    const what = collection.replaceAll("_", " ");
    throw new SteadyError(
      only
        ? `${field}: ${found.length} ${what} are named "${given}". Give one of the ids ${found.map(({ id }) => id).join(", ")}.`
        : `${field}: none of the ${what} that this user can see has the ${isId ? `id ${given}` : `name "${given}" (letter case counts)`}.`,
    );
  };
  return changing ? ask() : client.lookups.once([collection, given, within], ask);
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
