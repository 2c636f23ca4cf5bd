import { boolean, computed, reference } from "../../../kit";
import { vdcFields } from "../vm/fields";
import { urnPattern } from "../vm/kinds";

/** The two providers have different names for this argument, and each class takes the other's too. */
export const orgNetwork = <const Alias extends string>(alias: Alias) =>
  reference(
    { kind: "networks", id: urnPattern("network") },
    { required: true, onChange: "replace", aliases: [alias], doc: "The VDC's network to attach." },
  );

export const attachmentFields = {
  vdc: vdcFields.vdc,
  vappName: reference(
    { kind: "vapps", id: urnPattern("vapp") },
    { required: true, blankIsUnset: true, onChange: "replace", aliases: ["vappId"], doc: "The vApp." },
  ),
  isFenced: boolean({
    initial: false,
    doc: "Puts a router between the vApp and the network, so that its VMs may have others' addresses.",
  }),
  retainIpMacEnabled: boolean({
    initial: false,
    doc: "Keeps that router's addresses while the vApp is stopped.",
  }),
  rebootVappOnRemoval: boolean({
    role: "local",
    protects: (value) => value !== true,
    doc: "Lets a deletion restart the vApp's running VMs, which Cloud Director demands from 10.4.1 on.",
  }),
};

export const networkFields = { orgNetworkName: orgNetwork("networkName"), org: vdcFields.org, ...attachmentFields };

export const networkOutputs = {
  vappId: computed<string>({ stable: ["vappName"], doc: "The vApp's id." }),
};
