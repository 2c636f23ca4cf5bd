import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CHECKOUT } from "../../engine/checkout";
import { startVcd, VCD_IDS } from "../../simulators";
import { attribute, managed, tfstate } from "../cli/adopt-support";
import { idOf, scenarios, writesDuring } from "../support/scenario";
import { createStack } from "../support/stack";

const scenario = scenarios(startVcd);

const initscript = "#!/bin/sh\necho 'hush-marked' > /root/first\n";
const guestProperties = {
  settings: '{"db": {"password": "hush-json"}}',
  tls: "-----BEGIN PRIVATE KEY-----\nhush-pem\n-----END PRIVATE KEY-----\n",
  database: "postgres://app:hush-url@db/app",
  dbPass: "hush-camel",
  db_pwd: "hush-short",
  api_token_prod: "hush-middle",
  role: "frontend",
};
const entry = { key: "rootPw", value: "hush-pair" };

const SECRETS = {
  "customization.initscript": initscript,
  "metadataEntries[0].value": entry.value,
  ...Object.fromEntries(Object.entries(guestProperties).map(([key, value]) => [`guestProperties.${key}`, value])),
};

/** Makes the VM from a stack of its own, which is then forgotten. */
async function makeVm(sim) {
  const other = await createStack({ env: sim.env });
  const args = { name: "web1", vappName: "shop", vappTemplateId: VCD_IDS.linuxBase, guestProperties };
  const more = { metadataEntries: [entry], customization: { enabled: true, initscript } };
  try {
    await other.program(`new vcd.Vm("web", ${JSON.stringify({ ...args, ...more })});`);
    await other.ok.up();
    return idOf(other, "web");
  } finally {
    await other.dispose();
  }
}

describe("adopt with secrets, under the real CLI", () => {
  scenario("shows none, and imports with no write once they are set as it says", async (stack, sim) => {
    const id = await makeVm(sim);
    const attributes = {
      id,
      name: "web1",
      vapp_name: "shop",
      guest_properties: guestProperties,
      metadata_entry: [entry],
      customization: [{ enabled: true, initscript }],
    };
    const marked = { sensitive_attributes: [[attribute("result")]] };
    const state = tfstate(
      managed("vcd_vapp_vm", "web", attributes),
      managed("random_string", "first", { result: "hush-marked" }, marked),
    );
    stack.write("old.json", JSON.stringify(state));
    stack.write("Pulumi.yaml", "name: test\nruntime: nodejs\nmain: quickstart/index.ts\n");
    stack.copy("quickstart/tsconfig.json");
    const run = (command, ...args) => promisify(execFile)(command, args, { cwd: stack.dir, env: stack.env });

    const main = join(CHECKOUT, "dist/cli/main.js");
    const { stdout, stderr } = await run(process.execPath, main, "adopt", "old.json", "--out", "quickstart/index.ts");
    const program = readFileSync(join(stack.dir, "quickstart/index.ts"), "utf8");
    assert.doesNotMatch(program + stdout + stderr, /hush/);
    assert.match(program, /role: "frontend"/);

    const steps = [...stdout.matchAll(/# (\S+) of .*\n *(pulumi config set .*)/g)];
    assert.equal(steps.length, 8);
    for (const [, path, command] of steps) {
      stack.write("value", `${SECRETS[path]}\n`);
      await run("sh", "-c", `${command} < value`);
    }
    const writes = await writesDuring(sim, async () => {
      const outputs = [await stack.ok.up(), await stack.assertSettled()].map(({ output }) => output);
      assert.doesNotMatch(outputs.join() + stack.stateText(), /hush/);
    });
    assert.deepEqual([writes, idOf(stack, "web")], [[], id]);

    await stack.setConfig("webGuestPropertiesDbPass", "another", { secret: true });
    assert.deepEqual((await stack.ok.preview()).changes, [{ op: "update", name: "web" }]);
  });
});
