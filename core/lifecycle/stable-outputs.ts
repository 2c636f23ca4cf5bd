// What a preview can tell of the outputs of a resource that is about to be created or updated.
import { sendable } from "../dynamic-host/wire";
import { changesIn, compare, writesIn } from "../schema/compare";
import { type Field, isShortForm } from "../schema/field";
import { child, overlaps, type Path, parsePath, valueAt } from "../values/path";
import { same } from "../values/same";
import { UNKNOWN } from "../values/unknown";
import { isMap, own, type Value, type ValueMap } from "../values/value";
import type { Definition } from "./definition";
import { pathsIn, respelled } from "./inputs";
import type { Refreshed, State } from "./state";

/** Whether the server may fill in parts of the value that the program leaves out. */
export const isBlock = ({ shape }: Field): boolean =>
  shape.kind === "object" || ((shape.kind === "list" || shape.kind === "members") && isBlock(shape.item));

/** For each stable output in the field, the arguments that bear on it. */
function bearingsIn({ shape, options }: Field): (readonly string[])[] {
  if (options.stable) return [options.stable];
  if (shape.kind === "leaf") return [];
  return (shape.kind === "object" ? Object.values(shape.fields) : [shape.item]).flatMap(bearingsIn);
}

/** The outputs that `previewOutputs` answers from, or looks at to decide. */
function consulted({ fields, outputs }: Definition): string[] {
  const bearings = [
    ...Object.entries(outputs).map(([name, { stable }]) => [name, stable ? [stable] : [], false] as const),
    ...Object.entries(fields).map(([name, field]) => [name, bearingsIn(field), isBlock(field)] as const),
  ];
  return bearings.flatMap(([name, lists, block]) =>
    block || lists.length > 0 ? [name, ...lists.flat().map((path) => String(parsePath(path)[0]))] : [],
  );
}

const consultedBy = new WeakMap<Definition, readonly string[]>();

/** Nothing unless the refresh has changed something that a preview would take from the checkpoint. */
export function refreshedParts(definition: Definition, old: State, now: State): Refreshed | undefined {
  const names = consultedBy.get(definition) ?? [...new Set(consulted(definition))];
  consultedBy.set(definition, names);
  const changed = names.filter((name) => !same(own(old.outputs, name), own(now.outputs, name)));
  if (changed.length === 0 && old.unsettled === now.unsettled) return undefined;
  const outputs = Object.fromEntries(changed.map((name) => [name, own(now.outputs, name) ?? null]));
  return { outputs, names: now.names, echoes: now.echoes, unsettled: now.unsettled };
}

export function withRefreshed(state: State, refreshed: Refreshed | undefined): State {
  if (!refreshed) return state;
  const { names, echoes, unsettled } = refreshed;
  const outputs = Object.entries({ ...state.outputs, ...refreshed.outputs }).filter(([, value]) => value !== null);
  return { ...state, names, echoes, unsettled, outputs: Object.fromEntries(outputs) };
}

/** The places that an update is to write, and those whose output may change even without a write. */
function pendingIn(definition: Definition, state: State, args: ValueMap): { writes: Path[]; changes: Path[] } {
  // An update that finishes earlier work may change anything.
  if (state.incomplete || state.unsettled) return { writes: [[]], changes: [[]] };
  const tree = compare(definition.root, {
    desired: respelled(definition, state, args),
    lastApplied: state.applied,
    live: state.outputs,
    names: state.names,
    exclusive: pathsIn(args, "exclusive"),
    oursOnly: true,
  });
  return { writes: writesIn(tree).map(({ path }) => path), changes: changesIn(tree).map(({ path }) => path) };
}

/**
 * By name, each output as it will be once `args` are applied, with unknown values for what is still to come.
 * @param state the object that is to be updated; nothing for a creation
 */
export function previewOutputs(
  definition: Definition,
  args: ValueMap,
  state: State | undefined,
): (name: string) => Value | undefined {
  const { writes, changes } = state ? pendingIn(definition, state, args) : { writes: [], changes: [] };
  const outputs = sendable(state?.outputs ?? {});
  const holds = (bearing: readonly string[]): boolean =>
    state !== undefined && !bearing.some((source) => writes.some((path) => overlaps(path, parsePath(source))));
  const isUntouched = (field: Field, path: Path): boolean =>
    holds(bearingsIn(field).flat()) && !changes.some((changed) => overlaps(changed, path));

  /** @param isInPlace whether the stored value at this path is that of the same member */
  function preview(field: Field, desired: Value | undefined, path: Path, isInPlace: boolean): Value | undefined {
    const { shape, options } = field;
    const stored = valueAt(outputs, path);
    if (desired === undefined) {
      if (options.role) return undefined;
      const isImmutable = options.immutable || options.onChange === "replace";
      const isStable = isImmutable || bearingsIn(field).length > 0;
      return isInPlace && isStable && isUntouched(field, path) ? stored : UNKNOWN;
    }
    if (isShortForm(field, desired)) return isInPlace && isUntouched(field, path) ? stored : UNKNOWN;
    if (!isBlock(field)) return desired;
    if (isInPlace && stored !== undefined && isUntouched(field, path)) return stored;
    if (shape.kind === "object" && isMap(desired)) {
      const parts = Object.entries(shape.fields).map(([name, inner]) => [
        name,
        preview(inner, child(desired, name), [...path, name], isInPlace),
      ]);
      return Object.fromEntries(parts.filter(([, value]) => value !== undefined));
    }
    if (!("item" in shape) || !Array.isArray(desired)) return desired;
    return desired.map(
      (item, index) => preview(shape.item, item, [...path, index], isInPlace && shape.kind === "list") ?? item,
    );
  }

  return (name) => {
    const field = own(definition.fields, name);
    if (field) return preview(field, own(args, name), [name], true);
    const stable = own(definition.outputs, name)?.stable;
    return stable && holds(stable) ? child(outputs, name) : UNKNOWN;
  };
}
