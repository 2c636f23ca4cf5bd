// `npm run docs [-- SYSTEM...]`: fills the marked regions of docs/<system>.md from the declarations.
import { writeFileSync } from "node:fs";
import { pageOf, SYSTEMS } from "./reference/page";

const named = process.argv.slice(2);
for (const system of named.length > 0 ? named : SYSTEMS) {
  try {
    const { name, path, stored, current } = pageOf(system);
    if (current !== stored) writeFileSync(path, current);
    console.log(`${name}: ${current === stored ? "up to date" : "written"}`);
  } catch (error) {
    console.error(`${system}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
