import {
  boolean,
  caseless,
  choice,
  ipAddress,
  isMap,
  list,
  object,
  type Problem,
  type ValueMap,
  type Values,
} from "../../../kit";
import { asFlag, asWord } from "../client/xml";
import { problemsAt, xmlName } from "./kinds";
import { assignSlots, NO_NETWORK } from "./nic-slots";
import { whileOffIf } from "./restarts";

const MODES = ["POOL", "DHCP", "MANUAL", "NONE"] as const;
const ADAPTERS = [
  "VMXNET3",
  "E1000",
  "E1000E",
  "VMXNET2",
  "PCNet32",
  "SRIOVETHERNETCARD",
  "VMXNET3VRDMA",
  "VMXNET",
  "FLEXIBLE",
] as const;
const MOST_NICS = 10;

/** A DHCP address comes with the power. */
export const BEARS_ON_ADDRESSES = ["networks", "powerOn"];
const assigned = { blankIsUnset: true, public: true, stable: BEARS_ON_ADDRESSES } as const;

/** The places of the addresses that only one VM can have. */
export const FIXED_ADDRESSES = Array.from({ length: MOST_NICS }, (_, index) => `networks[${index}].ip`);

const nicsIn = ({ networks }: ValueMap): ValueMap[] => (Array.isArray(networks) ? networks.filter(isMap) : []);

export const nicFields = {
  type: choice(["org", "vapp", "none"], { doc: "The kind of network. It is checked, never written." }),
  name: xmlName({
    blankIsUnset: true,
    public: true,
    doc: "A network of the vApp, or of the VDC if the VM is in none.",
  }),
  ipAllocationMode: choice(MODES, {
    wire: asWord("IpAddressAllocationMode", "NONE"),
    doc: "For a new NIC: MANUAL if `ip` is given, else DHCP.",
  }),
  ip: ipAddress({
    wire: asWord("IpAddress"),
    ...assigned,
    doc: "Declared only with MANUAL. As an output, the address in any mode.",
  }),
  isPrimary: boolean({
    dormant: (values) =>
      nicsIn(values).every((nic) => nic.isPrimary === false) ? "One NIC is always the primary." : undefined,
    doc: "The first NIC is the primary unless another says so.",
  }),
  mac: caseless({
    wire: asWord("MACAddress"),
    ...assigned,
    problem: (value) => (/^[\da-f]{2}(:[\da-f]{2}){5}$/i.test(value) ? undefined : "must look like 00:50:56:01:0a:1f"),
    doc: "The server picks one by default.",
  }),
  adapterType: choice(ADAPTERS, {
    wire: "NetworkAdapterType",
    blankIsUnset: true,
    doc: "VMXNET3 for a new NIC. A change removes the NIC and adds it again.",
  }),
  connected: boolean({ wire: asFlag("IsConnected"), doc: "True for a new NIC that has a network." }),
  secondaryIpAllocationMode: choice(MODES, {
    wire: asWord("SecondaryIpAddressAllocationMode", "NONE"),
    blankIsUnset: true,
    doc: "The same for an IPv6 address.",
  }),
  secondaryIp: ipAddress({
    wire: asWord("SecondaryIpAddress"),
    ...assigned,
    doc: "Declared only with the secondary mode MANUAL.",
  }),
};

export type Nic = Values<typeof nicFields>;

export const networks = list(object(nicFields), {
  onChange: whileOffIf(({ before, args }) => {
    const live = (nicsIn(before) as Nic[]).map((nic, index) => ({ ...nic, index }));
    // Slots are not in the outputs, but gaps between them never decide whether the primary goes.
    return (
      Array.isArray(args.networks) && assignSlots(live, nicsIn(args) as Nic[]).removed.some((nic) => nic.isPrimary)
    );
  }),
  doc: "The NICs, in order. Removing the primary one, or changing its adapter, restarts the VM.",
});

function nicProblems(nic: Nic, index: number): Problem[] {
  const { type, name, ipAllocationMode: mode, secondaryIpAllocationMode: secondaryMode } = nic;
  const isLoose = type === "none" || name === NO_NETWORK || mode === "NONE";
  const address = (ip: string | undefined, given: string | undefined, modeName: string): string | false =>
    given === "MANUAL"
      ? ip === undefined && `is required when ${modeName} is MANUAL`
      : ip !== undefined && given !== undefined && `is the server's to choose unless ${modeName} is MANUAL; remove it`;
  const ifLoose = (given: unknown, allowed: string | boolean): string | false =>
    isLoose && (given ?? allowed) !== allowed && `must be ${JSON.stringify(allowed)} for a NIC without a network`;
  return problemsAt(["networks", index], {
    name: isLoose ? ifLoose(name, NO_NETWORK) : name === undefined && "is required",
    ip: address(nic.ip, mode, "ipAllocationMode"),
    secondaryIp: address(nic.secondaryIp, secondaryMode, "secondaryIpAllocationMode"),
    type: ifLoose(type, "none"),
    ipAllocationMode: ifLoose(mode, "NONE"),
    connected: ifLoose(nic.connected, false),
  });
}

export const networkProblems = (nics: readonly Nic[]): Problem[] => [
  ...nics.flatMap(nicProblems),
  ...problemsAt([], { networks: nics.filter((nic) => nic.isPrimary).length > 1 && "has more than one primary NIC" }),
  ...problemsAt([], { networks: nics.length > MOST_NICS && `must have at most ${MOST_NICS} NICs` }),
];
