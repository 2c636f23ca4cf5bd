// What a user does on reading each message.
import { parse } from "yaml";
import type { Invocation } from "./drivers";
import { KINDS } from "./kinds";
import { type Entry, Program, refOfEntry, type Switches, trackedBy } from "./program";
import { currentIn, managedIn, type Tracked } from "./state";
import type { World } from "./world";

/** One error, as the user reads it. */
export interface Reading {
  readonly world: World;
  /** The resource on whose row it stands, in the program and in state. Either may be missing. */
  readonly entry: Entry | undefined;
  readonly tracked: Tracked | undefined;
  /** The flags of the command that the user runs next. */
  readonly next: { -readonly [K in keyof Invocation]: Invocation[K] };
}

/** Says whether it did anything. If not, the next row that matches is tried. */
type Action = (reading: Reading, match: RegExpMatchArray) => boolean | Promise<boolean>;

const IMPORT = /\{ import: .*? \}/;

/** The resource options of the import that a message advises. */
export const importIn = (text: string): object => parse(text.match(IMPORT)?.[0] ?? "");

const ADVICE: [RegExp, Action][] = [
  [/PULUMI_STEADY_GONE=["']?([\w:,.-]*\w)/, letGo],
  [/\{ aliases: \[.*?\] \}/, addAlias],
  [/[Rr]emove `import`/, removeImport],
  [IMPORT, addImport],
  [/[Dd]eclare (the|its) live/, declareLiveValues],
  [
    /(preserveBootVolume|forceDestroy)\W.*of its own/s,
    (reading, [, setting]) => applyAlone(reading, { [setting]: true }),
  ],
  [/Remove the cause on the server/, emptyOldHalf],
  [/forceDestroy: true/, forceDestroy],
  [/Remove them first/, (reading) => reading.entry?.mode !== "managed" && emptyOldHalf(reading)],
  [/allowReplace: true/, turnOn("allowReplace")],
  [/deleteBeforeReplace: true/, turnOn("deleteBeforeReplace")],
  [/temporary (name|host name|address)|[Ff]ree (the|an?|that|this|its?) |[Cc]hoose another/, freeName],
  [/"([^"]+)" reads it with `get`\. Remove that `get`/, removeGet],
  [/a logical name of its own/, renameGet],
  [/pulumi up --replace '?([^'`]+)/, replace],
  [/pulumi up --refresh|pulumi refresh/, refresh],
];

/** Follows the first piece of advice in the text that changes anything, and returns it. */
export async function follow(reading: Reading, text: string): Promise<string | undefined> {
  for (const [pattern, action] of ADVICE) {
    const match = text.match(pattern);
    if (match && (await action(reading, match))) return match[0];
  }
  return undefined;
}

/** The user looks at the server first, and lets go only of what is really gone. */
function letGo({ world, tracked, next }: Reading, [, list]: RegExpMatchArray): boolean {
  const known = next.env?.PULUMI_STEADY_GONE?.split(",") ?? [];
  const ids = list.split(",").filter((id) => !known.includes(id) && !world.store.has(`${tracked?.kind} ${id}`));
  if (!tracked || ids.length === 0) return false;
  next.env = { PULUMI_STEADY_GONE: [...known, ...ids].join(",") };
  return true;
}

/** Whether another resource of the program is meant to manage this object. */
const isSpokenFor = ({ world, entry }: Reading, key: string | undefined): boolean =>
  world.store.has(key) &&
  world.program.managed.some((other) => other !== entry && world.objectOf(other) === world.store.get(key));

function addImport(reading: Reading, match: RegExpMatchArray): boolean {
  const { entry } = reading;
  const { import: id, ignoreChanges } = parse(match[0]);
  if (entry?.mode !== "managed" || isSpokenFor(reading, `${entry.kind} ${id}`)) return false;
  const before = JSON.stringify(entry);
  Object.assign(entry, { import: id, ignoredOnce: ignoreChanges });
  if (match.input.includes("allowReplace: true")) entry.allowReplace = true;
  return JSON.stringify(entry) !== before;
}

/** The user knows that it is no rename if this resource has an object already, or the other is still in use. */
function addAlias(reading: Reading, [text]: RegExpMatchArray): boolean {
  const { world, entry } = reading;
  if (entry?.mode !== "managed" || trackedBy(entry, world.state)) return false;
  const { aliases } = parse(text);
  const former = trackedBy({ ...entry, aliases }, world.state);
  const isDeclared = world.program.declared.some((other) => refOfEntry(other) === former?.ref);
  if (!former || isDeclared || isSpokenFor(reading, former.key)) return false;
  Object.assign(entry, { aliases, import: undefined, ignoredOnce: undefined });
  return true;
}

function removeGet({ world: { program } }: Reading, [, name]: RegExpMatchArray): boolean {
  const reader = program.declared.find((entry) => entry.mode === "get" && entry.name === name);
  if (reader) program.remove(reader);
  return reader !== undefined;
}

function renameGet({ world, entry }: Reading): boolean {
  if (entry?.mode !== "get") return false;
  entry.name = world.spare(entry, "name");
  return true;
}

function removeImport({ entry }: Reading): boolean {
  if (!entry?.import) return false;
  Object.assign(entry, { import: undefined, ignoredOnce: undefined });
  return true;
}

function declareLiveValues({ world, entry }: Reading, { input }: RegExpMatchArray): boolean {
  const live = entry?.mode === "managed" && world.objectOf(entry);
  if (!live) return false;
  const before = JSON.stringify(entry);
  world.adopt(entry, live);
  // The model has no words for the NICs of a VM whose creation was cut off.
  if (entry.import) entry.ignoredOnce ??= input.match(/[\w.]*networks(?=\[)/)?.slice(0, 1);
  return JSON.stringify(entry) !== before;
}

function turnOn(setting: keyof Switches): Action {
  return ({ entry }) => {
    if (entry?.mode !== "managed" || entry[setting]) return false;
    entry[setting] = true;
    return true;
  };
}

async function forceDestroy(reading: Reading, match: RegExpMatchArray): Promise<boolean> {
  if (reading.tracked?.kind !== "inventory") return false;
  await turnOn("forceDestroy")(reading, match);
  return applyAlone(reading, { forceDestroy: true });
}

/** By hand, since no setting in the program reaches it. */
async function emptyOldHalf({ world, tracked }: Reading): Promise<boolean> {
  const condemned = world.state.filter(({ name, isCondemned }) => isCondemned && name === tracked?.name);
  const contents = [...world.store.values()].filter(({ parent }) => condemned.some(({ key }) => key === parent));
  for (const live of contents) await world.outside(() => KINDS[live.kind].remove(world.servers, live, false));
  return contents.length > 0;
}

/** Another object has the name or the address that this resource wants. */
async function freeName({ world, entry, next }: Reading): Promise<boolean> {
  if (entry?.mode !== "managed") return false;
  const own = world.objectOf(entry);
  const inventory = entry.parent && world.objectOf(world.program.get(entry.parent.to));
  const rivals = [...world.store.values()].filter(
    (live) => live !== own && live.kind === entry.kind && world.store.get(live.parent) === inventory,
  );
  // A retained object may keep what it has when it is replaced.
  if (own && (entry.retainOnDelete || trackedBy(entry, world.state)?.isRetained)) rivals.push(own);
  for (const holder of rivals) {
    const field = KINDS[entry.kind].unique.find((one) => entry.values[one] && holder.values[one] === entry.values[one]);
    if (!field) continue;
    const tracked = currentIn(world.state).find(({ kind, id }) => kind === holder.kind && id === holder.id);
    const spare = { [field]: world.spare(entry, field) };
    // An instance keeps its address for life, and someone else's object is not the user's to rename.
    const isFixed = holder === world.objectOf(entry) || (entry.kind === "instance" && field === "address");
    const canGiveWay = tracked && !isFixed;
    if (canGiveWay) return applyAlone({ world, entry, tracked, next }, {}, spare);
    Object.assign(entry.values, spare);
    return true;
  }
  return false;
}

function replace({ entry, tracked, next }: Reading, [, printed]: RegExpMatchArray): boolean {
  if (!entry || !tracked || next.op !== "up" || next.replace?.includes(refOfEntry(entry))) return false;
  next.replace = [...(next.replace ?? []), refOfEntry(entry)];
  next.printed = { ...next.printed, [refOfEntry(entry)]: printed };
  return true;
}

function refresh({ next }: Reading): boolean {
  if (next.refresh) return false;
  next.refresh = true;
  return true;
}

/** An `up` of its own, with `--target`: the resource as it is on the server, but for these settings and values. */
async function applyAlone({ world, tracked, next }: Reading, settings: Switches, values = {}): Promise<boolean> {
  const live = world.store.get(tracked?.key);
  const declared = world.lastDeclared.get(tracked?.ref);
  if (!live || !declared || !managedIn(world.state).includes(tracked) || tracked.isCondemned) return false;
  const { handle, kind, name, class: index, provider, preserveBootVolume, forceDestroy } = declared;
  const entry = { handle, kind, name, class: index, provider, preserveBootVolume, forceDestroy } as Entry;
  const program = Object.assign(new Program(), { toggled: world.program.toggled });
  world.adopt(entry, live, program);
  Object.assign(entry, settings, { retainOnDelete: tracked.isRetained || undefined });
  Object.assign(entry.values, values);
  program.entries.push(entry);
  await world.run({ op: "up", target: [tracked.ref], refresh: next.refresh, env: next.env }, undefined, program);
  return true;
}
