// `npm run docs [-- PAGE...]`: fills the marked regions of docs/<page>.md from the declarations and the rules.
import { writeFileSync } from "node:fs";
import { GENERATED, pageOf } from "./reference/page";

const named = process.argv.slice(2);
for (const system of named.length > 0 ? named : GENERATED) {
  try {
    const { name, path, stored, current } = pageOf(system);
    if (current !== stored) writeFileSync(path, current);
    console.log(`${name}: ${current === stored ? "up to date" : "written"}`);
  } catch (error) {
    console.error(`${system}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
