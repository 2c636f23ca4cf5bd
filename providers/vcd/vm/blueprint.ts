// The request that makes a VM.

import { hasStatus, SteadyError } from "../../../kit";
import type { VcdClient, Write } from "../client/client";
import { hardwareVersionsOf, type Vdc } from "../client/lookups";
import { theRights } from "../client/rights";
import { recomposition } from "../client/vms";
import { childrenOf, element, flagOf, leaf, linkOf, referenceTo, textOf, type Xml } from "../client/xml";
import type { VmArgs } from "./fields";
import type { Nic } from "./network-fields";
import { assignSlots } from "./nic-slots";
import { customizationSection } from "./sections/customization";
import { diskSection } from "./sections/disks";
import { type Spec, specSection } from "./sections/hardware";
import { networkSection, type PresentNic } from "./sections/nics";
import { computePolicy } from "./sections/policies";
import type { References, Site } from "./types";

/** Everything that a new VM's request needs, looked up. */
export interface Blueprint extends Site {
  readonly args: VmArgs;
  readonly references: References;
  /** A template's VM or a live one; absent for an empty VM. */
  readonly origin: Xml | undefined;
  /** For an empty VM. */
  readonly platform: Spec | undefined;
  readonly media: Xml | undefined;
}

const COMPUTER_NAME_LENGTH = 15;

const nicsOf = (nics: readonly Nic[]): Xml => networkSection(assignSlots<Nic, PresentNic>([], nics).slots);

/** What the server ignores or may ignore here, such as MACs and hot add, is written once the VM exists. */
function sourced({ args, references, origin }: Blueprint, parameters: string): (Xml | undefined)[] {
  return [
    element("Source", { href: origin?.attrs.href, name: args.name }),
    element("VmGeneralParams", {}, [leaf("Name", args.name), leaf("Description", args.description)]),
    element(parameters, {}, [nicsOf(args.networks ?? [])]),
    referenceTo("StorageProfile", references.storageProfile),
  ];
}

function empty({ args, platform, references }: Blueprint): (Xml | undefined)[] {
  const { sizing } = references;
  const spec = {
    ...platform,
    cpus: args.cpus ?? sizing?.cpuCount ?? 1,
    cpuCores: args.cpuCores ?? sizing?.coresPerSocket ?? 1,
    memory: args.memory ?? sizing?.memory ?? 1024,
  };
  const disks = diskSection(undefined, args.internalDisks ?? [], references.diskTerms);
  const fromName = args.name
    .replace(/[^a-z\d]+/gi, "-")
    .slice(0, COMPUTER_NAME_LENGTH)
    .replace(/^-|-$/g, "");
  return [
    leaf("Description", args.description),
    customizationSection(undefined, {}, args.computerName ?? (fromName || "vm")),
    // The server demands a NIC here, and cannot yet put one on a vApp's network. This one becomes the first, or goes.
    nicsOf([{ type: "none", adapterType: args.networks?.[0]?.adapterType }]),
    specSection(undefined, spec, disks),
    referenceTo("StorageProfile", references.storageProfile),
    computePolicy(undefined, references.policies),
  ];
}

/** The write that makes the VM, in its vApp or standalone. */
export function creation(blueprint: Blueprint): Write {
  const { args, vdc, vapp, references, origin, media } = blueprint;
  const { name, acceptAllEulas = true } = args;
  const [eulas, policies] = [leaf("AllEULAsAccepted", acceptAllEulas), computePolicy(undefined, references.policies)];
  if (vapp) {
    const item = origin
      ? element("SourcedItem", {}, [...sourced(blueprint, "InstantiationParams"), policies])
      : element("CreateItem", { name }, [...empty(blueprint), media]);
    return recomposition(vapp.id, [item, eulas], { deploy: false, powerOn: false });
  }
  const type = origin ? "instantiateVmTemplateParams" : "createVmParams";
  const children = origin
    ? [element("SourcedVmTemplateItem", {}, sourced(blueprint, "VmTemplateInstantiationParams")), eulas, policies]
    : [element("CreateVm", { name }, empty(blueprint)), media];
  const body = element(origin ? "InstantiateVmTemplateParams" : "CreateVmParams", { name, powerOn: false }, children);
  const href = linkOf(vdc.body, "add", type)?.attrs.href;
  if (href) return { method: "POST", href, type, body, lock: undefined };
  throw new SteadyError(
    `The VDC "${vdc.name}" does not let this user add a standalone VM. That takes ${theRights("create")}.`,
  );
}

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

/** What an empty VM must be told, since it has no template to take it from. */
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
