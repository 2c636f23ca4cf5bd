import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../engine/checkout";
import type { Sandbox } from "../engine/sandbox";
import { simulators } from "../simulators";
import { GATE, indent, onSimulators, show } from "./stage";

const folderOf = (system: string): string => join(CHECKOUT, "examples", system);

export const exampleFile = (system: string, name: string): string => readFileSync(join(folderOf(system), name), "utf8");

/** The folders of examples/ that are named after a simulator. */
export const EXAMPLES: readonly string[] = Object.keys(simulators).filter((system) => existsSync(folderOf(system)));

/** The simulators that examples/fleet runs on. */
export const FLEET: readonly string[] = ["vcd", "oci", "vra", "awx"];

/** Copies the example's files, but no stack file: one that the user made there may name a real server. */
export function copyExample(system: string, sandbox: Sandbox): void {
  for (const entry of readdirSync(folderOf(system), { withFileTypes: true })) {
    const isStackFile = /^Pulumi\..+\.(ya?ml|json)$/.test(entry.name);
    if (entry.isFile() && !isStackFile) sandbox.write(entry.name, exampleFile(system, entry.name));
  }
}

/** Creates the example's resources on its simulators, shows that they have settled, and destroys them. */
export async function runExample(given: string): Promise<void> {
  const system = given.toLowerCase();
  const names = [...EXAMPLES, "fleet"];
  if (!names.includes(system)) {
    throw new Error(`There is no example ${JSON.stringify(given)}. Choose from ${names.join(", ")}.`);
  }
  const needed = (system === "fleet" ? FLEET : [system]).flatMap((name) => simulators[name] ?? []);
  await onSimulators(needed, exampleFile(system, "Pulumi.yaml"), async (sandbox) => {
    copyExample(system, sandbox);
    console.log(`The program is examples/${system}/index.ts:\n\n${indent(exampleFile(system, "index.ts"))}`);
    for (const args of [["up"], GATE, ["destroy"]]) {
      assert.ok((await show(sandbox, args)).ok, `pulumi ${args.join(" ")} failed.`);
    }
    console.log("\nDone: the example was created, previewed with no changes, and destroyed.");
  });
}
