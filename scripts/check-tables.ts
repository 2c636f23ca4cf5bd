// `npm run check-tables [-- --sdks DIR] [PROVIDER...]`: checks the policy tables against the npm SDKs that they name.
// With `--terraform FILE`, the output of `terraform providers schema -json`, it checks them against that instead.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { cacheEntry } from "../engine/cache";
import { problemsOf } from "./tables/check";
import { PROVIDERS, tableOf } from "./tables/load";
import { fetchSdk, resourceTypes } from "./tables/sdk";
import { typesBehind } from "./tables/terraform";

const { values, positionals } = parseArgs({
  options: { sdks: { type: "string" }, terraform: { type: "string" } },
  allowPositionals: true,
});
const cache = resolve(values.sdks ?? cacheEntry("sdks"));
const schemas = values.terraform && JSON.parse(readFileSync(values.terraform, "utf8"));

for (const provider of positionals.length > 0 ? positionals : PROVIDERS) {
  try {
    const table = tableOf(provider);
    if (table.sdks.length === 0) {
      console.log(`${provider}: not checked, since it names no SDK`);
      continue;
    }
    const types = table.sdks.flatMap((spec) => resourceTypes(fetchSdk(spec, cache)));
    const problems = problemsOf(table, schemas ? typesBehind(types, schemas) : types);
    for (const problem of problems) console.error(`  ${problem}`);
    console.log(
      `${provider}: ${table.rows.length} rows, ${problems.length} problems, against ${values.terraform ?? table.sdks.join(", ")}`,
    );
    if (problems.length > 0) process.exitCode = 1;
  } catch (error) {
    console.error(`${provider}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
