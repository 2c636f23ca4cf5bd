// An inventory's instance groups and inputs. Their lists leave out, without a sign, what the user may not read.
import { hasStatus, type ReadContext, same, UNREPORTED } from "../../kit";
import type { AwxClient, AwxObject } from "./client";
import type { InventoryTypes } from "./inventory";
import type { InventoryRow } from "./inventory-references";
import { candidates, idsOf, type Lookup } from "./references";
import { UNSEEN } from "./relations";

export const ORDERED_LISTS = {
  instanceGroups: { relation: "instance_groups", collection: "instance_groups", role: "Use" },
  inputInventories: { relation: "input_inventories", collection: "inventories", role: "Read" },
} as const;

export type OrderedField = keyof typeof ORDERED_LISTS;

export interface OrderedList<T extends AwxObject = AwxObject> {
  readonly seen: readonly T[];
  /** What to compare with the program. */
  readonly value: string[] | typeof UNREPORTED;
  /** Set if the list has members that are not among `seen`. */
  readonly unseen?: string;
  readonly warning?: string;
}

/** A bare name of an input means an inventory of the same organization. */
export function lookupIn(field: OrderedField, organization: number | null): Lookup {
  const { collection } = ORDERED_LISTS[field];
  const within = { organization: organization ?? undefined };
  return field === "inputInventories" ? { field, collection, within, changing: true } : { field, collection };
}

function seesEverything(client: AwxClient): Promise<boolean> {
  return client.lookups.once(["sees everything"], async () => {
    const [me] = await client.list<{ is_superuser?: boolean; is_system_auditor?: boolean }>("me/");
    return me?.is_superuser === true || me?.is_system_auditor === true;
  });
}

/** Whether the inventory has a member beside these. A filter says so without naming it. Nothing if that is refused. */
async function hasMore(client: AwxClient, id: number, relation: string, ids: string[]): Promise<boolean | undefined> {
  try {
    if (await seesEverything(client)) return false;
    const other =
      ids.length === 0 ? { [`${relation}__id__gt`]: 0 } : { [`${relation}__id__regex`]: `^(?!(${ids.join("|")})$)` };
    return (await client.count("inventories/", { id, ...other })) > 0;
  } catch (error) {
    if (hasStatus(error, 400, 403)) return undefined;
    throw error;
  }
}

export async function readOrdered<T extends AwxObject>(
  { client, args }: ReadContext<InventoryTypes>,
  row: InventoryRow,
  field: OrderedField,
): Promise<OrderedList<T>> {
  const { relation, role } = ORDERED_LISTS[field];
  const seen = await client.list<T>(`inventories/${row.id}/${relation}/`);
  const ids = idsOf(seen);
  const more = await hasMore(client, row.id, relation, ids);
  if (more === false) return { seen, value: ids };

  const declared = args[field];
  const found = await Promise.all(
    (declared ?? []).map((one) => candidates(client, one, lookupIn(field, row.organization))),
  );
  // What cannot be seen may be just what the program declares, and cannot see either.
  const mayMatch = !declared || (found.some(({ length }) => length === 0) && same(idsOf(found.flat()), ids));
  const problem = `${field}: inventory ${row.id} ${more ? "has" : "may have"} a member that this user cannot see`;
  const remedy = `Give the user the ${role} role on each of its members.`;
  const unseen = more ? `${problem}. ${remedy}` : undefined;
  if (more && !mayMatch) return { seen, value: [...ids, UNSEEN], unseen };
  const warning = `${problem}, so a change to the list can go unnoticed. ${remedy}`;
  return { seen, value: mayMatch ? UNREPORTED : ids, unseen, warning };
}
