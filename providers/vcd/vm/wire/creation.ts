import { element, leaf, type Xml } from "../../client/xml";
import type { Platform } from "../empty";
import type { VmArgs } from "../fields";
import type { Nic } from "../network-fields";
import { assignSlots } from "../nic-slots";
import type { References } from "../references";
import { customizationSection } from "./customization";
import { diskSection } from "./disks";
import { networkSection, type PresentNic } from "./nics";
import { referenceTo } from "./section";
import { computePolicy } from "./settings";
import { specSection } from "./spec";

export interface Blueprint {
  readonly args: VmArgs;
  readonly references: References;
  /** A template's VM or a live one; absent for an empty VM. */
  readonly sourceHref: string | undefined;
  /** For an empty VM. */
  readonly platform: Platform | undefined;
  readonly mediaHref: string | undefined;
}

interface Request {
  readonly type: string;
  readonly body: Xml;
}

const COMPUTER_NAME_LENGTH = 15;

const nicsOf = (nics: readonly Nic[]): Xml => networkSection(assignSlots<Nic, PresentNic>([], nics).slots);

/** What the server ignores or may ignore here, such as MACs and hot add, is written once the VM exists. */
function sourced({ args, references, sourceHref }: Blueprint, parameters: string): (Xml | undefined)[] {
  return [
    element("Source", { href: sourceHref, name: args.name }),
    element("VmGeneralParams", {}, [leaf("Name", args.name), leaf("Description", args.description)]),
    element(parameters, {}, [nicsOf(args.networks ?? [])]),
    referenceTo("StorageProfile", references.storageProfile),
  ];
}

function empty({ args, platform, references }: Blueprint): (Xml | undefined)[] {
  const { sizing } = references;
  const spec = {
    osType: args.osType,
    hardwareVersion: platform?.hardwareVersion,
    firmware: platform?.firmware,
    cpuType: platform?.is64Bit ? ("VM64" as const) : ("VM32" as const),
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

const eulas = ({ acceptAllEulas = true }: VmArgs): Xml | undefined => leaf("AllEULAsAccepted", acceptAllEulas);

export function recomposition(blueprint: Blueprint): Request {
  const { args, references, sourceHref, mediaHref } = blueprint;
  const item = sourceHref
    ? element("SourcedItem", {}, [
        ...sourced(blueprint, "InstantiationParams"),
        computePolicy(undefined, references.policies),
      ])
    : element("CreateItem", { name: args.name }, [...empty(blueprint), referenceTo("Media", mediaHref)]);
  // It has no name, which would rename the vApp.
  const body = element("RecomposeVAppParams", { deploy: false, powerOn: false }, [item, eulas(args)]);
  return { type: "recomposeVAppParams", body };
}

export function standalone(blueprint: Blueprint): Request {
  const { args, references, sourceHref, mediaHref } = blueprint;
  const attrs = { name: args.name, powerOn: false };
  if (!sourceHref) {
    const vm = element("CreateVm", { name: args.name }, empty(blueprint));
    return { type: "createVmParams", body: element("CreateVmParams", attrs, [vm, referenceTo("Media", mediaHref)]) };
  }
  const item = element("SourcedVmTemplateItem", {}, sourced(blueprint, "VmTemplateInstantiationParams"));
  const children = [item, eulas(args), computePolicy(undefined, references.policies)];
  return { type: "instantiateVmTemplateParams", body: element("InstantiateVmTemplateParams", attrs, children) };
}
