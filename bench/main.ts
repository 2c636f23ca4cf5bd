// `npm run bench`: times the library beside its baselines under the real CLI, and prints Markdown a row at a time.
import { availableParallelism, cpus } from "node:os";
import { version as sdkVersion } from "@pulumi/pulumi/package.json";
import { Command, InvalidArgumentError, Option } from "commander";
import { getEngine } from "../engine";
import { getBridge } from "../engine/bridge";
import { measure, type Settings } from "./measure";
import { OPERATION_NAMES, OPERATIONS, type OperationName } from "./operations";
import { Results } from "./report";
import { REPEATED_UNDER_SECONDS } from "./sampling";
import { applies, CONTENDERS, type Contender, type Job } from "./stack";
import { SYSTEM_NAMES, SYSTEMS, type System, type SystemName } from "./systems";
import { jobsOf, printTargets, TARGETS } from "./targets";
import { getTools } from "./terraform/tofu";
import { TOOLS, timeTools } from "./tools";

interface Options extends Settings {
  system?: SystemName[];
  operation?: OperationName[];
  provider?: Contender[];
  size?: number[];
  targets?: true | Contender[];
  tools?: true | string[];
}

function wholeNumber(text: string, least: number): number {
  if (!/^\d+$/.test(text) || Number(text) < least) throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  return Number(text);
}

const allows = <T>(chosen: T[] | undefined, value: T): boolean => chosen?.includes(value) ?? true;

function everyJob(sizes: number[] | undefined): Job[] {
  const jobs = SYSTEM_NAMES.flatMap((system) =>
    OPERATION_NAMES.flatMap((operation) =>
      (sizes ?? OPERATIONS[operation].sizes).flatMap((size) =>
        CONTENDERS.map((contender) => ({ system, operation, size, contender })),
      ),
    ),
  );
  return jobs.filter(applies).sort((a, b) => a.size - b.size);
}

/** Gets the programs that a job needs besides Pulumi. */
async function equip({ contender, system }: Job): Promise<void> {
  const { vendor }: System = SYSTEMS[system];
  if (contender === "terraform") await getTools();
  if (contender === "bridged" && vendor) await getBridge([vendor.provider]);
}

async function withoutAbsent(jobs: Job[]): Promise<Job[]> {
  const absent = new Set<string>();
  const nameOf = ({ contender, system }: Job): string => `${contender} on ${system}`;
  for (const [name, job] of new Map(jobs.map((each) => [nameOf(each), each]))) {
    await equip(job).catch((error: Error) => {
      absent.add(name);
      console.log(`Skipping ${name}: ${error.message}`);
    });
  }
  return jobs.filter((job) => !absent.has(nameOf(job)));
}

async function bench(options: Options): Promise<void> {
  const { latency, runs, repeatUnder, tools, provider } = options;
  const { version } = await getEngine();
  console.log(
    `Pulumi ${version}, SDK ${sdkVersion}, Node.js ${process.versions.node}, ${availableParallelism()} cores (${cpus()[0]?.model}).`,
  );
  console.log(`File backend, simulators with ${latency} ms of latency, no preview before a write.`);
  console.log(`A command under ${repeatUnder} s shows the median of ${runs} runs.`);
  if (tools) return timeTools(tools === true ? TOOLS : tools, options.system, options.size, options);

  const isChosen = ({ system, operation, size }: Job): boolean =>
    allows(options.system, system) && allows(options.operation, operation) && allows(options.size, size);
  const rivals = options.targets === true ? undefined : options.targets;
  const targets = TARGETS.filter((target) => isChosen(target) && allows(rivals, target.contender));
  const candidates = options.targets ? targets.flatMap(jobsOf) : everyJob(options.size).filter(isChosen);
  const jobs = candidates.filter(({ contender }) => allows(provider, contender));
  if (jobs.length === 0) throw new Error("No measurement matches these options.");
  const results = new Results();
  await measure(await withoutAbsent(jobs), options, (row) => results.add(row));
  if (options.targets) printTargets(targets, results);
}

new Command("npm run bench --")
  .addOption(
    new Option("--targets [rivals...]", "measure what the targets need, and say which are met").choices(
      CONTENDERS.filter((contender) => contender !== "steady"),
    ),
  )
  .addOption(
    new Option("--tools [names...]", "time the tools instead; pack and check run on awx unless a system is named")
      .choices(TOOLS)
      .conflicts(["targets", "operation", "provider"]),
  )
  .addOption(new Option("--system <names...>", "only these systems").choices(SYSTEM_NAMES))
  .addOption(new Option("--operation <names...>", "only these operations").choices(OPERATION_NAMES))
  .addOption(new Option("--provider <names...>", "only these providers").choices(CONTENDERS))
  .option(
    "--size <counts...>",
    "resources in the stack (default: 1, 100, and 500 for writes or 1000 for reads)",
    (text, earlier: number[] = []) => [...earlier, wholeNumber(text, 1)],
  )
  .option("--latency <ms>", "delay of every timed request", (text) => wholeNumber(text, 0), 50)
  .option("--runs <count>", "runs of a short command", (text) => wholeNumber(text, 1), 3)
  .option(
    "--repeat-under <seconds>",
    "the time under which a command is short",
    (text) => wholeNumber(text, 0),
    REPEATED_UNDER_SECONDS,
  )
  .action(bench)
  .parseAsync()
  .catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  })
  // A server whose stack failed to open would keep the process alive.
  .finally(() => process.stdout.write("", () => process.exit()));
