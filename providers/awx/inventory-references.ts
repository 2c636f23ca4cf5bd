import { SteadyError } from "../../core/errors";
import type { Query } from "../../core/http/client";
import type { AwxClient, AwxObject } from "./client";
import type { InventoryTypes } from "./inventory";
import { QUALIFIED } from "./kinds";
import { candidates, lookUp, theOne } from "./references";
import type { Summary } from "./relations";

export interface InventoryRow extends AwxObject {
  readonly organization: number | null;
  readonly kind: string;
  readonly variables: string;
  readonly pending_deletion: boolean;
  readonly summary_fields?: { readonly organization?: AwxObject; readonly labels?: Summary };
}

/** An input's name as the program gives it: `name++organization` is needed across organizations, and allowed within one. */
export function nameOfInput(
  input: InventoryRow,
  organization: number | null,
  declared: readonly string[] = [],
): string {
  const qualified = `${input.name}++${input.summary_fields?.organization?.name ?? ""}`;
  return input.organization === organization && !declared.includes(qualified) ? input.name : qualified;
}

/** The inventories that an id, a name or `name++organization` may mean. `within` narrows the search for a bare name. */
export async function inventoriesNamed(
  client: AwxClient,
  given: string,
  within: Query = {},
  changing = true,
): Promise<InventoryRow[]> {
  const named = (name: string, scope: Query): Promise<InventoryRow[]> =>
    candidates(client, name, { field: "", collection: "inventories", within: scope, changing });
  // A name may hold `++` itself, as "C++ builds" does.
  const found = await named(given, within);
  const [, name, organization] = QUALIFIED.exec(given) ?? [];
  return found.length > 0 || name === undefined ? found : named(name, { organization__name: organization });
}

export async function lookUpInventory(
  client: AwxClient,
  given: string,
  field: string,
  within?: Query,
): Promise<InventoryRow> {
  return theOne(await inventoriesNamed(client, given, within), given, { field, collection: "inventories" });
}

async function lookUpInput(client: AwxClient, given: string, organization: number | null): Promise<InventoryRow> {
  const found = await lookUpInventory(client, given, "inputInventories", { organization: organization ?? undefined });
  if (found.kind === "constructed")
    throw new SteadyError(`inputInventories: "${given}" is constructed itself, so it cannot be an input.`);
  return found;
}

async function distinctIds(
  field: string,
  given: readonly string[] | undefined,
  find: (given: string) => Promise<AwxObject>,
): Promise<number[] | undefined> {
  if (!given) return undefined;
  const ids = new Set<number>();
  for (const { id, name } of await Promise.all(given.map(find))) {
    if (ids.has(id)) throw new SteadyError(`${field}: two members both mean "${name}" (id ${id}). Keep one.`);
    ids.add(id);
  }
  return [...ids];
}

/** Turns names into ids, and so finds a mistyped one before anything is written. */
export async function resolve(
  client: AwxClient,
  args: Partial<InventoryTypes["args"]>,
  organization: number | null,
): Promise<Record<"instanceGroups" | "inputInventories", number[] | undefined>> {
  const [instanceGroups, inputInventories] = await Promise.all([
    distinctIds("instanceGroups", args.instanceGroups, (given) =>
      lookUp(client, given, { field: "instanceGroups", collection: "instance_groups" }),
    ),
    distinctIds("inputInventories", args.inputInventories, (given) => lookUpInput(client, given, organization)),
  ]);
  return { instanceGroups, inputInventories };
}
