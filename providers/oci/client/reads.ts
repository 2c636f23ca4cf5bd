import { fromSharedList, OutOfSight, type Page, type Query, ReadAhead, SteadyError } from "../../../kit";
import type { OciClient } from "./client";
import { type Attachment, type Instance, isGone, type Vnic, type Volume } from "./model";
import { unlessHidden } from "./refusals";

type VnicAttachment = Attachment & { readonly vnicId?: string | null };
type BootAttachment = Attachment & { readonly bootVolumeId: string };

const isAttached = ({ lifecycleState }: Attachment): boolean => lifecycleState === "ATTACHED";

type SharedList<T> = { readonly path: string; readonly idOf: (row: T) => string };

const INSTANCES: SharedList<Instance> = { path: "/instances", idOf: ({ id }) => id };
const VOLUMES: SharedList<Volume> = { path: "/bootVolumes", idOf: ({ id }) => id };
const ATTACHMENTS: SharedList<BootAttachment> = {
  path: "/bootVolumeAttachments",
  idOf: (row) => (isAttached(row) ? row.instanceId : ""),
};

/** @param query false for a read that no list may serve */
function fromList<T>(
  client: OciClient,
  { path, idOf }: SharedList<T>,
  id: string,
  query: Query | false,
): Promise<T | undefined> {
  const list = (scope: string, page?: string): Promise<Page<T, string>> => client.page(path, JSON.parse(scope), page);
  return fromSharedList(
    client.lookups,
    [path],
    { idOf, list },
    { id, scope: query ? JSON.stringify(query) : undefined },
  );
}

function vnicsAhead(client: OciClient, compartmentId: string): Promise<ReadAhead<Vnic>> {
  const listIds = async (page: string | undefined): Promise<Page<string, string>> => {
    const { items, next } = await client.page<VnicAttachment>("/vnicAttachments", { compartmentId }, page);
    return { items: items.filter(isAttached).flatMap(({ vnicId }) => vnicId ?? []), next };
  };
  const get = (id: string): Promise<Vnic> => client.get("vnics", id);
  return client.lookups.once(["vnics ahead", compartmentId], async () => new ReadAhead(listIds, get));
}

export const listInstances = (client: OciClient, compartmentId: string): Promise<Instance[]> =>
  client.list<Instance>("/instances", { compartmentId });

/** `compartmentId` is where the instance was last seen. */
export type LastSeen = { readonly compartmentId?: string | undefined; readonly shared?: boolean };

/** An instance in any state. Nothing if it answers 404 and has left its compartment, as when it is purged. */
export async function findInstance(client: OciClient, id: string, where: LastSeen): Promise<Instance | undefined> {
  const { compartmentId, shared = false } = where;
  const listed = await fromList(client, INSTANCES, id, shared && compartmentId !== undefined && { compartmentId });
  if (listed && !isGone(listed)) return { ...listed, isListed: true };
  const get = (): Promise<Instance | undefined> => unlessHidden(client.get("instances", id));
  const found = await get();
  if (found) return found;

  // A 404 proves nothing until a list of the compartment works and lacks the instance.
  if (compartmentId === undefined)
    throw new SteadyError(`${doubtAbout(id)} Check the id, the region and the user's policies.`);
  const rows = await unlessHidden(listInstances(client, compartmentId));
  if (!rows) throw outOfSight(id, "Its compartment cannot be listed either");
  // Permission may have come back between the two requests, and the instance may have moved.
  const again = await get();
  if (again || !rows.some((row) => row.id === id && !isGone(row))) return again;
  throw outOfSight(id, "Its compartment still lists it");
}

/** The same, but nothing for one that is terminating or terminated either. */
export async function getInstance(client: OciClient, id: string, where: LastSeen): Promise<Instance | undefined> {
  const found = await findInstance(client, id, where);
  return found && !isGone(found) ? found : undefined;
}

const doubtAbout = (id: string): string =>
  `Instance ${id} answers 404 NotAuthorizedOrNotFound: it may not exist, or this user may lack the permission INSTANCE_READ on it.`;

/** @param trace why the 404 is no proof */
export const outOfSight = (id: string, trace: string): OutOfSight =>
  new OutOfSight(`${doubtAbout(id)} ${trace}, so it stays in state. Check the region and the user's policies.`);

/**
 * Undefined while none is attached.
 * @param onSole is told the id of the instance's only VNIC, before that is read
 */
export async function primaryVnic(
  client: OciClient,
  instance: Instance,
  { knownId, onSole }: { knownId?: string | undefined; onSole?(vnicId: string): void } = {},
): Promise<Vnic | undefined> {
  const { id: instanceId, compartmentId } = instance;
  if (knownId !== undefined) {
    const early = instance.isListed ? await (await vnicsAhead(client, compartmentId)).take(knownId) : undefined;
    const known = early ?? (await client.get<Vnic>("vnics", knownId));
    return isGone(known) ? undefined : known;
  }
  const attachments = await client.list<VnicAttachment>("/vnicAttachments", { compartmentId, instanceId });
  // The primary is usually the oldest. A secondary one may be forbidden, which matters only if no primary is found.
  attachments.sort((a, b) => Date.parse(a.timeCreated) - Date.parse(b.timeCreated));
  const failures: unknown[] = [];
  const attached = attachments.filter(isAttached);
  for (const { vnicId } of attached) {
    if (vnicId && attached.length === 1) onSole?.(vnicId);
    const vnic = vnicId
      ? await client.get<Vnic>("vnics", vnicId).catch((error: unknown) => void failures.push(error))
      : undefined;
    if (vnic?.isPrimary) return vnic;
  }
  if (failures.length > 0) throw failures[0];
  return undefined;
}

/** The disk that the instance boots from now, which after a swap is not the known one. */
export async function bootVolume(
  client: OciClient,
  { id: instanceId, compartmentId, availabilityDomain }: Instance,
  { knownId, shared }: { knownId?: string; shared: boolean },
): Promise<Volume | undefined> {
  const volume = async (id: string): Promise<Volume> =>
    (await fromList(client, VOLUMES, id, shared && { compartmentId })) ?? client.get("bootVolumes", id);
  const attachedIn = async (compartment: string): Promise<BootAttachment | undefined> => {
    const query = { availabilityDomain, compartmentId: compartment, instanceId };
    return (await client.list<BootAttachment>(ATTACHMENTS.path, query)).find(isAttached);
  };

  const known = knownId === undefined ? undefined : volume(knownId);
  // A disk that was swapped out may be gone. The failure counts only where the result is used.
  known?.catch(() => undefined);
  let attached =
    (await fromList(client, ATTACHMENTS, instanceId, shared && { availabilityDomain, compartmentId })) ??
    (await attachedIn(compartmentId));
  if (!attached && known) {
    // When an instance moves its disk stays behind, and so perhaps does the attachment.
    const home = (await unlessHidden(known))?.compartmentId;
    if (home !== undefined && home !== compartmentId) attached = await attachedIn(home);
  }
  if (!attached) return undefined;
  return attached.bootVolumeId === knownId ? known : volume(attached.bootVolumeId);
}
