// `npm start`: runs index.ts under the real Pulumi CLI against a simulated AWX, and checks what each step claims.
// `npm start -- NAME` runs that example instead.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { CHECKOUT } from "../engine/checkout";
import type { Result } from "../engine/command";
import type { Sandbox } from "../engine/sandbox";
import { awxSimulator } from "../simulators/awx";
import type { Simulator } from "../simulators/harness/types";
import { runExample } from "./example";
import { GATE, indent, onSimulators, show } from "./stage";

interface LiveInventory {
  id: number;
  variables: string;
  pending_deletion: boolean;
}

function expectChanges(result: Result, ops: string[], { ok = true } = {}): void {
  assert.equal(result.ok, ok, `The command should have ${ok ? "passed" : "failed"}.`);
  const expected = ops.map((op) => ({ op, name: "web" }));
  assert.deepEqual(result.changes, expected);
}

async function findInventory(awx: Simulator): Promise<LiveInventory | undefined> {
  const { body } = await awx.call("GET", "inventories/?name=web");
  return (body as { results: LiveInventory[] }).results.find((inventory) => !inventory.pending_deletion);
}

async function liveInventory(awx: Simulator): Promise<LiveInventory> {
  return (await findInventory(awx)) ?? assert.fail("The server should hold the inventory.");
}

/** Saves the inventory's variables as someone in the AWX UI would. */
async function saveVariables(awx: Simulator, variables: string): Promise<void> {
  console.log(`\n${indent(variables)}`);
  const { id } = await liveInventory(awx);
  assert.equal((await awx.call("PATCH", `inventories/${id}/`, { variables })).status, 200);
}

async function walk(sandbox: Sandbox, awx: Simulator): Promise<void> {
  sandbox.copy("quickstart/index.ts");
  sandbox.copy("quickstart/tsconfig.json");
  console.log("The program is quickstart/index.ts:\n");
  console.log(indent(readFileSync(join(__dirname, "index.ts"), "utf8")));

  console.log("\n1. Create the inventory.");
  expectChanges(await show(sandbox, ["up"]), ["create"]);
  assert.deepEqual(parse((await liveInventory(awx)).variables), { ntp: "time.example", http_port: 8080 });

  console.log("\n2. Someone saves it in the AWX UI. The variables are spelt differently and mean the same:");
  await saveVariables(awx, "---\n# reviewed\nhttp_port:   8080\nntp: 'time.example'");
  expectChanges(await show(sandbox, GATE), []);
  console.log("\n  Nothing has changed, so the preview is empty.");

  console.log("\n3. Someone changes ntp, which the program declares, and adds owner, which it does not:");
  await saveVariables(awx, "---\nhttp_port: 8080\nntp: clock.example\nowner: ops");
  const drift = await show(sandbox, GATE);
  expectChanges(drift, ["update"], { ok: false });
  assert.match(drift.output, /ntp.*clock\.example.*time\.example/, "The preview should give the path and both values.");
  console.log("\n  That is real drift, so the same command fails, and shows the live and the declared value.");

  console.log("\n4. Repair it.");
  expectChanges(await show(sandbox, ["up", "--refresh"]), ["update"]);
  const { variables } = await liveInventory(awx);
  assert.deepEqual(parse(variables), { ntp: "time.example", http_port: 8080, owner: "ops" });
  console.log(`\n  On the server ntp is back, and owner is left alone:\n\n${indent(variables)}`);
  expectChanges(await show(sandbox, GATE), []);

  console.log("\n5. Destroy it.");
  expectChanges(await show(sandbox, ["destroy"]), ["delete"]);
  assert.equal(await findInventory(awx), undefined, "The inventory should be gone from the server.");
  console.log("\nDone: every step did what it said.");
}

async function main(systems: readonly string[]): Promise<void> {
  for (const system of systems) await runExample(system);
  // A copy of the root project, so that stack files of the user's own, which may name a real server, are not read.
  if (systems.length === 0)
    await onSimulators([awxSimulator], readFileSync(join(CHECKOUT, "Pulumi.yaml"), "utf8"), walk);
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(`\nThe quickstart stopped: ${error.message}`);
  process.exitCode = 1;
});
