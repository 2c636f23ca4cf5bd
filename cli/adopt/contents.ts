// Pulumi's cost grows with the square of the number of resources, so a large inventory's members become one resource.
import type { Value, ValueMap } from "../../core/values/value";
import { definitions } from "../../providers";
import { type Adopted, type Mapping, SECRET } from "./types";

const LEAST_HOSTS = 100;

const MAPPING: Mapping = { token: "awx:InventoryContent", types: [], links: { inventory: "awx:Inventory" } };

const isA = (token: string) => (one: Adopted) => one.definition.token === token;

const isPlain = (value: Value | undefined): boolean => value !== undefined && value !== SECRET;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

const SHOWN_NAMES = 5;

/** Each remark once, after the members that it is about. */
function remarksOf(members: readonly Adopted[]): string[] {
  const about = new Map<string, string[]>();
  for (const { args, remarks } of members)
    for (const remark of remarks) about.get(remark)?.push(String(args.name)) ?? about.set(remark, [String(args.name)]);
  return [...about].map(([remark, names]) => {
    const more = names.length > SHOWN_NAMES ? ` and ${names.length - SHOWN_NAMES} more` : "";
    return `${names.slice(0, SHOWN_NAMES).join(", ")}${more}: ${remark}`;
  });
}

/** @param members the hosts and groups of one inventory */
function contentOf(members: readonly Adopted[]): { content: Adopted; merged: Adopted[] } | undefined {
  // A content knows its members by name. One whose name is a secret, or whose memberships have no names, stays by itself.
  const named = members.filter(({ args }) => isPlain(args.name));
  const namesOf = (token: string): Map<string, string> =>
    new Map(named.filter(isA(token)).map(({ id, args }) => [id, String(args.name)]));
  const groupNames = namesOf("awx:Group");
  const relations = Object.entries({ hosts: namesOf("awx:Host"), groups: groupNames, children: groupNames });
  const membershipsOf = ({ args }: Adopted): [string, (string | undefined)[]][] =>
    relations.flatMap(([field, names]) =>
      args[field] === undefined ? [] : [[field, [args[field]].flat().map((id) => names.get(String(id)))]],
    );
  const fitting = named.filter((one) => membershipsOf(one).every(([, names]) => !names.includes(undefined)));
  const merged = [...new Map(fitting.map((one) => [String(one.args.name).trim(), one])).values()];
  const [hosts, groups] = [merged.filter(isA("awx:Host")), merged.filter(isA("awx:Group"))];
  const [first] = hosts;
  const definition = definitions[MAPPING.token]?.();
  if (!first || !definition || hosts.length < LEAST_HOSTS) return undefined;

  const entry = (one: Adopted): [string, ValueMap] => {
    const { name, inventory: _, ...rest } = one.args;
    return [String(name), { ...rest, ...(Object.fromEntries(membershipsOf(one)) as ValueMap) }];
  };
  const inventory = first.args.inventory ?? null;
  const address = `${counted(hosts.length, "host")} and ${counted(groups.length, "group")} of inventory ${inventory}`;
  const content: Adopted = {
    ...first,
    found: { ...first.found, address, name: `inventory-${inventory}` },
    mapping: MAPPING,
    definition,
    id: String(inventory),
    hasSecretId: false,
    args: {
      inventory,
      hosts: Object.fromEntries(hosts.map(entry)),
      ...(groups.length > 0 && { groups: Object.fromEntries(groups.map(entry)) }),
    },
    remarks: remarksOf(merged),
    linkAt: (path) => (path.length === 1 ? first.linkAt?.(path) : undefined),
  };
  return { content, merged };
}

/** The same objects, with an `awx.InventoryContent` in place of the hosts and groups of each large inventory. */
export function withContents(adopted: readonly Adopted[]): Adopted[] {
  const byInventory = new Map<string, Adopted[]>();
  for (const one of adopted) {
    if (!(isA("awx:Host")(one) || isA("awx:Group")(one)) || !isPlain(one.args.inventory)) continue;
    const key = JSON.stringify([one.found.provider, String(one.args.inventory)]);
    byInventory.get(key)?.push(one) ?? byInventory.set(key, [one]);
  }
  const contents = [...byInventory.values()].flatMap((members) => contentOf(members) ?? []);
  const merged = new Set(contents.flatMap((one) => one.merged));
  return [...adopted.filter((one) => !merged.has(one)), ...contents.map(({ content }) => content)];
}
