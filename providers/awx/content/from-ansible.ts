import { InvalidValue, isMap, mapOf, own, parseJson, SteadyError, type ValueMap } from "../../../kit";

/** An inventory as Ansible reads it, in the shape that `Inventory` and `InventoryContent` take. */
export interface AnsibleInventory {
  /** The variables of the group `all`, for the `Inventory`. */
  variables: Record<string, unknown>;
  hosts: Record<string, { variables: Record<string, unknown> }>;
  groups: Record<string, { hosts: string[]; children: string[]; variables: Record<string, unknown> }>;
}

function refuse(reason: string): never {
  throw new SteadyError(
    `awx.fromAnsible takes the JSON that \`ansible-inventory --list --export\` prints, but ${reason}.`,
  );
}

function parsed(text: string): unknown {
  try {
    return parseJson(text.trim());
  } catch (error) {
    if (!(error instanceof InvalidValue)) throw error;
    return refuse(text.trim() === "" ? "the text is empty" : error.message);
  }
}

function namesAt(group: string, entry: ValueMap, key: string): string[] {
  const names = entry[key] ?? [];
  if (Array.isArray(names) && names.every((name) => typeof name === "string")) return [...new Set(names as string[])];
  return refuse(`\`${key}\` of the group ${group} is not a list of names`);
}

/**
 * Turns the output of `ansible-inventory --list --export` into arguments. Give it as text where numbers must stay exact.
 *
 * ```ts
 * const { variables, hosts, groups } = awx.fromAnsible(execFileSync("ansible-inventory", args));
 * ```
 */
export function fromAnsible(listing: string | Uint8Array | object): AnsibleInventory {
  const text = listing instanceof Uint8Array ? new TextDecoder().decode(listing) : listing;
  const data = typeof text === "string" ? parsed(text) : text;
  // An empty result here would delete every host.
  if (!isMap(data) || !isMap(data.all) || !isMap(mapOf(data._meta).hostvars))
    return refuse("this has no `all` or no `_meta.hostvars`");
  const { _meta, ...entries } = data;
  const hostvars = mapOf(mapOf(_meta).hostvars);
  const listed = Object.entries(entries).map(([name, entry]) => {
    if (!isMap(entry)) return refuse(`the group ${name} is not an object`);
    return [
      name,
      {
        hosts: namesAt(name, entry, "hosts"),
        children: namesAt(name, entry, "children"),
        variables: mapOf(entry.vars),
      },
    ] as const;
  });
  // A host without variables is named only by its groups, and a group with nothing in it only by its parents.
  const hostNames = new Set([...listed.flatMap(([, { hosts }]) => hosts), ...Object.keys(hostvars)]);
  const empty = listed
    .flatMap(([, { children }]) => children)
    .map((name) => [name, { hosts: [], children: [], variables: {} }] as const);
  const groups = new Map<string, AnsibleInventory["groups"][string]>([...empty, ...listed] as never);
  const variables = groups.get("all")?.variables ?? {};
  groups.delete("all");
  // Ansible makes `ungrouped` by itself, so AWX needs it only to hold variables or to be someone's child.
  const ungrouped = groups.get("ungrouped");
  const isChild = [...groups.values()].some(({ children }) => children.includes("ungrouped"));
  if (ungrouped && !isChild && Object.keys(ungrouped.variables).length + ungrouped.children.length === 0)
    groups.delete("ungrouped");
  return {
    variables,
    hosts: Object.fromEntries([...hostNames].map((name) => [name, { variables: mapOf(own(hostvars, name)) }])),
    groups: Object.fromEntries(groups),
  };
}
