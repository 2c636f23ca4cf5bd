import { same } from "../../../core/values/same";
import { entryChanges } from "./changes";
import type { MetadataEntry } from "./guest-fields";
import { readTags, tagsPath } from "./read";
import type { Job } from "./update";
import { customizationSection } from "./wire/customization";
import { metadataBody } from "./wire/metadata";
import { hardwareSection, productSections } from "./wire/properties";

const asMap = (values: Readonly<Record<string, string>> = {}): Map<string, string> => new Map(Object.entries(values));

async function writeCustomization({ machine, changed }: Job): Promise<void> {
  const { force: _, ...settings } = changed.customization ?? {};
  if (Object.keys(settings).length === 0 && changed.computerName === undefined) return;
  // The copy inside the VM's document may lack the passwords, which the write would then erase.
  const path = "/guestCustomizationSection";
  const body = machine.merged(machine.part(path), (live) => customizationSection(live, settings, changed.computerName));
  await machine.write("PUT", path, "guestCustomizationSection", body);
}

async function writeProperties({ machine, changed, live, raw }: Job): Promise<void> {
  if (!changed.guestProperties) return;
  const changes = entryChanges(asMap(live.guestProperties), asMap(changed.guestProperties));
  const path = "/productSections";
  const body = machine.merged(machine.part(path, raw.products), (list) => productSections(list, changes));
  await machine.write("PUT", path, "productSections", body);
}

async function writeExtraConfig({ machine, changed, live }: Job): Promise<void> {
  if (!changed.setExtraConfigs) return;
  const byKey = ({ setExtraConfigs = [] }: Job["live"]): Map<string, string> =>
    new Map(setExtraConfigs.map(({ key, value }) => [key, value]));
  const changes = entryChanges(byKey(live), byKey(changed));
  const path = "/virtualHardwareSection/";
  const body = machine.merged(machine.part(path), (hardware) => hardwareSection(hardware, changes));
  await machine.write("PUT", path, "virtualHardwareSection", body);
}

async function writeTags({ context, machine, changed, live }: Job): Promise<void> {
  if (!changed.securityTags) return;
  const folded = (tags: readonly string[] = []): string[] => tags.map((tag) => tag.toLowerCase());
  const [before, after] = [new Set(folded(live.securityTags)), new Set(folded(changed.securityTags))];
  const added = [...after].filter((tag) => !before.has(tag));
  const stays = (tag: string): boolean => after.has(tag) || !before.has(tag);
  const body = machine.merged(
    { read: () => readTags(context.client, machine.id), first: live.securityTags },
    (tags) => ({
      json: { tags: [...new Set([...folded(tags).filter(stays), ...added])] },
    }),
  );
  await machine.write("PUT", tagsPath(machine.id), undefined, body);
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
  await writeExtraConfig(job);
  await writeMetadata(job);
  await writeTags(job);
}
