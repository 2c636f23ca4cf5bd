import { OutOfSight, type Page, ReadAhead, ScopeReads, SteadyError } from "../../../kit";
import { type OciClient, pathOf } from "./client";
import {
  type Attachment,
  type BootVolume,
  type Instance,
  isGone,
  type OciObject,
  type Reply,
  type Vnic,
} from "./model";
import { unlessHidden } from "./refusals";

type VnicAttachment = Attachment & { readonly vnicId?: string | null };
type BootAttachment = Attachment & { readonly bootVolumeId: string };

interface SharedLists {
  readonly instances: ScopeReads<Instance>;
  readonly volumes: ScopeReads<BootVolume>;
  /** By the instance's id. */
  readonly attachments: ScopeReads<BootAttachment>;
}

const isAttached = ({ lifecycleState }: Attachment): boolean => lifecycleState === "ATTACHED";

/** The instances that a shared list served, each of which saved a request. */
const fromLists = new WeakSet<Instance>();

function vnicsAhead(client: OciClient, compartmentId: string): Promise<ReadAhead<Vnic>> {
  const listIds = async (page: string | undefined): Promise<Page<string, string>> => {
    const { items, next } = await client.page<VnicAttachment>("/vnicAttachments", { compartmentId }, page);
    return { items: items.filter(isAttached).flatMap(({ vnicId }) => vnicId ?? []), next };
  };
  const get = (id: string): Promise<Vnic> => getById<Vnic>(client, "vnics", id);
  return client.lookups.once(["vnics ahead", compartmentId], async () => new ReadAhead(listIds, get));
}

function sharedLists(client: OciClient): Promise<SharedLists> {
  const byCompartment = <T extends OciObject>(path: string): ScopeReads<T> =>
    new ScopeReads<T>({
      idOf: ({ id }) => id,
      list: (compartmentId, page) => client.page<T>(path, { compartmentId }, page),
    });
  return client.lookups.once(["shared lists"], async () => ({
    instances: byCompartment<Instance>("/instances"),
    volumes: byCompartment<BootVolume>("/bootVolumes"),
    attachments: new ScopeReads<BootAttachment>({
      idOf: ({ instanceId }) => instanceId,
      async list(scope, page) {
        const { items, next } = await client.page<BootAttachment>("/bootVolumeAttachments", JSON.parse(scope), page);
        return { items: items.filter(isAttached), next };
      },
    }),
  }));
}

const replies = new WeakMap<OciObject, Reply<unknown>>();

/** The reply that an object came in, if it was read by id. */
export const replyWith = <T extends OciObject>(object: T): Reply<T> | undefined =>
  replies.get(object) as Reply<T> | undefined;

export async function getById<T extends OciObject>(client: OciClient, collection: string, id: string): Promise<T> {
  const path = pathOf(collection, id);
  const reply = await client.call<T | null>("GET", path);
  const { body } = reply;
  if (body?.id !== id) throw new SteadyError(`GET ${path} did not answer with that object.`);
  replies.set(body, reply);
  return body;
}

export const listInstances = (client: OciClient, compartmentId: string): Promise<Instance[]> =>
  client.list<Instance>("/instances", { compartmentId });

interface Whereabouts {
  /** Where the instance was last seen. */
  readonly compartmentId?: string | undefined;
  readonly shared: boolean;
}

/** An instance in any state. Nothing if it answers 404 and has left its compartment, as when it is purged. */
export async function findInstance(
  client: OciClient,
  id: string,
  { compartmentId, shared }: Whereabouts,
): Promise<Instance | undefined> {
  const { instances, attachments } = await sharedLists(client);
  if (!shared) for (const reads of [instances, attachments]) reads.forget(id);
  const listed = shared && compartmentId !== undefined ? await instances.take(id, compartmentId) : undefined;
  if (listed && !isGone(listed)) {
    fromLists.add(listed);
    return listed;
  }
  return (await unlessHidden(getById<Instance>(client, "instances", id))) ?? afterNotFound(client, id, compartmentId);
}

/** The same, but nothing for one that is terminating or terminated either. */
export async function getInstance(client: OciClient, id: string, where: Whereabouts): Promise<Instance | undefined> {
  const found = await findInstance(client, id, where);
  return found && !isGone(found) ? found : undefined;
}

const doubtAbout = (id: string): string =>
  `Instance ${id} answers 404 NotAuthorizedOrNotFound: it may not exist, or this user may lack the permission INSTANCE_READ on it.`;

/** @param trace why the 404 is no proof */
export const outOfSight = (id: string, trace: string): OutOfSight =>
  new OutOfSight(`${doubtAbout(id)} ${trace}, so it stays in state. Check the region and the user's policies.`);

/** A 404 proves nothing until a list of the compartment works and lacks the instance. */
async function afterNotFound(client: OciClient, id: string, compartmentId?: string): Promise<Instance | undefined> {
  if (compartmentId === undefined)
    throw new SteadyError(`${doubtAbout(id)} Check the id, the region and the user's policies.`);
  const rows = await unlessHidden(listInstances(client, compartmentId));
  if (!rows) throw outOfSight(id, "Its compartment cannot be listed either");
  // Permission may have come back between the two requests, and the instance may have moved.
  const found = await unlessHidden(getById<Instance>(client, "instances", id));
  if (found || !rows.some((row) => row.id === id && !isGone(row))) return found;
  throw outOfSight(id, "Its compartment still lists it");
}

/** Undefined while none is attached. */
export async function primaryVnic(client: OciClient, instance: Instance, knownId?: string): Promise<Vnic | undefined> {
  const { id: instanceId, compartmentId } = instance;
  if (knownId !== undefined) {
    const early = fromLists.has(instance) ? await (await vnicsAhead(client, compartmentId)).take(knownId) : undefined;
    const known = early ?? (await getById<Vnic>(client, "vnics", knownId));
    return isGone(known) ? undefined : known;
  }
  const attachments = await client.list<VnicAttachment>("/vnicAttachments", { compartmentId, instanceId });
  // The primary is usually the oldest. A secondary one may be forbidden, which matters only if no primary is found.
  attachments.sort((a, b) => Date.parse(a.timeCreated) - Date.parse(b.timeCreated));
  const failures: unknown[] = [];
  for (const { vnicId } of attachments.filter(isAttached)) {
    try {
      const vnic = vnicId ? await getById<Vnic>(client, "vnics", vnicId) : undefined;
      if (vnic?.isPrimary) return vnic;
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
  return undefined;
}

/** The disk that the instance boots from now, which after a swap is not the known one. */
export async function bootVolume(
  client: OciClient,
  { id: instanceId, compartmentId, availabilityDomain }: Instance,
  { knownId, shared }: { knownId?: string; shared: boolean },
): Promise<BootVolume | undefined> {
  const { attachments, volumes } = await sharedLists(client);
  const volume = async (id: string): Promise<BootVolume> => {
    if (!shared) volumes.forget(id);
    return (await volumes.take(id, compartmentId)) ?? getById<BootVolume>(client, "bootVolumes", id);
  };
  const attachedIn = async (compartment: string): Promise<BootAttachment | undefined> => {
    const query = { availabilityDomain, compartmentId: compartment, instanceId };
    return (await client.list<BootAttachment>("/bootVolumeAttachments", query)).find(isAttached);
  };

  if (!shared) attachments.forget(instanceId);
  const known = knownId === undefined ? undefined : volume(knownId);
  // A disk that was swapped out may be gone. The failure counts only where the result is used.
  known?.catch(() => undefined);
  let attached =
    (await attachments.take(instanceId, JSON.stringify({ availabilityDomain, compartmentId }))) ??
    (await attachedIn(compartmentId));
  if (!attached && known) {
    // When an instance moves its disk stays behind, and so perhaps does the attachment.
    const home = (await unlessHidden(known))?.compartmentId;
    if (home !== undefined && home !== compartmentId) attached = await attachedIn(home);
  }
  if (!attached) return undefined;
  return attached.bootVolumeId === knownId ? known : volume(attached.bootVolumeId);
}
