import { isExactNumber } from "../values/exact";
import { stringifyJson } from "../values/json";
import { child, covers, formatPath, overlaps, type Path } from "../values/path";
import { same } from "../values/same";
import { UNKNOWN } from "../values/unknown";
import { isMap, type Value } from "../values/value";
import type { Node } from "./compare";
import type { Field, Names } from "./field";

const SHOWN_CHARACTERS = 200;
const SHOWN_LINES = 25;

interface Difference {
  readonly path: Path;
  readonly live: Value | undefined;
  readonly want: Value | undefined;
}

/** The innermost places at which two documents differ. */
function narrow({ path, live, want }: Difference): Difference[] {
  if (!isMap(live) || !isMap(want) || isExactNumber(live) || isExactNumber(want)) return [{ path, live, want }];
  return Object.keys({ ...want, ...live })
    .map((key) => ({ path: [...path, key], live: child(live, key), want: child(want, key) }))
    .filter((inner) => !same(inner.live, inner.want))
    .flatMap(narrow);
}

export function differencesOf(
  { field: { shape }, path, live, want, target, verdict }: Node,
  names: Names,
): Difference[] {
  const spelled = shape.kind === "leaf" && live !== undefined && want !== undefined && shape.spell?.(live, want, names);
  return narrow({ path, live: spelled || live, want: verdict === "remove" ? undefined : (target ?? want) });
}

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

/** What an extra member refers to, since its index tells nothing. */
function referent({ field: { shape }, path, live, traits }: Node, names: Names, secrets: readonly Path[]): string {
  const isSecret = traits.secret || secrets.some((secret) => secret[0] === path[0]);
  if (isSecret || shape.kind !== "leaf" || !shape.spell || live === undefined) return "";
  return typeof path.at(-1) === "number" ? ` (${show(shape.spell(live, "", names), undefined)})` : "";
}

/** A line for each difference: its path, the live value and the declared one. */
export function explain(changes: readonly Node[], names: Names, secrets: readonly Path[]): string {
  const lines = changes.flatMap((node) => {
    if (node.extra) {
      return `${publicPath(node.path, secrets)}: on the server, but not declared${referent(node, names, secrets)}`;
    }
    return differencesOf(node, names).map(({ path, live, want }) => {
      const isSecret =
        node.traits.secret || holdsSecret(node.field) || secrets.some((secret) => overlaps(secret, path));
      // Until the key is ours, its value is someone else's.
      const { shape } = node.field;
      const isReference = shape.kind === "leaf" && shape.spell !== undefined && node.path.length === 1;
      const isOthers = node.had === undefined && shape.kind === "leaf" && shape.takesNull && !isReference;
      const masked = (value: Value | undefined): string => (value === undefined ? "(absent)" : "[secret]");
      const liveText = isSecret || isOthers ? masked(live) : show(live, want);
      return `${publicPath(path, secrets)}: live ${liveText}, declared ${isSecret ? masked(want) : show(want, live)}`;
    });
  });
  const distinct = [...new Set(lines)];
  const more = distinct.length > SHOWN_LINES ? [`and ${distinct.length - SHOWN_LINES} more`] : [];
  return [...distinct.slice(0, SHOWN_LINES), ...more].map((line) => `  ${line}`).join("\n");
}
