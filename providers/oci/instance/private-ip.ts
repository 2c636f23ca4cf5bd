import type { PrivateIp, Vnic } from "../client/model";
import { unlessHidden } from "../client/refusals";
import type { Calling, Reading } from "./types";

const addressesOf = ({ client }: Calling, vnicId: string): Promise<PrivateIp[]> =>
  client.list("/privateIps", { vnicId });

const primaryAmong = (addresses: PrivateIp[] | undefined, { privateIp }: Vnic): PrivateIp | undefined =>
  addresses?.find(({ ipAddress }) => ipAddress === privateIp);

/** The VNIC's primary address, as an object with an id. */
export const primaryAddress = async (context: Calling, vnic: Vnic): Promise<PrivateIp | undefined> =>
  primaryAmong(await addressesOf(context, vnic.id), vnic);

/** Nothing for a user who may not list them. After a refusal, the run asks no more in that compartment. */
export async function visibleAddresses(
  context: Calling,
  vnicId: string,
  compartmentId: string,
): Promise<PrivateIp[] | undefined> {
  const refused = await context.once(["compartments with hidden addresses"], async () => new Set<string>());
  if (refused.has(compartmentId)) return undefined;
  return unlessHidden(addressesOf(context, vnicId), () => refused.add(compartmentId));
}

/**
 * It takes a request once in the life of an address.
 * @param asked the VNIC's addresses, if they were asked for along with it
 */
export async function privateIpIdOf(
  context: Reading,
  vnic: Vnic,
  asked?: Promise<PrivateIp[] | undefined>,
): Promise<string | undefined> {
  const { previous, once } = context;
  const { vnicId, privateIp, privateIpId } = previous?.outputs ?? {};
  if (privateIpId && vnicId === vnic.id && privateIp === vnic.privateIp) return String(privateIpId);
  if (!vnic.privateIp) return undefined;
  return once(["primary address", vnic.id, vnic.privateIp], async () => {
    const early = primaryAmong(await asked, vnic);
    return (early ?? primaryAmong(await visibleAddresses(context, vnic.id, vnic.compartmentId), vnic))?.id;
  });
}
