import { type SteadyError, Taken } from "../../../kit";
import type { Attachment, PrivateIp } from "../client/model";
import { unlessHidden } from "../client/refusals";
import type { Calling } from "./types";

export async function takenOnNetwork({ client, args }: Calling, ownVnicId?: string): Promise<Taken | undefined> {
  const { subnetId, vlanId, privateIp, hostnameLabel } = args.createVnicDetails ?? {};
  if ((subnetId ?? vlanId) === undefined || (privateIp ?? hostnameLabel) === undefined) return undefined;
  const query = { subnetId, vlanId, ipAddress: hostnameLabel === undefined ? privateIp : undefined };
  const hasLabel = (other: PrivateIp): boolean =>
    hostnameLabel !== undefined && other.hostnameLabel?.toLowerCase() === hostnameLabel.toLowerCase();
  const holder = (await unlessHidden(client.list<PrivateIp>("/privateIps", query)))?.find(
    (other) => other.vnicId && other.vnicId !== ownVnicId && (other.ipAddress === privateIp || hasLabel(other)),
  );
  if (!holder) return undefined;
  const { vnicId, compartmentId = args.compartmentId } = holder;
  const attached = await unlessHidden(
    client.list<Attachment>("/vnicAttachments", { compartmentId, vnicId: vnicId ?? undefined }),
  );
  const field = holder.ipAddress === privateIp ? "privateIp" : "hostnameLabel";
  return new Taken(`createVnicDetails.${field}: another instance or VNIC has it.`, attached?.[0]?.instanceId);
}

/** The server's refusal, with what is in the way if that can be found. */
export async function withHolder(context: Calling, refusal: SteadyError, id?: string): Promise<SteadyError> {
  const taken = await takenOnNetwork(context, context.memo.vnic).catch(() => undefined);
  // A launch that has failed may still hold its own address.
  return taken && (id === undefined || taken.holder !== id) ? taken.after(refusal) : refusal;
}
