import { type Field, fieldAt, innerField } from "../schema/field";
import { covers, type Path, parsePath, valueAt, withValueAt } from "../values/path";
import { isMap, type Value, type ValueMap } from "../values/value";
import type { Computed, Definition } from "./definition";
import { META } from "./request";
import { packState, type State } from "./state";

const SECRET_SIGNATURE = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270" };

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

function declaredSecrets(field: Field | undefined, value: Value, path: Path): Path[] {
  if (field?.options.secret) return [path];
  if (!field || field.shape.kind === "leaf" || typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const segment = Array.isArray(value) ? Number(key) : key;
    return declaredSecrets(innerField(field, segment), inner, [...path, segment]);
  });
}

/** The outermost places that are secret, by the program's word or by their declaration. */
export function secretPaths({ root }: Definition, args: ValueMap, marked: readonly Path[]): Path[] {
  const byText = new Map(
    [...marked, ...declaredSecrets(root, args, [])]
      .map((path) => upToList(upToDotted(root, args, path)))
      .map((path) => [JSON.stringify(path), path]),
  );
  const isInner = (path: Path): boolean => path.some((_, depth) => byText.has(JSON.stringify(path.slice(0, depth))));
  return [...byText.keys()].sort().flatMap((text) => {
    const path = byText.get(text) ?? [];
    return isInner(path) ? [] : [path];
  });
}

/** Wraps each secret, and each output that derives from one, in the form that the engine encrypts. */
export function markSecrets({ outputs }: Definition, values: ValueMap, secrets: readonly Path[]): ValueMap {
  const derives = ({ stable = [], repeats }: Computed, path: Path): boolean =>
    path[0] === repeats || stable.some((source) => covers(path, parsePath(source)));
  const derived = Object.entries(outputs).flatMap(([name, output]) =>
    output.secret || secrets.some((path) => derives(output, path)) ? [[name]] : [],
  );
  return [...secrets, ...derived].reduce((marked, path) => {
    const value = valueAt(marked, path);
    const isMarked = isMap(value) && Object.keys(SECRET_SIGNATURE).every((key) => key in value);
    return value === undefined || isMarked ? marked : withValueAt(marked, path, { ...SECRET_SIGNATURE, value });
  }, values);
}

/** State as the engine takes it. Our own record may hold declared values, so it is secret when any of them is. */
export function sealState(definition: Definition, state: State): ValueMap {
  return markSecrets(definition, packState(state), state.secrets.length === 0 ? [] : [...state.secrets, [META]]);
}
