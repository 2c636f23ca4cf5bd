import { boolean, computed, integer, reference, type Values } from "../../../kit";
import { storageFields } from "./disk-fields";
import { guestFields } from "./guest-fields";
import { hardwareFields } from "./hardware-fields";
import { urnPattern, xmlName, xmlText } from "./kinds";
import { BEARS_ON_ADDRESSES, networks } from "./network-fields";
import { sourceFields } from "./source-fields";

const placed = { blankIsUnset: true, onChange: "replace" } as const;
const local = { role: "local", protects: false } as const;

/** Where an object is. */
export const vdcFields = {
  org: xmlName({ ...placed, public: true, doc: "The organization; the connection's by default." }),
  vdc: reference(
    { kind: "vdcs", id: urnPattern("vdc") },
    { ...placed, public: true, doc: "The VDC; the connection's by default." },
  ),
};

export const vmFields = {
  name: xmlName({ required: true, maxLength: 128, doc: "Unique in its vApp." }),
  ...vdcFields,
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

export const vmOutputs = {
  primaryIp: computed<string | undefined>({ stable: BEARS_ON_ADDRESSES, doc: "The primary NIC's address." }),
  vappId: computed<string>({ stable: ["vappName"], doc: "The vApp's id. A standalone VM has a hidden one." }),
  href: computed<string>({ doc: "The VM's URL in the API." }),
  vmType: computed<"vcd_vapp_vm" | "vcd_vm">({ doc: "`vcd_vm` if it is standalone, else `vcd_vapp_vm`." }),
  status: computed<number>({ doc: "The server's status code." }),
  statusText: computed<string>({ doc: "The same in words, such as `POWERED_ON`." }),
  templateDiskIds: computed<string[] | undefined>({
    doc: "The `diskId` of each disk that came with its template, if that is known. `exclusive` never deletes those.",
  }),
  inheritedMetadata: computed<Record<string, string> | undefined>({
    doc: "The server's `vm.origin` entries, when metadata is declared.",
  }),
};

export type VmArgs = Values<typeof vmFields>;
