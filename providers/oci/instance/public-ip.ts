// `assignPublicIp` is about the ephemeral address. A reserved one is someone else's, and is never removed.

import { randomUUID } from "node:crypto";
import { SteadyError } from "../../../kit";
import { pathOf } from "../client/client";
import type { Vnic } from "../client/model";
import { unlessHidden } from "../client/refusals";
import { primaryAddress } from "./private-ip";
import type { Calling, Reading } from "./types";

interface PublicIp {
  readonly id: string;
  readonly ipAddress: string;
}

/** Looking up one address would take the permission for reserved ones too, and answers 404 without it. */
function ephemeralAddresses({ client, once }: Calling, vnic: Vnic, shared: boolean): Promise<PublicIp[]> {
  const place = { compartmentId: vnic.compartmentId, availabilityDomain: vnic.availabilityDomain };
  const list = (): Promise<PublicIp[]> =>
    client.list<PublicIp>("/publicIps", { ...place, scope: "AVAILABILITY_DOMAIN", lifetime: "EPHEMERAL" });
  return shared ? once(["ephemeral addresses", place], list) : list();
}

/** Any address meets `true`, and only an ephemeral one goes against `false`. */
export async function assignsPublicIp(context: Reading, vnic: Vnic): Promise<boolean> {
  const { args, shared, warn } = context;
  if (!vnic.publicIp || args.createVnicDetails?.assignPublicIp !== false) return Boolean(vnic.publicIp);
  const ephemeral = await unlessHidden(ephemeralAddresses(context, vnic, shared));
  if (!ephemeral)
    warn(
      `It takes the permission PRIVATE_IP_READ to tell whether ${vnic.publicIp} is a reserved address, which would be no change.`,
    );
  return ephemeral?.some(({ ipAddress }) => ipAddress === vnic.publicIp) ?? true;
}

export async function addPublicIp(context: Calling, vnic: Vnic): Promise<void> {
  const address = await primaryAddress(context, vnic);
  if (!address)
    throw new SteadyError("createVnicDetails.assignPublicIp: the server does not list the VNIC's private address.");
  const { id: privateIpId, compartmentId } = address;
  const json = { compartmentId: compartmentId ?? vnic.compartmentId, lifetime: "EPHEMERAL", privateIpId };
  await context.client.call("POST", "/publicIps", { json, retryToken: randomUUID(), merged: true });
}

/** The address is released in the background, and leaves the list before it leaves the VNIC. */
export async function removePublicIp(context: Calling, vnic: Vnic): Promise<void> {
  const { client, wait } = context;
  const address = (await ephemeralAddresses(context, vnic, false)).find(({ ipAddress }) => ipAddress === vnic.publicIp);
  if (!address) return;
  await client.call("DELETE", pathOf("publicIps", address.id), { merged: true });
  const isReleased = async (): Promise<true | undefined> =>
    (await client.get<Vnic>("vnics", vnic.id)).publicIp !== address.ipAddress || undefined;
  await wait(`the VNIC to lose the address ${address.ipAddress}`, isReleased);
}
