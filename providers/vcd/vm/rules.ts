import type { Rule } from "../../../kit";
import { placeOf } from "./disk-fields";
import type { VmArgs } from "./fields";
import { customizationProblems, isOriginKey, metadataEntryProblems, START_MARK } from "./guest-fields";
import { xmlProblem } from "./kinds";
import { networkProblems } from "./network-fields";

const exclusive = (field: keyof VmArgs, other: keyof VmArgs): Rule<VmArgs> => ({
  on: [field, other],
  problem: (args) => args[field] !== undefined && args[other] !== undefined && `cannot be given along with ${other}`,
});

const needs = (field: keyof VmArgs, ...oneOf: (keyof VmArgs)[]): Rule<VmArgs> => ({
  on: [field, ...oneOf],
  problem: (args) =>
    args[field] !== undefined && oneOf.every((other) => args[other] === undefined) && `needs ${oneOf.join(" or ")}`,
});

const keysFitXml = (field: "guestProperties" | "metadata"): Rule<VmArgs> => ({
  on: [field],
  problem(args) {
    const problem = xmlProblem(Object.keys(args[field] ?? {}).join());
    return problem !== undefined && `a key ${problem}`;
  },
});

export const vmRules: Rule<VmArgs>[] = [
  exclusive("templateName", "vappTemplateId"),
  exclusive("copyFromVmId", "vappTemplateId"),
  exclusive("copyFromVmId", "templateName"),
  exclusive("bootImageId", "vappTemplateId"),
  exclusive("bootImageId", "templateName"),
  exclusive("bootImageId", "copyFromVmId"),
  exclusive("metadata", "metadataEntries"),
  keysFitXml("guestProperties"),
  keysFitXml("metadata"),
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
  { on: ["metadataEntries"], problem: ({ metadataEntries = [] }) => metadataEntryProblems(metadataEntries) },
  {
    on: ["metadata"],
    problem: ({ metadata = {} }) =>
      Object.keys(metadata).some(isOriginKey) && "the vm.origin keys belong to the server",
  },
  {
    on: ["metadata"],
    problem: ({ metadata = {} }) => Object.hasOwn(metadata, START_MARK) && `${START_MARK} belongs to pulumi-steady`,
  },
  {
    on: ["internalDisks", "overrideTemplateDisks"],
    problem: ({ internalDisks = [], overrideTemplateDisks = [] }) => {
      const both = internalDisks.map(placeOf).find((place) => overrideTemplateDisks.map(placeOf).includes(place));
      return both !== undefined && `the disk at ${both} is also in overrideTemplateDisks; keep one`;
    },
  },
];
