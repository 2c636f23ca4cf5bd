import type { Row } from "../rows";
import { customizationRows, isOrAbsent, PASSWORD_NOT_ALLOWED } from "./customization";
import { file, page, readIn } from "./sources";

export const VMS = ["vcd:index/vappVm:VappVm", "vcd:index/vm:Vm"];
export const VM_PAGE = page("vapp_vm");
const SECURITY_TAG = "vcd:index/securityTag:SecurityTag";
const vm = { type: VMS, source: VM_PAGE } as const;
const read = readIn("resource_vcd_vapp_vm");
const noAddress = { path: "./ipAllocationMode", is: ["NONE"] };

export const vmRows: readonly Row[] = [
  ...customizationRows({ type: VMS, at: "customization", script: "initscript", leftOut: "template" }),
  {
    ...vm,
    ...readIn("resource_vcd_vapp_vm_tools"),
    cause: "ignored-field",
    path: "customization.autoGeneratePassword",
    when: [{ is: [true] }, { path: "./allowLocalAdminPassword", is: [false] }],
    ...PASSWORD_NOT_ALLOWED,
  },
  {
    ...vm,
    cause: "unreturned-field",
    ...read,
    path: "customization.force",
    when: [{ is: [true] }],
    why: "This is a trigger and is never stored, so every run updates and restarts the VM.",
    fix: "Set it for the one run that needs it, under a waiver, and then remove it.",
  },
  {
    ...vm,
    cause: "server-default",
    ...read,
    path: "bootOptions.enterBiosSetupOnNextBoot",
    when: [{ is: [true] }, isOrAbsent("powerOn", true)],
    why: "The server turns this off when the VM boots.",
    fix: "Remove it once the VM has booted.",
  },
  ...["cpu", "memory"].map(
    (resource): Row => ({
      ...vm,
      cause: "ignored-field",
      path: `${resource}Shares`,
      when: [{ path: `${resource}Priority`, is: ["LOW", "NORMAL", "HIGH"] }],
      why: "The server computes the shares unless the priority is CUSTOM.",
      fix: `Set ${resource}Priority to CUSTOM, or remove the shares.`,
    }),
  ),
  ...(
    [
      ["ip", "ipAllocationMode"],
      ["secondaryIp", "secondaryIpAllocationMode"],
    ] as const
  ).map(
    ([address, mode]): Row => ({
      ...vm,
      cause: "ignored-field",
      path: `networks[*].${address}`,
      when: [{ empty: false }, { path: `./${mode}`, is: ["POOL", "DHCP", "NONE"] }],
      why: "The address is an input only in MANUAL mode; otherwise the server reports its own, or none.",
      fix: `Set ${mode} to MANUAL, or remove the address.`,
    }),
  ),
  {
    ...vm,
    cause: "server-default",
    path: "networks[*].ipAllocationMode",
    when: [{ is: ["NONE"] }, isOrAbsent("./connected", true)],
    why: "A NIC in mode NONE reads back as disconnected, and connected defaults to true.",
    fix: "Set connected to false on this NIC.",
  },
  {
    ...vm,
    cause: "ignored-field",
    path: "networks[*].name",
    when: [{ isNot: ["", "none"] }, noAddress],
    why: "A NIC in mode NONE is put on no network, whichever one it names.",
    fix: "Remove the name, or choose another ipAllocationMode.",
  },
  {
    type: VMS,
    cause: "server-default",
    path: "metadata",
    keys: true,
    when: [{ matches: /^(vm|vapp)\.origin\.(id|name|type)$/ }],
    why: "The server writes the origin keys itself, and the provider leaves them out of what it reads.",
    fix: "Remove the key.",
    source: file("vcd/metadata.go"),
  },
  {
    ...vm,
    cause: "letter-case",
    ...read,
    path: "securityTags[*]",
    form: "lowerCase",
    source: "https://github.com/vmware/go-vcloud-director/blob/v2.26.1/types/v56/nsxt_types.go",
  },
  {
    ...vm,
    cause: "inline-and-standalone",
    path: "securityTags",
    with: { type: SECURITY_TAG, on: [[{ self: true }, "vmIds[*]"]] },
  },
];
