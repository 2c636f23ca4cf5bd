import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { checkSize } from "../../core/values/limits";
import { stackConfig } from "./live/stack-config";
import type { Filter } from "./live/types";
import { planFor } from "./plan";
import { programFor } from "./program";
import { reportFor } from "./report";
import { readState } from "./state";
import type { Plan, State } from "./types";

type Output = { out: string; force?: boolean | undefined };
type Options = Output & Filter & { from?: string; stack?: string };

const alreadyThere = (file: string): Error =>
  new Error(`${file} already exists. Name another file with --out, or overwrite it with --force.`);

function load(file: string): State {
  try {
    checkSize(statSync(file).size);
    return readState(readFileSync(file));
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`);
  }
}

function save(file: string, text: string, force: boolean): void {
  try {
    writeFileSync(file, text, { flag: force ? "w" : "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    throw alreadyThere(file);
  }
}

function isSameFile(existing: string, other: string): boolean {
  const [a, b] = [statSync(existing), statSync(other, { throwIfNoEntry: false })];
  return a.dev === b?.dev && a.ino === b.ino;
}

function finish(plan: Plan, origin: string, { out, force = false }: Output): void {
  const program = programFor(plan);
  if (plan.adopted.length > 0) save(out, program.text, force);
  process.stdout.write(reportFor(plan, program.secrets, out));
  if (plan.adopted.length === 0)
    throw new Error(`${origin} holds nothing that can be adopted, so no program was written.`);
}

async function adoptFromServer(
  system: string,
  filter: Filter,
  stack: string | undefined,
  output: Output,
): Promise<void> {
  const { planFromServer } = require("./live/plan") as typeof import("./live/plan");
  // Reading a large server takes a while.
  if (!output.force && existsSync(output.out)) throw alreadyThere(output.out);
  const plan = await planFromServer(system, filter, () => stackConfig(system, stack), process.env);
  finish(plan, `What this user sees of ${plan.server}`, output);
}

export async function adopt(file: string | undefined, { out, force, from, stack, ...filter }: Options): Promise<void> {
  if (from !== undefined && file === undefined)
    return adoptFromServer(from.trim().toLowerCase(), filter, stack, { out, force });
  if (from !== undefined || file === undefined) throw new Error("Give either a state file, or --from with a system.");
  const [stray] = Object.keys({ ...filter, ...(stack && { stack }) });
  if (stray) throw new Error(`--${stray} applies only with --from.`);
  const state = load(file);
  if (isSameFile(file, out)) throw new Error("--out names the state file. Name another file.");
  finish(planFor(state), file, { out, force });
}
