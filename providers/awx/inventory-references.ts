import { ifReadable, SteadyError } from "../../kit";
import type { AwxClient, AwxObject } from "./client";
import type { InventoryTypes } from "./inventory";
import { lookupIn } from "./ordered-lists";
import { type Lookup, lookUp } from "./references";
import type { Summary } from "./relations";
import type { Capabilities } from "./rights";

export interface InventoryRow extends AwxObject {
  readonly organization: number | null;
  readonly kind: string;
  readonly variables: string;
  readonly pending_deletion: boolean;
  readonly summary_fields?: {
    readonly organization?: AwxObject;
    readonly labels?: Summary;
    readonly user_capabilities?: Capabilities;
  };
}

/** For the inventory of a host, a group or a source. */
export const INVENTORY: Lookup = { field: "inventory", collection: "inventories", changing: true };

/** An input's name as the program gives it: `name++organization` is needed across organizations, and allowed within one. */
export function nameOfInput(
  input: InventoryRow,
  organization: number | null,
  declared: readonly string[] = [],
): string {
  const qualified = `${input.name}++${input.summary_fields?.organization?.name ?? ""}`;
  return input.organization === organization && !declared.includes(qualified) ? input.name : qualified;
}

async function lookUpInput(client: AwxClient, given: string, organization: number | null): Promise<InventoryRow> {
  const found = await lookUp<InventoryRow>(client, given, lookupIn("inputInventories", organization));
  if (found.kind === "constructed")
    throw new SteadyError(`inputInventories: "${given}" is constructed itself, so it cannot be an input.`);
  return found;
}

/** A save crashes on a term that names no field of a host. The list of hosts reads the same filter, and says why. */
async function checkHostFilter(client: AwxClient, filter: string | undefined): Promise<void> {
  if (!filter) return;
  const response = await client.request("GET", "hosts/", { query: { host_filter: filter, id: 0 }, accept: [400, 414] });
  // A proxy may find the address too long, which says nothing of the filter.
  const reason = ifReadable(() => response.json<{ error?: string }>().error);
  if (reason) throw new SteadyError(`hostFilter: AWX cannot use this filter: ${reason}`);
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

/** Turns names into ids, and so finds a mistyped one, or a mistyped filter, before anything is written. */
export async function resolve(
  client: AwxClient,
  args: Partial<InventoryTypes["args"]>,
  organization: number | null,
): Promise<Record<"instanceGroups" | "inputInventories", number[] | undefined>> {
  const [instanceGroups, inputInventories] = await Promise.all([
    distinctIds("instanceGroups", args.instanceGroups, (given) =>
      lookUp(client, given, lookupIn("instanceGroups", organization)),
    ),
    distinctIds("inputInventories", args.inputInventories, (given) => lookUpInput(client, given, organization)),
    checkHostFilter(client, args.hostFilter),
  ]);
  return { instanceGroups, inputInventories };
}
