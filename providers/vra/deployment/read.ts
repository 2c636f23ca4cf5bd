import type { ReadContext, Snapshot } from "../../../core/lifecycle/api";
import { type Names, UNREPORTED } from "../../../core/schema/field";
import { UUID } from "../../../core/values/uuid";
import { own, type ValueMap } from "../../../core/values/value";
import { getDeployment } from "../client/deployments";
import { findBlueprint, findItem, findProject } from "../client/lookups";
import type { Deployment, DeploymentRequest } from "../client/model";
import { awaitIdle, isRunning } from "../client/requests";
import type { DeploymentTypes } from "./definition";
import { ownerNames } from "./owner";
import { readInputs } from "./read-inputs";
import { readResources } from "./resources";
import { isInline, UPDATE } from "./template";

type Reading = ReadContext<DeploymentTypes>;

const builds = (request: DeploymentRequest | undefined): boolean =>
  request?.actionId === UPDATE || (!request?.actionId && ["Create", "Update"].includes(request?.name ?? ""));

/** Around a write, what counts is where a running request ends. */
async function settledDeployment(context: Reading): Promise<Deployment | undefined> {
  const { client, id, shared, args, deadline } = context;
  const live = await getDeployment(client, id, shared);
  const isManaged = args.name !== undefined;
  if (shared || !isManaged || deadline.expired || !isRunning(live?.lastRequest)) return live;
  await awaitIdle(client, id, context);
  return getDeployment(client, id, false);
}

/** A server that does not expand a reference is asked for the declared name instead. */
async function namesIn({ client, args, previous }: Reading, live: Deployment): Promise<Names> {
  const blueprintId = isInline(live) ? undefined : live.blueprintId;
  const references = [
    ["projects", live.projectId, live.project?.name, args.project, findProject],
    ["items", live.catalogItemId, live.catalog?.name, args.catalogItem, findItem],
    ["blueprints", blueprintId, args.blueprint && live.blueprint?.name, args.blueprint, findBlueprint],
  ] as const;
  const names: Record<string, Record<string, string>> = {};
  for (const [kind, id, expanded, declared, lookUp] of references) {
    if (!id) continue;
    let name = expanded ?? own(previous?.names[kind], id);
    if (name === undefined && declared !== undefined && !UUID.test(declared))
      name = (await lookUp(client, declared, live.projectId ?? "")).id === id ? declared : undefined;
    if (name !== undefined) names[kind] = { [id]: name };
  }
  return names;
}

/** A later action, such as a power-off, hides how the last build ended, so that is remembered. */
function noteBuild({ memo }: Reading, { lastRequest }: Deployment): void {
  if (!lastRequest || !builds(lastRequest) || isRunning(lastRequest)) return;
  memo.unapplied = lastRequest.status === "SUCCESSFUL" ? undefined : true;
  if (memo.unapplied || memo.build === lastRequest.id) return;
  memo.build = lastRequest.id;
  memo.machines = undefined;
}

function whyUnsettled(
  { memo, previous }: Reading,
  { status, lastRequest }: Deployment,
  lost: readonly string[],
): string | undefined {
  // The reason may quote a secret that was tried but never applied, which nothing in the state can mask.
  const details = lastRequest?.details && !previous?.secrets.length ? `: ${lastRequest.details}` : "";
  if (status === "CREATE_FAILED") return `The request for this deployment failed${details}.`;
  if (status === "DELETE_INPROGRESS") return "The deployment is being deleted.";
  if (builds(lastRequest) && lastRequest?.status !== "SUCCESSFUL")
    return `The last ${lastRequest?.name} is ${lastRequest?.status}${details}. Its inputs show, but may not be applied.`;
  if (memo.unapplied) return "The last Update did not succeed. Its inputs show, but may not be applied.";
  return lost.length > 0 ? `The deployment has lost ${lost.join(", ")}, which an Update builds again.` : undefined;
}

export async function read(context: Reading): Promise<Snapshot<DeploymentTypes> | undefined> {
  const { args } = context;
  const live = await settledDeployment(context);
  if (!live) return undefined;
  noteBuild(context, live);
  const [{ types, ...inputs }, { outputs, lost }, names] = await Promise.all([
    readInputs(context, live),
    readResources(context, live),
    namesIn(context, live),
  ]);
  const { name, projectId, catalogItemId, catalogItemVersion, leaseExpireAt, status, orgId, project } = live;
  const { createdAt, createdBy, lastUpdatedAt, lastUpdatedBy } = live;
  const blueprintId = isInline(live) || live.blueprintId === "inline-blueprint" ? undefined : live.blueprintId;
  const { inputs: _inputs, outputs: _outputs, details: _details, ...request } = (live.lastRequest ?? {}) as ValueMap;
  return {
    values: {
      ...{ name, projectId, catalogItemId, catalogItemVersion, blueprintId, leaseExpireAt, status, orgId },
      ...{ createdAt, createdBy, lastUpdatedAt, lastUpdatedBy },
      ...inputs,
      ...outputs,
      description: live.description ?? "",
      project: projectId,
      catalogItem: catalogItemId || undefined,
      blueprint: blueprintId,
      blueprintVersion: blueprintId && live.blueprintVersion,
      blueprintContent: isInline(live) ? UNREPORTED : undefined,
      owner: live.ownedBy,
      expense: (live as { expense?: ValueMap }).expense,
      projects: args.expandProject && project ? [project as unknown as ValueMap] : undefined,
      lastRequest: args.expandLastRequest ? request : undefined,
    },
    names: { ...names, ...ownerNames(live.ownedBy), ...(Object.keys(types).length > 0 && { inputs: types }) },
    unsettled: whyUnsettled(context, live, lost),
    failedToBuild: status === "CREATE_FAILED",
    raw: live,
  };
}
