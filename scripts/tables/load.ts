import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../../engine/checkout";
import type { Table } from "../../policies/tables/rows";

const FOLDER = join(CHECKOUT, "policies", "tables");

export const PROVIDERS: readonly string[] = readdirSync(FOLDER)
  .filter((name) => existsSync(join(FOLDER, name, "index.ts")))
  .sort();

export function tableOf(provider: string): Table {
  if (!PROVIDERS.includes(provider)) throw new Error(`no such table; choose from ${PROVIDERS.join(", ")}`);
  return (require(join(FOLDER, provider)) as { table: Table }).table;
}
