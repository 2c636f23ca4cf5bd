import { canonicalAddress, networkAddress, parseBlock, SteadyError, Taken } from "../../../kit";
import { urnOf } from "../client/ids";
import type { Vapp } from "../client/vms";
import type { Nic } from "./network-fields";
import { readNics } from "./sections/nics";

export const addressesOf = ({ ip, secondaryIp }: Nic): string[] =>
  [ip, secondaryIp].flatMap((address) => (address ? (canonicalAddress(address) ?? address) : []));

/** Whether the network has subnets of the address's family, and the address is in none of them. */
function isOutside(address: string, subnets: readonly string[]): boolean {
  const own = parseBlock(address);
  const blocks = subnets.map(parseBlock);
  if (!own || blocks.includes(undefined)) return false;
  const alike = blocks.flatMap((block) => (block?.width === own.width ? [block] : []));
  return (
    alike.length > 0 &&
    alike.every((block) => networkAddress({ ...own, prefix: block.prefix }) !== networkAddress(block))
  );
}

/**
 * Why the server would refuse a fixed address, as far as the vApp shows.
 * @param givesWay the id of a VM whose addresses do not count
 */
export function addressProblem(vapp: Vapp | undefined, nics: Nic[] = [], givesWay?: string): SteadyError | undefined {
  const held = (vapp?.vms ?? []).flatMap((vm) => readNics(vm).map((nic) => ({ id: urnOf("vm", vm.attrs.href), nic })));
  for (const [index, desired] of nics.entries()) {
    const others = held.filter(({ id, nic }) => id !== givesWay && nic.name === desired.name);
    for (const address of addressesOf(desired)) {
      if (isOutside(address, vapp?.subnets.get(desired.name ?? "") ?? []))
        return new SteadyError(`networks[${index}]: the address is in none of the network's subnets.`);
      const holder = others.find(({ nic }) => addressesOf(nic).includes(address));
      if (holder) return new Taken(`networks[${index}]: another VM has this address.`, holder.id);
    }
  }
  return undefined;
}

/** The server's refusal, with the problem that explains it. */
export function explainedBy(problem: SteadyError | undefined, refusal: SteadyError): SteadyError {
  if (problem instanceof Taken) return problem.after(refusal);
  if (problem) refusal.message += `\n${problem.message}`;
  return refusal;
}
