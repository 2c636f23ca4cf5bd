import { createHash } from "node:crypto";
import type { Args, FieldSample } from "./subject";
import { demandNone, during, NAME, show, type Trial, without } from "./trial";

const STEPS = 30;

type Pick = <T>(choices: readonly T[]) => T;

function picker(seed: number): Pick {
  let draws = 0;
  return <T>(choices: readonly T[]): T =>
    choices[createHash("sha256").update(`${seed}:${draws++}`).digest().readUInt32BE(0) % choices.length] as T;
}

/** A model of what the server should hold, and the steps that change it. */
class Model {
  readonly history: string[] = [];
  private program: Args;
  /** By field: the value that someone last wrote, for as long as nothing may have changed it. */
  private readonly held = new Map<string, unknown>();
  private readonly foreign = new Map<string, unknown>();
  /** Fields edited outside since the last refresh, which an `up` without one need not put right. */
  private readonly unseen = new Set<string>();

  constructor(
    private readonly trial: Trial,
    private readonly pick: Pick,
  ) {
    this.program = trial.args;
  }

  /** Leaves about half of the optional fields to someone else, since few sequences would get there by chance. */
  async open(): Promise<void> {
    const theirs = this.trial.reversible.filter((sample) => this.trial.isOptional(sample) && this.pick([true, false]));
    for (const sample of theirs) this.drop(sample);
    await this.up(false);
    for (const sample of theirs) await this.editOutside(sample);
    await this.refresh();
  }

  async takeStep(): Promise<void> {
    const { pick, trial } = this;
    const onField = [this.declare, this.declare, this.drop, this.editOutside, this.editOutside, this.addForeign];
    const onStack = [this.cosmetic, this.refresh, () => this.up(false), () => this.up(false), () => this.up(true)];
    const action = pick<(sample: FieldSample) => unknown>([
      ...(trial.reversible.length > 0 ? onField : []),
      ...onStack,
    ]);
    await action.call(this, pick(trial.reversible));
  }

  async up(refresh: boolean): Promise<void> {
    const { trial, program, held, unseen } = this;
    this.history.push(refresh ? "up --refresh" : "up");
    const lastApplied = trial.args;
    await trial.declare(program).up({ refresh });
    if (refresh) unseen.clear();
    const seen = (args: Args): Args => [...unseen].reduce(without, args);
    for (const field of Object.keys({ ...lastApplied, ...program })) held.delete(field);
    for (const [field, value] of Object.entries(seen(program))) held.set(field, value);
    await this.assertModel(seen(lastApplied), seen(program));
    if (unseen.size === 0) await trial.stack.assertSettled();
  }

  private declare({ field, values, spellings = [] }: FieldSample): void {
    const value = this.pick([...values, values[1], ...spellings]);
    this.history.push(`declare ${field} = ${show(value)}`);
    this.program = { ...this.program, [field]: value };
  }

  private drop(sample: FieldSample): void {
    if (!this.trial.isOptional(sample) || !(sample.field in this.program)) return;
    this.history.push(`drop ${sample.field}`);
    this.program = without(this.program, sample.field);
  }

  private async editOutside({ field, values }: FieldSample): Promise<void> {
    const { trial } = this;
    const [value, former] = this.pick([values, values.toReversed()]);
    if (!(await trial.oracle.told(trial.target()))(field, value)) return;
    this.history.push(`someone sets ${field} = ${show(value)}`);
    await trial.editOutside(field, value, former);
    this.held.set(field, value);
    this.unseen.add(field);
    // The subject's hook may write the collection whole.
    if (trial.subject.edit?.[field]) this.foreign.delete(field);
  }

  private async addForeign({ field, foreign }: FieldSample): Promise<void> {
    if (foreign === undefined) return;
    this.history.push(`someone adds ${show(foreign)} to ${field}`);
    await this.trial.addOutside(field, foreign);
    this.foreign.set(field, foreign);
  }

  private async cosmetic(): Promise<void> {
    const { subject, server, stack, oracle } = this.trial;
    if (!subject.cosmetic) return;
    this.history.push("cosmetic save");
    await subject.cosmetic(server, stack.id(NAME));
    await oracle.recordCosmetic(this.trial.target(), Object.fromEntries(this.held), Object.fromEntries(this.foreign));
  }

  private async refresh(): Promise<void> {
    this.history.push("refresh");
    await this.trial.writingNothing(() => this.trial.stack.refresh());
    this.unseen.clear();
    await this.assertModel({}, {});
  }

  private async assertModel(lastApplied: Args, written: Args): Promise<void> {
    const sight = await this.trial.look();
    await sight.learn("up", written);
    const differences = [
      ...sight.differences(Object.fromEntries(this.held), lastApplied),
      ...sight.differences(Object.fromEntries(this.foreign)),
    ];
    demandNone(differences, "The server does not hold what it should");
  }
}

export async function followsTheModel(trial: Trial, seed: number): Promise<void> {
  await trial.applyFirstValues();
  const model = new Model(trial, picker(seed));
  try {
    await model.open();
    for (let step = 0; step < STEPS; step++) await model.takeStep();
    await model.up(true);
    await during("At the end", () => trial.assertQuiet());
    await trial.destroy();
  } catch (cause) {
    const steps = model.history.map((step, index) => `  ${index + 1}. ${step}`).join("\n");
    throw new Error(`${(cause as Error).message}\nTo repeat it, pass \`seeds: [${seed}]\`. The steps were:\n${steps}`, {
      cause,
    });
  }
}
