// Which places of a resource are secret.

import { lazy } from "../lazy";
import { inherit } from "../schema/compare";
import { type Field, fieldAt, innerField, ownPath, type Traits } from "../schema/field";
import { below, child, covers, overlaps, type Path, parsePath, type Segment, valueAt } from "../values/path";
import { same } from "../values/same";
import { UNKNOWN } from "../values/unknown";
import { isMap, type Value, type ValueMap } from "../values/value";
import type { Computed, Definition } from "./definition";
import { type SecretTexts, textsIn } from "./secret-texts";
import type { Plan } from "./session";
import type { State } from "./state";

const partsOf = (value: Value[] | ValueMap): [Segment, Value][] =>
  Array.isArray(value) ? [...value.entries()] : Object.entries(value);

const isWhole = (patterns: readonly Path[]): boolean => patterns.some((pattern) => pattern.length === 0);

/** Members of a list can move, so a secret inside one makes the whole list secret, as it does in the engine. */
function upToList(path: Path): Path {
  const index = path.findIndex((segment) => typeof segment === "number");
  return index < 0 ? path : path.slice(0, index);
}

const isDotted = (field: Field | undefined): boolean => field?.shape.kind === "map" && field.shape.dotted === true;

/** A secret object inside a map of dotted keys has no key of its own, so it makes the whole map secret. */
function upToDotted(root: Field, args: ValueMap, path: Path): Path {
  const outer = path.slice(
    0,
    path.findIndex((_, depth) => isDotted(fieldAt(root, path.slice(0, depth)))),
  );
  const isLost =
    isDotted(fieldAt(root, outer)) && valueAt(args, outer) !== undefined && valueAt(args, path) === undefined;
  return isLost ? outer : path;
}

/** The places that their declaration calls secret. */
export function declaredSecrets(field: Field | undefined, value: Value, path: Path = []): Path[] {
  if (field?.options.secret) return [path];
  if (!field || field.shape.kind === "leaf" || typeof value !== "object" || value === null) return [];
  return partsOf(value).flatMap(([segment, inner]) =>
    declaredSecrets(innerField(field, segment), inner, [...path, segment]),
  );
}

/** The outermost places that must be marked for all of `paths` to be, in a fixed order. */
export function outermost({ root }: Definition, args: ValueMap, paths: readonly Path[]): Path[] {
  const byText = new Map(
    paths.map((path) => upToList(upToDotted(root, args, path))).map((path) => [JSON.stringify(path), path]),
  );
  const isInner = (path: Path): boolean => path.some((_, depth) => byText.has(JSON.stringify(path.slice(0, depth))));
  return [...byText.keys()].sort().flatMap((text) => {
    const path = byText.get(text) ?? [];
    return isInner(path) ? [] : [path];
  });
}

/** What `ignoreChanges` carries over from the stored inputs stays as secret as it was. */
export function carrySecrets(definition: Definition, state: State, args: ValueMap, plan: Plan): void {
  const { ignoreChanges: ignored = [] } = plan;
  if (ignored.length === 0) return;
  const withCarried = (own: readonly Path[], former: readonly Path[]): Path[] => {
    const carried = former.flatMap((path) =>
      ignored.flatMap((pattern) => {
        const inner = covers(pattern, path) ? path : [...path, ...pattern.slice(path.length)];
        return overlaps(pattern, path) && valueAt(args, inner) !== undefined ? [inner] : [];
      }),
    );
    return outermost(definition, args, [...own, ...carried]);
  };
  plan.secrets = withCarried(plan.secrets, state.secrets);
  plan.unchecked = withCarried(plan.unchecked, [...(state.unchecked ?? []), ...(state.echoes ?? [])]);
}

/** Where the arguments are not as the class sent them. A transform put them there, and may have meant them as secrets. */
export function uncheckedPlaces(
  { root }: Definition,
  given: ValueMap,
  sent: ValueMap,
  skipped: readonly Path[],
): Path[] {
  const walk = (value: Value, original: Value | undefined, path: Path, skip: readonly Path[]): Path[] => {
    if (isWhole(skip) || value === UNKNOWN || same(value, original)) return [];
    const isAlike = isMap(value) ? isMap(original) : Array.isArray(value) && Array.isArray(original);
    if (!isAlike) return [ownPath(root, path)];
    return partsOf(value as ValueMap).flatMap(([segment, inner]) =>
      walk(inner, child(original, segment), [...path, segment], below(skip, segment)),
    );
  };
  return walk(given, sent, [], skipped);
}

interface EchoOptions {
  /** What the state holds in clear. Hiding that would update dependents, so a short secret in it is taken for chance. */
  readonly inClear?: ValueMap | undefined;
  /** Whether a switch may be a copy of the secret "true" or "false". */
  readonly withBooleans?: boolean;
}

/**
 * The places outside `known` that give one of the secrets away. Beside a secret, so does anything that the program
 * did not put there: it may be that secret's next value, under another key.
 */
export function echoesIn(
  values: ValueMap,
  args: ValueMap,
  known: readonly Path[],
  texts: SecretTexts,
  { inClear, withBooleans = false }: EchoOptions = {},
): Path[] {
  if (texts.isEmpty && known.length === 0) return [];
  const walk = (value: Value, declared: Value | undefined, path: Path, inside: readonly Path[]): Path[] => {
    if (isWhole(inside) || value === null || (typeof value === "boolean" && !withBooleans)) return [];
    if (typeof value !== "object") {
      const addsShort = (): boolean => texts.addsShort(value, declared) && valueAt(inClear, path) !== value;
      const text = String(value);
      return texts.isIn(text) || (value !== declared && (texts.holds(text) || addsShort())) ? [path] : [];
    }
    const parts = partsOf(value);
    const isNew = (segment: Segment): boolean => child(declared, segment) === undefined;
    const isTelling = (key: string): boolean =>
      texts.isIn(key) || (texts.addsShort(key, undefined) && valueAt(inClear, [...path, key]) === undefined);
    if (path.length > 0 && parts.some(([key]) => typeof key === "string" && isNew(key) && isTelling(key)))
      return [path];
    return parts.flatMap(([segment, inner]) =>
      path.length > 1 && inside.length > 0 && isNew(segment)
        ? [[...path, segment]]
        : walk(inner, child(declared, segment), [...path, segment], below(inside, segment)),
    );
  };
  return walk(values, args, [], known).map(upToList);
}

/** Free text that the program did not write, and other objects' names. A refresh cannot know whose secret they are. */
function undeclaredText(root: Field, values: ValueMap, applied: ValueMap, secrets: readonly Path[]): Path[] {
  const declaredTexts = lazy(() => {
    const texts = new Set(textsIn(applied).map((text) => text.toLowerCase()));
    for (const text of secrets.flatMap((path) => textsIn(valueAt(applied, path)))) texts.delete(text.toLowerCase());
    return texts;
  });
  const walk = (
    field: Field | undefined,
    outer: Traits,
    value: Value,
    declared: Value | undefined,
    path: Path,
  ): Path[] => {
    if (!field || value === declared) return [];
    const { shape } = field;
    const traits = inherit(outer, field);
    if (shape.kind !== "leaf" && typeof value === "object" && value !== null) {
      // A member at the same index may be another one.
      const declaredAt = (segment: Segment): Value | undefined =>
        shape.kind === "members" && shape.item.shape.kind === "leaf" ? undefined : child(declared, segment);
      const found = partsOf(value).flatMap(([segment, inner]) =>
        walk(innerField(field, segment), traits, inner, declaredAt(segment), [...path, segment]),
      );
      return found.length > 1 && declared === undefined && shape.kind === "map" ? [path] : found;
    }
    const { fixedForm = false, target = undefined } = shape.kind === "leaf" ? shape : {};
    const isDrift = declared !== undefined && !target && traits.dormant?.(values) === undefined;
    if (traits.public || fixedForm || isDrift || same(value, declared)) return [];
    const isFree = (text: string): boolean =>
      text !== "" && !target?.id.test(text) && !declaredTexts().has(text.toLowerCase());
    return typeof value !== "number" && textsIn(value).some(isFree) ? [path] : [];
  };
  return walk(root, {}, values, applied, []).map(upToList);
}

export type SecretParts = Pick<State, "secrets" | "unchecked" | "echoes" | "applied">;

/** All that is to be marked secret in a resource's outputs or inputs. */
export function secretPlaces({ root, outputs }: Definition, parts: SecretParts, values: ValueMap): Path[] {
  const { secrets, unchecked = [], echoes = [], applied } = parts;
  const follows = ({ stable = [], repeats = [] }: Computed): boolean =>
    [...secrets, ...unchecked].some(([name]) => repeats.includes(String(name))) ||
    secrets.some((path) => stable.some((source) => covers(path, parsePath(source))));
  const derived = Object.entries(outputs).flatMap(([name, output]) =>
    output.secret || follows(output) ? [[name]] : [],
  );
  return [...secrets, ...unchecked, ...echoes, ...derived, ...undeclaredText(root, values, applied, secrets)];
}
