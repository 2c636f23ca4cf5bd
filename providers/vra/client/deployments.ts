import { hasStatus, OutOfSight, pause, SteadyError } from "../../../kit";
import { DEPLOYMENTS, deploymentPath, expand, type VraClient } from "./client";
import type { Deployment } from "./model";
import { ignoring } from "./refusals";

/** A busy server gives stray 404s, so one is asked again after this long. */
const SECOND_LOOK_MS = 200;

const isGone = ({ status }: Deployment): boolean => status === "DELETE_SUCCESSFUL";

/** A gateway answers 404 too, but with a page. The service's body is JSON in several shapes, or empty. */
const ignoringOwn404 = (error: unknown): undefined | Promise<never> =>
  hasStatus(error, 404) && /^\s*(\{|$)/.test(error.response.text) ? undefined : Promise.reject(error);

/** A release may move an id into the reference that it expands. */
function withIds(row: Deployment): Deployment {
  const { project, catalog, blueprint } = row;
  return {
    ...row,
    projectId: row.projectId || project?.id,
    catalogItemId: row.catalogItemId || catalog?.id,
    catalogItemVersion: row.catalogItemVersion || catalog?.version || undefined,
    blueprintId: row.blueprintId || blueprint?.id,
    blueprintVersion: row.blueprintVersion || blueprint?.version || undefined,
  };
}

/** The deployment with what a read that expands nothing says of it. */
export async function withPlainIds(client: VraClient, live: Deployment): Promise<Deployment> {
  const plain = await client.call<Deployment | undefined>("GET", deploymentPath(live.id));
  const { projectId, catalogItemId, catalogItemVersion, blueprintId, blueprintVersion } = { ...live, ...plain };
  return withIds({ ...live, projectId, catalogItemId, catalogItemVersion, blueprintId, blueprintVersion });
}

async function readById(client: VraClient, id: string): Promise<Deployment | undefined> {
  const isIt = (row?: Deployment): row is Deployment => row?.id?.toLowerCase() === id.toLowerCase();
  const confirm = (row?: Deployment): Deployment => {
    if (isIt(row)) return row;
    throw new SteadyError(`GET ${deploymentPath(id)} did not answer with that deployment.`);
  };
  const read = (): Promise<Deployment | undefined> =>
    client.call<Deployment>("GET", deploymentPath(id), { query: { expand } }).then(confirm, ignoringOwn404);
  const found = (await read()) ?? (await pause(SECOND_LOOK_MS).then(read));
  if (found) return found;
  const listed = (await client.page<Deployment>(DEPLOYMENTS, { ids: id, expand })).content.find(isIt);
  if (!listed || isGone(listed) || listed.inputs || listed.status === "DELETE_INPROGRESS") return listed;
  const again = await read();
  if (!again) throw new SteadyError(`The deployment ${id} is listed, but reading it gives HTTP 404. Try again.`);
  return again;
}

/**
 * A deployment by id. Nothing if it is gone or hidden from this user, which `demandDeleted` tells apart.
 * @param shared whether a list that serves other reads too may answer
 */
export async function getDeployment(client: VraClient, id: string, shared: boolean): Promise<Deployment | undefined> {
  if (!shared) client.sharedReads.forget(id);
  const listed = shared ? await client.sharedReads.take(id) : undefined;
  const found = listed && !isGone(listed) ? listed : await readById(client, id);
  return found && !isGone(found) ? withIds(found) : undefined;
}

export async function deploymentNamed(client: VraClient, name: string): Promise<Deployment | undefined> {
  const rows = await client.list<Deployment>(DEPLOYMENTS, { name });
  const matches = rows.filter((row) => row.name === name && !isGone(row));
  if (matches.length > 1) {
    const ids = matches.map(({ id }) => id).join(", ");
    throw new SteadyError(`name: ${matches.length} deployments are named "${name}": ${ids}.`);
  }
  return matches[0] && getDeployment(client, matches[0].id, false);
}

/** True also for a deployment that this user cannot see. Nothing if the server will not say, and none is in sight. */
export async function isNameTaken(client: VraClient, name: string): Promise<boolean | undefined> {
  try {
    await client.call("GET", `${DEPLOYMENTS}/names`, { query: { name } });
    return true;
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    // A release without this route takes "names" for a malformed id.
    if (hasStatus(error, 400, 403)) return (await deploymentNamed(client, name)) && true;
    throw error;
  }
}

/**
 * Throws unless a deployment that answers 404 has been deleted. A free name proves nothing, since one that is
 * hidden may have been renamed too.
 * @param names all that it may have; nothing if that is not known
 */
export async function demandDeleted(client: VraClient, id: string, names?: readonly string[]): Promise<void> {
  // The server shows a deleted deployment on request, but not for ever.
  const query = { deleted: true };
  const isIt = (row: Deployment): boolean => row.id === id;
  const remains =
    (await client.call<Deployment>("GET", deploymentPath(id), { query }).catch(ignoring(400, 403, 404))) ??
    (await client.page<Deployment>(DEPLOYMENTS, { ...query, ids: id }).catch(ignoring(400, 403, 404)))?.content.find(
      isIt,
    );
  if (remains && (remains.deleted || isGone(remains))) return;
  const outOfSight = (trace: string): OutOfSight =>
    new OutOfSight(
      `The deployment ${id} answers 404, but ${trace}, so it stays in state. If its owner or its project has changed, ` +
        "give this user access to it again.",
    );
  if (remains) throw outOfSight("the server does not call it deleted");
  if (!names) throw outOfSight("the last update may have ended this user's access");
  let isReplaced = false;
  for (const name of new Set(names)) {
    const isTaken = await isNameTaken(client, name);
    if (isTaken === false) continue;
    const holder = await deploymentNamed(client, name);
    if (!holder || holder.id === id)
      throw outOfSight(isTaken ? "its name is still taken" : "the server will not say whether its name is taken");
    isReplaced = true;
  }
  if (!isReplaced)
    throw outOfSight("the server has no record of its deletion, and it may have been renamed and hidden");
}
