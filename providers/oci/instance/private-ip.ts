import type { PrivateIp, Vnic } from "../client/model";
import { unlessHidden } from "../client/refusals";
import type { Calling, Reading } from "./types";

/** The VNIC's primary address, as an object with an id. */
export async function primaryAddress({ client }: Calling, vnic: Vnic): Promise<PrivateIp | undefined> {
  const addresses = await client.list<PrivateIp>("/privateIps", { vnicId: vnic.id });
  return addresses.find(({ ipAddress }) => ipAddress === vnic.privateIp);
}

/** It takes a request once in the life of an address. After a refusal, the run asks no more in that compartment. */
export async function privateIpIdOf(context: Reading, vnic: Vnic): Promise<string | undefined> {
  const { previous, once } = context;
  const { vnicId, privateIp, privateIpId } = previous?.outputs ?? {};
  if (privateIpId && vnicId === vnic.id && privateIp === vnic.privateIp) return String(privateIpId);
  const refused = await once(["compartments with hidden addresses"], async () => new Set<string>());
  if (!vnic.privateIp || refused.has(vnic.compartmentId)) return undefined;
  const address = once(["primary address", vnic.id, vnic.privateIp], () => primaryAddress(context, vnic));
  return (await unlessHidden(address, () => refused.add(vnic.compartmentId)))?.id;
}
