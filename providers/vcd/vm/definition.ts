import { computed, type Description, define, type TypesOf } from "../../../core/lifecycle/definition";
import type { Values } from "../../../core/schema/field";
import { boolean, integer, reference } from "../../../core/schema/scalars";
import type { VcdClient } from "../client/client";
import { vcdSystem } from "../system";
import { storageFields } from "./disk-fields";
import { guestFields } from "./guest-fields";
import { hardwareFields } from "./hardware-fields";
import { urnPattern, xmlName, xmlText } from "./kinds";
import { BEARS_ON_ADDRESSES, FIXED_ADDRESSES, networks } from "./network-fields";
import type { Located } from "./read";
import { rules } from "./rules";
import { respellSource, type Source, sourceFields } from "./source-fields";

const placed = { blankIsUnset: true, onChange: "replace" } as const;
const local = { role: "local", protects: false } as const;

const fields = {
  name: xmlName({ required: true, maxLength: 128, doc: "Unique in its vApp." }),
  org: xmlName({ ...placed, public: true, doc: "The organization; the connection's by default." }),
  vdc: reference(
    { kind: "vdcs", id: urnPattern("vdc") },
    { ...placed, public: true, doc: "The VDC; the connection's by default." },
  ),
  vappName: reference(
    { kind: "vapps", id: urnPattern("vapp") },
    { ...placed, aliases: ["vappId"], doc: "An existing vApp. Without one the VM is standalone." },
  ),
  description: xmlText({ doc: "Free text." }),
  ...sourceFields,
  powerOn: boolean({ doc: "Whether it runs. A new VM is started unless this is false." }),
  preventUpdatePowerOff: boolean({ ...local, doc: "Refuses any change that would restart the VM." }),
  forcePowerOff: boolean({ ...local, doc: "Stops the VM by cutting its power, not through its guest." }),
  ...hardwareFields,
  networks,
  networkDhcpWaitSeconds: integer({
    ...local,
    min: 0,
    doc: "How long to wait for DHCP addresses after a start or a change of NICs. Running out only warns.",
  }),
  ...guestFields,
  ...storageFields,
};

const outputs = {
  primaryIp: computed<string | undefined>({ stable: BEARS_ON_ADDRESSES, doc: "The primary NIC's address." }),
  vappId: computed<string>({ stable: ["vappName"], doc: "The vApp's id. A standalone VM has a hidden one." }),
  href: computed<string>({ doc: "The VM's URL in the API." }),
  vmType: computed<"vcd_vapp_vm" | "vcd_vm">({ doc: "`vcd_vm` if it is standalone, else `vcd_vapp_vm`." }),
  status: computed<number>({ doc: "The server's status code." }),
  statusText: computed<string>({ doc: "The same in words, such as `POWERED_ON`." }),
  inheritedMetadata: computed<Record<string, string> | undefined>({
    doc: "The server's `vm.origin` entries, when metadata is declared.",
  }),
};

export interface VmMemo {
  /** Where to look for proof that the VM is gone. */
  vapp: string;
  vdc: string;
  source: Source;
  /** The names of the attached independent disks that are on an IDE bus. */
  ide: string[] | undefined;
  /** Made, but not yet configured and started. */
  fresh: true | undefined;
  /** Stopped for an update, and not seen running since. */
  stopped: true | undefined;
  /** It has the metadata entry by which any later run knows that. */
  marked: true | undefined;
}

export type VmArgs = Values<typeof fields>;
export type VmTypes = TypesOf<VcdClient, typeof fields, typeof outputs, VmMemo, Located>;

export const vmDescription: Description<VcdClient, typeof fields, typeof outputs, VmMemo, Located> = {
  system: vcdSystem,
  name: "Vm",
  doc: "A VM, in a vApp or standalone, made from a template, as a copy, or empty.",
  fields,
  outputs,
  rules,
  unique: { name: "name", within: ["vappName", "vdc", "org"] },
  claims: FIXED_ADDRESSES.map((path) => [path]),
  respell: respellSource,
  timeoutMinutes: 60,
  api: () => (require("./api") as typeof import("./api")).vmApi,
};

export const vm = define(vmDescription);
