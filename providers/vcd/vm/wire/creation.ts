import { findStorageProfile, type Vdc } from "../../client/lookups";
import { childrenOf, element, leaf, type Xml } from "../../client/xml";
import type { VmArgs } from "../definition";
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
  readonly vdc: Vdc;
  readonly references: References;
  /** A template's VM or a live one; absent for an empty VM. */
  readonly sourceHref: string | undefined;
  readonly mediaHref: string | undefined;
}

interface Request {
  readonly type: string;
  readonly body: Xml;
}

const COMPUTER_NAME_LENGTH = 15;
const OLDEST_HARDWARE = 14;

const nicsOf = (nics: readonly Nic[]): Xml => networkSection(assignSlots<Nic, PresentNic>([], nics).slots);

function newestHardware({ body }: Vdc): string {
  const offered = childrenOf(body, "Capabilities", "SupportedHardwareVersions", "SupportedHardwareVersion");
  return `vmx-${Math.max(OLDEST_HARDWARE, ...offered.map(({ text }) => Number(/\d+/.exec(text)?.[0] ?? 0)))}`;
}

/** What the server ignores or may ignore here, such as MACs and hot add, is written once the VM exists. */
function sourced({ args, references, sourceHref }: Blueprint, parameters: string): (Xml | undefined)[] {
  return [
    element("Source", { href: sourceHref, name: args.name }),
    element("VmGeneralParams", {}, [leaf("Name", args.name), leaf("Description", args.description)]),
    element(parameters, {}, [nicsOf(args.networks ?? [])]),
    referenceTo("StorageProfile", references.storageProfile),
  ];
}

function empty({ args, vdc, references }: Blueprint): (Xml | undefined)[] {
  const { sizing } = references;
  const spec = {
    osType: args.osType,
    hardwareVersion: args.hardwareVersion ?? newestHardware(vdc),
    cpus: args.cpus ?? sizing?.cpuCount ?? 1,
    cpuCores: args.cpuCores ?? sizing?.coresPerSocket ?? 1,
    memory: args.memory ?? sizing?.memory ?? 1024,
  };
  const disks =
    args.internalDisks && diskSection(undefined, args.internalDisks, (name) => findStorageProfile(vdc, name));
  const fromName = args.name
    .replace(/[^a-z\d]+/gi, "-")
    .slice(0, COMPUTER_NAME_LENGTH)
    .replace(/^-|-$/g, "");
  return [
    leaf("Description", args.description),
    customizationSection(undefined, {}, args.computerName ?? (fromName || "vm")),
    // The server demands a NIC here.
    nicsOf(args.networks?.length ? args.networks : [{ type: "none" }]),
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
