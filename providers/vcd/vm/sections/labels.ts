// Metadata and security tags.

import { own } from "../../../../kit";
import type { Content, VcdClient } from "../../client/client";
import type { Entity } from "../../client/entity";
import type { Xml } from "../../client/xml";
import { isMark, isOriginKey, type MetadataArgs, type MetadataEntry } from "../guest-fields";
import type { Job } from "../machine";
import { holdsValue, metadataBody, readMetadata } from "../metadata-xml";
import { type Entries, entryChanges } from "./entries";

export function metadataValues(
  entries: readonly MetadataEntry[],
  args: MetadataArgs,
): MetadataArgs & { inheritedMetadata: Record<string, string> } {
  const declared = new Map(args.metadataEntries?.map((entry) => [entry.key, entry]));
  const spelled = (entry: MetadataEntry, text: string | undefined): string =>
    text !== undefined && holdsValue(entry, text) ? text : entry.value;
  const ours = entries.filter(({ key }) => !isOriginKey(key) && !isMark(key));
  // One key can be in both domains. The later entry wins, so that is the one in the declared domain.
  const rank = ({ key, isSystem }: MetadataEntry): number =>
    Number(isSystem === (declared.get(key)?.isSystem ?? false));
  // A key that moves between the two arguments has left the one, though it stays on the server for the other.
  return {
    metadata: Object.fromEntries(
      ours
        .filter(({ key, isSystem }) => !isSystem && !declared.has(key))
        .map((entry) => [entry.key, spelled(entry, own(args.metadata, entry.key))]),
    ),
    metadataEntries: ours
      .filter(({ key, isSystem }) => isSystem || own(args.metadata, key) === undefined)
      .toSorted((a, b) => rank(a) - rank(b))
      .map((entry) => ({ ...entry, value: spelled(entry, declared.get(entry.key)?.value) })),
    inheritedMetadata: Object.fromEntries(
      entries.filter(({ key }) => isOriginKey(key)).map(({ key, value }) => [key, value]),
    ),
  };
}

export async function writeMetadata(owner: Entity, changed: MetadataArgs, live: MetadataArgs): Promise<void> {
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
  if (written.length > 0) await owner.write("POST", "/metadata", "metadata", metadataBody(written));
  for (const { key, isSystem = false } of gone) {
    const writing = owner.write("DELETE", `/metadata/${isSystem ? "SYSTEM/" : ""}${encodeURIComponent(key)}`);
    // A tenant is not shown every entry of the system's.
    const isGone = (all: Xml): boolean =>
      (!isSystem || owner.client.isSystem) &&
      !readMetadata(all).some((entry) => entry.key === key && entry.isSystem === isSystem);
    await owner.reach(isGone, writing, "/metadata");
  }
}

const tagsPath = (id: string): string => `/cloudapi/1.0.0/securityTags/vm/${id}`;

export const readTags = async (client: VcdClient, id: string): Promise<string[]> =>
  (await client.getJson<{ tags?: string[] | null }>(tagsPath(id))).tags ?? [];

export async function writeTags({ context, machine, changed, live }: Job): Promise<void> {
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
