// `assignPublicIp` is about the ephemeral address. A reserved one is someone else's, and is never removed.

import { randomUUID } from "node:crypto";
import { merging, type ReadContext, SteadyError } from "../../../kit";
import { type OciClient, pathOf } from "../client/client";
import type { PrivateIp, Vnic } from "../client/model";
import { getById } from "../client/reads";
import { unlessHidden } from "../client/refusals";
import type { InstanceTypes } from "./definition";
import type { Update } from "./merge";

interface PublicIp {
  readonly id: string;
  readonly ipAddress: string;
}

/** Looking up one address would take the permission for reserved ones too, and answers 404 without it. */
function ephemeralAddresses(client: OciClient, vnic: Vnic, shared: boolean): Promise<PublicIp[]> {
  const place = { compartmentId: vnic.compartmentId, availabilityDomain: String(vnic.availabilityDomain) };
  const list = (): Promise<PublicIp[]> =>
    client.list<PublicIp>("/publicIps", { ...place, scope: "AVAILABILITY_DOMAIN", lifetime: "EPHEMERAL" });
  return shared ? client.lookups.once(["ephemeral addresses", place], list) : list();
}

/** Any address meets `true`, and only an ephemeral one goes against `false`. */
export async function assignsPublicIp(context: ReadContext<InstanceTypes>, vnic: Vnic): Promise<boolean> {
  const { client, args, shared, warn } = context;
  if (!vnic.publicIp || args.createVnicDetails?.assignPublicIp !== false) return Boolean(vnic.publicIp);
  const ephemeral = await unlessHidden(ephemeralAddresses(client, vnic, shared));
  if (!ephemeral)
    warn(
      `It takes the permission PRIVATE_IP_READ to tell whether ${vnic.publicIp} is a reserved address, which would be no change.`,
    );
  return ephemeral?.some(({ ipAddress }) => ipAddress === vnic.publicIp) ?? true;
}

async function add(client: OciClient, vnic: Vnic): Promise<void> {
  const addresses = await client.list<PrivateIp>("/privateIps", { vnicId: vnic.id });
  const address = addresses.find(({ ipAddress }) => ipAddress === vnic.privateIp);
  if (!address)
    throw new SteadyError("createVnicDetails.assignPublicIp: the server does not list the VNIC's private address.");
  const json = {
    compartmentId: address.compartmentId ?? vnic.compartmentId,
    lifetime: "EPHEMERAL",
    privateIpId: address.id,
  };
  await client.call("POST", "/publicIps", { json, retryToken: randomUUID(), merged: true });
}

/** The address is released in the background, and leaves the list before it leaves the VNIC. */
async function remove({ client, wait }: Update, vnic: Vnic): Promise<void> {
  const address = (await ephemeralAddresses(client, vnic, false)).find(({ ipAddress }) => ipAddress === vnic.publicIp);
  if (!address) return;
  await client.call("DELETE", pathOf("publicIps", address.id), { merged: true });
  const isReleased = async (): Promise<true | undefined> =>
    (await getById<Vnic>(client, "vnics", vnic.id)).publicIp !== address.ipAddress || undefined;
  await wait(`the VNIC to lose the address ${address.ipAddress}`, isReleased);
}

export function setPublicIp(context: Update, known: Vnic, isWanted: boolean): Promise<void> {
  const { client } = context;
  return merging(async (isFirst) => {
    const vnic = isFirst ? known : await getById<Vnic>(client, "vnics", known.id);
    if (Boolean(vnic.publicIp) !== isWanted) await (isWanted ? add(client, vnic) : remove(context, vnic));
  });
}
