import { asideName, fromWire, mapOf, type Names, own, type Snapshot, UNREPORTED, UUID } from "../../../kit";
import { demandDeleted, getDeployment, withPlainIds } from "../client/deployments";
import { idsNamed } from "../client/lookups";
import type { Deployment, DeploymentRequest } from "../client/model";
import { awaitIdle, requestsOf } from "../client/requests";
import { isRunning } from "../client/waiting";
import { fields, outputs, type Read, type Types } from "./fields";
import { ownerNames } from "./kinds";
import { expiryWarning } from "./lease";
import { readInputs } from "./read-inputs";
import { readResources } from "./resources";
import { isInline, UPDATE } from "./template";

const builds = (request: DeploymentRequest | undefined): boolean =>
  request?.actionId === UPDATE || (!request?.actionId && ["Create", "Update"].includes(request?.name ?? ""));

/** Around a write, what counts is where a running request ends. */
async function settledDeployment({ client, id, shared, brief, args, deadline }: Read): Promise<Deployment | undefined> {
  const live = await getDeployment(client, id, shared);
  const isManaged = args.name !== undefined;
  if (shared || brief || !isManaged || deadline.expired || !isRunning(live?.lastRequest)) return live;
  await awaitIdle(client, id);
  return getDeployment(client, id, false);
}

/** An id that has moved into an expansion is lost with it, as when this user may not see the item. */
function lacksIds({ args, previous }: Read, live: Deployment): boolean {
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
async function unlessHidden({ client, id, args, previous, memo }: Read): Promise<undefined> {
  if (!previous) return;
  const names = [previous.outputs.name, args.name].flatMap((name) =>
    typeof name === "string" ? [name, asideName(name, id)] : [],
  );
  await demandDeleted(client, id, memo.handedOver ? undefined : names);
}

/** A server that does not expand a reference is asked for the declared name instead. */
async function namesIn(context: Read, live: Deployment): Promise<Names> {
  const { args, previous } = context;
  const { projectId } = live;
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
      name = (await idsNamed(context, { argument, name: declared, projectId })).includes(id) ? declared : name;
    if (name !== undefined) names[kind] = { [id]: name };
  }
  return names;
}

/** Records how the newest Create or Update ended. A later action, such as a power-off, hides it in the history. */
async function recordBuild({ client, id, memo }: Read, last: DeploymentRequest): Promise<void> {
  let build = builds(last) ? last : undefined;
  if (!build && memo.action !== last.id) {
    const history = await requestsOf(client, id);
    [build] = history.filter(builds).sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
    if (!isRunning(build)) memo.action = last.id;
  }
  if (!build || isRunning(build)) return;
  memo.unapplied = build.status === "SUCCESSFUL" ? undefined : true;
  if (memo.unapplied || memo.build === build.id) return;
  memo.build = build.id;
  memo.machines = undefined;
}

/** A failed deletion overwrites the status, and only the history still tells that nothing was ever built. */
async function hasFailedToBuild({ client, id, memo }: Read, { status }: Deployment): Promise<boolean> {
  if (status === "CREATE_FAILED") return memo.unapplied || !memo.build;
  if (status !== "DELETE_FAILED" || !memo.unapplied || memo.build) return false;
  const attempts = (await requestsOf(client, id)).filter(builds);
  return attempts.some(({ name }) => name === "Create") && attempts.every((one) => one.status !== "SUCCESSFUL");
}

interface Damage {
  readonly failedToBuild: boolean;
  readonly lost: readonly string[];
}

function whyUnsettled({ memo, previous }: Read, live: Deployment, { failedToBuild, lost }: Damage): string | undefined {
  const { status, lastRequest } = live;
  // The reason may quote a secret that was tried but never applied, which nothing in the state can mask.
  const details = lastRequest?.details && !previous?.secrets.length ? `: ${lastRequest.details}` : "";
  if (failedToBuild) return `The request for this deployment failed${details}.`;
  if (status === "DELETE_INPROGRESS") return "The deployment is being deleted.";
  if (builds(lastRequest) && lastRequest?.status !== "SUCCESSFUL")
    return `The last ${lastRequest?.name} is ${lastRequest?.status}${details}. Its inputs show, but may not be applied.`;
  if (memo.unapplied) return "The last Update did not succeed. Its inputs show, but may not be applied.";
  return lost.length > 0 ? `The deployment has lost ${lost.join(", ")}, which an Update builds again.` : undefined;
}

export async function read(context: Read): Promise<Snapshot<Types> | undefined> {
  const { client, args, memo } = context;
  const found = await settledDeployment(context);
  if (!found) return unlessHidden(context);
  if (context.brief) return { values: { name: found.name }, raw: found };
  const live = lacksIds(context, found) ? await withPlainIds(client, found) : found;
  const { lastRequest, project, description, ownedBy = live.createdBy } = live;
  memo.handedOver = undefined;
  if (lastRequest) await recordBuild(context, lastRequest);
  const [{ types, ...inputs }, { lost, ...resources }, names, failedToBuild] = await Promise.all([
    readInputs(context, live),
    readResources(context, live),
    namesIn(context, live),
    hasFailedToBuild(context, live),
  ]);
  const blueprintId = isInline(live) || live.blueprintId === "inline-blueprint" ? undefined : live.blueprintId;
  const reply = { ...live, ownedBy, blueprintId, blueprintVersion: blueprintId && live.blueprintVersion };
  const { inputs: _inputs, outputs: _outputs, details: _details, ...request } = mapOf(lastRequest);
  return {
    values: {
      ...Object.fromEntries(Object.entries(reply).filter(([key]) => Object.hasOwn(outputs, key))),
      ...fromWire(fields, reply),
      ...inputs,
      ...resources,
      description: description ?? "",
      blueprintContent: isInline(live) ? UNREPORTED : undefined,
      projects: args.expandProject && project ? [mapOf(project)] : undefined,
      lastRequest: args.expandLastRequest ? request : undefined,
    },
    names: { ...names, ...ownerNames(ownedBy), ...(Object.keys(types).length > 0 && { inputs: types }) },
    unsettled: whyUnsettled(context, live, { failedToBuild, lost }),
    warning: expiryWarning(live),
    failedToBuild,
    raw: live,
  };
}
