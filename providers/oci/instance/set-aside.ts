// Frees what a new instance needs of the one that it replaces, and undoes that.
import type { SetAsideContext } from "../../../kit";
import { asideName, canonicalAddress, covers, mayHaveActed, SteadyError } from "../../../kit";
import type { Instance, Vnic } from "../client/model";
import { getInstance } from "../client/reads";
import { unlessHidden, unlessStatus } from "../client/refusals";
import { amend } from "../client/work-requests";
import { isInterrupted, successorOf, untracked } from "./earlier-launches";
import type { InstanceArgs } from "./fields";
import { missingPart } from "./hidden-parts";
import type { Attached, Disk } from "./kept-volumes";
import { BOOT, createdAtLaunch, DATA, dataAttachments, leftToUser, setKeptMark, volumesNamed } from "./kept-volumes";
import { marking, REPLACEMENT_KEY, unmarking } from "./marks";
import { awaitState, requestTermination } from "./states";
import type { Calling, InstanceTypes, Updating } from "./types";
import { refuseTakenByOthers } from "./validate";

type Replacing = SetAsideContext<InstanceTypes>;
type OldVnic = Readonly<Record<string, unknown>>;

const INTERRUPTED = "An interrupted replacement launched";

const asideLabel = (label: string, id: string): string => asideName(label, id).toLowerCase();

/** The old instance's VNIC or, where that cannot be read, what is known of it. */
function oldVnic({ old }: Replacing): OldVnic | undefined {
  const { vnic, hidden } = old.current.raw;
  if (!hidden.createVnicDetails) return vnic;
  const declared = old.args.createVnicDetails ?? {};
  const ipv6Addresses = declared.ipv6addressIpv6subnetCidrPairDetails?.flatMap(({ ipv6address }) => ipv6address ?? []);
  return { ...declared, privateIp: old.current.values.privateIp ?? declared.privateIp, ipv6Addresses };
}

/** Addresses and host names are unique within a subnet or a VLAN. */
function staysOnNetwork(args: InstanceArgs, vnic: OldVnic | undefined): vnic is OldVnic {
  const network = args.createVnicDetails?.subnetId ?? args.createVnicDetails?.vlanId;
  return vnic !== undefined && (network === undefined || network === (vnic.subnetId ?? vnic.vlanId));
}

/** The argument for which the new instance needs something that only the old one's termination frees. */
function neededOfOld(context: Replacing, attached: Attached): string | undefined {
  const { args, old } = context;
  const vnic = oldVnic(context);
  const { privateIp, privateIpId, ipv6addressIpv6subnetCidrPairDetails: pairs = [] } = args.createVnicDetails ?? {};
  const { privateIpId: oldIpId, ipv6addressIpv6subnetCidrPairDetails: oldPairs = [] } =
    old.args.createVnicDetails ?? {};
  const addresses = staysOnNetwork(args, vnic) ? [vnic.privateIp, vnic.ipv6Addresses].flat() : [];
  const holds = (address: string | undefined): boolean =>
    address !== undefined && addresses.some((own) => canonicalAddress(String(own)) === canonicalAddress(address));
  const volumes = volumesNamed(args);
  const held = attached ?? old.args.launchVolumeAttachments ?? [];
  const needs = {
    "createVnicDetails.privateIp": holds(privateIp),
    "createVnicDetails.privateIpId": privateIpId !== undefined && privateIpId === oldIpId,
    "createVnicDetails.ipv6addressIpv6subnetCidrPairDetails": pairs.some(
      ({ ipv6address, ipv6id }) => holds(ipv6address) || (ipv6id && oldPairs.some((pair) => pair.ipv6id === ipv6id)),
    ),
    "sourceDetails.sourceId": volumes.some(
      ({ id }) => id === (old.current.values.bootVolumeId ?? old.args.sourceDetails?.sourceId),
    ),
    launchVolumeAttachments: volumes.some(({ id, isShareable }) =>
      held.some((one) => one.volumeId === id && !(isShareable && one.isShareable)),
    ),
  };
  return Object.entries(needs).find(([, isNeeded]) => isNeeded)?.[0];
}

/** Terminates the old instance and keeps every volume. `marked` collects those that are to go in the end. */
async function terminateFirst(context: Replacing, attached: Attached, marked: Disk[]): Promise<void> {
  const { args, old } = context;
  const { instance, volume, hidden } = old.current.raw;
  const boot: Disk[] = volume ? [{ kind: BOOT, volume }] : [];
  const toDelete = [
    ...(BOOT.isPreserved(old.args) ? [] : boot),
    ...(DATA.isPreserved(old.args) ? [] : await createdAtLaunch(context, attached)),
  ];
  const kept = [...new Set([...boot, ...toDelete])].map(({ kind, volume }) => `${kind.noun} ${volume.id}`);
  const left: string[] = [];
  for (const kind of [BOOT, DATA].filter((one) => (one === BOOT ? hidden.sourceDetails : !attached))) {
    const noun = kind === BOOT ? "boot volume" : "data volumes";
    kept.push(`its ${noun}`);
    if (kind.isPreserved(old.args)) continue;
    left.push(
      `The ${noun} of the old instance ${old.id} cannot be found without VOLUME_INSPECT and VOLUME_ATTACHMENT_INSPECT, and will stay on the server for you to delete.`,
    );
  }
  for (const disk of toDelete.filter((one) => !volumesNamed(args).some(({ id }) => id === one.volume.id))) {
    marked.push(disk);
    await unlessHidden(setKeptMark(context, disk, old.id), (error) => {
      marked.pop();
      left.push(leftToUser(disk, error));
    });
  }

  const tell = (was: string): void => {
    for (const text of left) context.warn(text);
    context.onFailure(
      `The old instance ${old.id} ${was} terminated to make way, and its volumes are kept: ${kept.join(", ")}. ` +
        "To boot from the old disk, give its id as sourceDetails.sourceId. Otherwise run this command again" +
        `${marked.length > 0 ? ", which deletes what was not to be preserved once the new instance runs" : ""}.`,
    );
  };
  const everything = { preserveBootVolume: true, preserveDataVolumesCreatedAtLaunch: true };
  await requestTermination(context, instance, everything).catch((error: unknown) => {
    if (mayHaveActed(error)) tell("may have been");
    throw error;
  });
  tell("was");
  await awaitState(context, instance, "TERMINATED");
}

/** An instance whose metadata is full, or a user who may not update it, goes without the mark. */
function markAsReplaced({ client, args }: Calling, old: Instance): Promise<void> {
  const mark = `${new Date().toISOString()} ${args.compartmentId}`;
  const write = amend(client, "instances", old, (live) => marking(live, REPLACEMENT_KEY, mark));
  return unlessStatus(write, 400, 403, 404);
}

export const unmarkAsReplaced = ({ client }: Calling, id: string): Promise<void> =>
  amend(client, "instances", id, (live) => unmarking(live, REPLACEMENT_KEY));

/** An interrupted launch that `launch` will find and carry on with. */
const isResumed = ({ args, origin, old }: Replacing, launched: Instance): boolean =>
  launched.compartmentId === args.compartmentId && isInterrupted({ origin, predecessor: old.id }, launched);

export async function setAside(context: Replacing): Promise<void> {
  const { client, args, old } = context;
  const { instance, hidden } = old.current.raw;
  const vnic = oldVnic(context);
  const { id, compartmentId } = instance;
  const launched = await successorOf(context, instance);
  if (launched) {
    if (!isResumed(context, launched)) throw untracked(launched.id, INTERRUPTED);
    return context.unmarkWith(async (isReplaced) => (isReplaced ? unmarkAsReplaced(context, id) : undefined));
  }

  const hasDataVolumes = args.launchVolumeAttachments !== undefined || !DATA.isPreserved(old.args);
  const attached = hasDataVolumes ? await dataAttachments(context, id, compartmentId) : [];
  const needed = neededOfOld(context, attached);
  if (needed !== undefined && old.kept !== undefined) {
    throw new SteadyError(
      `${needed}: the old instance ${id} gives this up only when it is terminated, and ${old.kept}, or choose another.`,
    );
  }
  if (needed !== undefined) await refuseTakenByOthers(context);

  const marked: Disk[] = [];
  context.unmarkWith(async () => {
    // The volumes of a terminated instance keep their marks, by which they are deleted in the end.
    if (!(await getInstance(client, id, { compartmentId }))) return;
    for (const disk of marked) await setKeptMark(context, disk);
    await unmarkAsReplaced(context, id);
  });
  await markAsReplaced(context, instance);
  if (needed !== undefined) return terminateFirst(context, attached, marked);

  const hostnameLabel = args.createVnicDetails?.hostnameLabel?.toLowerCase();
  if (hostnameLabel === undefined || !staysOnNetwork(args, vnic)) return;
  const aside = asideLabel(hostnameLabel, id);
  if (![hostnameLabel, aside].includes(String(vnic.hostnameLabel).toLowerCase())) return;
  if (hidden.createVnicDetails) throw missingPart(hidden, "createVnicDetails");
  await context.change({ createVnicDetails: { hostnameLabel } }, { createVnicDetails: { hostnameLabel: aside } });
}

/** Undoes an interrupted replacement that launched nothing. The update goes on to remove the instance's mark. */
export async function putBack(context: Updating): Promise<void> {
  const { client, id, args, current, changes } = context;
  const { instance, vnic } = current.raw;
  const launched = await successorOf(context, instance);
  if (launched) throw untracked(launched.id, INTERRUPTED);

  const attached = args.launchVolumeAttachments ? await dataAttachments(context, id, instance.compartmentId) : [];
  for (const disk of await createdAtLaunch(context, attached)) await setKeptMark(context, disk);
  const mark = asideLabel("", id);
  const isAside = ({ hostnameLabel }: Vnic): boolean => String(hostnameLabel).endsWith(mark);
  const isUpdated = changes.some(({ path }) => covers(["createVnicDetails", "hostnameLabel"], path));
  if (!vnic || !isAside(vnic) || isUpdated) return;
  await amend<Vnic>(client, "vnics", vnic.id, (live) =>
    isAside(live) ? { hostnameLabel: String(live.hostnameLabel).slice(0, -mark.length) } : undefined,
  );
}
