// The long form of the in-process soak.
import { parseArgs } from "node:util";
import { soak, Tally } from "./episode";
import { SUBJECTS } from "./subjects";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    episodes: { type: "string", default: "25" },
    only: { type: "string", default: "" },
    verbose: { type: "boolean" },
  },
});

async function main() {
  const seeds = Array.from({ length: Number(values.episodes) }, (_, n) => Number(values.seed) + n);
  const subjects = SUBJECTS.filter(({ noun }) => noun.includes(values.only));
  if (!Number.isInteger(seeds[0]) || subjects.length === 0)
    throw new Error("--seed and --episodes take whole numbers, and --only a resource such as vcd.Vm.");
  const tally = new Tally();
  for (const subject of subjects) {
    for (const { seed, message, story } of await soak(subject, seeds, tally)) {
      console.log(`FAILED --only ${subject.noun} --seed ${seed}: ${message}\n${values.verbose ? story : ""}`);
      tally.add("failed episodes");
      process.exitCode = 1;
    }
  }
  console.table(Object.fromEntries(Object.entries(tally.counts).sort()));
}

void main();
