import { Dice } from "./dice";
import type { Change } from "./edits";
import type { Episode, Step } from "./episode";
import type { Fault } from "./faults";
import { defined, type Field, KIND_NAMES, KINDS, type KindName, type Values } from "./kinds";
import { POOLS } from "./kinds/awx";
import type { Entry, Spelling } from "./program";
import { addressFor, plainWord, secretWord, theirWord } from "./words";

/** How often each change comes, in a story that has it at all. */
const CHANGES = {
  edit: 10,
  add: 3,
  remove: 3,
  undo: 2,
  reorder: 1,
  rename: 4,
  changeClass: 4,
  swapLogicalNames: 2,
  swapNames: 2,
  takeName: 1,
  get: 3,
  getBeside: 1,
  import: 5,
  replace: 6,
  move: 4,
  link: 3,
  useAddress: 2,
  toggle: 5,
  clean: 4,
  transform: 2,
  ignore: 2,
  toggleSecret: 2,
  theirKey: 6,
  theyDisable: 2,
  theyEdit: 5,
  theyCreate: 3,
  theyDelete: 1,
  theyPutNamesake: 1,
  theirUpdateFails: 3,
  theySwapCredential: 3,
  loseAccess: 1,
  regainAccess: 3,
};
const FAULTS = { refusal: 5, lostReply: 3, kill: 6, outage: 1, race: 2, lateFailure: 3, chaos: 2 };
const FLAGS = ["forcedReplace", "target", "continueOnError", "parallel"];
const SWITCHES = [
  "allowReplace",
  "forceDestroy",
  "preserveBootVolume",
  "exclusive",
  "deleteBeforeReplace",
  "retainOnDelete",
  "replaceOnChanges",
  "provider",
] as const;
const SECRET_FIELDS = ["name", "text", "k1", "k2", "nested", "script", "label"];

/** All that a story can be made without. */
export const FEATURES = [
  ...Object.keys(CHANGES),
  ...Object.keys(FAULTS),
  ...FLAGS,
  ...SWITCHES,
  ...KIND_NAMES,
  "secrets",
];

/** Between them these hold every system, and each reference that the model knows. */
const FAMILIES: KindName[][] = [
  ["inventory", "inventory", "host", "host", "group", "source"],
  ["organization", "credential", "credential", "project", "project", "template"],
  ["vm", "vm"],
  ["vapp", "vapp", "independentDisk", "independentDisk"],
  ["deployment", "deployment"],
  ["instance", "instance"],
];

const TRIES = 30;

export interface Settings {
  /** How many steps, with the first `up` and the last `up` and `destroy`. */
  readonly steps: number;
  readonly without?: readonly string[];
  /** For the real CLI, where pauses take real time: every system, and no fault that is retried for long. */
  readonly gentle?: boolean;
}

/**
 * Makes up a story as it plays it. Each story has only some kinds of change and fault, and keeps coming back to the
 * same resource, since most failures need a few particular steps on one object.
 */
export class Generator {
  private readonly dice: Dice;
  private readonly has: (feature: string) => boolean;
  private readonly secretFields: string[];
  private readonly faultRate: number;
  private readonly kinds: KindName[];
  private serial = 0;
  private focus: string | undefined;

  constructor(
    private readonly episode: Episode,
    seed: number,
    private readonly settings: Settings,
  ) {
    const dice = new Dice(seed);
    const { without = [], gentle } = settings;
    const slow = gentle ? ["outage", "chaos"] : [];
    const share = dice.pick([0.3, 0.5, 0.8]);
    const drawn = FEATURES.filter(
      (feature) => dice.chance(share) || ["edit", "regainAccess", "kill"].includes(feature),
    );
    this.dice = dice;
    this.has = (feature) => drawn.includes(feature) && !without.includes(feature) && !slow.includes(feature);
    this.secretFields = this.has("secrets") ? dice.some(SECRET_FIELDS) : [];
    this.faultRate = dice.pick([0, 0.3, 0.6, 0.8]);
    const families = FAMILIES.map((family) => family.filter((kind) => !without.includes(kind))).filter(
      (family) => family.length,
    );
    this.kinds = dice.chance(0.3) || gentle ? families.flat() : dice.pick([families[0], ...families]);
  }

  async play(): Promise<void> {
    const { dice } = this;
    const changes: Change[] = [];
    for (const kind of this.kinds) changes.push(...(await this.attempt(() => this.addition(kind))));
    for (const name of ["link", "link", "useAddress"])
      changes.push(...(await this.attempt(() => this.change(name, this.pickEntry()))));
    await this.episode.command(defined({ changes, ...(dice.chance(0.3) ? this.up() : { op: "up" }) }));

    for (let step = 3; step < this.settings.steps; step++) {
      const made: Change[] = [];
      for (let count = dice.pick([0, 1, 1, 1, 2, 2, 3]); count > 0; count--)
        made.push(...(await this.attempt(() => this.anyChange())));
      await this.episode.command(defined({ changes: made.length > 0 ? made : undefined, ...this.command() }));
    }
    await this.episode.command({ op: "up", settle: true });
    await this.episode.command({ op: "destroy", settle: true });
  }

  /** The first proposal that applies, or none. */
  private async attempt(propose: () => Change): Promise<Change[]> {
    for (let tries = 0; tries < TRIES; tries++) {
      const change = defined(propose());
      if (!(await this.episode.change(change))) continue;
      this.focus = change.on ?? change.to ?? this.focus;
      return [change];
    }
    return [];
  }

  private get entries(): Entry[] {
    return this.episode.world.program.entries;
  }

  private pickEntry(kind?: KindName): Entry | undefined {
    return this.dice.pick(this.entries.filter((entry) => !kind || entry.kind === kind));
  }

  /** Mostly the resource of the last change, or its inventory. */
  private pickFocus(): Entry | undefined {
    const { program } = this.episode.world;
    const entry = program.get(this.focus);
    const near = this.dice.pick([entry, entry, entry, program.get(entry?.parent?.to), undefined]);
    return near ?? this.pickEntry();
  }

  private only<T extends string>(weights: Record<T, number>): Partial<Record<T, number>> {
    return Object.fromEntries(Object.entries(weights).filter(([name]) => this.has(name))) as Partial<Record<T, number>>;
  }

  private valueFor(kind: KindName, field: Field): string | number {
    const { dice } = this;
    const serial = ++this.serial;
    if (field === "size") return dice.pick([1, 2, 4]);
    if (field === "build") return dice.roll(2);
    if (field === "inner") return dice.pick(["a", "b"]);
    if (field === "pool") return dice.pick(POOLS);
    if (field === "credential") return "cloud";
    if (field === "address") return addressFor(kind, serial);
    if (field === "password") return this.has("secrets") ? secretWord(serial) : undefined;
    return this.secretFields.includes(field) && dice.chance(0.7) ? secretWord(serial) : plainWord(serial);
  }

  private valuesFor(kind: KindName): Values {
    const fields = KINDS[kind].fields.filter(
      (field) => field === "name" || (field !== "build" && this.dice.chance(0.5)),
    );
    return Object.fromEntries(fields.map((field) => [field, this.valueFor(kind, field)]));
  }

  private spelling(): Spelling {
    return this.dice.pick(["id", "name", "literal"]);
  }

  private addition(kind: KindName): Change {
    const { isContent, classes } = KINDS[kind];
    const inventories = this.entries.filter((entry) => entry.kind === "inventory");
    const other = this.dice.pick([inventories[0], ...inventories])?.handle;
    const place = isContent ? { other, by: this.spelling() } : {};
    const on = `${kind}${++this.serial}`;
    return {
      do: "add",
      on,
      kind,
      class: this.dice.roll(classes.length) || undefined,
      values: this.valuesFor(kind),
      ...place,
    };
  }

  private anyChange(): Change {
    const { world } = this.episode;
    const unbuilt = this.entries.find((entry) => world.objectOf(entry)?.unbuilt);
    if (unbuilt && this.has("theirKey") && this.dice.chance(0.5)) return this.change("theirKey", unbuilt);
    const name = this.dice.weighted({ edit: 1, ...this.only(CHANGES) });
    return name === "add" ? this.addition(this.dice.pick(this.kinds)) : this.change(name, this.pickFocus());
  }

  private change(name: string, entry: Entry | undefined): Change {
    if (!entry) return this.addition(this.dice.pick(this.kinds));
    const { dice } = this;
    const { kind, handle: on } = entry;
    const { fields, unique, members } = KINDS[kind];
    const serial = ++this.serial;
    const fresh = `${kind}${serial}`;
    const other = (of?: KindName) => this.pickEntry(of)?.handle;
    const tie = () => dice.pick(["alias", "import", "none"]);
    const details: Record<string, () => Partial<Change>> = {
      edit: () => {
        const field = dice.pick(fields);
        return { field, value: dice.chance(0.2) ? undefined : this.valueFor(kind, field) };
      },
      undo: () => ({ on: undefined }),
      reorder: () => ({ on: undefined }),
      regainAccess: () => ({ on: undefined }),
      rename: () => ({ to: fresh, how: tie() }),
      changeClass: () => ({ to: dice.flag(0.3) && fresh, how: tie() }),
      swapLogicalNames: () => ({ other: other(kind) }),
      swapNames: () => ({ other: other(kind), field: dice.pick(["name", ...unique]) }),
      takeName: () => ({ other: other(kind), field: dice.pick(unique) }),
      get: () => ({ to: dice.flag(0.3) && fresh, how: dice.pick(["id", "name"]) }),
      getBeside: () => ({ to: fresh }),
      import: () => ({ to: dice.flag(0.3) && fresh, how: dice.flag(0.2) && "none" }),
      replace: () => ({
        value: dice.flag() && kind === "instance" ? this.valueFor(kind, "script") : undefined,
        how: dice.pick([
          undefined,
          undefined,
          this.has("preserveBootVolume") ? "preserve" : undefined,
          this.has("deleteBeforeReplace") ? "deleteFirst" : undefined,
        ]),
      }),
      move: () => ({ other: other("inventory"), by: this.spelling() }),
      link: () => ({ other: other(members), by: this.spelling() }),
      useAddress: () => ({ other: other(dice.pick(["vm", "instance"])) }),
      toggle: () => ({ setting: dice.pick(SWITCHES.filter(this.has)) ?? "allowReplace" }),
      transform: () => ({
        value: this.has("secrets") ? secretWord(serial) : plainWord(serial),
        how: dice.flag() && "modern",
      }),
      ignore: () => ({ how: dice.flag() && "drop" }),
      toggleSecret: () => ({ field: this.has("secrets") ? dice.pick(fields) : undefined }),
      theirKey: () => ({ value: theirWord(serial) }),
      theyEdit: () => {
        const special: Field = entry.ignored ?? (entry.values.injected ? "injected" : undefined);
        const field =
          (dice.flag() && special) ?? dice.pick<Field>(["name", "name", "text", "k1", "nested", "injected", "size"]);
        return {
          field,
          value: field === "size" ? this.valueFor(kind, field) : plainWord(serial),
          follow: dice.flag(0.4),
        };
      },
      theyCreate: () => {
        const made = dice.pick(this.kinds);
        const values = { name: plainWord(serial), text: plainWord(++this.serial), k1: plainWord(++this.serial) };
        const inventory = KINDS[made].isContent ? (kind === "inventory" ? on : other("inventory")) : undefined;
        return { on: undefined, to: `${made}${serial}`, kind: made, other: inventory, values };
      },
      theyDelete: () => ({ how: dice.flag() && "purge" }),
      theyPutNamesake: () => ({ to: fresh, how: dice.pick(["delete", "rename"]), value: plainWord(serial) }),
      theirUpdateFails: () => ({ value: 8, how: dice.flag() && "power", follow: dice.flag(0.7) }),
    };
    return { do: name, on, ...details[name]?.() };
  }

  private command(): Step {
    const { dice } = this;
    const op = dice.weighted({ up: 28, settle: 6, refresh: 3, preview: 2, destroy: 1 });
    if (op === "settle") return { op: "up", settle: true, refresh: dice.flag(0.3) };
    return op === "up" ? this.up() : { op, refresh: op === "preview" ? dice.flag() : undefined, fault: this.fault() };
  }

  private up(): Step {
    const { dice } = this;
    const flag = (name: string, share: number) => (this.has(name) ? dice.flag(share) : undefined);
    const replace = flag("forcedReplace", 0.25) && [this.pickFocus()?.handle];
    this.focus = replace?.[0] ?? this.focus;
    return {
      op: "up",
      refresh: dice.flag(0.3),
      replace,
      target: flag("target", 0.2) && [...new Set([this.focus, this.pickFocus()?.handle])],
      continueOnError: flag("continueOnError", 0.4),
      parallel: flag("parallel", 0.4),
      fault: this.fault(),
    };
  }

  private fault(): Fault | undefined {
    const { dice } = this;
    const type = dice.chance(this.faultRate) ? dice.weighted(this.only(FAULTS)) : undefined;
    if (!type) return undefined;
    const { gentle } = this.settings;
    const { system } = KINDS[this.episode.world.program.get(this.focus)?.kind ?? dice.pick(this.kinds)];
    // Most requests are reads, and most commands send few.
    const writes = gentle || dice.flag(0.7);
    const point = { system, writes, at: dice.roll(dice.pick(writes ? [2, 2, 4, 8] : [4, 12, 40])) };
    if (type === "chaos") return { type, seed: dice.roll(1000), rate: dice.pick([0.1, 0.25, 0.4]) };
    if (type === "lateFailure") return { type, system, at: dice.roll(100) };
    if (type === "refusal") return { type, ...point, status: dice.pick(gentle ? [400, 403] : [400, 403, 403, 500]) };
    if (type === "kill") return { type, ...point, acts: dice.flag(0.7), hasty: dice.flag(0.25), moves: dice.flag(0.3) };
    // Someone else cannot change a deployment's inputs in no time.
    if (type === "race") return system === "vra" ? undefined : { type, ...point, value: theirWord(++this.serial) };
    return { type, ...point };
  }
}
