import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { CHECKOUT } from "../../engine/checkout";
import { createSandbox } from "../../engine/sandbox";
import { readResources } from "../../engine/state";
import { startOci } from "../../testing";
import { fixturePath, launchRecorded, USER_DATA } from "../cli/adopt-support";
import { writesDuring } from "../support/scenario";
import { ENGINE_TIMEOUT } from "../support/stack";

describe("adopt, under the real CLI", () => {
  it("imports what Oracle's provider made with no write, and then passes the gate", async () => {
    const sim = await startOci();
    const sandbox = await createSandbox({
      env: sim.env,
      project: "name: test\nruntime: nodejs\nmain: quickstart/index.ts\n",
    });
    const steady = (...args) =>
      promisify(execFile)(process.execPath, [join(CHECKOUT, "dist/cli/main.js"), ...args], {
        cwd: sandbox.dir,
        env: sandbox.env,
      });
    try {
      const ids = launchRecorded(sim).map(({ id }) => id);
      sandbox.copy("quickstart/tsconfig.json");
      const { stdout } = await steady("adopt", fixturePath("oci.tfstate"), "--out", "quickstart/index.ts");
      const [, key] = /pulumi config set --secret (\w+)/.exec(stdout);
      const writes = await writesDuring(sim, async () => {
        await sandbox.runOk(["config", "set", "--secret", key, USER_DATA]);
        await sandbox.runOk(["up"]);
        await steady("check", ...sandbox.policyPack());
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
});
