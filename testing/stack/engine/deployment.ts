import pLimit, { type LimitFunction } from "p-limit";
import type { ValueMap } from "../../../core/values/value";
import type { Command } from "./command";
import { Generator, type Goal } from "./generator";
import type { Registry } from "./registry";
import { isListed, PROVIDER_TYPE, type Resource, referenceTo, urnOf } from "./resource";
import { apply, Protected, type Step, subjectOf } from "./steps";

export interface Registered {
  readonly resource: Resource;
  /** If not, the SDK takes the resource's outputs as unknown. */
  readonly succeeded: boolean;
}

/** Fails the command if a name in `--target` or `--replace` stands for none of these URNs. */
export function demandKnown(command: Command, list: readonly string[] = [], urns: Iterable<string>): void {
  const known = [...urns];
  // A pattern need not match anything.
  for (const target of list.filter((each) => !each.startsWith("*:") && !known.some((urn) => isListed([each], urn))))
    command.report(`Target '${target}' could not be found in the stack.`);
}

/** Takes the program's registrations one at a time, and runs the steps of several at once. */
export class Deployment {
  /** By URN, each resource whose step has run. */
  readonly applied = new Map<string, Resource>();
  private readonly generator: Generator;
  private readonly inTurn = pLimit(1);
  private readonly running = new Set<Promise<unknown>>();
  private readonly failed: Step[] = [];
  /** What failed, and what was passed over because it needs that. */
  private readonly blocked = new Set<string>();
  private readonly defaultProviders = new Map<string, Promise<Registered>>();

  constructor(
    readonly command: Command,
    private readonly registry: Registry,
    private readonly workers: LimitFunction,
  ) {
    this.generator = new Generator(command, registry);
  }

  register(goal: Goal): Promise<Registered> {
    const registering = this.inTurn(() => this.begin(goal)).then(({ result }) => result);
    this.running.add(registering);
    return registering;
  }

  /** Registers a package's default provider when it is first needed. That of dynamic resources gets all the config. */
  async defaultProvider(pkg: string): Promise<string> {
    const type = PROVIDER_TYPE + pkg;
    const inputs: ValueMap = pkg === "pulumi-nodejs" ? this.command.config : {};
    const links = { dependencies: [], propertyDependencies: {}, additionalSecretOutputs: [] };
    const resource = { urn: urnOf("default", type), type, custom: true, id: "", inputs, outputs: {}, ...links };
    const registered = this.defaultProviders.get(pkg) ?? this.register({ resource });
    this.defaultProviders.set(pkg, registered);
    return referenceTo((await registered).resource);
  }

  /** Once the program has ended: deletes what it no longer has, and the old halves of replacements. */
  async finish(): Promise<void> {
    const { command, generator } = this;
    await Promise.all(this.running);
    if (command.isOver()) return;
    demandKnown(command, command.options.target, [
      ...generator.registered,
      ...command.snapshot.base.map(({ urn }) => urn),
    ]);
    try {
      for (const group of generator.deletions()) {
        const needed = generator.graph.neededBy(this.failed.flatMap(({ old }) => old ?? []));
        const free = group.filter((step) => !needed.has(subjectOf(step)));
        await this.workers.map(free, (step) => this.execute([step]));
      }
    } catch (error) {
      command.report(error);
    }
  }

  /** Ends as soon as a worker has taken the steps, which is when the engine turns to the next registration. */
  private async begin(goal: Goal): Promise<{ result: Registered | Promise<Registered> }> {
    const { command, workers, blocked } = this;
    let steps: Step[] = [];
    try {
      if (!command.isOver()) steps = await this.generator.stepsFor(goal);
    } catch (error) {
      command.report(error, goal.resource.urn);
      command.cancel();
    }
    const chain = steps.filter((step) => {
      const { urn, dependencies, parent = "" } = subjectOf(step);
      const isBlocked = [...dependencies, parent].some((needed) => blocked.has(needed));
      if (isBlocked) blocked.add(urn);
      return !isBlocked;
    });
    const last = steps.at(-1);
    const run = async (): Promise<Registered> => ({
      resource: last?.next ?? goal.resource,
      succeeded: (await this.execute(chain)) && last !== undefined && chain.includes(last),
    });
    if (workers.concurrency === 1) return { result: await run() };
    return new Promise((taken) => {
      const result: Promise<Registered> = workers(() => {
        taken({ result });
        return run();
      });
    });
  }

  private async execute(chain: readonly Step[]): Promise<boolean> {
    const { command } = this;
    for (const step of chain) {
      if (command.isOver()) return false;
      const subject = subjectOf(step);
      try {
        const provider = step.op === "same" || step.op === "skip" ? undefined : this.registry.providerOf(subject);
        await apply(step, provider, command.snapshot, command.preview);
      } catch (error) {
        command.report(error, subject.urn);
        this.failed.push(step);
        this.blocked.add(subject.urn);
        // The CLI would wait for ever on a registration whose deletion failed, until the user interrupts it.
        const hangs = step !== chain.at(-1);
        if (hangs || !(command.options.continueOnError || error instanceof Protected)) command.cancel();
        return false;
      } finally {
        if (step.next) this.applied.set(step.next.urn, step.next);
      }
    }
    return true;
  }
}
