import { packageOf } from "../match/types";
import { kept } from "../memo";
import type { Table } from "./rows";

/** The packages that have a table, each in the folder of its name. */
export const PACKAGES: readonly string[] = [
  "aws",
  "aws-native",
  "gcp",
  "azure",
  "azure-native",
  "kubernetes",
  "cloudflare",
  "github",
  "datadog",
  "vault",
  "vcd",
  "cloudavenue",
  "vra",
  "oci",
  "awx",
];

const tables = new Map<string, Table>();

/** A table is loaded on first use, so that a stack pays only for its own providers. */
export function tableOf(name: string): Table | undefined {
  if (!PACKAGES.includes(name)) return undefined;
  return kept(tables, name, () => (require(`./${name}`) as { table: Table }).table);
}

export function tableFor(type: string): Table | undefined {
  return tableOf(packageOf(type));
}
