import { byReference, uuidOf } from "../ids";
import type { Template, Vm } from "../model";
import type { Server } from "../server";
import { type Content, element, leaves, type Xml } from "../xml";
import { hardwareSection } from "./hardware";
import { hrefOf, identity, link, links, reference, section, templateVmHref } from "./references";
import { capabilities, customizationSection, nicSection, specSection, storageProfile } from "./sections";
import { tasksOf } from "./task";

export const DATE_CREATED = "2024-01-01T00:00:00.000Z";

const VM_LINKS: [rel: string, path: string, type?: string][] = [
  ["power:powerOn", "/power/action/powerOn"],
  ["power:powerOff", "/power/action/powerOff"],
  ["power:shutdown", "/power/action/shutdown"],
  ["power:reboot", "/power/action/reboot"],
  ["deploy", "/action/deploy", "deployVAppParams"],
  ["undeploy", "/action/undeploy", "undeployVAppParams"],
  ["reconfigureVm", "/action/reconfigureVm", "vm"],
  ["consolidate", "/action/consolidate"],
  ["remove", ""],
  ["edit", "", "vm"],
  ["down", "/metadata", "metadata"],
  ["down", "/productSections/", "productSections"],
  ["disk:attach", "/disk/action/attach", "diskAttachOrDetachParams"],
  ["disk:detach", "/disk/action/detach", "diskAttachOrDetachParams"],
  ["media:insertMedia", "/media/action/insertMedia", "mediaInsertOrEjectParams"],
  ["media:ejectMedia", "/media/action/ejectMedia", "mediaInsertOrEjectParams"],
  ["screen:thumbnail", "/screen"],
  ["upgrade", "/action/upgradeHardwareVersion"],
  ["enable", "/action/enableNestedHypervisor"],
  ["customizeAtNextPowerOn", "/action/customizeAtNextPowerOn"],
  ["snapshot:create", "/action/createSnapshot", "createSnapshotParams"],
];

/** Sections that no argument of a VM has a part in. They repeat the names of elements that matter elsewhere. */
function otherSections(server: Server, vm: Vm): Content {
  const href = hrefOf(server, vm.id);
  return [
    section(
      "ovf:OperatingSystemSection",
      { "ovf:id": 1, "vmw:osType": vm.osType, "vcloud:href": `${href}/operatingSystemSection/` },
      "The guest",
      leaves({ "ovf:Description": vm.osType }),
      links("edit", `${href}/operatingSystemSection/`, "operatingSystemSection"),
    ),
    section(
      "RuntimeInfoSection",
      { "vcloud:href": `${href}/runtimeInfoSection` },
      "What runs in the guest",
      element("VMWareTools", { version: 12352 }),
    ),
    section("SnapshotSection", { href: `${href}/snapshotSection`, "ovf:required": false }, "The VM's snapshots"),
  ];
}

function vmBody(server: Server, vm: Vm): Content {
  const policy = (tag: string, id: string | undefined): Content =>
    id !== undefined && [reference(server, tag, byReference(server.policies, id)), leaves({ [`${tag}Final`]: false })];
  return [
    specSection(server, vm),
    hardwareSection(server, vm),
    nicSection(server, vm),
    customizationSection(server, vm, true),
    otherSections(server, vm),
    server.has("extra-elements") &&
      section("FutureSection", {}, "From a later release", leaves({ Description: "other", NumCpus: 99 })),
    leaves({ DateCreated: DATE_CREATED, VAppScopedLocalId: uuidOf(vm.id) }),
    capabilities(server, vm),
    storageProfile(server, vm.storageProfile),
    element(
      "ComputePolicy",
      {},
      policy("VmPlacementPolicy", vm.placementPolicyId),
      policy("VmSizingPolicy", vm.sizingPolicyId),
    ),
    element(
      "BootOptions",
      {},
      links("edit", `${hrefOf(server, vm.id)}/action/bootOptions`, "bootOptionsSection"),
      leaves(vm.bootOptions),
    ),
  ];
}

export function vmDocument(server: Server, vm: Vm, thin = false): Xml {
  const { status, deployed, nestedHypervisor } = vm;
  const href = hrefOf(server, vm.id);
  return element(
    "Vm",
    {
      ...identity(server, vm),
      status,
      deployed,
      needsCustomization: vm.history.starts === 0,
      nestedHypervisorEnabled: nestedHypervisor,
    },
    VM_LINKS.map(([rel, path, type]) => links(rel, href + path, type)),
    !byReference(server.vapps, vm.parentId)?.expiredAt && links("up", hrefOf(server, vm.parentId), "vApp"),
    leaves({ Description: vm.description || undefined }),
    tasksOf(server, vm.id),
    !thin && vmBody(server, vm),
  );
}

export function templateVmDocument(server: Server, vm: Vm, tag: "Vm" | "VAppTemplate"): Xml {
  return element(
    tag,
    { ...identity(server, vm), href: templateVmHref(server, vm.id), status: vm.status },
    link("up", hrefOf(server, vm.parentId), "vAppTemplate"),
    leaves({ Description: vm.description || undefined }),
    nicSection(server, vm),
    customizationSection(server, vm, true),
    leaves({ VAppScopedLocalId: vm.name, DateCreated: DATE_CREATED }),
  );
}

export function templateDocument(server: Server, template: Template): Xml {
  return element(
    "VAppTemplate",
    { ...identity(server, template), status: 8 },
    link("catalogItem", hrefOf(server, template.itemId), "catalogItem"),
    element(
      "Children",
      {},
      template.vms.map((vm) => templateVmDocument(server, vm, "Vm")),
    ),
    leaves({ DateCreated: DATE_CREATED }),
  );
}
