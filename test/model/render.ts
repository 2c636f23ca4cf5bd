import { defined, type Given, KINDS } from "./kinds";
import { classOf, type Entry, idIn, needsOf, type Program, type Reference } from "./program";
import type { Servers } from "./servers";

/** The program as `interpret.cjs` takes it. */
export function render(program: Program, servers: Servers) {
  const ordered = new Set<Entry>();
  const visit = (entry: Entry): void => {
    for (const handle of needsOf(entry)) visit(program.get(handle));
    if (entry.mode !== "elsewhere") ordered.add(entry);
  };
  program.entries.forEach(visit);
  return defined({
    providers: servers.providers,
    resources: [...ordered].map((entry) => resourceOf(entry, program, servers)),
  });
}

function resourceOf(entry: Entry, program: Program, servers: Servers) {
  const { name, values, provider } = entry;
  const { name: className, args, keysPath, textPath } = classOf(entry);
  if (entry.mode === "get") {
    const get = (entry.byName && KINDS[entry.kind].path?.(values.name, servers)) || idIn(entry.object);
    return { name, class: className, get, options: { provider } };
  }

  const marked = (value: unknown) => (program.isSecret(value) ? { $secret: value } : value);
  const dependsOn: string[] = [];
  const referenceTo = ({ to, by }: Reference) => {
    const other = program.get(to);
    if (other.mode === "elsewhere") return by === "id" ? idIn(other.object) : marked(other.values.name);
    if (by !== "literal") return { $output: [other.name, by] };
    dependsOn.push(other.name);
    return marked(other.values.name);
  };
  const machine = program.get(entry.uses);
  const given: Given = {
    ...Object.fromEntries(Object.entries(values).map(([field, value]) => [field, marked(value)])),
    password: values.password,
    parent: entry.parent && referenceTo(entry.parent),
    members: entry.members.length > 0 ? entry.members.map(referenceTo) : undefined,
    uses: machine && { $output: [machine.name, machine.kind === "vm" ? "primaryIp" : "privateIp"] },
  };
  const ignoreChanges = [
    ...(entry.ignored ? [[...keysPath, entry.ignored].join(".")] : []),
    ...(entry.ignoredOnce ?? []),
  ];
  const { allowReplace, forceDestroy, preserveBootVolume, deleteBeforeReplace, retainOnDelete, aliases, modern } =
    entry;
  return {
    name,
    class: className,
    args: {
      ...args(given, servers),
      allowReplace,
      forceDestroy,
      preserveBootVolume,
      exclusive: entry.exclusive && [keysPath.join(".")],
    },
    options: {
      provider,
      aliases,
      deleteBeforeReplace,
      retainOnDelete,
      import: entry.import,
      dependsOn: dependsOn.length > 0 ? dependsOn : undefined,
      ignoreChanges: ignoreChanges.length > 0 ? ignoreChanges : undefined,
      replaceOnChanges: entry.replaceOnChanges && [textPath],
      transform: values.injected && { path: [...keysPath, "injected"], value: given.injected, modern },
    },
  };
}
