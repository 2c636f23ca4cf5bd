// The text of `steady.lock.json`. No message quotes a value from it.
import { InvalidValue } from "../errors";
import { parsePlainJson, rewriteJson } from "../values/json";
import { checkTextSize } from "../values/limits";
import { lineAt } from "../values/lines";
import { formatPath, type Path, parsePath } from "../values/path";
import { isMap, type Value } from "../values/value";
import { type Entry, entryKey, Lock } from "./entry";

const VERSION = 1;

/** In the order in which they are written. */
const FIELDS = {
  resource: "text",
  type: "text",
  parent: "optional text",
  path: "text",
  declared: "any",
  live: "any",
  kind: "optional text",
  cause: "text",
  providerVersion: "optional text",
} as const satisfies Record<keyof Entry, string>;

function expect(condition: boolean, place: Path, fault: string): asserts condition {
  if (!condition) throw new InvalidValue(`${formatPath(place) || "the top level"} ${fault}`);
}

function expectKnown(map: object, place: Path, known: readonly string[]): void {
  for (const key of Object.keys(map))
    expect(known.includes(key), [...place, key], `is unknown; use ${known.join(", ")}`);
}

function entryFrom(data: Value, place: Path): Entry {
  expect(isMap(data), place, "must be an object");
  expectKnown(data, place, Object.keys(FIELDS));
  for (const [field, type] of Object.entries(FIELDS)) {
    const isExempt = type === "any" || (type === "optional text" && data[field] === undefined);
    expect(isExempt || typeof data[field] === "string", [...place, field], "must be text");
  }
  const entry = data as unknown as Entry;
  const isPath = entry.path !== "" && formatPath(parsePath(entry.path)) === entry.path;
  expect(isPath, [...place, "path"], 'must be a property path, such as policies[0] or tags["a.b"]');
  expect(entry.live === undefined || entry.kind !== undefined, [...place, "live"], "needs a kind beside it");
  return entry;
}

/** Reads the file's parsed JSON. Of two entries for one place, as a merge may leave, the first holds. */
function lockFrom(data: Value): Lock {
  expect(isMap(data), [], "must be an object with version and stacks");
  const isNewer = typeof data.version === "number" && data.version > VERSION;
  expect(data.version === VERSION, ["version"], isNewer ? "is too new; upgrade pulumi-steady" : `must be ${VERSION}`);
  expectKnown(data, [], ["version", "stacks"]);
  expect(isMap(data.stacks), ["stacks"], "must be an object with a list for each stack");
  const stacks = Object.entries(data.stacks).map(([stack, list]): [string, Entry[]] => {
    expect(Array.isArray(list), ["stacks", stack], "must be a list");
    const seen = new Set<string>();
    const entries = list.map((each, index) => entryFrom(each, ["stacks", stack, index]));
    return [stack, entries.filter((entry) => seen.size < seen.add(entryKey(entry)).size)];
  });
  return new Lock(new Map(stacks));
}

/** `JSON.parse` gives no position for a stray character or an early end, so the shortest text with that fault is sought. */
function faultyLine(text: string): number {
  const hasStray = (length: number): boolean => {
    try {
      JSON.parse(text.slice(0, length));
      return false;
    } catch (error) {
      return !/end of JSON input| at position \d+(?: \(line.*\))?$/.test(String(error));
    }
  };
  let [sound, faulty] = [0, text.trimEnd().length];
  while (faulty - sound > 1) {
    const middle = Math.floor((sound + faulty) / 2);
    if (hasStray(middle)) faulty = middle;
    else sound = middle;
  }
  return lineAt(text, sound);
}

function jsonFrom(text: string): Value {
  try {
    return parsePlainJson(text);
  } catch (error) {
    const { message } = error as InvalidValue;
    throw message.startsWith("line ") ? error : new InvalidValue(`line ${faultyLine(text)}: ${message}`);
  }
}

export function parseLock(text: string): Lock {
  checkTextSize(text);
  const marker = /^(?:<{7}|={7}|>{7}|\|{7})/m.exec(text);
  if (marker) {
    const advice = "keep either side, and pulumi-steady up will record the rest again";
    throw new InvalidValue(`line ${lineAt(text, marker.index)}: a merge conflict is not resolved; ${advice}`);
  }
  // This rewrites nothing, and refuses deep nesting.
  rewriteJson(text, { number: () => undefined, string: () => undefined });
  return lockFrom(jsonFrom(text));
}

/** By code unit, so that the order is the same in every locale. */
const sortedBy = <T>(items: Iterable<T>, keyOf: (item: T) => string): T[] =>
  [...items]
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);

/** Sorted, with a list for each stack and no time or count, so that changes to different entries merge. */
export function formatLock({ stacks }: Lock): string {
  const ordered = (entry: Entry): object =>
    Object.fromEntries(Object.keys(FIELDS).map((field) => [field, entry[field as keyof Entry]]));
  const lists = sortedBy(stacks, ([stack]) => stack)
    .filter(([, entries]) => entries.length > 0)
    .map(([stack, entries]) => [stack, sortedBy(entries, entryKey).map(ordered)]);
  return `${JSON.stringify({ version: VERSION, stacks: Object.fromEntries(lists) }, undefined, 2)}\n`;
}
