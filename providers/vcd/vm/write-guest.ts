import { same } from "../../../core/values/same";
import { vmPath } from "../client/ids";
import { entryChanges } from "./changes";
import type { MetadataEntry } from "./guest-fields";
import { customizationPath, tagsPath } from "./read";
import type { Job } from "./update";
import { customizationSection } from "./wire/customization";
import { metadataBody } from "./wire/metadata";
import { hardwareSection, productSections } from "./wire/properties";

const asMap = (values: Readonly<Record<string, string>> = {}): Map<string, string> => new Map(Object.entries(values));

async function writeCustomization({ context, machine, changed }: Job): Promise<void> {
  const { force: _, ...settings } = changed.customization ?? {};
  if (Object.keys(settings).length === 0 && changed.computerName === undefined) return;
  // The copy inside the VM's document may lack the passwords, which the write would then erase.
  const live = await context.client.get(customizationPath(machine.id));
  const body = customizationSection(live, settings, changed.computerName);
  await machine.write("PUT", "/guestCustomizationSection", "guestCustomizationSection", body);
}

async function writeProperties({ context, machine, changed, live, raw }: Job): Promise<void> {
  if (changed.guestProperties && raw.products) {
    const changes = entryChanges(asMap(live.guestProperties), asMap(changed.guestProperties));
    await machine.write("PUT", "/productSections", "productSections", productSections(raw.products, changes));
  }
  if (changed.setExtraConfigs) {
    const [before, after] = [live, changed].map(({ setExtraConfigs = [] }) =>
      asMap(Object.fromEntries(setExtraConfigs.map(({ key, value }) => [key, value]))),
    );
    const hardware = await context.client.get(`${vmPath(machine.id)}/virtualHardwareSection/`);
    const body = hardwareSection(hardware, entryChanges(before ?? asMap(), after ?? asMap()));
    await machine.write("PUT", "/virtualHardwareSection/", "virtualHardwareSection", body);
  }
}

async function writeMetadata({ machine, changed, live }: Job): Promise<void> {
  const byKey = (entries: readonly MetadataEntry[] = []): Map<string, MetadataEntry> =>
    new Map(entries.map((entry) => [entry.key, entry]));
  const present = byKey(live.metadataEntries);
  const plain = entryChanges(asMap(live.metadata), asMap(changed.metadata ?? live.metadata));
  const typed = entryChanges(present, byKey(changed.metadataEntries ?? live.metadataEntries), (a, b) => !same(a, b));
  const written = [
    ...[...plain].flatMap(([key, value]) => (value === undefined ? [] : [{ key, value }])),
    ...[...typed.values()].flatMap((entry) => entry ?? []),
  ];
  const gone = [
    ...[...plain].flatMap(([key, value]) => (value === undefined ? [{ key, isSystem: false }] : [])),
    ...[...typed].flatMap(([key, entry]) => {
      const old = present.get(key);
      return old && (!entry || !entry.isSystem !== !old.isSystem) ? [old] : [];
    }),
  ];
  if (written.length > 0) await machine.write("POST", "/metadata", "metadata", metadataBody(written));
  for (const { key, isSystem } of gone)
    await machine.write("DELETE", `/metadata/${isSystem ? "SYSTEM/" : ""}${encodeURIComponent(key)}`);
}

export async function writeGuest(job: Job): Promise<void> {
  await writeCustomization(job);
  await writeProperties(job);
  await writeMetadata(job);
  const tags = job.changed.securityTags?.map((tag) => tag.toLowerCase());
  if (tags) await job.context.client.json("PUT", tagsPath(job.machine.id), { tags });
}
