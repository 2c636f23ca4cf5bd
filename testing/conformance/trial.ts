import { decodeState } from "../../core/dynamic-host/codec";
import type { Definition } from "../../core/lifecycle/definition";
import { own, type ValueMap } from "../../core/values/value";
import { TestStack, type UpOptions } from "../stack/test-stack";
import { type DeclareOptions, definitionOf, type Result } from "../stack/types";
import { inClear } from "../stack/wire";
import { Oracle, type Sight } from "./oracle";
import { Outsider, type Target } from "./outsider";
import { Spy } from "./spy";
import type { Args, FieldSample, Sample, Subject, TestServer } from "./subject";

/** The name of the resource under test. */
export const NAME = "subject";

export function demand(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Error(problem);
}

export function demandNone(differences: readonly string[], problem: string): void {
  demand(differences.length === 0, [`${problem}:`, ...differences].join("\n"));
}

/** Says what was being tried when `work` failed. */
export async function during<T>(what: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${what}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

export const show = (value: unknown): string => JSON.stringify(value) ?? "nothing";

export const valuesOf = (samples: readonly FieldSample[], which: 0 | 1): Args =>
  Object.fromEntries(samples.map(({ field, values }) => [field, values[which]]));

export const without = (args: Args, field: string): Args =>
  Object.fromEntries(Object.entries(args).filter(([name]) => name !== field));

/** What one check works with: a server, a stack, and someone else who edits the server. */
export class Trial {
  readonly spy = new Spy();
  readonly definition: Definition;
  readonly stack: TestStack;
  readonly outsider: Outsider;
  readonly oracle: Oracle;
  readonly base: Args;
  readonly samples: readonly FieldSample[];
  /** The samples that change in place. */
  readonly inPlace: readonly FieldSample[];
  /** Those of them that also change back. */
  readonly reversible: readonly FieldSample[];
  /** What the program declares, without marks of secrecy. */
  args: Args;
  private readonly memos = new Map<string, ValueMap>();
  private countAtStart = 0;

  constructor(
    readonly subject: Subject,
    readonly server: TestServer,
  ) {
    const { args, samples, resource } = subject;
    const original = definitionOf(resource);
    this.definition = this.spy.watch(original);
    this.stack = this.newStack();
    this.outsider = new Outsider(original, subject, server, this.newStack());
    this.base = typeof args === "function" ? args(server) : args;
    this.args = this.base;
    this.samples = Object.entries(typeof samples === "function" ? samples(server) : samples).map(([field, given]) => {
      const declared = own(original.fields, field) ?? original.delegation?.others;
      demand(declared, `The subject has a sample for ${field}, which is not an argument of ${original.name}.`);
      const sample =
        "values" in given && !Array.isArray(given) ? (given as Sample) : { values: given as Sample["values"] };
      demand(sample.values?.length === 2, `The subject's sample for ${field} must have two values.`);
      return { field, replaces: declared.options.onChange === "replace", ...sample };
    });
    demand(this.samples.length > 0, "The subject has no samples.");
    this.oracle = new Oracle(original, subject, server, this.samples, this.outsider);
    this.inPlace = this.samples.filter(({ replaces }) => !replaces);
    this.reversible = this.inPlace.filter(({ oneWay }) => !oneWay);
  }

  newStack(server = this.server): TestStack {
    return new TestStack({
      env: { ...this.subject.env, ...server.env },
      config: { ...this.subject.config, ...server.config },
      settle: server.settle || server.inject ? () => server.settle?.() : undefined,
    });
  }

  async begin(): Promise<void> {
    this.countAtStart = (await this.subject.count?.(this.server)) ?? 0;
  }

  /** The base arguments with one value of every sample. What cannot change back stays at its first. */
  full(which: 0 | 1): Args {
    return { ...this.base, ...valuesOf(this.samples, 0), ...valuesOf(this.reversible, which) };
  }

  /** Whether the program may leave the field out. */
  isOptional({ field }: FieldSample): boolean {
    return !(field in this.base);
  }

  declare(args: Args, options?: DeclareOptions): TestStack {
    this.args = args;
    return this.stack.declare(NAME, this.definition, args, options);
  }

  /** An `up` that must succeed and leave the server as declared. */
  async apply(args: Args, options?: UpOptions): Promise<Result> {
    const lastApplied = this.stack.has(NAME) ? this.args : args;
    const result = await this.declare(args).up(options);
    await this.assertApplied(lastApplied);
    return result;
  }

  /** Applies every first value. If spellings are to be learned, the second ones go first, while nobody else writes. */
  async applyFirstValues(): Promise<void> {
    if (!this.subject.exact) await this.apply(this.full(1));
    await this.apply(this.full(0));
  }

  /** An `up` against a server that is known to refuse, so that waiting for it is pointless. */
  async upWithoutWaiting(): Promise<Result> {
    const { settle } = this.stack;
    this.stack.settle ??= () => undefined;
    const result = await this.stack.up({ mayFail: true });
    this.stack.settle = settle;
    return result;
  }

  target(name = NAME): Target {
    const id = this.stack.id(name);
    this.stack.editState(name, ({ outputs }) => this.memos.set(id, decodeState(inClear(outputs)).memo));
    return this.targetOf(id);
  }

  async look(target = this.target()): Promise<Sight> {
    const sight = await this.oracle.look(target);
    demand(sight, `The server no longer has the object ${target.id}.`);
    return sight;
  }

  /** Someone else sets a field to `value`, taking away the entries of `former`. */
  async editOutside(field: string, value: unknown, former: unknown): Promise<void> {
    await this.outsider.edit(this.target(), field, value, former);
    await this.recordOutside({ [field]: value }, this.target());
  }

  async addOutside(field: string, entries: unknown, target = this.target()): Promise<void> {
    await this.outsider.add(target, field, entries);
    await this.recordOutside({ [field]: entries }, target);
  }

  /** The server holds what an `up` has just applied, and nothing that it dropped. */
  async assertApplied(lastApplied?: Args): Promise<void> {
    const sight = await this.look();
    await sight.learn("up", this.args);
    demandNone(
      sight.differences(this.args, lastApplied),
      "up succeeded, but the server does not hold what was declared",
    );
  }

  async assertHolds(desired: Args, problem: string): Promise<void> {
    demandNone((await this.look()).differences(desired), problem);
  }

  /** The object is still there, with its values. */
  async assertWhole(target: Target, values = target.args): Promise<void> {
    await this.server.settle?.();
    demandNone((await this.look(target)).differences(values), `The object ${target.id} has lost values`);
  }

  /** A refreshing preview plans nothing, and a refreshing `up` writes nothing. */
  async assertQuiet(): Promise<void> {
    const { changes, text } = await this.writingNothing(async () => {
      const preview = await this.stack.preview({ refresh: true });
      return preview.changes[NAME] ? preview : this.stack.up({ refresh: true });
    });
    demand(!changes[NAME], `A refreshing preview plans to ${changes[NAME]} the resource.\n${text}`.trim());
  }

  async writingNothing<T>(work: () => Promise<T>): Promise<T> {
    const writes = async (): Promise<number> => (await this.subject.writes?.(this.server)) ?? this.spy.writes;
    const before = await writes();
    const result = await work();
    const made = (await writes()) - before;
    demand(made === 0, `The provider made ${made} ${made === 1 ? "write" : "writes"} where none was due.`);
    return result;
  }

  /** How many objects this trial has left on the server. */
  async count(): Promise<number> {
    await this.server.settle?.();
    const counted = await this.subject.count?.(this.server);
    return counted === undefined ? (await this.survivors()).length : counted - this.countAtStart;
  }

  async assertCount(expected: number): Promise<void> {
    const count = await this.count();
    demand(count === expected, `The server holds ${count} of these objects, and should hold ${expected}.`);
  }

  async destroy(): Promise<void> {
    if (this.stack.has(NAME)) this.target();
    await this.stack.destroy();
    await during("After destroy", () => this.assertCount(0));
  }

  /** Deletes what this trial made, tracked or not. */
  async clear(): Promise<void> {
    for (const target of await this.survivors()) await this.outsider.delete(target);
  }

  /** Takes the object that holds the declared name for one of this trial's, after a creation that lost its reply. */
  async claimNamesake(): Promise<void> {
    const id = await this.outsider.find(this.args);
    if (id !== undefined) this.spy.ids.add(id);
  }

  private async recordOutside(written: Args, target: Target): Promise<void> {
    if (!this.subject.exact) await (await this.look(target)).learn("someone else", written);
  }

  private targetOf(id: string): Target {
    return { id, args: this.args, memo: this.memos.get(id) ?? {} };
  }

  private async survivors(): Promise<Target[]> {
    for (const id of this.spy.ids) if (!(await this.oracle.exists(this.targetOf(id)))) this.spy.ids.delete(id);
    return [...this.spy.ids].map((id) => this.targetOf(id));
  }
}
