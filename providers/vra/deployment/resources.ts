import { mapOf, type Snapshot } from "../../../kit";
import { deploymentPath } from "../client/client";
import type { Deployment, DeploymentResource } from "../client/model";
import type { Read, Types } from "./fields";

type Outputs = Pick<Snapshot<Types>["values"], "resources" | "addresses" | "primaryIp" | "resourceProperties">;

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

/** An address can move with no sign on the deployment. So the resources are asked for, unless a list gave them whole. */
export async function readResources(
  { client, id, args, shared, memo }: Read,
  live: Deployment,
): Promise<Outputs & { lost: string[] }> {
  const isWhole =
    shared &&
    !args.expandResources &&
    live.resources?.length &&
    live.resources.every((row) => row.properties) &&
    live.resources.filter(isMachine).every(addressOf);
  const outputs = outputsOf(
    (isWhole && live.resources) || (await client.list(`${deploymentPath(id)}/resources`)),
    args.expandResources,
  );
  const rows = outputs.resources ?? [];
  const present = new Set(rows.filter((row) => isMachine(row) && row.syncStatus !== "MISSING").map(({ name }) => name));
  if (live.status?.endsWith("_SUCCESSFUL")) memo.machines ??= [...present];
  return { ...outputs, lost: (memo.machines ?? []).filter((name) => !present.has(name)) };
}
