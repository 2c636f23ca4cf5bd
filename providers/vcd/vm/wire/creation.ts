import { SteadyError } from "../../../../kit";
import type { Write } from "../../client/client";
import { theRights } from "../../client/rights";
import { recomposition } from "../../client/vms";
import { element, leaf, linkOf, referenceTo, type Xml } from "../../client/xml";
import type { VmArgs } from "../fields";
import type { Nic } from "../network-fields";
import { assignSlots } from "../nic-slots";
import type { References, Site } from "../references";
import { customizationSection } from "./customization";
import { diskSection } from "./disks";
import { computePolicy, type Spec, specSection } from "./hardware";
import { networkSection, type PresentNic } from "./nics";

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
