import { boolean, type ChangeContext, type Effect, type ValueMap } from "../../../kit";
import { urn, xmlName } from "./kinds";

export const SOURCES = ["vappTemplateId", "catalogName", "templateName", "vmNameInTemplate", "copyFromVmId"] as const;

/** What a VM was made from: the template's id, catalog and name and the VM in it, or nothing for any other source. */
export type Source = readonly (string | null)[];

/** Whether `args` name the template that the VM was made from, by its id or by the names that it last had. */
function isMadeFrom(args: ValueMap, [id, catalog, name, vm]: Source = []): boolean {
  return (
    id !== undefined &&
    (args.vappTemplateId === id || (args.catalogName === catalog && args.templateName === name)) &&
    (args.vmNameInTemplate ?? vm) === vm
  );
}

function onChange({ before, args, memo }: ChangeContext): Effect {
  // An imported VM's source is unknown until the program names one, and unknown is not different.
  const isUnknown = memo.source === undefined && SOURCES.every((name) => before[name] === undefined);
  return isUnknown || isMadeFrom(args, memo.source as Source | undefined) ? "update" : "replace";
}

const source = { role: "unreported", immutable: true, blankIsUnset: true, onChange } as const;

export const sourceFields = {
  vappTemplateId: urn("vapptemplate", { ...source, doc: "The template's id. Another template replaces the VM." }),
  catalogName: xmlName({ ...source, doc: "The catalog that holds `templateName`." }),
  templateName: xmlName({ ...source, doc: "The template's name. Another template replaces the VM." }),
  vmNameInTemplate: xmlName({ ...source, doc: "Which of the template's VMs to use; the first by default." }),
  copyFromVmId: urn("vm", { ...source, doc: "A VM to copy, in place of a template. Another one replaces the VM." }),
  bootImageId: urn("media", { role: "createOnly", doc: "An image for an empty VM to boot from." }),
  acceptAllEulas: boolean({ role: "createOnly", doc: "Accepts the template's licence terms." }),
  consolidateDisksOnCreate: boolean({
    role: "createOnly",
    doc: "Makes a fast-provisioned VM's disks its own, so that they can grow.",
  }),
};

/** The template that the VM was made from is the same by name and by id. */
export function respellSource(args: ValueMap, applied: ValueMap, memo: { source?: Source }): ValueMap {
  if (!isMadeFrom(args, memo.source)) return args;
  const isSource = ([key]: [string, unknown]): boolean => SOURCES.some((field) => field === key);
  return Object.fromEntries([
    ...Object.entries(args).filter((entry) => !isSource(entry)),
    ...Object.entries(applied).filter(isSource),
  ]);
}
