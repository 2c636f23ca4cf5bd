import { boolean, caseless, identifier, ipAddress, list, object, set } from "../../../kit";
import { launchOnly, ocid, onWire, replaces } from "./kinds";
import { definedTagTraits, freeformTags, namespacedTags } from "./tags";

/** Undeclared tags stay out of outputs, since they may be copies of the instance's secret ones. */
const inherited = { open: false } as const;

export const createVnicDetails = object(
  {
    subnetId: ocid({ ...replaces, doc: "The subnet." }),
    vlanId: ocid({ ...replaces, doc: "A VLAN, in place of a subnet." }),
    privateIp: ipAddress({ ...replaces, blankIsUnset: true, doc: "Its address. The server picks one by default." }),
    privateIpId: ocid({ ...launchOnly, doc: "A reserved private address." }),
    subnetCidr: identifier({ ...launchOnly, blankIsUnset: true, doc: "Which of the subnet's blocks to pick from." }),
    assignPublicIp: boolean({
      doc: "Whether it gets a public address; by default, if the subnet allows one. A reserved address is never a change.",
    }),
    assignPrivateDnsRecord: boolean({
      ...launchOnly,
      onChange: ({ from, to }) => (from === undefined && to === true ? "update" : "replace"),
      doc: "Gives it a private DNS name, as by default. Changing this replaces the instance.",
    }),
    hostnameLabel: caseless({
      blankIsUnset: true,
      problem: (label) =>
        /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/i.test(label)
          ? undefined
          : "must be 1 to 63 letters, digits and inner hyphens",
      doc: "Its host name, which is unique in the subnet.",
    }),
    displayName: identifier({ blankIsUnset: true, maxLength: 255, doc: "The VNIC's name; the instance's by default." }),
    nsgIds: set(ocid({ blankIsUnset: false }), {
      public: true,
      maxItems: 5,
      wire: { read: (sent) => sent ?? [] },
      doc: "Network security groups. `[]` means none.",
    }),
    skipSourceDestCheck: boolean({ doc: "Lets it forward traffic." }),
    freeformTags: freeformTags({ ...inherited, doc: "The VNIC's own tags." }),
    definedTags: namespacedTags({ ...inherited, ...definedTagTraits, doc: "The VNIC's own defined tags." }),
    securityAttributes: namespacedTags({ doc: "The VNIC's own security attributes." }),
    assignIpv6ip: boolean({ ...launchOnly, ...onWire("assignIpv6Ip"), doc: "Gives it an IPv6 address." }),
    ipv6addressIpv6subnetCidrPairDetails: list(
      object({
        ipv6address: ipAddress({ ...onWire("ipv6Address"), doc: "A chosen IPv6 address." }),
        ipv6id: ocid({ ...onWire("ipv6Id"), doc: "A reserved IPv6 address." }),
        ipv6subnetCidr: caseless({ ...onWire("ipv6SubnetCidr"), doc: "The prefix to pick from." }),
      }),
      { ...launchOnly, ...onWire("ipv6AddressIpv6SubnetCidrPairDetails"), doc: "Which IPv6 addresses it gets." },
    ),
  },
  { doc: "The primary VNIC." },
);
