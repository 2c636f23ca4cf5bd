// What the resource class can learn of the stack from inside the program.
import { setImmediate } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { getMonitor } from "@pulumi/pulumi/runtime/settings";
import { lazy } from "../lazy";
import { nameDigest } from "../lifecycle/identity/claims";
import { UNKNOWN } from "../values/unknown";
import type { Value } from "../values/value";
import { tokenIn } from "./loader";
import { Peers } from "./peers";
import type { ForeignResource, Read, StackAccess } from "./request";
import { Shutdown } from "./shutdown";
import { READ_STACK, type StoredResources, StoredStack } from "./stack";
import { withoutSecretMarks } from "./wire";

/** The SDK's own record of a resource. No public function lists what a program has declared. */
interface Constructed {
  readonly __name?: string;
  readonly __pulumiType?: string;
  readonly __childResources?: Iterable<Constructed>;
}

export const urnFor = (types: string, name: string): string =>
  `urn:pulumi:${pulumi.getStack()}::${pulumi.getProject()}::${types}::${name}`;

function urnsBelow({ __childResources: children = [] }: Constructed, above = ""): string[] {
  return [...children].flatMap((child) => {
    const types = above + child.__pulumiType;
    return [urnFor(types, child.__name ?? ""), ...urnsBelow(child, `${types}$`)];
  });
}

/** What the stack holds and the program, as far as it has run, does not declare. */
interface Dropped {
  readonly droppedForeign: readonly ForeignResource[];
  readonly dropsNothing: boolean;
}

class Program {
  /**
   * Asking for the built-in provider makes the engine load it. Its id is known in a preview only if an earlier `up`
   * stored it, which proves that the stack has a checkpoint.
   */
  readonly access = lazy(async (): Promise<StackAccess | undefined> => {
    if (!pulumi.runtime.isDryRun() && /^(1|true)$/i.test(process.env.PULUMI_SKIP_CHECKPOINTS ?? "")) return undefined;
    const urn = urnFor("pulumi:providers:pulumi", "default");
    const { id } = await pulumi.runtime.invoke("pulumi:pulumi:getResource", { urn }).catch(() => ({}));
    if (typeof id !== "string" || id === "" || id === UNKNOWN) return undefined;
    const monitor = getMonitor() as { getChannel?(): { getTarget(): string } } | undefined;
    const name = `${pulumi.getOrganization()}/${pulumi.getProject()}/${pulumi.getStack()}`;
    return { monitor: monitor?.getChannel?.().getTarget(), provider: `${urn}::${id}`, name };
  });

  readonly stack = lazy(async (): Promise<StoredStack | undefined> => {
    const access = await this.access();
    const reply =
      access && (await pulumi.runtime.invoke(READ_STACK, { stackName: access.name }).catch(() => undefined));
    return reply && new StoredStack(withoutSecretMarks(reply.outputs as Value) as unknown as StoredResources);
  });

  readonly dropped = lazy(async (): Promise<Dropped> => {
    const stack = await this.stack();
    const declared = new Set(urnsBelow(this.root));
    const dropped = Object.entries(stack?.resources ?? {}).filter(
      ([urn, { type }]) => !declared.has(urn) && !type.startsWith("pulumi:"),
    );
    const droppedForeign = dropped.flatMap(([urn, { outputs }]) =>
      tokenIn(outputs) === undefined
        ? [
            {
              urn,
              id: outputs.id?.toString(),
              name: typeof outputs.name === "string" ? nameDigest(outputs.name) : undefined,
            },
          ]
        : [],
    );
    return { droppedForeign, dropsNothing: stack !== undefined && dropped.length === 0 };
  });

  readonly peers = new Peers();
  readonly shutdown = new Shutdown();
  private readonly gets: Promise<Read[]>[] = [];
  private found: { count: number; reads: Promise<Read[]> } | undefined;

  constructor(private readonly root: Constructed) {}

  addGet(by: string, kind: string, given: string): void {
    const spellings = new Set([given.trim(), given.trim().toLowerCase()]);
    const managed = this.stack().then((stack) => [...spellings].flatMap((id) => stack?.withId(id) ?? []));
    this.gets.push(
      managed.then((all) =>
        all.flatMap(({ state: { server, id }, ...one }) => (one.kind === kind ? { server, kind, id, by } : [])),
      ),
    );
  }

  /** What the `get`s whose ids are known by now read of the stack's own objects. */
  async reads(): Promise<Read[]> {
    // Even an id that is plain text passes through an Output.
    await setImmediate();
    const count = this.gets.length;
    if (this.found?.count !== count) this.found = { count, reads: Promise.all(this.gets).then((all) => all.flat()) };
    return this.found.reads;
  }
}

/** By stack resource, since the Automation API can run a program many times in one process. */
const programs = new WeakMap<object, Program>();

export function currentProgram(): Program {
  const root: object = pulumi.runtime.getStackResource() ?? programs;
  const program = programs.get(root) ?? new Program(root);
  programs.set(root, program);
  return program;
}
