import { bare, type Entry, isDeclaredIn, isRecordedValue, isRespelling, parseUrn, pathOf } from "../../core/lock/entry";
import { LOCK_FILE } from "../../core/lock/file";
import { child, formatPath, type Path, valueAt } from "../../core/values/path";
import { isMap, type Value, type ValueMap } from "../../core/values/value";
import { distinct } from "../findings";
import { sortedJson } from "../match/json";
import { isIgnored } from "../match/places";
import { versionOf } from "../match/provider";
import { kept } from "../memo";
import type { Finding, Resource } from "../model";
import type { Context, Rule } from "./rule";

const NAME = "observed-diff";

function finding({ name, urn }: Resource, path: Path, level: Finding["level"], text: string): Finding {
  const place = formatPath(path);
  return { rule: NAME, level, resource: name, ...(urn && { urn }), path: place, message: `${place}: ${text}` };
}

/** The entries that were seen on this very resource, and whose value it still declares. */
function stillDeclared(resource: Resource, { lock, stack }: Context): Entry[] {
  const { type, name, urn, props } = resource;
  const identity = urn?.startsWith("urn:pulumi:") ? parseUrn(urn) : stack && { stack, resource: name, type };
  const entries = identity ? (lock?.of(identity) ?? []) : [];
  return entries.filter((entry) => isDeclaredIn(entry, props as ValueMap) && !isIgnored(resource, pathOf(entry)));
}

function ownFinding(resource: Resource, entry: Entry, { isRetrying, maySkip }: Context): Finding {
  const seen = `${subject(entry)} still differed straight after it was applied (${entry.cause}), as ${LOCK_FILE} records.`;
  const [recorded, current] = [entry.providerVersion, resource.providerVersion ?? versionOf(resource)].map((version) =>
    version?.replace(/^v/, ""),
  );
  const isOtherVersion = recorded !== undefined && current !== undefined && recorded !== current;
  const doubt = isOtherVersion ? ` That was with version ${recorded} of the provider, and this is ${current}.` : "";
  const isAdvice = isOtherVersion || maySkip?.(resource.urn ?? "") || (isRetrying && !isRespelling(entry));
  return finding(resource, pathOf(entry), isAdvice ? "advisory" : "mandatory", `${seen}${doubt} ${fixFor(entry)}`);
}

function fixFor(entry: Entry): string {
  const retry = "pulumi-steady up tries it again.";
  if (isRespelling(entry)) {
    const correction = entry.live === undefined ? "Leave it out" : "Write it as the entry's live value";
    return `${correction}, or call settle() in the program. If the provider has been mended, delete the entry.`;
  }
  const isBeyondProgram = entry.declared === undefined && entry.cause === "unreturned-field";
  return isBeyondProgram
    ? `The server's replies lack it, which no program can change, so waive this rule. ${retry}`
    : `Declare what the server holds, or waive this rule. ${retry}`;
}

const subject = ({ declared }: Entry): string => (declared === undefined ? "Left out, this input" : "This value");

type Sighting = { stack: string; entry: Entry };

/** The entries of one type by their path, in which any index stands for all, and then by their value. */
type Places = Map<string, { path: Path; byValue: Map<string, Sighting> }>;

const indexes = new WeakMap<readonly Sighting[], Places>();

const valueKey = (value: Value | undefined): string =>
  typeof value === "object" ? sortedJson(value) : value === undefined ? "" : JSON.stringify(String(value));

function placesOf(sightings: readonly Sighting[]): Places {
  const places: Places = new Map();
  for (const sighting of sightings) {
    const path = pathOf(sighting.entry).map((segment) => (typeof segment === "number" ? 0 : segment));
    const { byValue } = kept(places, formatPath(path), () => ({ path, byValue: new Map<string, Sighting>() }));
    kept(byValue, valueKey(sighting.entry.declared), () => sighting);
  }
  return places;
}

function pathsLike(value: Value | undefined, [first, ...rest]: Path): Path[] {
  if (first === undefined) return [[]];
  const keys =
    typeof first === "number" ? (Array.isArray(value) ? [...value.keys()] : []) : isMap(value) ? [first] : [];
  return keys.flatMap((key) => pathsLike(child(value, key), rest).map((path) => [key, ...path]));
}

/** One server folds a value's case and the next does not, so what was seen elsewhere is only advice. */
function adviceFromElsewhere(resource: Resource, { lock }: Context): Finding[] {
  const sightings = lock?.ofType(resource.type) ?? [];
  if (sightings.length === 0) return [];
  const props = resource.props as ValueMap;
  return [...kept(indexes, sightings, () => placesOf(sightings)).values()].flatMap(({ path: pattern, byValue }) =>
    pathsLike(props, pattern).flatMap((path) => {
      const value = valueAt(props, path);
      const seen = byValue.get(valueKey(bare(value)));
      if (!seen || !isRecordedValue(seen.entry, value) || isIgnored(resource, path)) return [];
      const { stack, entry } = seen;
      const where = `on ${JSON.stringify(entry.resource)} in the stack ${JSON.stringify(stack)}`;
      const text = `${subject(entry)} did not settle ${where} (${entry.cause}), as ${LOCK_FILE} records.`;
      return finding(resource, path, "advisory", `${text} pulumi-steady up shows whether it does here.`);
    }),
  );
}

export const observedDiff: Rule = {
  name: NAME,
  summary: "A value that still differed straight after it was applied.",
  description:
    "pulumi-steady up records such values in steady.lock.json. A resource that still declares one is refused. The " +
    "same value at that path of another resource of the type, or on another version of the provider, draws advice.",
  inResource: (resource, context) =>
    distinct([
      ...stillDeclared(resource, context).map((entry) => ownFinding(resource, entry, context)),
      ...adviceFromElsewhere(resource, context),
    ]),
  remediate: (resource, context) =>
    stillDeclared(resource, context)
      .filter(isRespelling)
      .map((entry) => ({ path: pathOf(entry), value: entry.live })),
};
