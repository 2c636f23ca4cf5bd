import { KINDS } from "./kinds";
import { aliasesOf, isImporting, type Program, refOfEntry } from "./program";
import { managedIn } from "./state";
import type { World } from "./world";

/** Mends what no user would leave in a program, such as a `get` of what they know to be gone, or one name twice. */
export function tidy(world: World): void {
  const { program } = world;
  followServers(world);
  dropRepeatedOptions(program);
  changeRepeatedValues(world);
  for (const entry of program.managed) if (program.childrenOf(entry).length > 0) entry.values.build = 0;
  program.dropDanglingReferences();
  for (const key of world.hidden) if (!managedIn(world.state).some((each) => each.key === key)) world.hide(key, false);
}

function followServers(world: World): void {
  for (const entry of world.program.entries) {
    const live = world.objectOf(entry);
    const manager =
      entry.mode === "elsewhere" && live && world.program.managed.find((other) => world.objectOf(other) === live);
    if (manager) for (const child of world.program.childrenOf(entry)) child.parent.to = manager.handle;
    // What the stack is about to delete, or manages under another name, is no longer someone else's.
    const isOurs = managedIn(world.state).some(({ key, isRetained }) => key === entry.object && !isRetained);
    if (entry.mode !== "managed" && (!live || (entry.mode === "elsewhere" && isOurs))) world.program.remove(entry);
    else if (entry.mode !== "managed") entry.values = { ...live.values };
    if (entry.import && !world.store.has(`${entry.kind} ${entry.import}`)) entry.import = undefined;
    // A VM's template cannot be read back, so an import takes the user's word for it.
    if (entry.kind === "vm" && isImporting(entry, world.state)) entry.values.build = live.values.build;
  }
}

/** No alias is a URN that is in use, and no object is imported twice. */
function dropRepeatedOptions(program: Program): void {
  const refs = program.declared.map(refOfEntry);
  const imported = new Set<string>();
  for (const entry of program.managed) {
    const aliases = entry.aliases?.filter((_, index) => !refs.includes(aliasesOf(entry)[index]));
    entry.aliases = aliases?.length ? aliases : undefined;
    refs.push(...aliasesOf(entry));
    if (imported.has(`${entry.kind} ${entry.import}`)) entry.import = undefined;
    imported.add(`${entry.kind} ${entry.import}`);
  }
}

/** Of two resources that want one name, the one whose object has it keeps it. */
function changeRepeatedValues(world: World): void {
  const { managed } = world.program;
  for (const entry of managed.toReversed()) {
    for (const field of KINDS[entry.kind].unique) {
      const value = entry.values[field];
      const rivals = managed.filter((other) => other.kind === entry.kind && other.values[field] === value);
      const holders = rivals.filter((rival) => world.objectOf(rival)?.values[field] === value);
      const keeper = holders.find((rival) => isImporting(rival, world.state)) ?? holders[0] ?? rivals[0];
      if (value && entry !== keeper) Object.assign(entry.values, { [field]: world.spare(entry, field) });
    }
  }
}
