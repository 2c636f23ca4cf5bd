import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox } from "../../engine/sandbox";
import { readResources } from "../../engine/state";
import { startAwx, startOci } from "../../testing";
import { compiled, MIXED_AWX } from "../cli/adopt-live-support";
import { fixturePath, launchRecorded, USER_DATA } from "../cli/adopt-support";
import { steady } from "../support/command";
import { scenarios, writesDuring } from "../support/scenario";
import { ENGINE_TIMEOUT } from "../support/stack";

describe("adopt, under the real CLI", () => {
  it("imports what Oracle's provider made with no write, and then passes the gate", async () => {
    const sim = await startOci();
    const sandbox = await createSandbox({
      env: sim.env,
      project: "name: test\nruntime: nodejs\nmain: quickstart/index.ts\n",
    });
    try {
      const ids = launchRecorded(sim).map(({ id }) => id);
      sandbox.copy("quickstart/tsconfig.json");
      const { stdout } = await steady(sandbox, "adopt", fixturePath("oci.tfstate"), "--out", "quickstart/index.ts");
      const [, key] = /pulumi config set --secret (\w+)/.exec(stdout);
      const writes = await writesDuring(sim, async () => {
        await sandbox.runOk(["config", "set", "--secret", key, USER_DATA]);
        await sandbox.runOk(["up"]);
        assert.equal((await steady(sandbox, "check", ...sandbox.policyPack())).code, 0);
      });
      assert.deepEqual(writes, []);
      assert.deepEqual(
        readResources(sandbox.stateFile)
          .map(({ id }) => id)
          .sort(),
        ids.sort(),
      );
    } finally {
      await sandbox.dispose();
      await sim.close();
    }
  }).timeout(ENGINE_TIMEOUT);

  scenarios(startAwx)(
    "reads 200 mixed objects from the server that the stack names, imports them with no write, and passes the gate",
    async (stack, sim) => {
      await stack.setConfig("awx:host", sim.url);
      delete stack.env.CONTROLLER_HOST;
      const writes = await writesDuring(sim, async () => {
        const adopted = await steady(stack, "adopt", "--from", "awx", "--organization", "Northwind");
        assert.equal(adopted.code, 0, adopted.output);
        stack.write("index.js", compiled(readFileSync(join(stack.dir, "index.ts"), "utf8")));
        await stack.ok.up();
        const gate = await steady(stack, "check", ...stack.policyPack());
        assert.equal(gate.code, 0, gate.output);
      });
      assert.deepEqual([writes, stack.state().length], [[], 200]);
    },
    { seed: { awx: MIXED_AWX } },
  );
});
