import { mapOf, own, type Snapshot, same } from "../../../kit";
import { deploymentPath } from "../client/client";
import type { Deployment, DeploymentResource } from "../client/model";
import type { Read, Types } from "./fields";

type Outputs = Pick<Snapshot<Types>["values"], "resources" | "addresses" | "primaryIp" | "resourceProperties">;

const idsOf = (rows: readonly DeploymentResource[] = []): string[] => rows.map(({ id }) => id).sort();
const isMachine = ({ type }: { type?: string }): boolean => /machine|instance/i.test(type ?? "");
const asText = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

function addressOf({ properties = {} }: DeploymentResource): string | undefined {
  const networks = Array.isArray(properties.networks) ? properties.networks : [];
  return [properties, ...networks].map((each) => asText(mapOf(each).address)).find(Boolean);
}

function outputsOf(all: readonly DeploymentResource[], withProperties = false): Outputs {
  const rows = all.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const addressed = rows.filter(addressOf);
  return {
    resources: rows.map(({ id, name, type, state, syncStatus, properties }) => {
      return { id, name, type, state, syncStatus, powerState: asText(properties?.powerState) };
    }),
    addresses: Object.fromEntries(addressed.map((row) => [row.name, String(addressOf(row))])),
    primaryIp: addressed.filter(isMachine).map(addressOf)[0],
    resourceProperties: withProperties
      ? Object.fromEntries(rows.map(({ name, properties }) => [name, properties ?? {}]))
      : undefined,
  };
}

/**
 * Properties cost a request for each deployment, so a refresh asks only when something says that they have moved, or
 * while a machine has yet to report its address.
 * @param hasActed whether an action has run since the last read, which need not count as an update of the deployment
 */
export async function readResources(
  { client, id, args, shared, previous, memo }: Read,
  live: Deployment,
  hasActed: boolean,
): Promise<Outputs & { lost: string[] }> {
  const known: Snapshot<Types>["values"] = previous?.outputs ?? {};
  const isAsKnown =
    shared &&
    !hasActed &&
    !known.resources?.some((row) => isMachine(row) && own(known.addresses, row.name) === undefined) &&
    !args.expandResources &&
    known.lastUpdatedAt === live.lastUpdatedAt &&
    (live.resources === undefined || same(idsOf(live.resources), idsOf(known.resources)));
  const { resources, addresses, primaryIp } = known;
  const outputs = isAsKnown
    ? { resources, addresses, primaryIp, resourceProperties: undefined }
    : outputsOf(await client.list(`${deploymentPath(id)}/resources`), args.expandResources);
  const rows: readonly DeploymentResource[] = (isAsKnown && live.resources) || outputs.resources || [];
  const present = new Set(rows.filter((row) => isMachine(row) && row.syncStatus !== "MISSING").map(({ name }) => name));
  if (live.status?.endsWith("_SUCCESSFUL")) memo.machines ??= [...present];
  return { ...outputs, lost: (memo.machines ?? []).filter((name) => !present.has(name)) };
}
