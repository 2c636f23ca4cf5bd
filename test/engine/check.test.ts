import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CHECKOUT } from "../../engine/checkout";
import { startAwx } from "../../simulators/awx";
import { startCloudAvenue } from "../../simulators/cloudavenue";
import { until } from "../simulators/support";
import { idOf, scenarios, writesDuring } from "../support/scenario";

const scenario = scenarios(startAwx);

/** Runs the command, and asserts that it wrote nothing and left nothing behind. */
async function check(stack, sim, ...args) {
  const files = () => [stack.stateText(), readFileSync(stack.configFile, "utf8")];
  const before = files();
  const argv = [join(CHECKOUT, "dist/cli/main.js"), "check", "--cwd", stack.dir, "--stack", "dev", ...args];
  let result = { code: -1, stdout: "" };
  const writes = await writesDuring(sim, async () => {
    result = await new Promise((resolve) =>
      execFile(process.execPath, argv, { env: stack.env }, (error, stdout) =>
        resolve({ code: Number(error?.code ?? 0), stdout }),
      ),
    );
  });
  assert.deepEqual([writes, files()], [[], before]);
  assert.doesNotMatch(readdirSync(stack.env.TMPDIR).join(), /pulumi-steady-(check|up)/);
  return result;
}

const STAND_IN = `exports.handler = () => ({
  create: async (inputs) => ({ id: "1", outs: { host: inputs.host.toLowerCase() } }),
  read: async (id, props) => ({ id, props }),
  diff: async (_id, olds, news) => ({ changes: olds.host !== news.host }),
});`;

const program = (secret) => `
  new awx.Inventory("web", { name: "web", organization: "Default", description: "one" });
  new awx.Inventory("vault", { name: "vault", organization: "Default", description: pulumi.secret("${secret}") });
  new pulumi.CustomResource("pulumi-nodejs:dynamic:Resource", "other", { host: "Web", __provider: ${JSON.stringify(STAND_IN)} });`;

const DORMANT = `new cloudavenue.Vm("app", { name: "app", vappName: "shop",
  deployOs: { catalogName: "Orange-Linux", templateName: "debian-12" },
  settings: { customization: { enabled: false, autoGeneratePassword: false } } });`;

describe("pulumi-steady check under the real CLI", () => {
  scenario("tells drift and a changed secret from another provider's respelling", async (stack, sim) => {
    await stack.program(program("hunter-one"));
    await stack.ok.up();
    const allowed = await check(stack, sim, "--allow-respellings");
    assert.equal(allowed.code, 0, allowed.stdout);
    assert.match(allowed.stdout, /host: "web" => "Web" \(likely respelling: letter-case/);

    await sim.call("PATCH", `inventories/${idOf(stack, "web")}/`, { description: "by hand" });
    await stack.program(program("hunter-two"));
    const { code, stdout } = await check(stack, sim, "--json", "--", "--parallel", "4");
    const { changes, messages } = JSON.parse(stdout);
    assert.equal(code, 2, stdout);
    assert.deepEqual(
      changes
        .map((each) => `${each.name} ${each.verdict} ${each.paths.map(({ path }) => path)}|${each.unseenSecrets}`)
        .sort(),
      ["other respelling host|", "vault real |description", "web real description|"],
    );
    assert.match(messages.find(({ name }) => name === "web").message, /live "by hand", declared "one"/);
    assert.doesNotMatch(stdout, /hunter/);
  });

  scenario("hides the secret that a killed update wrote over a plain value, on another machine", async (stack, sim) => {
    const web = (text) => `new awx.Inventory("web", { name: "web", organization: "Default", description: ${text} });`;
    await stack.program(web(`"plain"`));
    await stack.ok.up();
    await stack.program(web(`pulumi.secret("hunter-one")`));
    sim.inject({ method: "PATCH", fault: "hangAfterWrite" });
    const running = stack.start(["up"]);
    await until(() => sim.awx.rows("inventory")[0].description === "hunter-one");
    await running.kill();
    await stack.cancel();
    rmSync(join(stack.env.PULUMI_HOME, "steady"), { recursive: true });

    await stack.program(web(`"plain"`));
    const { code, stdout } = await check(stack, sim, "--no-policy-pack");
    assert.equal(code, 2, stdout);
    assert.match(stdout, /description: live \[secret\]/);
    assert.doesNotMatch(stdout, /hunter/);

    rmSync(join(stack.env.PULUMI_HOME, "steady"), { recursive: true });
    const argv = [join(CHECKOUT, "dist/cli/main.js"), "up", "--yes", "--no-policy-pack", "--stack", "dev"];
    const applied = await promisify(execFile)(process.execPath, argv, { cwd: stack.dir, env: stack.env });
    assert.doesNotMatch(applied.stdout + applied.stderr + stack.stateText(), /hunter/);
    assert.equal(sim.awx.rows("inventory")[0].description, "plain");

    await sim.call("PATCH", "inventories/1/", { description: "by hand" });
    assert.match((await check(stack, sim, "--no-policy-pack")).stdout, /live "by hand", declared "plain"/);
  });

  const cloud = scenarios(startCloudAvenue);
  cloud("exits with 3 for a mandatory finding, and with 1 when the program also fails @both", async (stack, sim) => {
    await stack.program(DORMANT);
    const refused = await check(stack, sim, "--markdown");
    assert.equal(refused.code, 3, refused.stdout);
    assert.match(refused.stdout, /mandatory ignored-field on app/);

    await stack.program(`${DORMANT.slice(0, -1)}.urn.apply(() => { throw new Error("broken program"); });`);
    const failed = await check(stack, sim);
    assert.equal(failed.code, 1, failed.stdout);
    assert.match(failed.stdout, /broken program/);
  });
});
