import type { Row } from "../rows";
import { customizationRows, isOrAbsent } from "./customization";

export const VMS = ["vcd:index/vappVm:VappVm", "vcd:index/vm:Vm"];
export const VM_PAGE = "https://www.pulumi.com/registry/packages/vcd/api-docs/vappvm/";
const SECURITY_TAG = "vcd:index/securityTag:SecurityTag";
const vm = { type: VMS, source: VM_PAGE } as const;
const noAddress = { path: "./ipAllocationMode", is: ["NONE"] };

export const vmRows: readonly Row[] = [
  ...customizationRows({ type: VMS, at: "customization", script: "initscript", leftOut: "template" }),
  {
    ...vm,
    cause: "unreturned-field",
    path: "customization.force",
    when: [{ is: [true] }],
    certain: true,
    why: "This is a trigger and is never stored, so every run updates and restarts the VM.",
    fix: "Set it for the one run that needs it, under a waiver, and then remove it.",
  },
  {
    ...vm,
    cause: "server-default",
    path: "bootOptions.enterBiosSetupOnNextBoot",
    when: [{ is: [true] }, isOrAbsent("powerOn", true)],
    certain: true,
    why: "The server turns this off when the VM boots.",
    fix: "Remove it once the VM has booted.",
  },
  ...["cpu", "memory"].map(
    (resource): Row => ({
      ...vm,
      cause: "ignored-field",
      path: `${resource}Shares`,
      when: [{ path: `${resource}Priority`, is: ["LOW", "NORMAL", "HIGH"] }],
      certain: true,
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
    ...vm,
    cause: "server-default",
    path: "networks[*].isPrimary",
    when: [{ is: [false] }, { path: "networks", below: 2 }],
    why: "The server makes the only NIC primary.",
    fix: "Set isPrimary to true, or remove it.",
  },
  {
    type: VMS,
    cause: "server-default",
    path: "metadata",
    keys: true,
    when: [{ matches: /^(vm|vapp)\.origin\.(id|name|type)$/ }],
    why: "The server writes the origin keys itself, and the provider leaves them out of what it reads.",
    fix: "Remove the key.",
    source: "https://github.com/vmware/terraform-provider-vcd/pull/1146",
  },
  { ...vm, cause: "letter-case", path: "securityTags[*]", form: "lowerCase", certain: true },
  { ...vm, cause: "letter-case", type: SECURITY_TAG, path: "name", form: "lowerCase" },
  {
    ...vm,
    cause: "inline-and-standalone",
    path: "securityTags",
    with: { type: SECURITY_TAG, on: [[{ self: true }, "vmIds[*]"]] },
  },
];
