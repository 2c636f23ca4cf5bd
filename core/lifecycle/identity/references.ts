// A reference by name means the object that has that name now. Comparisons see that through `Names`, so these
// functions edit the names until an id has the declared name exactly when it is the object that is meant.
import type { Node } from "../../schema/compare";
import { type Field, innerField, type Names, type ReferenceTarget } from "../../schema/field";
import type { Path } from "../../values/path";
import { UNKNOWN } from "../../values/unknown";
import { isMap, own, type Value, type ValueMap } from "../../values/value";
import type { Definition } from "../definition";
import type { State } from "../state";
import { type Claims, digestOf } from "./claims";

export interface NamedReference {
  readonly path: Path;
  readonly target: ReferenceTarget;
  readonly name: string;
}

const holdsReferences = new WeakMap<Field, boolean>();

function mayRefer(field: Field): boolean {
  const { shape } = field;
  const known =
    holdsReferences.get(field) ??
    (shape.kind === "leaf"
      ? shape.target !== undefined
      : (shape.kind === "object" ? Object.values(shape.fields) : [shape.item]).some(mayRefer));
  holdsReferences.set(field, known);
  return known;
}

function namedReferences(field: Field | undefined, value: Value, path: Path = []): NamedReference[] {
  if (!field || !mayRefer(field)) return [];
  if (field.shape.kind === "leaf") {
    const target = field.shape.target as ReferenceTarget;
    const isName = (name: Value): name is string =>
      typeof name === "string" && name !== "" && name !== UNKNOWN && !target.id.test(name);
    return [value]
      .flat()
      .filter(isName)
      .map((name) => ({ path, target, name }));
  }
  const parts = Array.isArray(value) ? [...value.entries()] : isMap(value) ? Object.entries(value) : [];
  return parts.flatMap(([segment, inner]) => namedReferences(innerField(field, segment), inner, [...path, segment]));
}

const idsByName = (table: Readonly<Record<string, string>> = {}): Map<string, string> =>
  new Map(Object.entries(table).map(([id, name]) => [name, id]));

const namesake = (name: string, id: string): string => `${name} (id ${id})`;

function byKind(references: readonly NamedReference[]): Map<string, NamedReference[]> {
  const groups = new Map<string, NamedReference[]>();
  for (const one of references) groups.get(one.target.kind)?.push(one) ?? groups.set(one.target.kind, [one]);
  return groups;
}

const referencesIn = (root: Field, values: readonly ValueMap[]): Map<string, NamedReference[]> =>
  byKind(values.flatMap((args) => namedReferences(root, args)));

export interface Binding {
  readonly root: Field;
  readonly desired: ValueMap;
  readonly lastApplied: ValueMap;
  /** As bound before this read, and as it reports them. */
  readonly before: Names;
  readonly found: Names;
  /** A write of ours has just looked the names up. */
  readonly isWritten: boolean;
  /** The ids that have the name now. Nothing if the definition cannot tell. */
  lookUp(reference: NamedReference): Promise<readonly string[] | undefined>;
}

/** The names after a read. A renamed object stays the one that is meant until another has its name, and a namesake never is. */
export async function boundNames(binding: Binding): Promise<Names> {
  const { root, found, isWritten, lookUp } = binding;
  const desired = namedReferences(root, binding.desired);
  const dropped = binding.lastApplied === binding.desired ? [] : namedReferences(root, binding.lastApplied);
  const isDesired = new Set(desired);
  const names = { ...found };
  for (const [kind, references] of byKind([...desired, ...dropped])) {
    const live = own(found, kind);
    if (!live) continue;
    const table = { ...live };
    const [before, now] = [idsByName(own(binding.before, kind)), idsByName(live)];
    const desiredNames = new Set(references.flatMap((one) => (isDesired.has(one) ? one.name : [])));
    for (const reference of references) {
      const { name } = reference;
      const [was, is] = [before.get(name), now.get(name)];
      const nameNow = was === undefined ? undefined : own(live, was);
      if (nameNow === name || (!isDesired.has(reference) && desiredNames.has(name))) {
        if (was !== undefined && is !== undefined && is !== was && nameNow === name) table[is] = namesake(name, is);
      } else if (is !== undefined) {
        if ((was === undefined && isWritten) || !isDesired.has(reference)) continue;
        const holders = (await lookUp(reference)) ?? [];
        const meant =
          [was, is].find((id) => id !== undefined && holders.includes(id)) ??
          holders[0] ??
          (isWritten ? is : (was ?? is));
        if (meant !== is) Object.assign(table, { [is]: namesake(name, is), [meant]: name });
      } else if (was !== undefined && nameNow !== undefined && !desiredNames.has(nameNow)) {
        if (!isDesired.has(reference) || (await lookUp(reference))?.length === 0) table[was] = name;
      }
    }
    names[kind] = table;
  }
  return names;
}

/** The names that the object itself may have. */
const ownNames = ({ target, name }: Omit<NamedReference, "path">): string[] => [name, target.nameIn?.(name) ?? name];

const isTaken = (claims: Claims, reference: Omit<NamedReference, "path">): boolean =>
  ownNames(reference).some((name) => claims.taken(reference.target.kind, name).first);

/** The names once this run is over, as far as it has renamed and replaced the objects that `values` name. */
export function namesAfterRun(claims: Claims, root: Field, values: readonly ValueMap[], names: Names): Names {
  let after = names;
  for (const [kind, references] of referencesIn(root, values)) {
    for (const [id, name] of Object.entries(own(names, kind) ?? {})) {
      const move = claims.moved(kind, id).first;
      if (!move) continue;
      const followed = move.replaced
        ? undefined
        : references.find((one) => ownNames(one).map(digestOf).includes(move.name));
      const isLost = references.some((one) => one.name === name && isTaken(claims, one));
      if (followed || isLost)
        after = { ...after, [kind]: { ...after[kind], [id]: followed?.name ?? namesake(name, id) } };
    }
  }
  return after;
}

/** The names less those in `values` that this run gives to another object, or takes from the one that had them. */
export function namesLeftAlone(claims: Claims, root: Field, values: readonly ValueMap[], names: Names): Names {
  const left = { ...names };
  for (const [kind, references] of referencesIn(root, values)) {
    const bound = idsByName(own(names, kind));
    const table = { ...own(names, kind) };
    for (const one of references) {
      const id = bound.get(one.name);
      if (id !== undefined && (claims.moved(kind, id).first || isTaken(claims, one))) delete table[id];
    }
    left[kind] = table;
  }
  return left;
}

/** This run has given a declared name to some object. If someone else had freed it, only the server can tell. */
export function isNameInDoubt(
  { claims, definition }: { readonly claims: Claims; readonly definition: Definition },
  args: ValueMap,
  { names }: Pick<State, "names">,
): boolean {
  return [...referencesIn(definition.root, [args])].some(([kind, references]) => {
    const bound = idsByName(own(names, kind));
    return references.some((one) => {
      const id = bound.get(one.name);
      const isGiven = (name: string): boolean => claims.taken(kind, name).all.includes("now");
      return id !== undefined && ownNames(one).some(isGiven) && !claims.moved(kind, id).first;
    });
  });
}

/**
 * This run renames an object, which the state refers to by a name that the program no longer uses. A refresh sees only
 * the state, and would take the next holder of that name for ours.
 */
export function isNameOutdated(
  { claims, definition: { root } }: { readonly claims: Claims; readonly definition: Definition },
  args: ValueMap,
  { applied, names }: Pick<State, "applied" | "names">,
): boolean {
  const declared = referencesIn(root, [args]);
  return [...referencesIn(root, [applied])].some(([kind, references]) => {
    const [bound, used] = [idsByName(own(names, kind)), new Set(declared.get(kind)?.map(({ name }) => name))];
    return references.some(({ name }) => {
      const id = bound.get(name);
      return id !== undefined && !used.has(name) && claims.moved(kind, id).first !== undefined;
    });
  });
}

/** The object that a reference holds now, if this run replaces it or gives the declared name to another. */
export function isFollowing(claims: Claims, { field: { shape }, desired, live }: Node, names: Names): boolean {
  const target = shape.kind === "leaf" ? shape.target : undefined;
  if (!target || typeof desired !== "string" || typeof live !== "string") return false;
  const id = target.id.test(live) ? live : (idsByName(own(names, target.kind)).get(live) ?? live);
  const move = claims.moved(target.kind, id).first;
  if (desired === UNKNOWN) return move?.replaced === true;
  return move !== undefined && isTaken(claims, { target, name: desired });
}
