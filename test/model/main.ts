// The long form of the model test.
import { readFileSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { inProcess, underCli } from "./drivers";
import { type Ending, replay } from "./episode";
import { FEATURES } from "./generate";
import { playSeed, report, STEPS_PER_STORY, shrunk } from "./run";
import { Servers } from "./servers";

const STORIES_PER_LINE = 25;

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

const options = new Command("npm run model --")
  .description(`Plays stories of ${STEPS_PER_STORY} steps, one for each seed. A step is a few changes and one command.`)
  .option("--seed <n>", "the first seed", wholeNumber, 1)
  .option("--steps <n>", "how many steps in all", wholeNumber, 1000)
  .addOption(new Option("--without <features...>", "leave these out of the stories").choices(FEATURES))
  .option("--cli", "run under the real CLI; build first")
  .option("--keep-going", "go on after a failure, and show the first of each kind")
  .option("--no-shrink", "show a failure's story as it was played")
  .option("--replay <file>", "play the story in this file")
  .option("--verbose", "show each program, command and message of a failed or replayed story")
  .parse()
  .opts();

const driver = options.cli ? underCli : inProcess();

function show(title: string, ending: Ending): void {
  if (options.verbose) console.log(ending.world.transcript.join("\n"));
  console.log(ending.violation ? `\nFAILED ${title}: ${report(ending)}` : `Passed ${title}`);
  if (ending.violation) process.exitCode = 1;
}

async function playSeeds(servers: Servers): Promise<void> {
  const totals = { stories: 0, steps: 0, commands: 0, faulted: 0, killed: 0 };
  const showTotals = (label: string): void =>
    console.log(`${label}${JSON.stringify(totals)} in ${Math.round(process.uptime())} s`);
  const failures = new Map<string, number[]>();
  for (let seed = options.seed; totals.steps < options.steps && (options.keepGoing || failures.size === 0); seed++) {
    const ending = await playSeed(servers, driver, seed, { without: options.without, gentle: options.cli });
    const counts = { ...ending.world.counts, stories: 1, steps: ending.story.length || 1 };
    for (const name of Object.keys(totals)) totals[name] += counts[name];
    const rule = ending.violation?.rule;
    if (totals.stories % STORIES_PER_LINE === 0) showTotals(`Up to seed ${seed}: `);
    if (rule === undefined) continue;
    if (failures.has(rule)) console.log(`FAILED seed ${seed}: ${rule}, again`);
    else show(`seed ${seed}`, options.shrink && !options.cli ? await shrunk(servers, driver, ending) : ending);
    failures.set(rule, [...(failures.get(rule) ?? []), seed]);
  }
  for (const [rule, seeds] of [...failures].sort())
    console.log(`${seeds.length} x ${rule}: seeds ${seeds.slice(0, 12).join(" ")}`);
  showTotals("In all: ");
}

async function main(): Promise<void> {
  const servers = await Servers.start(!options.cli);
  try {
    if (options.replay)
      show(options.replay, await replay(servers, driver, JSON.parse(readFileSync(options.replay, "utf8"))));
    else await playSeeds(servers);
  } finally {
    await servers.close();
  }
}

void main();
