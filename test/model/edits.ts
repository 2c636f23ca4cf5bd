// What the user does to the program. Each edit says whether it applied: a shrunk story may lack what it needs.
import { defined, type Field, hasKeys, KINDS, type KindName, keyOf, typeOf, type Values } from "./kinds";
import { classOf, type Entry, type Program, type Reference, type Spelling, type Switches } from "./program";
import { wordsIn } from "./words";
import type { World } from "./world";

/** One change, by the user or by someone else. `on` and `other` are handles. */
export interface Change {
  do: string;
  on?: string;
  other?: string;
  kind?: KindName;
  class?: number;
  values?: Values;
  field?: Field;
  value?: string | number;
  by?: Spelling;
  setting?: keyof Switches;
  /** A new logical name, or the handle of what the change brings about. */
  to?: string;
  how?: string;
  /** The user brings the program into line with an outside change. */
  follow?: boolean;
}

export interface Context {
  readonly world: World;
  readonly program: Program;
  /** The program as the last step but one ran it. */
  readonly earlier: Program | undefined;
  readonly entry: Entry | undefined;
  readonly other: Entry | undefined;
}

export type Apply = (context: Context, change: Change) => boolean | Promise<boolean>;

/** An edit of a managed resource. It has applied unless it returns false. */
const managed =
  (edit: (context: Context, change: Change) => unknown): Apply =>
  (context, change) =>
    context.entry?.mode === "managed" && edit(context, change) !== false;

/** An edit of two managed resources of one kind. */
const pair = (edit: (context: Context, change: Change) => unknown): Apply =>
  managed((context, change) => {
    const { entry, other } = context;
    return other?.mode === "managed" && other !== entry && other.kind === entry.kind && edit(context, change);
  });

const canHold = (inventory: Entry | undefined): boolean => inventory?.kind === "inventory" && !inventory.values.build;

const SETTINGS: Partial<Record<keyof Switches, (entry: Entry) => boolean>> = {
  forceDestroy: ({ kind }) => kind === "inventory",
  preserveBootVolume: ({ kind }) => kind === "instance",
  exclusive: ({ kind }) => KINDS[kind].system === "awx" && hasKeys(kind),
};

function setValue({ program, entry }: Context, { field, value }: Change): boolean {
  if (!KINDS[entry.kind].fields.includes(field) || entry.values[field] === value) return false;
  if (value === undefined && ["name", "build"].includes(field)) return false;
  if (field === "build" && program.childrenOf(entry).length > 0) return false;
  entry.values = defined({ ...entry.values, [field]: value });
  return true;
}

/** Gives a resource another URN. `how` says what ties it to its object: an alias, an import or nothing. */
function reshape({ world, entry }: Context, how: string, shape: Partial<Entry>): void {
  const former = { name: entry.name, type: typeOf(classOf(entry).name) };
  const id = world.objectOf(entry)?.id;
  Object.assign(entry, defined(shape));
  entry.aliases = how === "alias" ? [former, ...(entry.aliases ?? [])] : undefined;
  if (how !== "alias") entry.import = how === "import" ? id : undefined;
}

/** The program no longer manages the object, and so says nothing of its place. */
function stopManaging({ world, entry }: Context, mode: Entry["mode"]): boolean {
  const live = world.objectOf(entry);
  if (!live || live.unbuilt || live.misleads || !world.oracle.finished.has(keyOf(live))) return false;
  const { handle, kind, name, provider } = entry;
  const rest = { handle, kind, name, provider, class: entry.class, values: live.values, members: [] };
  world.program.entries[world.program.entries.indexOf(entry)] = { ...rest, mode, object: keyOf(live) };
  return true;
}

export const EDITS: Record<string, Apply> = {
  add({ program, entry, other }, { on, kind, values, by = "id", class: index = 0 }) {
    if (entry || (KINDS[kind].isContent && !canHold(other))) return false;
    const parent: Reference = KINDS[kind].isContent ? { to: other.handle, by } : undefined;
    const given = KINDS[kind].fields.includes("build") ? { build: 0, ...values } : { ...values };
    program.entries.push({
      handle: on,
      kind,
      name: on,
      class: index,
      mode: "managed",
      values: given,
      parent,
      members: [],
    });
    return true;
  },
  edit: managed(setValue),
  remove(context) {
    const { world, program, entry } = context;
    if (!entry || entry.mode === "elsewhere") return false;
    const isRetained = world.state.some(({ name, isRetained }) => name === entry.name && isRetained);
    if (!((entry.mode === "get" || isRetained) && stopManaging(context, "elsewhere"))) program.remove(entry);
    return true;
  },
  undo({ world, earlier }) {
    if (earlier) world.program = earlier.copy();
    return earlier !== undefined;
  },
  reorder: ({ program }) => program.entries.reverse().length > 1,

  rename: managed((context, { to, how }) => reshape(context, how, { name: to })),
  changeClass: managed(
    (context, { to, how }) =>
      KINDS[context.entry.kind].system === "vcd" && reshape(context, how, { name: to, class: 1 - context.entry.class }),
  ),
  swapLogicalNames: pair(({ entry, other }) => {
    [entry.name, other.name] = [other.name, entry.name];
  }),
  swapNames: pair(({ entry, other }, { field }) => {
    if (!entry.values[field] || !other.values[field]) return false;
    [entry.values, other.values] = [
      { ...entry.values, [field]: other.values[field] },
      { ...other.values, [field]: entry.values[field] },
    ];
    return true;
  }),
  /** One resource goes, and another takes its name. */
  takeName: pair((context, { field }) => {
    const { program, other } = context;
    if (!other.values[field] || !setValue(context, { do: "edit", field, value: other.values[field] })) return false;
    return program.remove(other);
  }),

  get(context, { to, how }) {
    const { program, entry } = context;
    if (!entry || entry.mode === "get" || !stopManaging(context, "get")) return false;
    // While another resource may rename the object, only its id is a safe way to it.
    const isShared = program.managed.some((other) => context.world.objectOf(other) === context.world.objectOf(entry));
    Object.assign(program.get(entry.handle), defined({ name: to, byName: (how === "name" && !isShared) || undefined }));
    return true;
  },
  /** A second resource reads the object of a managed one. */
  getBeside: managed(({ world, program, entry }, { to }) => {
    const live = world.objectOf(entry);
    if (!live || !world.oracle.finished.has(keyOf(live)) || program.get(to)) return false;
    const { kind, class: index } = entry;
    return program.entries.push({
      handle: to,
      kind,
      name: to,
      class: index,
      mode: "get",
      object: keyOf(live),
      values: {},
      members: [],
    });
  }),
  /** Manages an object that is read or only known, with `import` or as if it were not there. */
  import({ world, program, entry }, { to, how }) {
    const live = entry && entry.mode !== "managed" && world.objectOf(entry);
    if (!live || live.misleads || program.managed.some((other) => world.objectOf(other) === live)) return false;
    world.adopt(entry, live);
    Object.assign(entry, defined({ name: to, import: how === "none" ? undefined : live.id }));
    return true;
  },

  /** A change that needs a new object, with consent. */
  replace: managed((context, { how, value }) => {
    const { entry } = context;
    const isScript = entry.kind === "instance" && value !== undefined;
    const edit: Change = isScript
      ? { do: "edit", field: "script", value }
      : { do: "edit", field: "build", value: 1 - entry.values.build };
    if (!setValue(context, edit)) return false;
    if (how === "preserve" && entry.kind === "instance") entry.preserveBootVolume = true;
    if (how === "deleteFirst") entry.deleteBeforeReplace = true;
    entry.allowReplace = true;
    return true;
  }),
  /** To another inventory, or to another spelling of the same one. */
  move: managed(({ entry, other }, { by }) => {
    if (!entry.parent || !canHold(other) || (entry.parent.to === other.handle && entry.parent.by === by)) return false;
    entry.parent = { to: other.handle, by };
    return true;
  }),
  link: managed(({ program, entry, other }, { by }) => {
    if (other?.mode !== "managed" || other.kind !== KINDS[entry.kind].members) return false;
    if (other.parent.to !== entry.parent.to || program.needs(other, entry.handle)) return false;
    const others = entry.members.filter(({ to }) => to !== other.handle);
    entry.members = others.length < entry.members.length ? others : [...others, { to: other.handle, by }];
    return true;
  }),
  useAddress: managed(({ entry, other }) => {
    if (entry.kind !== "host" || !["vm", "instance"].includes(other?.kind) || other.mode === "elsewhere") return false;
    entry.uses = entry.uses === other.handle ? undefined : other.handle;
    return true;
  }),

  toggle: managed(({ entry }, { setting }) => {
    if (SETTINGS[setting]?.(entry) === false) return false;
    entry[setting] = !entry[setting] || undefined;
    return true;
  }),
  /** Takes out what was only needed once. */
  clean: managed(({ entry }) => {
    const spent = ["import", "aliases", "allowReplace", "forceDestroy", "deleteBeforeReplace"].filter(
      (key) => entry[key],
    );
    for (const key of spent) entry[key] = undefined;
    return spent.length > 0;
  }),
  transform: managed(({ entry }, { value, how }) => {
    if (!hasKeys(entry.kind)) return false;
    entry.values = defined({ ...entry.values, injected: entry.values.injected ? undefined : String(value) });
    entry.modern = how === "modern" || undefined;
  }),
  ignore: managed(({ entry }, { how }) => {
    if (!hasKeys(entry.kind)) return false;
    entry.ignored = entry.ignored ? undefined : "k1";
    if (entry.ignored && how === "drop") entry.values = defined({ ...entry.values, k1: undefined });
  }),
  toggleSecret: managed(({ program, entry }, { field }) => {
    const [word] = wordsIn(String(entry.values[field]));
    if (!word || field === "password") return false;
    const others = program.toggled.filter((each) => each !== word);
    program.toggled = others.length < program.toggled.length ? others : [...others, word];
    return true;
  }),
};
