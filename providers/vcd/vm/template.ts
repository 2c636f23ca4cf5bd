import { uuidOf } from "../client/ids";
import { findTemplate, type Template, unlessMissing } from "../client/lookups";
import { unlessForbidden } from "../client/replies";
import type { VmArgs } from "./fields";
import type { MetadataEntry } from "./guest-fields";
import { SOURCES, type Source } from "./source-fields";
import type { VmRead } from "./types";

export function sourceOf({ id, catalog, name, vm }: Template): Source {
  return [id, catalog ?? null, name, vm.attrs.name ?? null];
}

/** When the program names another source, finds out whether that is the VM's own template under a new name. */
export async function traceTemplate(context: VmRead, readMetadata: () => Promise<MetadataEntry[]>): Promise<void> {
  const { client, args, memo, previous } = context;
  const applied: Partial<VmArgs> = previous?.outputs ?? args;
  const isNew = (field: keyof VmArgs): boolean => args[field] !== undefined && args[field] !== applied[field];
  if (!SOURCES.some(isNew)) return;
  // What the program has said of an imported VM's source stands from now on.
  if (SOURCES.some((field) => applied[field] !== undefined)) memo.source ??= [];

  const [id, , , vm] = memo.source ?? [];
  const { catalogName, templateName, vappTemplateId } = args;
  const isByName = isNew("catalogName") || isNew("templateName");
  if (!(isByName || isNew("vappTemplateId")) || !(id || applied.templateName || applied.vappTemplateId)) return;
  const choice = isByName ? { catalogName, templateName } : { vappTemplateId };
  const vmNameInTemplate = vm ?? applied.vmNameInTemplate;
  const template = await unlessMissing(findTemplate(client, { ...choice, vmNameInTemplate }));
  if (!template) return;
  // Newer servers record the origin of a VM that we did not make, as the template or as the VM in it.
  const origin = id ?? (await unlessForbidden(readMetadata()))?.find(({ key }) => key === "vm.origin.id")?.value;
  if (origin && [template.id, template.vm.attrs.href ?? ""].map(uuidOf).includes(uuidOf(origin) ?? origin))
    memo.source = sourceOf(template);
}
