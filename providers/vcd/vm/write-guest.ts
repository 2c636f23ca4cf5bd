import { child, own, same, type Value } from "../../../kit";
import type { Content } from "../client/client";
import type { Xml } from "../client/xml";
import type { MetadataEntry } from "./guest-fields";
import type { Job } from "./job";
import { readTags, tagsPath } from "./read";
import { customizationSection, withHiddenPasswords } from "./wire/customization";
import { metadataBody, readMetadata } from "./wire/metadata";
import { hardwareSection, productSections } from "./wire/properties";

type Entries<T> = Readonly<Record<string, T>>;

/** By key: the new value of each entry that differs, or `undefined` for one that is to go. */
function entryChanges<T extends Value>(before: Entries<T> = {}, after = before): Map<string, T | undefined> {
  const keys = Object.keys({ ...before, ...after }).filter((key) => !same(own(before, key), own(after, key)));
  return new Map(keys.map((key) => [key, own(after, key)]));
}

async function writeCustomization({ context, machine, changed }: Job): Promise<void> {
  const { force: _, ...settings } = changed.customization ?? {};
  if (Object.keys(settings).length === 0 && changed.computerName === undefined) return;
  // The copy inside the VM's document may lack the passwords, which the write would then erase.
  await machine.replace("/guestCustomizationSection", (live) =>
    customizationSection(live, withHiddenPasswords(live, settings, context.args.customization), changed.computerName),
  );
}

async function writeProperties({ machine, changed, live, raw }: Job): Promise<void> {
  if (!changed.guestProperties) return;
  const changes = entryChanges(live.guestProperties, changed.guestProperties);
  await machine.replace("/productSections", (list) => productSections(list, changes), raw.products);
}

async function writeExtraConfig({ context, machine, changed, live }: Job): Promise<void> {
  if (!changed.setExtraConfigs) return;
  const byKey = ({ setExtraConfigs: entries }: Job["live"]): Entries<string> =>
    Object.fromEntries(Array.isArray(entries) ? entries.map(({ key, value }) => [key, value]) : []);
  const changes = entryChanges(byKey(live), byKey(changed));
  // A server that shows no entries does not show those that are to go either.
  for (const { path, from, to } of context.changes)
    if (path[0] === "setExtraConfigs" && path.length === 2 && to === undefined)
      changes.set(String(child(from, "key")), undefined);
  await machine.replace("/virtualHardwareSection/", (hardware) => hardwareSection(hardware, changes));
}

async function writeTags({ context, machine, changed, live }: Job): Promise<void> {
  if (!changed.securityTags) return;
  const folded = (tags: readonly string[] = []): string[] => tags.map((tag) => tag.toLowerCase());
  const [before, after] = [new Set(folded(live.securityTags)), new Set(folded(changed.securityTags))];
  const added = [...after].filter((tag) => !before.has(tag));
  const stays = (tag: string): boolean => after.has(tag) || !before.has(tag);
  const build = (tags: string[]): Content => ({
    json: { tags: [...new Set(folded(tags).filter(stays).concat(added))] },
  });
  const body = machine.merged(() => readTags(context.client, machine.id), live.securityTags, build);
  await machine.write("PUT", tagsPath(machine.id), undefined, body);
}

async function writeMetadata({ context, machine, changed, live }: Job): Promise<void> {
  const byKey = (entries: readonly MetadataEntry[] = []): Entries<MetadataEntry> =>
    Object.fromEntries(entries.map((entry) => [entry.key, entry]));
  const before = byKey(live.metadataEntries);
  const written: MetadataEntry[] = [];
  const gone: Pick<MetadataEntry, "key" | "isSystem">[] = [];
  for (const [key, value] of entryChanges(live.metadata, changed.metadata)) {
    if (value === undefined) gone.push({ key });
    else written.push({ key, value });
  }
  for (const [key, entry] of entryChanges(before, changed.metadataEntries && byKey(changed.metadataEntries))) {
    const old = own(before, key);
    if (entry) written.push(entry);
    if (old && (!entry || !entry.isSystem !== !old.isSystem)) gone.push(old);
  }
  if (written.length > 0) await machine.write("POST", "/metadata", "metadata", metadataBody(written));
  for (const { key, isSystem = false } of gone) {
    const writing = machine.write("DELETE", `/metadata/${isSystem ? "SYSTEM/" : ""}${encodeURIComponent(key)}`);
    // A tenant is not shown every entry of the system's.
    const isGone = (all: Xml): boolean =>
      (!isSystem || context.client.isSystem) &&
      !readMetadata(all).some((entry) => entry.key === key && entry.isSystem === isSystem);
    await machine.reach(isGone, writing, "/metadata");
  }
}

export async function writeGuest(job: Job): Promise<void> {
  await writeCustomization(job);
  await writeProperties(job);
  await writeExtraConfig(job);
  await writeMetadata(job);
  await writeTags(job);
}
