import { child, SteadyError, same } from "../../../kit";
import { theRights } from "../client/rights";
import type { Xml } from "../client/xml";
import { entryChanges } from "./changes";
import type { Customization, MetadataEntry } from "./guest-fields";
import type { Job } from "./job";
import { readTags, tagsPath } from "./read";
import { customizationSection, hiddenPasswords } from "./wire/customization";
import { metadataBody, readMetadata } from "./wire/metadata";
import { hardwareSection, productSections } from "./wire/properties";

const asMap = (values: Readonly<Record<string, string>> = {}): Map<string, string> => new Map(Object.entries(values));

/** The write replaces the section, so a password that this user is not shown has to come from the program. */
function withHiddenPasswords(live: Xml, settings: Customization, declared: Customization = {}): Customization {
  const whole = { ...settings };
  for (const field of hiddenPasswords(live, settings)) {
    whole[field] ??= declared[field];
    // The server itself refuses to lose the administrator's.
    if (whole[field] !== undefined || field === "adminPassword") continue;
    throw new SteadyError(
      `The server does not show the guest's domain password, which this change would erase. Declare ${field}, or give this user ${theRights("passwords")}.`,
    );
  }
  return whole;
}

async function writeCustomization({ context, machine, changed }: Job): Promise<void> {
  const { force: _, ...settings } = changed.customization ?? {};
  if (Object.keys(settings).length === 0 && changed.computerName === undefined) return;
  // The copy inside the VM's document may lack the passwords, which the write would then erase.
  const path = "/guestCustomizationSection";
  const body = machine.merged(machine.part(path), (live) =>
    customizationSection(live, withHiddenPasswords(live, settings, context.args.customization), changed.computerName),
  );
  await machine.write("PUT", path, "guestCustomizationSection", body);
}

async function writeProperties({ machine, changed, live, raw }: Job): Promise<void> {
  if (!changed.guestProperties) return;
  const changes = entryChanges(asMap(live.guestProperties), asMap(changed.guestProperties));
  const path = "/productSections";
  const body = machine.merged(machine.part(path, raw.products), (list) => productSections(list, changes));
  await machine.write("PUT", path, "productSections", body);
}

async function writeExtraConfig({ context, machine, changed, live }: Job): Promise<void> {
  if (!changed.setExtraConfigs) return;
  const byKey = ({ setExtraConfigs: entries }: Job["live"]): Map<string, string> =>
    new Map(Array.isArray(entries) ? entries.map(({ key, value }) => [key, value]) : []);
  const changes = entryChanges(byKey(live), byKey(changed));
  // A server that shows no entries does not show those that are to go either.
  for (const { path, from, to } of context.changes)
    if (path[0] === "setExtraConfigs" && path.length === 2 && to === undefined)
      changes.set(String(child(from, "key")), undefined);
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

async function writeMetadata({ context, machine, changed, live }: Job): Promise<void> {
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
