import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { CHECKOUT } from "../../engine/checkout";
import { ENGINE_TIMEOUT } from "../support/stack";
import { installVault, startVault, vaultExecutable } from "./vault-server";

const FOLDER = join(CHECKOUT, "examples/vault");
const file = (name) => readFileSync(join(FOLDER, name), "utf8");

const SDK = `const vault = require("bridged")("vault");
  module.exports = new Proxy({}, { get: (_, type) => vault.resource(type) });`;

describe("examples/vault on a real Vault", function () {
  this.timeout(2 * ENGINE_TIMEOUT);
  before(installVault);

  it("shows the whole loop", async () => {
    const { stack, call, close } = await startVault({ project: file("Pulumi.yaml") });
    try {
      stack.write("index.js", file("index.js"));
      stack.write("node_modules/@pulumi/vault/index.js", SDK);
      stack.write(
        "node_modules/.bin/pulumi-steady",
        `#!/usr/bin/env node\nrequire(${JSON.stringify(join(CHECKOUT, "dist/cli/main.js"))});`,
      );
      chmodSync(join(stack.dir, "node_modules/.bin/pulumi-steady"), 0o755);
      const env = { ...stack.env, PATH: [stack.env.PATH, dirname(await vaultExecutable())].join(delimiter) };
      const { stdout } = await promisify(execFile)("sh", [join(FOLDER, "loop.sh")], { cwd: stack.dir, env });
      const [, recorded, refused, settled, drifted] = stdout.split(/^== /m);
      assert.match(recorded, /respells "Admin" => "admin"[\s\S]*respells "store" => "store\/"/);
      assert.match(refused, /2 mandatory findings, 2 known diffs/);
      assert.match(settled, /5 unchanged[\s\S]*Applied, and settled\./);
      assert.match(drifted, /policies\[0\]: "intruder" => "admin" \(real\)[\s\S]*1 real change\./);
      assert.equal((await call("GET", "sys/quotas/rate-limit/limit")).path, "store/");
    } finally {
      await close();
    }
  });
});
