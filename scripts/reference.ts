// `npm run docs [-- NAME...]`: fills the marked regions of docs/<name>.md from the declarations and the rules, and for
// the name `types` writes the declaration files.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../engine/checkout";
import { declarationFiles } from "./declarations/files";
import { GENERATED, pageOf } from "./reference/page";

function writeTypes(): void {
  for (const [name, text] of declarationFiles()) writeFileSync(join(CHECKOUT, name), text);
  console.log("types: written");
}

function writePage(system: string): void {
  const { name, path, stored, current } = pageOf(system);
  if (current !== stored) writeFileSync(path, current);
  console.log(`${name}: ${current === stored ? "up to date" : "written"}`);
}

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : [...GENERATED, "types"]) {
  try {
    if (name === "types") writeTypes();
    else writePage(name);
  } catch (error) {
    console.error(`${name}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
