import { element, leaves, type Xml } from "../xml";

const BOTH = ["bios", "efi"];

/** The guests that a hardware version lists, each with the firmware that it can boot from. */
export const OPERATING_SYSTEMS: Readonly<Record<string, readonly string[]>> = {
  debian10_64Guest: BOTH,
  debian11_64Guest: BOTH,
  debian12_64Guest: BOTH,
  ubuntu64Guest: BOTH,
  sles11_64Guest: BOTH,
  rhel8_64Guest: BOTH,
  otherGuest: BOTH,
  otherGuest64: BOTH,
  windows2019srvNext_64Guest: BOTH,
  windows11_64Guest: ["efi"],
};

/** Unlike the rest of the API, its own elements start in lower case. */
export function hardwareVersionDocument(name: string): Xml {
  const systems = Object.entries(OPERATING_SYSTEMS).map(([type, firmware], OperatingSystemId) =>
    element(
      "OperatingSystem",
      {},
      leaves({ OperatingSystemId, Name: type, InternalName: type, Supported: true, x64: type.includes("64") }),
      leaves({ SupportedForCreate: true, RecommendedFirmware: firmware.at(-1) }),
      firmware.map((SupportedFirmware) => leaves({ SupportedFirmware })),
    ),
  );
  return element(
    "VirtualHardwareVersion",
    {},
    leaves({ name, maxCPUs: 256, maxCoresPerSocket: 64, maxMemorySizeMb: 6_275_072, maxNICs: 10 }),
    element(
      "supportedOperatingSystems",
      {},
      element("OperatingSystemFamilyInfo", {}, leaves({ Name: "All" }), systems),
    ),
    leaves({ supportsHotAdd: true, supportsHotPlugPCI: true, supportsNestedHV: true }),
  );
}
