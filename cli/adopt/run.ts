import { readFileSync, statSync, writeFileSync } from "node:fs";
import { checkSize } from "../../core/values/limits";
import { planFor } from "./plan";
import { programFor } from "./program";
import { reportFor } from "./report";
import { readState } from "./state";
import type { State } from "./types";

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
    throw new Error(`${file} already exists. Name another file with --out, or overwrite it with --force.`);
  }
}

function isSameFile(existing: string, other: string): boolean {
  const [a, b] = [statSync(existing), statSync(other, { throwIfNoEntry: false })];
  return a.dev === b?.dev && a.ino === b.ino;
}

export function adopt(file: string, { out, force = false }: { out: string; force?: boolean }): void {
  const state = load(file);
  if (isSameFile(file, out)) throw new Error("--out names the state file. Name another file.");
  const plan = planFor(state);
  const program = programFor(plan);
  if (plan.adopted.length > 0) save(out, program.text, force);
  process.stdout.write(reportFor(plan, program.secrets, out));
  if (plan.adopted.length === 0)
    throw new Error(`${file} holds nothing that can be adopted, so no program was written.`);
}
