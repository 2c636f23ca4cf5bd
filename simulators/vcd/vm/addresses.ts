import * as ipaddr from "ipaddr.js";
import { demand } from "../errors";
import type { Network, Vm } from "../model";
import type { Server } from "../server";

export type Family = "ipv4" | "ipv6";

/** Pools hold these host numbers of their subnet. The gateway is the first host. */
export const POOL = { first: 10, last: 254 };

export function hostAddress(subnet: string, host: number): string {
  const bytes = ipaddr.parseCIDR(subnet)[0].toByteArray();
  return ipaddr.fromByteArray([...bytes.slice(0, -1), host]).toNormalizedString();
}

export const familyOf = (address: string): Family => (address.includes(":") ? "ipv6" : "ipv4");

/** IPv6 reads back with its zero groups written out. */
export function normalAddress(text: string): string {
  demand(
    ipaddr.IPv4.isValidFourPartDecimal(text) || ipaddr.IPv6.isValid(text),
    `Invalid network parameter: ${text} is not an IP address.`,
  );
  return ipaddr.parse(text).toNormalizedString();
}

/** The addresses of one network, as one VM sees them. */
export class Addresses {
  private readonly others: Set<string | undefined>;
  private readonly former: Set<string | undefined>;

  constructor(
    server: Server,
    private readonly vm: Vm,
    private readonly network: Network,
  ) {
    const reach = network.kind === "org" ? server.vms : server.childrenOf(vm.parentId);
    this.others = this.heldBy(reach.filter(({ id }) => id !== vm.id));
    this.former = this.heldBy(reach.filter(({ id }) => id === vm.id));
  }

  /** Never one that the VM held before this change. A DHCP lease is taken from the far end. */
  fresh(family: Family, from: "pool" | "dhcp"): string | undefined {
    const subnet = this.subnet(family);
    const own = this.heldBy([this.vm]);
    for (let step = 0; step <= POOL.last - POOL.first; step++) {
      const address = hostAddress(subnet, from === "pool" ? POOL.first + step : POOL.last - step);
      if (![this.others, this.former, own].some((held) => held.has(address))) return address;
    }
    return undefined;
  }

  claim(address: string, family: Family): string {
    const subnet = this.subnet(family);
    const inside = familyOf(address) === family && ipaddr.parse(address).match(ipaddr.parseCIDR(subnet));
    const reserved = [0, 1, 255].some((host) => hostAddress(subnet, host) === address);
    demand(
      inside && !reserved,
      `Invalid network parameter: ${address} is not valid for network "${this.network.name}".`,
    );
    demand(
      !this.others.has(address) && !this.heldBy([this.vm]).has(address),
      `Invalid network parameter: ${address} is already in use.`,
    );
    return address;
  }

  private subnet(family: Family): string {
    const subnet = this.network.subnets.find((cidr) => familyOf(cidr) === family);
    demand(subnet, `Invalid network parameter: network "${this.network.name}" has no ${family} subnet.`);
    return subnet;
  }

  private heldBy(vms: Vm[]): Set<string | undefined> {
    const nics = vms.flatMap((vm) => vm.nics).filter(({ network }) => network === this.network.name);
    return new Set(nics.flatMap(({ ip, secondaryIp }) => [ip, secondaryIp]));
  }
}
