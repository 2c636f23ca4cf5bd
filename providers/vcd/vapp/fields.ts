import { boolean, computed, integer, map, object, type Rule, type Values } from "../../../kit";
import { asNumber } from "../client/xml";
import { vdcFields } from "../vm/fields";
import { metadataFields } from "../vm/guest-fields";
import { problemsAt, xmlName, xmlText } from "../vm/kinds";
import { guestPropertiesRule, metadataRules } from "../vm/rules";

const SHORTEST_LEASE = 3600;

/** In the order of the server's schema. */
export const leaseFields = {
  runtimeLeaseInSec: integer({
    wire: asNumber("DeploymentLeaseInSeconds", 0),
    min: 0,
    doc: "How long its VMs may run before the server stops them; 0 for ever.",
  }),
  storageLeaseInSec: integer({
    wire: asNumber("StorageLeaseInSeconds", 0),
    min: 0,
    doc: "How long it is kept once it is stopped; 0 for ever.",
  }),
};

export const vappFields = {
  name: xmlName({ required: true, maxLength: 128, doc: "Unique in its VDC." }),
  ...vdcFields,
  description: xmlText({ maxLength: 256, doc: "Free text." }),
  powerOn: boolean({
    doc: "Whether its VMs run, apart from those that declare their own power.",
  }),
  forcePowerOff: boolean({
    role: "local",
    protects: false,
    doc: "Stops those VMs by cutting their power, not through their guests.",
  }),
  lease: object(leaseFields, { doc: "The organization's longest by default, and never longer than those." }),
  guestProperties: map(xmlText({ lenient: true }), { doc: "OVF properties, which all its VMs see." }),
  ...metadataFields,
  forceDestroy: boolean({
    role: "local",
    protects: (value) => value !== true,
    doc: "Deletes it even while it holds VMs, and those with it.",
  }),
};

export type VappArgs = Values<typeof vappFields>;

export const vappOutputs = {
  href: computed<string>({ stable: [], doc: "The vApp's URL in the API." }),
  status: computed<number>({ doc: "The server's status code, which follows its VMs." }),
  statusText: computed<string>({ doc: "The same in words, such as `POWERED_ON` or `MIXED`." }),
  vmNames: computed<string[]>({ secret: true, doc: "The VMs that it held when it was last read." }),
  vappNetworkNames: computed<string[]>({ secret: true, doc: "Its own networks, likewise." }),
  vappOrgNetworkNames: computed<string[]>({
    secret: true,
    doc: "The VDC's networks that are attached to it, likewise.",
  }),
  inheritedMetadata: computed<Record<string, string> | undefined>({
    doc: "The server's `vapp.origin` entries, when metadata is declared.",
  }),
};

const tooShort = (seconds = 0): string | false =>
  seconds > 0 && seconds < SHORTEST_LEASE && `must be 0, or at least ${SHORTEST_LEASE}`;

export const vappRules: Rule<Omit<VappArgs, "org">>[] = [
  ...metadataRules,
  guestPropertiesRule,
  {
    on: ["lease"],
    problem: ({ lease = {} }) =>
      problemsAt(["lease"], {
        runtimeLeaseInSec: tooShort(lease.runtimeLeaseInSec),
        storageLeaseInSec: tooShort(lease.storageLeaseInSec),
      }),
  },
];
