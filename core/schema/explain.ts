import { isExactNumber } from "../values/exact";
import { stringifyJson } from "../values/json";
import { child, covers, formatPath, overlaps, type Path } from "../values/path";
import { same } from "../values/same";
import { UNKNOWN } from "../values/unknown";
import { isMap, type Value } from "../values/value";
import type { Node } from "./compare";
import type { Field, Names } from "./field";
import { isPrivate } from "./views";

const SHOWN_CHARACTERS = 200;
const SHOWN_LINES = 25;

interface Difference {
  readonly path: Path;
  readonly live: Value | undefined;
  readonly desired: Value | undefined;
}

/** The innermost places at which two documents differ. */
function narrow({ path, live, desired }: Difference): Difference[] {
  if (!isMap(live) || !isMap(desired) || isExactNumber(live) || isExactNumber(desired))
    return [{ path, live, desired }];
  return Object.keys({ ...desired, ...live })
    .map((key) => ({ path: [...path, key], live: child(live, key), desired: child(desired, key) }))
    .filter((inner) => !same(inner.live, inner.desired))
    .flatMap(narrow);
}

export function differencesOf(
  { field: { shape }, path, live, desired, target, verdict }: Node,
  names: Names,
): Difference[] {
  const spelled =
    shape.kind === "leaf" && live !== undefined && desired !== undefined && shape.spell?.(live, desired, names);
  return narrow({ path, live: spelled || live, desired: verdict === "remove" ? undefined : (target ?? desired) });
}

/** Whether the place may be explained with the name of an object that it refers to on the server. */
export const showsName = ({ field: { shape }, live }: Node): boolean =>
  shape.kind === "leaf" && shape.target !== undefined && live !== undefined;

/** A path as it may be printed: the keys inside a secret are part of the secret. */
export function publicPath(path: Path, secrets: readonly Path[]): string {
  const depths = secrets.filter((secret) => covers(secret, path)).map((secret) => secret.length);
  return formatPath(path.slice(0, Math.min(path.length, ...depths)));
}

function show(value: Value | undefined, other: Value | undefined): string {
  if (value === undefined) return "(absent)";
  if (value === UNKNOWN) return "(not known yet)";
  const text = stringifyJson(value);
  if (text.length <= SHOWN_CHARACTERS) return text;
  const otherText = other === undefined ? "" : stringifyJson(other);
  let shared = 0;
  while (shared < text.length && text[shared] === otherText[shared]) shared++;
  const start = Math.max(0, shared - 40);
  return `${start > 0 ? "…" : ""}${text.slice(start, start + SHOWN_CHARACTERS)}…`;
}

function holdsSecret({ shape, options }: Field): boolean {
  if (options.secret || shape.kind === "leaf") return options.secret === true;
  return shape.kind === "object" ? Object.values(shape.fields).some(holdsSecret) : holdsSecret(shape.item);
}

/** What must not be shown of a resource. */
export interface Secrecy {
  readonly paths: readonly Path[];
  /** Whether a value at any other place gives a secret away. `declared` is what the program has at that place. */
  readonly reveals?: (value: Value, declared?: Value) => boolean;
}

/** What an extra member refers to, since its index tells nothing. */
function referent({ field: { shape }, path, live, traits }: Node, names: Names, { paths, reveals }: Secrecy): string {
  const isSecret = traits.secret || paths.some((secret) => secret[0] === path[0]);
  if (isSecret || shape.kind !== "leaf" || !shape.spell || live === undefined) return "";
  const name = shape.spell(live, "", names);
  return typeof path.at(-1) === "number" ? ` (${show(reveals?.(name) ? live : name, undefined)})` : "";
}

const masked = (value: Value | undefined): string => (value === undefined ? "(absent)" : "[secret]");

/** A line for each difference: its path, the live value and the declared one. */
export function explain(changes: readonly Node[], names: Names, secrecy: Secrecy): string {
  const { paths, reveals } = secrecy;
  const printable = (path: Path, isDeclared = false): string => {
    const telling = path.findIndex(
      (segment, depth) => depth > 0 && reveals?.(segment, isDeclared ? segment : undefined),
    );
    return publicPath(telling < 0 ? path : path.slice(0, telling), paths);
  };
  const lines = changes.flatMap((node) => {
    if (node.extra) return `${printable(node.path)}: on the server, but not declared${referent(node, names, secrecy)}`;
    const besideSecret = paths.some((secret) => overlaps(secret, node.path));
    return differencesOf(node, names).map(({ path, live, desired }) => {
      const isSecret = node.traits.secret || holdsSecret(node.field) || paths.some((secret) => overlaps(secret, path));
      // Until a key is ours its value is someone else's, and a key that appears beside a secret may be that secret's.
      const isOthers = (node.lastApplied === undefined && isPrivate(node)) || (besideSecret && desired === undefined);
      const text = (value: Value | undefined, other: Value | undefined, isHidden: boolean): string =>
        isHidden || (value !== undefined && reveals?.(value, desired)) ? masked(value) : show(value, other);
      return `${printable(path, desired !== undefined)}: live ${text(live, desired, isSecret || isOthers)}, declared ${text(desired, live, isSecret)}`;
    });
  });
  const distinct = [...new Set(lines)];
  const more = distinct.length > SHOWN_LINES ? [`and ${distinct.length - SHOWN_LINES} more`] : [];
  return [...distinct.slice(0, SHOWN_LINES), ...more].map((line) => `  ${line}`).join("\n");
}
