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
import { xmlName } from "./kinds";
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

const nicFields = {
  type: choice(["org", "vapp", "none"], { doc: "The kind of network. It is checked, never written." }),
  name: xmlName({
    blankIsUnset: true,
    public: true,
    doc: "A network of the vApp, or of the VDC if the VM is in none.",
  }),
  ipAllocationMode: choice(MODES, { doc: "For a new NIC: MANUAL if `ip` is given, else DHCP." }),
  ip: ipAddress({ ...assigned, doc: "Declared only with MANUAL. As an output, the address in any mode." }),
  isPrimary: boolean({
    dormant: (values) =>
      nicsIn(values).every((nic) => nic.isPrimary === false) ? "One NIC is always the primary." : undefined,
    doc: "The first NIC is the primary unless another says so.",
  }),
  mac: caseless({
    ...assigned,
    problem: (value) => (/^[\da-f]{2}(:[\da-f]{2}){5}$/i.test(value) ? undefined : "must look like 00:50:56:01:0a:1f"),
    doc: "The server picks one by default.",
  }),
  adapterType: choice(ADAPTERS, {
    blankIsUnset: true,
    doc: "VMXNET3 for a new NIC. A change removes the NIC and adds it again.",
  }),
  connected: boolean({ doc: "True for a new NIC that has a network." }),
  secondaryIpAllocationMode: choice(MODES, { blankIsUnset: true, doc: "The same for an IPv6 address." }),
  secondaryIp: ipAddress({ ...assigned, doc: "Declared only with the secondary mode MANUAL." }),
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

function nicProblems(nic: Nic): [keyof Nic, string | false][] {
  const { type, name, ipAllocationMode: mode, secondaryIpAllocationMode: secondaryMode } = nic;
  const isLoose = type === "none" || name === NO_NETWORK || mode === "NONE";
  const address = (ip: string | undefined, given: string | undefined, modeName: string): string | false =>
    given === "MANUAL"
      ? ip === undefined && `is required when ${modeName} is MANUAL`
      : ip !== undefined && given !== undefined && `is the server's to choose unless ${modeName} is MANUAL; remove it`;
  const onlyLoose = (field: keyof Nic, allowed: string | boolean): [keyof Nic, string | false] => [
    field,
    isLoose && (nic[field] ?? allowed) !== allowed && `must be ${JSON.stringify(allowed)} for a NIC without a network`,
  ];
  return [
    ["name", !isLoose && name === undefined && "is required"],
    ["ip", address(nic.ip, mode, "ipAllocationMode")],
    ["secondaryIp", address(nic.secondaryIp, secondaryMode, "secondaryIpAllocationMode")],
    onlyLoose("type", "none"),
    onlyLoose("name", NO_NETWORK),
    onlyLoose("ipAllocationMode", "NONE"),
    onlyLoose("connected", false),
  ];
}

export function networkProblems(nics: readonly Nic[]): Problem[] {
  const problems = nics.flatMap((nic, index) =>
    nicProblems(nic).flatMap(([field, reason]) => (reason ? [{ path: ["networks", index, field], reason }] : [])),
  );
  const whole = [
    nics.filter(({ isPrimary }) => isPrimary).length > 1 && "has more than one primary NIC",
    nics.length > MOST_NICS && `must have at most ${MOST_NICS} NICs`,
  ];
  return [...problems, ...whole.flatMap((reason) => (reason ? [{ path: ["networks"], reason }] : []))];
}
