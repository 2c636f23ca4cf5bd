import {
  asideName,
  type Names,
  own,
  type ReadContext,
  type Snapshot,
  UNREPORTED,
  UUID,
  type ValueMap,
} from "../../../kit";
import { deploymentPath } from "../client/client";
import { demandDeleted, getDeployment, withPlainIds } from "../client/deployments";
import { idsNamed } from "../client/lookups";
import type { Deployment, DeploymentRequest } from "../client/model";
import { awaitIdle, isRunning } from "../client/requests";
import type { DeploymentTypes } from "./definition";
import { expiryWarning } from "./lease";
import { ownerNames } from "./owner";
import { readInputs } from "./read-inputs";
import { readResources } from "./resources";
import { isInline, UPDATE } from "./template";

type Reading = ReadContext<DeploymentTypes>;

const builds = (request: DeploymentRequest | undefined): boolean =>
  request?.actionId === UPDATE || (!request?.actionId && ["Create", "Update"].includes(request?.name ?? ""));

/** Around a write, what counts is where a running request ends. */
async function settledDeployment(context: Reading): Promise<Deployment | undefined> {
  const { client, id, shared, brief, args, deadline } = context;
  const live = await getDeployment(client, id, shared);
  const isManaged = args.name !== undefined;
  if (shared || brief || !isManaged || deadline.expired || !isRunning(live?.lastRequest)) return live;
  await awaitIdle(client, id);
  return getDeployment(client, id, false);
}

/** An id that has moved into an expansion is lost with it, as when this user may not see the item. */
function lacksIds({ args, previous }: Reading, live: Deployment): boolean {
  const { catalogItem, catalogItemVersion, blueprint, blueprintVersion } = previous?.applied ?? args;
  const expected = [
    [true, live.projectId],
    [catalogItem, live.catalogItemId],
    [catalogItemVersion ?? (catalogItem && live.blueprintId), live.catalogItemVersion],
    [blueprint, live.blueprintId],
    [blueprintVersion, live.blueprintVersion],
  ];
  return expected.some(([isExpected, value]) => isExpected && !value);
}

/** Only a tracked deployment has a name to go by, and nothing is lost when another is taken to be missing. */
async function unlessHidden({ client, id, args, previous, memo }: Reading): Promise<undefined> {
  if (!previous) return;
  const names = [previous.outputs.name, args.name].flatMap((name) =>
    typeof name === "string" ? [name, asideName(name, id)] : [],
  );
  await demandDeleted(client, id, memo.handedOver ? undefined : names);
}

/** A server that does not expand a reference is asked for the declared name instead. */
async function namesIn({ client, args, previous, shared }: Reading, live: Deployment): Promise<Names> {
  const { projectId = "" } = live;
  const blueprintId = isInline(live) ? undefined : live.blueprintId;
  const references = [
    ["projects", "project", projectId, live.project?.name],
    ["items", "catalogItem", live.catalogItemId, live.catalog?.name],
    ["blueprints", "blueprint", blueprintId, args.blueprint && live.blueprint?.name],
  ] as const;
  const names: Record<string, Record<string, string>> = {};
  for (const [kind, argument, id, expanded] of references) {
    if (!id) continue;
    const declared = args[argument];
    let name = expanded ?? own(previous?.names[kind], id);
    if (expanded === undefined && declared !== undefined && declared !== name && !UUID.test(declared))
      name = (await idsNamed(client, { argument, name: declared, projectId, shared })).includes(id) ? declared : name;
    if (name !== undefined) names[kind] = { [id]: name };
  }
  return names;
}

/** The newest Create or Update, unless it has been noted. A later action, such as a power-off, hides it. */
async function lastBuild(
  { client, id, memo }: Reading,
  last: DeploymentRequest,
): Promise<DeploymentRequest | undefined> {
  if (builds(last)) return last;
  if (memo.action === last.id) return undefined;
  const history = await client.list<DeploymentRequest>(`${deploymentPath(id)}/requests`);
  const [newest] = history.filter(builds).sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
  if (!isRunning(newest)) memo.action = last.id;
  return newest;
}

async function noteBuild(context: Reading, { lastRequest }: Deployment): Promise<void> {
  const { memo } = context;
  const build = lastRequest && (await lastBuild(context, lastRequest));
  if (!build || isRunning(build)) return;
  memo.unapplied = build.status === "SUCCESSFUL" ? undefined : true;
  if (memo.unapplied || memo.build === build.id) return;
  memo.build = build.id;
  memo.machines = undefined;
}

function whyUnsettled(
  { memo, previous }: Reading,
  { status, lastRequest }: Deployment,
  { lost, failedToBuild }: { lost: readonly string[]; failedToBuild: boolean },
): string | undefined {
  // The reason may quote a secret that was tried but never applied, which nothing in the state can mask.
  const details = lastRequest?.details && !previous?.secrets.length ? `: ${lastRequest.details}` : "";
  if (failedToBuild) return `The request for this deployment failed${details}.`;
  if (status === "DELETE_INPROGRESS") return "The deployment is being deleted.";
  if (builds(lastRequest) && lastRequest?.status !== "SUCCESSFUL")
    return `The last ${lastRequest?.name} is ${lastRequest?.status}${details}. Its inputs show, but may not be applied.`;
  if (memo.unapplied) return "The last Update did not succeed. Its inputs show, but may not be applied.";
  return lost.length > 0 ? `The deployment has lost ${lost.join(", ")}, which an Update builds again.` : undefined;
}

export async function read(context: Reading): Promise<Snapshot<DeploymentTypes> | undefined> {
  const { args } = context;
  const found = await settledDeployment(context);
  if (!found) return unlessHidden(context);
  if (context.brief) return { values: { name: found.name }, raw: found };
  const live = lacksIds(context, found) ? await withPlainIds(context.client, found) : found;
  const hasActed =
    live.lastRequest !== undefined && !builds(live.lastRequest) && live.lastRequest.id !== context.memo.action;
  context.memo.handedOver = undefined;
  await noteBuild(context, live);
  const failedToBuild = live.status === "CREATE_FAILED" && (context.memo.unapplied || !context.memo.build);
  const [{ types, ...inputs }, { outputs, lost }, names] = await Promise.all([
    readInputs(context, live),
    readResources(context, live, hasActed),
    namesIn(context, live),
  ]);
  const { name, projectId, catalogItemId, catalogItemVersion, leaseExpireAt, status, orgId, project } = live;
  const { createdAt, createdBy, lastUpdatedAt, lastUpdatedBy, ownedBy = createdBy } = live;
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
      owner: ownedBy,
      expense: (live as { expense?: ValueMap }).expense,
      projects: args.expandProject && project ? [project as unknown as ValueMap] : undefined,
      lastRequest: args.expandLastRequest ? request : undefined,
    },
    names: { ...names, ...ownerNames(ownedBy), ...(Object.keys(types).length > 0 && { inputs: types }) },
    unsettled: whyUnsettled(context, live, { lost, failedToBuild }),
    warning: expiryWarning(live),
    failedToBuild,
    raw: live,
  };
}
