// What an empty VM must be told, since it has no template to take it from.

import { hasStatus, SteadyError } from "../../../kit";
import type { VcdClient } from "../client/client";
import { hardwareVersionsOf, type Vdc } from "../client/lookups";
import { childrenOf, flagOf, textOf, type Xml } from "../client/xml";
import type { VmArgs } from "./fields";
import type { Spec } from "./wire/hardware";

const NEEDED = ["osType", "cpus", "memory"] as const satisfies (keyof VmArgs)[];

/** The guests that the server describes. A guest that is not among them is left for the creation to judge. */
function guestsOn(client: VcdClient, vdc: Vdc, hardwareVersion: string): Promise<Xml[]> {
  const path = `${vdc.href}/hwv/${hardwareVersion}`;
  return client.lookups.once(["guests", path], async () => {
    const unlessRefused = (error: unknown) => (hasStatus(error, 400, 403, 404) ? undefined : Promise.reject(error));
    const body = await client.get(path).catch(unlessRefused);
    const families = childrenOf(body, "supportedOperatingSystems", "OperatingSystemFamilyInfo");
    return families.flatMap((family) => childrenOf(family, "OperatingSystem"));
  });
}

export async function platformFor(client: VcdClient, vdc: Vdc, args: VmArgs): Promise<Spec> {
  const missing = NEEDED.filter((field) => args[field] === undefined && (field === "osType" || !args.sizingPolicyId));
  if (missing.length > 0)
    throw new SteadyError(`${missing.join(", ")}: required for an empty VM. To use a template instead, name one.`);
  const hardwareVersion = args.hardwareVersion ?? hardwareVersionsOf(vdc).at(-1);
  if (hardwareVersion === undefined)
    throw new SteadyError(`hardwareVersion: required for an empty VM, since the VDC "${vdc.name}" lists none.`);

  const guests = await guestsOn(client, vdc, hardwareVersion);
  const guest = guests.find((one) => textOf(one, "InternalName") === args.osType);
  const supported = childrenOf(guest, "SupportedFirmware").map(({ text }) => text);
  const usual = supported.includes("efi") && !supported.includes("bios") ? "efi" : "bios";
  return {
    osType: args.osType,
    hardwareVersion,
    firmware: (await client.supports("37.1")) ? (args.firmware ?? usual) : undefined,
    cpuType: (flagOf(guest, "x64") ?? /64/.test(args.osType ?? "")) ? "VM64" : "VM32",
  };
}
