import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { getEngine } from "../../engine";
import { cacheHome } from "../../engine/cache";
import { CHECKOUT } from "../../engine/checkout";
import { startAwx } from "../../simulators/awx";
import { createStack, ENGINE_TIMEOUT } from "../support/stack";

/** The environment of someone whose every login, server and proxy is `url`. */
function hostileEnvironment(url: string, home: string) {
  const addresses = ["CONTROLLER_HOST", "TOWER_HOST", "AWX_HOST", "AAP_HOSTNAME", "PULUMI_BACKEND_URL", "PULUMI_API"];
  const proxies = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"].flatMap((name) => [name, name.toLowerCase()]);
  const secrets = ["CONTROLLER_OAUTH_TOKEN", "AAP_TOKEN", "PULUMI_ACCESS_TOKEN", "PULUMI_CONFIG_PASSPHRASE"];
  return {
    ...Object.fromEntries([...addresses, ...proxies].map((name) => [name, url])),
    ...Object.fromEntries(secrets.map((name) => [name, "the-users-own-secret"])),
    NO_PROXY: "",
    no_proxy: "",
    PULUMI_STACK: "production",
    PULUMI_CONFIG: JSON.stringify({ "awx:host": url }),
    PULUMI_HOME: join(home, ".pulumi"),
    HOME: home,
  };
}

function filesUnder(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [path, entry.isFile() && readFileSync(path, "utf8")];
  });
}

describe("the quickstart @both", function () {
  this.timeout(ENGINE_TIMEOUT);
  before(getEngine);

  it("walks through every step without touching the user's login, servers or proxies", async () => {
    let connections = 0;
    const trap = createServer((socket) => {
      connections++;
      socket.destroy();
    }).listen(0, "127.0.0.1");
    await once(trap, "listening");
    const url = `http://127.0.0.1:${(trap.address() as AddressInfo).port}`;
    const home = mkdtempSync(join(tmpdir(), "pulumi-steady-home-"));
    try {
      mkdirSync(join(home, ".pulumi"));
      const credentials = { current: url, accessTokens: { [url]: "the-users-own-secret" } };
      writeFileSync(join(home, ".pulumi", "credentials.json"), JSON.stringify(credentials));
      writeFileSync(join(home, ".tower_cli.cfg"), `[general]\nhost = ${url}\noauth_token = the-users-own-secret\n`);
      const before = filesUnder(home);

      const { stdout } = await promisify(execFile)(process.execPath, ["-r", "tsx/cjs", "quickstart/walkthrough.ts"], {
        cwd: CHECKOUT,
        env: { ...process.env, XDG_CACHE_HOME: cacheHome(), ...hostileEnvironment(url, home) },
      }).catch((error) => assert.fail(`${error.stdout}\n${error.stderr}`));

      assert.match(stdout, /Done: every step did what it said/);
      assert.equal(connections, 0);
      assert.deepEqual(filesUnder(home), before);
    } finally {
      trap.close();
      rmSync(home, { recursive: true });
    }
  });

  it("is what `pulumi up` runs at the root of the checkout", async () => {
    const sim = await startAwx();
    const stack = await createStack({ env: sim.env, project: readFileSync(join(CHECKOUT, "Pulumi.yaml"), "utf8") });
    try {
      const up = await stack.ok.up("--cwd", CHECKOUT, "--config-file", stack.configFile);
      assert.deepEqual(up.changes, [{ op: "create", name: "web" }]);
      const { inventoryId } = await stack.outputs();
      const { body } = await sim.call("GET", `inventories/${inventoryId}/`);
      assert.equal((body as { description: string }).description, "Web servers");
    } finally {
      await stack.dispose();
      await sim.close();
    }
  });
});
