// From the differences that the lifecycle has found to the writes that end them.
import {
  type Change,
  formatPath,
  mapOf,
  pythonStrip,
  SteadyError,
  type UpdateContext,
  type Value,
  type ValueMap,
} from "../../../kit";
import { textsIn } from "../objects";
import { listOf } from "./messages";
import { type Collection, type ContentTypes, declaredIn, each, type Member, RELATIONS, type Relation } from "./types";

/** That a host or a group is directly in a group, by the program's names. */
export interface Link {
  readonly group: string;
  readonly relation: "hosts" | "children";
  readonly member: string;
}

export interface Edit {
  readonly columns: ValueMap;
  /** By key, the new value, or nothing to remove it. */
  readonly variables: Map<string, Value | undefined>;
}

export interface Plan {
  readonly declared: Record<Collection, Map<string, ValueMap>>;
  readonly created: Record<Collection, string[]>;
  readonly edited: Record<Collection, Map<string, Edit>>;
  /** What `exclusive` finds on the server and the program lacks. */
  readonly extra: Record<Collection, Member[]>;
  readonly attached: Link[];
  readonly detached: Link[];
}

const isRelation = (field: unknown): field is Relation => Object.hasOwn(RELATIONS, String(field));

const linkOf = (name: string, relation: Relation, other: string): Link =>
  relation === "groups" ? { group: other, relation: "hosts", member: name } : { group: name, relation, member: other };

const linksOf = (name: string, member: ValueMap): Link[] =>
  Object.keys(member)
    .filter(isRelation)
    .flatMap((relation) => textsIn(member[relation]).map((other) => linkOf(name, relation, other)));

/** Both ends may declare one membership. */
const distinct = (links: Link[]): Link[] => [...new Map(links.map((link) => [JSON.stringify(link), link])).values()];

export function planOf({ args, changes, current: { raw } }: UpdateContext<ContentTypes>): Plan {
  const declared = each((collection) => declaredIn(args, collection));
  const [created, extra] = [each((): string[] => []), each((): Member[] => [])];
  const edited = each(() => new Map<string, Edit>());
  const [attached, detached]: [Link[][], Link[]] = [[], []];

  function add({ path: [argument, key, field, variable], from, to }: Change): void {
    const [collection, name] = [argument as Collection, pythonStrip(String(key))];
    if (field === undefined && to !== undefined) {
      created[collection].push(name);
      attached.push(linksOf(name, mapOf(to)));
    } else if (field === undefined) {
      const member = raw.listing[collection].get(name);
      if (member && !raw.owned[collection].has(name)) extra[collection].push(member);
    } else if (isRelation(field)) {
      if (to === undefined) detached.push(linkOf(name, field, String(from)));
      else attached.push([linkOf(name, field, String(to))]);
    } else {
      const edit: Edit = edited[collection].get(name) ?? { columns: {}, variables: new Map() };
      edited[collection].set(name, edit);
      if (field === "variables") edit.variables.set(String(variable), to);
      else edit.columns[field] = to ?? "";
    }
  }

  for (const change of changes) if (change.path[0] !== "inventory") add(change);
  return { declared, created, edited, extra, attached: distinct(attached.flat()), detached: distinct(detached) };
}

/** Throws if a membership names what will not be there. */
export function checkLinks(
  { declared, attached }: Pick<Plan, "declared" | "attached">,
  exists: (collection: Collection, name: string) => boolean,
  isDeleted: (collection: Collection, name: string) => boolean,
): void {
  const endsOf = ({ group, relation, member }: Link): [Collection, string][] => [
    ["groups", group],
    [RELATIONS[relation], member],
  ];
  const all = Object.values(declared).flatMap((members) =>
    [...members].flatMap(([name, member]) => linksOf(name, member)),
  );
  const isUndeclared = ([collection, name]: [Collection, string]): boolean => !declared[collection].has(name);
  const missing = [
    ...attached.flatMap(endsOf).filter((end) => isUndeclared(end) && !exists(...end)),
    ...all.flatMap(endsOf).filter((end) => isUndeclared(end) && isDeleted(...end)),
  ];
  if (missing.length === 0) return;
  throw new SteadyError(
    `A membership names what the inventory lacks, or is about to lose: ${listOf([...new Set(missing.map(formatPath))])}. ` +
      "Declare it here or drop the membership. If another resource makes it, list that one in the resource option `dependsOn`.",
  );
}
