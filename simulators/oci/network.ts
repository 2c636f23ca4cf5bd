import { isIPv4, isIPv6, SocketAddress } from "node:net";
import { IPv4 } from "ipaddr.js";
import type { LaunchBody, VnicUpdate } from "./bodies";
import type { Network } from "./catalog";
import { ApiError, demand, incorrectState, invalid, related, required } from "./errors";
import { type Instance, isGone, type Json, type PublicIp, type Vnic } from "./model";
import type { Server } from "./server";
import { createdTags, inheritedTags, tagDefaults, writtenTags } from "./tags";

export type VnicDetails = NonNullable<LaunchBody["createVnicDetails"]>;
type OnNetwork = Partial<Pick<Vnic, "subnetId" | "vlanId">>;

const LABEL = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/i;

const networkId = ({ subnetId, vlanId }: OnNetwork): string => required(subnetId ?? vlanId ?? undefined, "subnetId");
const networkOf = (server: Server, vnic: OnNetwork): Network =>
  related(server.networks.get(networkId(vnic)), networkId(vnic));
const claim = (vnic: OnNetwork, name: string | undefined): string => `${networkId(vnic)} ${name?.toLowerCase() ?? ""}`;
const claimsOf = (vnic: Vnic): string[] =>
  [vnic.privateIp, vnic.hostnameLabel, ...vnic.ipv6Addresses].map((name) => claim(vnic, name));
const shortIpv6 = (address: string): string => new SocketAddress({ address, family: "ipv6" }).address;

export const privateIpId = (vnic: Vnic): string => vnic.id.replace(".vnic.", ".privateip.");
export const vnicOfPrivateIp = (server: Server, id: string): Vnic | undefined =>
  id.includes(".privateip.") ? server.vnics.get(id.replace(".privateip.", ".vnic.")) : undefined;

function checkSettings(server: Server, { hostnameLabel, nsgIds = [] }: VnicUpdate): void {
  demand(hostnameLabel === undefined || LABEL.test(hostnameLabel), `Invalid hostnameLabel ${hostnameLabel}`);
  demand(nsgIds.length <= 5 && new Set(nsgIds).size === nsgIds.length, "nsgIds must be at most 5 different ids");
  for (const id of nsgIds) related(server.securityGroups.get(id), `Network security group ${id}`);
}

/** Refuses what a launch refuses at once, and returns what it would only find out later. */
export function checkVnic(server: Server, compartmentId: string, given: VnicDetails): string | undefined {
  const { cidrBlock, isPublic, isFull } = networkOf(server, given);
  const { privateIp, hostnameLabel } = given;
  checkSettings(server, given);
  createdTags(server, compartmentId, given);
  demand(!(given.subnetId && given.vlanId), "Only one of subnetId and vlanId may be given");
  demand(isPublic || !given.assignPublicIp, `Public IP addresses are prohibited in subnet ${networkId(given)}`);
  demand(!hostnameLabel || given.assignPrivateDnsRecord !== false, "hostnameLabel needs assignPrivateDnsRecord");
  demand(!privateIp || !(given.privateIpId || given.subnetCidr), "privateIp excludes privateIpId and subnetCidr");
  demand(
    !privateIp || (isIPv4(privateIp) && IPv4.parse(privateIp).match(IPv4.parseCIDR(cidrBlock))),
    `privateIp is not in ${cidrBlock}`,
  );
  for (const { ipv6Address } of given.ipv6AddressIpv6SubnetCidrPairDetails ?? []) {
    demand(!ipv6Address || isIPv6(ipv6Address), `Invalid ipv6Address ${ipv6Address}`);
  }
  if (isFull) return `no free address is left in subnet ${networkId(given)}`;
  const ipv6 = (given.ipv6AddressIpv6SubnetCidrPairDetails ?? []).flatMap(({ ipv6Address }) => ipv6Address ?? []);
  const used = [privateIp, hostnameLabel, ...ipv6.map(shortIpv6)].find(
    (name) => name && server.taken.has(claim(given, name)),
  );
  return used && `${used} is already in use in subnet ${networkId(given)}`;
}

function freeAddress(server: Server, given: VnicDetails): string {
  const { cidrBlock } = networkOf(server, given);
  const first = Buffer.from(IPv4.networkAddressFromCIDR(cidrBlock).octets).readUInt32BE();
  const hosts = 2 ** (32 - IPv4.parseCIDR(cidrBlock)[1]) - 3;
  for (let tried = 0; tried < hosts; tried++) {
    const host = first + 2 + ((server.next(networkId(given)) - 1) % hosts);
    const address = [24, 16, 8, 0].map((shift) => (host >>> shift) & 255).join(".");
    if (!server.taken.has(claim(given, address))) return address;
  }
  throw invalid(`no free address is left in subnet ${networkId(given)}`);
}

/** A VNIC from checked details. It holds no address until `connect`. */
export function makeVnic(server: Server, instance: Instance, given: VnicDetails, isPrimary = true): Vnic {
  const { compartmentId, availabilityDomain, displayName } = instance;
  const serial = server.next("mac").toString(16).padStart(4, "0");
  const nameIsLabel = server.isAppliance && LABEL.test(displayName) && !server.taken.has(claim(given, displayName));
  const label = given.hostnameLabel ?? (nameIsLabel && given.assignPrivateDnsRecord !== false ? displayName : "");
  const pairs = given.ipv6AddressIpv6SubnetCidrPairDetails ?? [];
  const inherited = isPrimary && inheritedTags(server, instance);
  return {
    id: server.newId("vnic"),
    compartmentId,
    availabilityDomain,
    displayName: given.displayName ?? displayName,
    lifecycleState: "AVAILABLE",
    timeCreated: server.now(),
    isPrimary,
    subnetId: given.subnetId ?? null,
    vlanId: given.vlanId ?? null,
    privateIp: given.privateIp ?? freeAddress(server, given),
    publicIp: null,
    ...(label && { hostnameLabel: label.toLowerCase() }),
    nsgIds: given.nsgIds?.toSorted() ?? [],
    skipSourceDestCheck: given.skipSourceDestCheck ?? false,
    macAddress: `02:00:17:00:${serial.slice(0, 2)}:${serial.slice(2)}`,
    ipv6Addresses: (pairs.length === 0 && given.assignIpv6Ip ? [{}] : pairs).map(({ ipv6Address }, index) =>
      shortIpv6(ipv6Address ?? `2001:db8::${serial}:${index + 1}`),
    ),
    routeTableId: null,
    securityAttributes: given.securityAttributes ?? {},
    ...createdTags(server, compartmentId, { ...inherited, ...given }),
  };
}

export function connect(server: Server, vnic: Vnic, assignPublicIp = networkOf(server, vnic).isPublic): void {
  server.vnics.set(vnic.id, vnic);
  server.defaultedTags.set(vnic.id, tagDefaults(server, vnic.compartmentId));
  for (const each of claimsOf(vnic)) server.taken.add(each);
  if (assignPublicIp) createPublicIp(server, vnic.compartmentId, "EPHEMERAL", vnic);
}

/** A reserved address outlives its VNIC. */
export function disconnect(server: Server, vnic: Vnic): void {
  vnic.lifecycleState = "TERMINATED";
  if (!server.vnics.delete(vnic.id)) return;
  for (const each of claimsOf(vnic)) server.taken.delete(each);
  releasePublicIp(server, vnic);
}

export function updateVnic(server: Server, vnic: Vnic, given: VnicUpdate): void {
  if (isGone(vnic)) throw incorrectState(`The VNIC is ${vnic.lifecycleState}`);
  checkSettings(server, given);
  const tags = writtenTags(server, vnic, given);
  const label = given.hostnameLabel?.toLowerCase();
  if (label && label !== vnic.hostnameLabel) {
    if (server.taken.has(claim(vnic, label)))
      throw new ApiError(409, "Conflict", `Hostname ${label} is already in use`);
    server.taken.delete(claim(vnic, vnic.hostnameLabel));
    server.taken.add(claim(vnic, label));
  }
  Object.assign(vnic, given, tags, label && { hostnameLabel: label });
  vnic.nsgIds.sort();
}

function assignment(vnic: Vnic | undefined): Pick<PublicIp, "lifecycleState" | "privateIpId"> & Json {
  const id = vnic ? privateIpId(vnic) : null;
  const assigned = { assignedEntityId: id, assignedEntityType: id && "PRIVATE_IP" };
  return { lifecycleState: vnic ? "ASSIGNED" : "AVAILABLE", privateIpId: id, ...assigned };
}

export function createPublicIp(server: Server, compartmentId: string, lifetime: string, vnic?: Vnic): PublicIp {
  if (vnic?.publicIp) throw new ApiError(409, "Conflict", "The private IP already has a public IP");
  demand(!vnic || networkOf(server, vnic).isPublic, "Public IP addresses are prohibited in this subnet");
  const host = server.next("public address");
  const isEphemeral = lifetime === "EPHEMERAL";
  const address: PublicIp = {
    id: server.newId("publicip"),
    compartmentId,
    // A range set aside for tests, so that no address is anyone's host.
    ipAddress: `198.18.${host >> 8}.${host & 255}`,
    lifetime,
    scope: isEphemeral ? "AVAILABILITY_DOMAIN" : "REGION",
    availabilityDomain: (isEphemeral && vnic?.availabilityDomain) || null,
    displayName: `publicip${host}`,
    freeformTags: {},
    definedTags: {},
    ...assignment(vnic),
    timeCreated: server.now(),
  };
  server.publicIps.set(address.id, address);
  if (vnic) vnic.publicIp = address.ipAddress;
  return address;
}

export function publicIpAt(server: Server, ipAddress: string | null): PublicIp | undefined {
  return ipAddress ? [...server.publicIps.values()].find((each) => each.ipAddress === ipAddress) : undefined;
}

export function releasePublicIp(server: Server, vnic: Vnic): void {
  const address = publicIpAt(server, vnic.publicIp);
  vnic.publicIp = null;
  if (address?.lifetime === "EPHEMERAL") server.publicIps.delete(address.id);
  else if (address) Object.assign(address, assignment(undefined));
}
