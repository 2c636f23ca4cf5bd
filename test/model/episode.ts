import type { DriverFactory, Invocation } from "./drivers";
import { type Change, EDITS } from "./edits";
import type { Fault } from "./faults";
import { Violation } from "./oracle";
import { OUTSIDERS } from "./outsiders";
import { aliasesOf, type Program, refOfEntry } from "./program";
import type { Servers } from "./servers";
import { asksForAnotherUp, assertQuiet, settle } from "./settle";
import { currentIn } from "./state";
import { tidy } from "./tidy";
import { World } from "./world";

/** Some changes, and then one command. `replace` and `target` hold handles. */
export interface Step extends Omit<Invocation, "env"> {
  readonly changes?: readonly Change[];
  readonly fault?: Fault;
  /** The command is repeated, following its advice, until it succeeds. */
  readonly settle?: boolean;
}

export interface Ending {
  /** Up to the step that broke a rule, if one did. */
  readonly story: Step[];
  readonly violation: Violation | undefined;
  readonly world: World;
}

/** One stack's life on fresh servers. */
export class Episode {
  readonly story: Step[] = [];
  /** The program as each step left it. */
  private readonly programs: Program[] = [];

  constructor(readonly world: World) {}

  async change(change: Change): Promise<boolean> {
    const { world } = this;
    const { program } = world;
    const [entry, other] = [program.get(change.on), program.get(change.other)];
    const apply = EDITS[change.do] ?? OUTSIDERS[change.do];
    if (!(await apply({ world, program, entry, other, earlier: this.programs.at(-2) }, change))) return false;
    tidy(world);
    world.oracle.recordEdit(world.program);
    return true;
  }

  /** The step's changes have been made. */
  async command(step: Step): Promise<void> {
    const { world } = this;
    const { changes: _, fault, settle: settles, replace, target, ...flags } = step;
    this.story.push(step);
    world.transcript.push(`\n## ${JSON.stringify(step)}`);
    const isStored = (ref: string): boolean => currentIn(world.state).some((each) => each.ref === ref);
    // The engine corrupts its own state if `--target` renames a resource and leaves out one that depends on it.
    const renames = world.program.managed.some((entry) => aliasesOf(entry).some(isStored));
    const invocation = {
      ...flags,
      replace: this.refsOf(replace)?.filter(isStored),
      target: renames ? undefined : this.refsOf(target),
    };

    if (settles) await settle(world, invocation);
    else {
      const outcome = await world.run(invocation, fault);
      const isWhole = step.op === "up" && step.refresh && !invocation.target?.length;
      if (outcome.ok && isWhole && !asksForAnotherUp(outcome)) await assertQuiet(world);
    }
    this.programs.push(world.program.copy());
  }

  /** A handle stands for its resource, or once that is removed for what it was. */
  private refsOf(handles: readonly string[] | undefined): string[] | undefined {
    const { program, lastDeclared } = this.world;
    const entryOf = (handle: string) =>
      program.declared.find((entry) => entry.handle === handle) ??
      [...lastDeclared.values()].findLast((entry) => entry.handle === handle);
    return handles?.flatMap((handle) => entryOf(handle) ?? []).map(refOfEntry);
  }
}

/** Runs `script` on a new stack, up to the first broken rule. */
export async function play(
  servers: Servers,
  start: DriverFactory,
  script: (episode: Episode) => Promise<void>,
): Promise<Ending> {
  await servers.reset();
  const driver = await start(servers);
  const episode = new Episode(new World(servers, driver, tidy));
  let violation: Violation | undefined;
  try {
    await script(episode);
  } catch (error) {
    violation = error instanceof Violation ? error : new Violation("crash of the model", error.stack);
  } finally {
    await driver.close();
  }
  return { story: episode.story, violation, world: episode.world };
}

export const replay = (servers: Servers, start: DriverFactory, story: readonly Step[]): Promise<Ending> =>
  play(servers, start, async (episode) => {
    for (const step of story) {
      for (const change of step.changes ?? []) await episode.change(change);
      await episode.command(step);
    }
  });
