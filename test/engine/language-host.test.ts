import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isSetTo } from "../../engine";
import { startAwx } from "../../simulators/awx";
import { until } from "../simulators/support";
import { idOf, opsOf, scenarios } from "../support/scenario";
import { ENGINE_TIMEOUT } from "../support/stack";

const scenario = scenarios(startAwx);

const inventory = (name, options = "{}") =>
  `new awx.Inventory("${name}", { name: "${name}", organization: "Default" }, ${options});`;

const describing = (text) => `({ type, props, opts }) =>
  type.startsWith("pulumi:") ? undefined : { props: { ...props, description: "${text}" }, opts }`;

const project = (options) => JSON.stringify({ name: "test", runtime: { name: "nodejs", options }, main: "index.js" });

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe("the language host @both", function () {
  this.timeout(ENGINE_TIMEOUT);

  scenario("runs a stack transform, and the transforms of one resource", async (stack, sim) => {
    const program = (text) => `
      ${inventory("own", `{ transforms: [${describing("its own")}] }`)}
      const transform = ${describing(text)};
      pulumi.runtime.registerResourceTransform((args) => (args.name === "web" ? transform(args) : undefined));
      ${inventory("web")}`;
    const description = async (name) => (await sim.call("GET", `inventories/${idOf(stack, name)}/`)).body.description;

    await stack.program(program("first"));
    await stack.ok.up();
    assert.deepEqual([await description("web"), await description("own")], ["first", "its own"]);
    await stack.assertSettled();

    await stack.program(program("second"));
    assert.deepEqual(opsOf(await stack.ok.up()), ["update web"]);
    assert.equal(await description("web"), "second");
  });

  scenario("starts the pack from its folder, and shows why a pack did not start", async (stack) => {
    await stack.program(inventory("web"));
    const { output } = await stack.ok.preview("--policy-pack", "node_modules/pulumi-steady/policies");
    assert.match(output, /pulumi-steady@v\d/);

    stack.write("broken/PulumiPolicy.yaml", "runtime: nodejs\n");
    stack.write("broken/index.js", `throw new Error("a broken pack");`);
    await stack.fails.preview(/a broken pack/, "--policy-pack", "broken");
  });

  scenario("follows the runtime options, and tells the program where it runs", async (stack) => {
    stack.write("a b.js", "globalThis.preloaded = true;");
    await stack.program(`require("fs").writeFileSync("seen.json", JSON.stringify([
      ".ts" in require.extensions, Boolean(globalThis.preloaded),
      pulumi.runtime.isDryRun(), pulumi.getProject(), pulumi.getStack(), pulumi.runtime.getRootDirectory()]));`);
    const seen = () => JSON.parse(readFileSync(join(stack.dir, "seen.json"), "utf8"));

    stack.write("Pulumi.yaml", project({ typescript: false, nodeargs: `--no-warnings  --require "./a b.js"` }));
    await stack.ok.preview();
    assert.deepEqual(seen(), [false, true, true, "test", "dev", stack.dir]);

    stack.write("Pulumi.yaml", project({}));
    await stack.ok.up();
    assert.deepEqual(seen(), [true, false, false, "test", "dev", stack.dir]);

    stack.write("Pulumi.yaml", project({ tsconfig: "absent.json" }));
    await stack.fails.preview(/tsconfig path was set to absent\.json/);
  });

  scenario("fails for a program that throws, exits or lacks the SDK", async (stack) => {
    await stack.program(`throw new Error("a broken program");`);
    assert.doesNotMatch((await stack.fails.preview(/a broken program/)).output, /exit code/);
    await stack.program("process.exit(3);");
    await stack.fails.preview(/non-zero exit code: 3/);
    rmSync(join(stack.dir, "node_modules"), { recursive: true });
    await stack.fails.preview(/install/);
  });

  // The official host makes no such promise.
  for (const signal of isSetTo("PULUMI_STEADY_ENGINE", "source") ? ["SIGINT", "SIGKILL"] : []) {
    scenario(`ends the program when the CLI gets ${signal}`, async (stack) => {
      await stack.program(`require("fs").writeFileSync("starting", String(process.pid));
        require("fs").renameSync("starting", "pid");
        setTimeout(() => {}, ${ENGINE_TIMEOUT});`);
      const running = stack.start(["preview"]);
      await until(() => existsSync(join(stack.dir, "pid")));
      running.signal(signal);
      assert.equal((await running.result).ok, false);
      const pid = Number(readFileSync(join(stack.dir, "pid"), "utf8"));
      await until(() => !isAlive(pid));
    });
  }
});
