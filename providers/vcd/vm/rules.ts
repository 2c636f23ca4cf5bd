import type { Rule } from "../../../kit";
import { BEYOND_XML } from "../client/xml";
import { placeOf } from "./disk-fields";
import type { VmArgs } from "./fields";
import { customizationProblems, keyOwner, type MetadataArgs, metadataEntryProblems } from "./guest-fields";
import { xmlProblem } from "./kinds";
import { networkProblems } from "./network-fields";

const ORIGINS = ["vappTemplateId", "templateName", "copyFromVmId", "bootImageId"] as const;

const exclusive = <V>(field: keyof V & string, other: keyof V & string): Rule<V> => ({
  on: [field, other],
  problem: (args) => args[field] !== undefined && args[other] !== undefined && `cannot be given along with ${other}`,
});

const needs = (field: keyof VmArgs, ...oneOf: (keyof VmArgs)[]): Rule<VmArgs> => ({
  on: [field, ...oneOf],
  problem: (args) =>
    args[field] !== undefined && oneOf.every((other) => args[other] === undefined) && `needs ${oneOf.join(" or ")}`,
});

const keysOf = <K extends string>(
  field: K,
  problem: (key: string) => string | false,
): Rule<Partial<Record<K, object>>> => ({
  on: [field],
  problem: (args) => Object.keys(args[field] ?? {}).reduce<string | false>((why, key) => why || problem(key), false),
});

const unfitForXml = (key: string): string | false => BEYOND_XML.test(key) && `a key ${xmlProblem(key)}`;

/** These also hold for a vApp and an independent disk. */
export const metadataRules: Rule<MetadataArgs>[] = [
  exclusive<MetadataArgs>("metadata", "metadataEntries"),
  keysOf("metadata", (key) => unfitForXml(key) || (keyOwner(key) && `${key} ${keyOwner(key)}`)),
  { on: ["metadataEntries"], problem: ({ metadataEntries = [] }) => metadataEntryProblems(metadataEntries) },
];

export const guestPropertiesRule = keysOf("guestProperties", unfitForXml);

export const vmRules: Rule<VmArgs>[] = [
  // A VM has one source.
  ...ORIGINS.flatMap((field, index) => ORIGINS.slice(0, index).map((other) => exclusive<VmArgs>(field, other))),
  ...metadataRules,
  guestPropertiesRule,
  needs("templateName", "catalogName"),
  needs("catalogName", "templateName"),
  needs("vmNameInTemplate", "vappTemplateId", "templateName"),
  {
    on: ["cpus", "cpuCores"],
    problem: ({ cpus, cpuCores = 1 }) =>
      cpus !== undefined && cpus % cpuCores !== 0 && "must be a multiple of the cores per socket",
  },
  {
    on: ["bootOptions", "firmware"],
    problem: ({ bootOptions, firmware }) =>
      bootOptions?.efiSecureBoot && firmware === "bios" && 'efiSecureBoot needs firmware: "efi"',
  },
  { on: ["networks"], problem: ({ networks = [] }) => networkProblems(networks) },
  { on: ["customization"], problem: ({ customization = {} }) => customizationProblems(customization) },
  {
    on: ["internalDisks", "overrideTemplateDisks"],
    problem: ({ internalDisks = [], overrideTemplateDisks = [] }) => {
      const both = internalDisks.map(placeOf).find((place) => overrideTemplateDisks.map(placeOf).includes(place));
      return both !== undefined && `the disk at ${both} is also in overrideTemplateDisks; keep one`;
    },
  },
];
