// `npm run bench`: times the library beside two baselines under the real CLI. Progress goes to standard error and
// the Markdown report to standard output.
import { availableParallelism, cpus } from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { getEngine } from "../engine";
import { measure } from "./measure";
import { OPERATIONS, type Operation } from "./operations";
import { type Row, report } from "./report";
import { CONTENDERS, type Contender, type System } from "./system";
import { awx } from "./systems/awx";

const SYSTEMS: Record<string, System> = { awx };

interface Options {
  system: string[];
  operation: string[];
  provider: Contender[];
  size?: number[];
  latency: number;
}

function wholeNumber(text: string, least: number): number {
  if (!/^\d+$/.test(text) || Number(text) < least) throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  return Number(text);
}

const someOf = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices).default(choices, "all");

const pick = <T>(table: Record<string, T>, names: string[]): [string, T][] =>
  Object.entries(table).filter(([name]) => names.includes(name));

/** The chosen operations, grouped by the size of the stack that they run on. */
function operationsBySize(options: Options): [number, Operation[]][] {
  const chosen = pick<Operation>(OPERATIONS, options.operation).map(([, operation]) => operation);
  const sizes = new Set(options.size ?? chosen.map(({ size }) => size));
  return [...sizes].map((size) => [size, chosen.filter((operation) => options.size || operation.size === size)]);
}

async function bench(options: Options): Promise<void> {
  const { latency } = options;
  const rows: Row[] = [];
  for (const [name, system] of pick(SYSTEMS, options.system)) {
    for (const [size, operations] of operationsBySize(options)) {
      for (const contender of options.provider) {
        console.error(`Measuring ${name}, ${size} resources, ${contender}`);
        for (const [operation, measured] of await measure({ system, contender, size, latency, operations })) {
          rows.push({ system: name, operation: operation.title, size, contender, ...measured });
        }
      }
    }
  }
  const { version } = await getEngine();
  console.log(
    `Pulumi ${version}, Node.js ${process.versions.node}, ${availableParallelism()} cores (${cpus()[0]?.model}).`,
  );
  console.log(`File backend, a simulator with ${latency} ms of latency, no preview before a write, one run each.\n`);
  console.log(report(rows));
}

new Command("npm run bench --")
  .addOption(someOf("--system <names...>", "systems to measure", Object.keys(SYSTEMS)))
  .addOption(someOf("--operation <names...>", "operations to time", Object.keys(OPERATIONS)))
  .addOption(someOf("--provider <names...>", "providers to compare", CONTENDERS))
  .option(
    "--size <counts...>",
    "resources in the stack (default: 500 for writes, 1000 for reads)",
    (text, earlier: number[] = []) => [...earlier, wholeNumber(text, 1)],
  )
  .option("--latency <ms>", "delay of every request", (text) => wholeNumber(text, 0), 50)
  .action(bench)
  .parseAsync()
  .catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
