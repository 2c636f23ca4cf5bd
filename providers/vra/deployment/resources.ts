import { mapOf, own, type ReadContext, type Snapshot, type ValueMap } from "../../../kit";
import { deploymentPath } from "../client/client";
import type { Deployment, DeploymentResource } from "../client/model";
import type { DeploymentTypes } from "./definition";

export interface ResourceRow {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly state?: string | undefined;
  readonly syncStatus?: string | undefined;
  readonly powerState?: string | undefined;
}

type Outputs = Pick<
  Snapshot<DeploymentTypes>["values"],
  "resources" | "addresses" | "primaryIp" | "resourceProperties"
>;

const isMachine = ({ type }: { type?: string }): boolean => /machine|instance/i.test(type ?? "");
const asText = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

function addressOf({ properties = {} }: DeploymentResource): string | undefined {
  const networks = Array.isArray(properties.networks) ? properties.networks : [];
  return [properties, ...networks].map((each) => asText(mapOf(each).address)).find(Boolean);
}

function outputsOf(all: readonly DeploymentResource[], withProperties: boolean): Outputs {
  const rows = all.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const addressed = rows.filter(addressOf);
  return {
    resources: rows.map(({ id, name, type, state, syncStatus, properties }) => {
      return { id, name, type, state, syncStatus, powerState: asText(properties?.powerState) };
    }),
    addresses: Object.fromEntries(addressed.map((row) => [row.name, String(addressOf(row))])),
    primaryIp: addressed.filter(isMachine).map(addressOf)[0],
    resourceProperties: withProperties
      ? Object.fromEntries(rows.map(({ name, properties }) => [name, (properties ?? {}) as ValueMap]))
      : undefined,
  };
}

/**
 * Properties cost a request for each deployment, so a refresh asks only when something says that they have moved, or
 * while a machine has yet to report its address.
 * @param hasActed whether an action has run since the last read, which need not count as an update of the deployment
 */
export async function readResources(
  { client, id, args, shared, previous, memo }: ReadContext<DeploymentTypes>,
  live: Deployment,
  hasActed: boolean,
): Promise<{ outputs: Outputs; lost: string[] }> {
  const known = (previous?.outputs ?? {}) as Outputs & { lastUpdatedAt?: string };
  const idsOf = (rows: readonly { id: string }[] = []): string =>
    rows
      .map((row) => row.id)
      .sort()
      .join();
  const isAsKnown =
    shared &&
    !hasActed &&
    !known.resources?.some((row) => isMachine(row) && own(known.addresses, row.name) === undefined) &&
    !args.expandResources &&
    known.lastUpdatedAt === live.lastUpdatedAt &&
    (live.resources === undefined || idsOf(live.resources) === idsOf(known.resources));
  const outputs = isAsKnown
    ? { resources: known.resources, addresses: known.addresses, primaryIp: known.primaryIp }
    : outputsOf(
        await client.list<DeploymentResource>(`${deploymentPath(id)}/resources`),
        args.expandResources === true,
      );

  const rows: readonly ResourceRow[] = (isAsKnown && live.resources) || outputs.resources || [];
  const present = new Set(rows.filter((row) => isMachine(row) && row.syncStatus !== "MISSING").map(({ name }) => name));
  if (live.status?.endsWith("_SUCCESSFUL")) memo.machines ??= [...present];
  return { outputs, lost: (memo.machines ?? []).filter((name) => !present.has(name)) };
}
