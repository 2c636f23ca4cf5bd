import { creates, OPERATION_NAMES } from "./operations";
import { PulumiStack } from "./pulumi-stack";
import { isEnough, median } from "./sampling";
import { CONTENDERS, type Contender, type Job, keyOf, type Measurement, type Row, type Stack } from "./stack";
import { openTerraform } from "./terraform/stack";

export interface Settings {
  latency: number;
  /** How often a short command runs. */
  runs: number;
  /** The seconds under which a command is short. */
  repeatUnder?: number;
}

type Report = (row: Row) => void;

/** Takes each measurement once, and reports it as soon as it is finished. A failure costs only its own stack's rows. */
export async function measure(jobs: Job[], settings: Settings, report: Report): Promise<void> {
  const scenarios = new Map<string, Map<string, Job>>();
  for (const job of jobs) {
    const name = `${job.system}, ${job.size} resources`;
    const scenario = scenarios.get(name) ?? new Map<string, Job>();
    if (!job.once || !scenario.has(keyOf(job))) scenario.set(keyOf(job), job);
    scenarios.set(name, scenario);
  }
  for (const scenario of scenarios.values()) await measureScenario([...scenario.values()], settings, report);
}

/** The jobs share a system and a size. Contenders take turns, so that a slow spell of the machine meets them all. */
async function measureScenario(jobs: Job[], settings: Settings, report: Report): Promise<void> {
  const { latency, runs, repeatUnder } = settings;
  const stacks = new Map<Contender, Stack>();
  const rank = (job: Job): number => CONTENDERS.indexOf(job.contender);
  const pending = new Map(jobs.toSorted((a, b) => rank(a) - rank(b)).map((job) => [job, [] as Measurement[]]));

  const fail = (job: Job, error: Error): void => {
    console.error(`Failed: ${keyOf(job)}: ${error.message.slice(-3000)}`);
    process.exitCode = 1;
    for (const other of pending.keys()) if (other.contender === job.contender) pending.delete(other);
  };
  const prepare = async (job: Job): Promise<void> => {
    const open = (): Promise<Stack> =>
      job.contender === "terraform" ? openTerraform(job.size, latency) : PulumiStack.open(job, latency);
    // A server remembers earlier creations, such as by their retry tokens, so each is timed on a new one.
    if (creates(job.operation)) {
      await stacks.get(job.contender)?.dispose();
      stacks.delete(job.contender);
    }
    const stack = stacks.get(job.contender) ?? (await open());
    stacks.set(job.contender, stack);
    if (!creates(job.operation)) await stack.fill();
  };
  const sample = async (job: Job): Promise<void> => {
    const [samples, stack] = [pending.get(job), stacks.get(job.contender)];
    if (!samples || !stack) return;
    samples.push(await stack.time(job.operation));
    const all = (key: keyof Measurement): number[] => samples.map((each) => each[key]);
    if (!isEnough(all("seconds"), job.once ? 1 : runs, repeatUnder)) return;
    pending.delete(job);
    const of = (key: keyof Measurement): number => median(all(key));
    report({
      ...job,
      runs: samples.length,
      seconds: of("seconds"),
      requests: of("requests"),
      memory: of("memory"),
      stateBytes: of("stateBytes"),
    });
  };

  try {
    while (pending.size > 0) {
      for (const operation of OPERATION_NAMES) {
        const due = (): Job[] => [...pending.keys()].filter((job) => job.operation === operation);
        // A create readies the stack for the other operations, so it and a destroy are repeated in the next pass.
        const repeatsInPlace = !creates(operation) && operation !== "destroy";
        do {
          await Promise.all(due().map((job) => prepare(job).catch((error) => fail(job, error))));
          for (const job of due()) await sample(job).catch((error) => fail(job, error));
        } while (repeatsInPlace && due().length > 0);
      }
    }
  } finally {
    await Promise.all([...stacks.values()].map((stack) => stack.dispose()));
  }
}
