import { boolean, choice, computed, integer, type Rule, type Values } from "../../../kit";
import { vdcFields } from "../vm/fields";
import { metadataFields } from "../vm/guest-fields";
import { xmlName, xmlText } from "../vm/kinds";
import { metadataRules } from "../vm/rules";

/** By `busSubType`: its `busType`, and the server's words for the two. The first of each `busType` is its default. */
export const BUSES = {
  lsilogic: ["SCSI", "6", "lsilogic"],
  lsilogicsas: ["SCSI", "6", "lsilogicsas"],
  buslogic: ["SCSI", "6", "buslogic"],
  VirtualSCSI: ["SCSI", "6", "VirtualSCSI"],
  IDE: ["IDE", "5", "IDE"],
  ahci: ["SATA", "20", "vmware.sata.ahci"],
  nvmecontroller: ["NVME", "20", "vmware.nvme.controller"],
} as const;

export const SUB_TYPES = Object.keys(BUSES) as (keyof typeof BUSES)[];

const fixed = { onChange: "replace", blankIsUnset: true } as const;
const local = { role: "local", protects: false } as const;

export const independentDiskFields = {
  name: xmlName({ required: true, maxLength: 128, doc: "Unique in its VDC. A VM's `disks` attach it by this name." }),
  ...vdcFields,
  description: xmlText({ doc: "Free text." }),
  sizeInMb: integer({
    required: true,
    min: 1,
    onChange: ({ from, to }) =>
      Number(to) < Number(from) ? { refuse: "A disk cannot shrink. Declare its live size or more." } : "update",
    doc: "It can only grow. That restarts the running VMs that have the disk.",
  }),
  storageProfile: xmlName({
    blankIsUnset: true,
    public: true,
    doc: "The VDC's by default. A change restarts the running VMs that have the disk.",
  }),
  busType: choice(["IDE", "SCSI", "SATA", "NVME"], { ...fixed, doc: "The kind of controller; SCSI by default." }),
  busSubType: choice(SUB_TYPES, { ...fixed, doc: "The controller's model; `lsilogic` by default for SCSI." }),
  sharingType: choice(["None", "DiskSharing", "ControllerSharing"], {
    ...fixed,
    doc: "Whether several VMs can have it at once.",
  }),
  ...metadataFields,
  preventUpdatePowerOff: boolean({ ...local, doc: "Refuses any change that would restart a VM." }),
  forcePowerOff: boolean({ ...local, doc: "Stops those VMs by cutting their power, not through their guests." }),
};

export type DiskArgs = Values<typeof independentDiskFields>;

export const diskOutputs = {
  uuid: computed<string | undefined>({ stable: [], doc: "The id by which a guest knows the device." }),
  iops: computed<number | undefined>({ doc: "Reserved operations per second." }),
  encrypted: computed<boolean>({ doc: "Whether its storage profile encrypts it." }),
  ownerName: computed<string | undefined>({ secret: true, doc: "The user who owns it." }),
  isAttached: computed<boolean>({ doc: "Whether a VM had it when it was last read." }),
  attachedVmIds: computed<string[]>({ doc: "Those VMs." }),
};

export const diskRules: Rule<Omit<DiskArgs, "org">>[] = [
  ...metadataRules,
  {
    on: ["busSubType", "busType"],
    problem: ({ busType, busSubType }) =>
      busType && busSubType && BUSES[busSubType][0] !== busType && `needs busType: "${BUSES[busSubType][0]}"`,
  },
];
