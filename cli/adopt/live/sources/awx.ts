import { SteadyError } from "../../../../core/errors";
import type { Query } from "../../../../core/http/client";
import { namesCredential } from "../../../../core/values/credential-names";
import { mapOf } from "../../../../core/values/map-of";
import type { AwxClient } from "../../../../providers/awx/client";
import { AWX_ID, ENCRYPTED, QUALIFIED, type Row } from "../../../../providers/awx/objects";
import { mapsIn } from "../../values";
import type { Filter, Listing, Source } from "../types";

const OF_ORGANIZATIONS = { credentials: "Credential", projects: "Project", job_templates: "JobTemplate" };

async function only(client: AwxClient, option: string, collection: string, given: string, query: Query): Promise<Row> {
  const rows = await client.list(`${collection}/`, { ...query, [AWX_ID.test(given) ? "id" : "name"]: given });
  if (rows[0] && rows.length === 1) return rows[0];
  const problem = rows[0]
    ? `is the name of ${rows.map(({ id }) => id).join(" and ")}; give the id`
    : "does not exist, or this user may not see it";
  throw new SteadyError(`--${option}: "${given}" ${problem}.`);
}

/** What a sync has made or taken over is the source's to change. */
async function listContents(
  client: AwxClient,
  listing: Listing,
  inventories: readonly Row[],
  query: Query,
): Promise<void> {
  // The other kinds only mirror hosts, and a constructed one makes its own source.
  const regular = new Map(inventories.filter(({ kind }) => kind === "").map((row) => [row.id, row.name]));
  const contents = async (collection: string): Promise<Row[]> =>
    (await client.list(`${collection}/`, { ...query, order_by: "id" })).filter((row) =>
      regular.has(Number(row.inventory)),
    );
  const add = (type: string, noun: string, rows: Row[], isSynced: (row: Row) => boolean): void => {
    const counts = new Map<number | undefined, number>();
    for (const row of rows) {
      if (isSynced(row)) counts.set(row.inventory, (counts.get(row.inventory) ?? 0) + 1);
      else listing.add({ type, id: String(row.id), name: row.name });
    }
    for (const [id, count] of counts)
      listing.skip(
        `${count} of the ${noun} of the inventory "${regular.get(Number(id))}"`,
        "an inventory source writes them",
      );
  };
  await listing.part("The groups and inventory sources", async () => {
    const sources = await contents("inventory_sources");
    add("InventorySource", "sources", sources, () => false);
    const synced = await Promise.all(sources.map(({ id }) => client.list(`inventory_sources/${id}/groups/`)));
    const ids = new Set(synced.flat().map(({ id }) => id));
    add("Group", "groups", await contents("groups"), ({ id }) => ids.has(id));
  });
  await listing.part("The hosts", async () =>
    add("Host", "hosts", await contents("hosts"), (row) => row.has_inventory_sources === true),
  );
}

async function list(client: AwxClient, filter: Filter, listing: Listing): Promise<void> {
  const [, inventory = filter.inventory, owner = filter.organization] = QUALIFIED.exec(filter.inventory ?? "") ?? [];
  const organization = owner === undefined ? undefined : await only(client, "organization", "organizations", owner, {});
  const inOrganization = { organization: organization?.id, order_by: "id" };
  const add = (type: string, rows: Row[]): void => {
    for (const { id, name, managed } of rows) if (!managed) listing.add({ type, id: String(id), name });
  };
  if (inventory !== undefined) {
    const row = await only(client, "inventory", "inventories", inventory, inOrganization);
    add("Inventory", [row]);
    return listContents(client, listing, [row], { inventory: row.id });
  }
  add("Organization", organization ? [organization] : await client.list("organizations/", { order_by: "id" }));
  for (const [collection, type] of Object.entries(OF_ORGANIZATIONS))
    await listing.part(`The ${collection.replace("_", " ")}`, async () =>
      add(type, await client.list(`${collection}/`, inOrganization)),
    );
  const inventories = await client.list("inventories/", inOrganization);
  add("Inventory", inventories);
  await listContents(client, listing, inventories, { inventory__organization: organization?.id });
}

export const awxSource: Source<AwxClient> = {
  filters: ["organization", "inventory"],
  list,
  // Each host declares its groups.
  undeclared: ["hosts"],
  namedKinds: ["organizations", "instance_groups", "credential_types"],
  mask: ENCRYPTED,
  /** A survey may be declared with the masks that keep its passwords. A password may stand in a plain question too. */
  secrets(paths, { survey }) {
    const isExposed = mapsIn(mapOf(survey).spec).some(
      ({ type, variable, question_name: question, default: preset }) =>
        preset &&
        preset !== ENCRYPTED &&
        (type === "password" || [variable, question].some((name) => namesCredential(String(name)))),
    );
    return [...paths.filter(([field]) => field !== "survey"), ...(isExposed ? [["survey"]] : [])];
  },
};
