import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { createStack, ENGINE_TIMEOUT, type Stack } from "./stack";

// A provider of a few lines, so that these tests fail for the harness's faults and not for the library's.
const PROVIDER = `exports.handler = () => ({
  async create(inputs) {
    if (process.env.HANG) {
      require("fs").writeFileSync("creating", "");
      await new Promise((resolve) => setTimeout(resolve, 170000));
    }
    return { id: "1", outs: inputs };
  },
  async read(id, props) { return { id, props: { ...props, size: Number(process.env.LIVE_SIZE ?? props.size) } }; },
  async diff(id, olds, news) { return { changes: olds.size !== news.size }; },
})`;

const THING = `new pulumi.CustomResource("pulumi-nodejs:dynamic:Resource", "thing", {
  __provider: ${JSON.stringify(PROVIDER)}, size: 1 });`;

describe("the test stack @both", function () {
  this.timeout(ENGINE_TIMEOUT);
  let stack: Stack;

  beforeEach(async () => {
    stack = await createStack({ config: { "awx:host": "007" } });
  });
  afterEach(() => stack.dispose());

  it("reports steps, diagnostics, state, config and outputs", async () => {
    await stack.setConfig("token", "hush-hush", { secret: true });
    await stack.program(`${THING}
      pulumi.log.warn("careful");
      exports.host = new pulumi.Config("awx").get("host");
      exports.token = new pulumi.Config().getSecret("token");`);

    const up = await stack.ok.up();
    assert.deepEqual(up.steps, [{ op: "create", name: "thing" }]);
    assert.ok(up.diagnostics.some(({ severity, message }) => severity === "warning" && message.includes("careful")));
    assert.deepEqual(await stack.outputs(), { host: "007", token: "hush-hush" });
    assert.match(stack.stateText(), /::thing/);
    assert.doesNotMatch(stack.stateText(), /hush-hush/);

    const drift = await stack.runOk(["refresh", "--preview-only"], { env: { LIVE_SIZE: "2" } });
    assert.deepEqual(drift.changes, [{ op: "update", name: "thing" }]);
    assert.deepEqual((await stack.assertSettled()).changes, []);

    stack.editState(({ resources }) => Object.assign(resources.at(-1)?.outputs ?? {}, { size: 3 }));
    assert.equal(stack.state()[0]?.outputs.size, 3);
    await assert.rejects(stack.assertSettled(), /no changes were expected/);
  });

  it("kills a command in the middle of a create, leaving the state as a crash would", async () => {
    await stack.program(THING);
    const running = stack.start(["up"], { env: { HANG: "1" } });
    while (!existsSync(join(stack.dir, "creating"))) await delay(20);

    assert.equal((await running.kill()).code, null);
    assert.deepEqual(
      stack.deployment().pending_operations?.map(({ type }) => type),
      ["creating"],
    );
    await stack.fails.up(/locked/);
    await stack.cancel();
    assert.deepEqual((await stack.ok.up()).changes, [{ op: "create", name: "thing" }]);
  });

  it("keeps the caller's variables and home folder from the program", async () => {
    process.env.SOME_VENDOR_TOKEN = "real";
    const isolated = await createStack({ env: { GIVEN: "yes" } }).finally(() => delete process.env.SOME_VENDOR_TOKEN);
    try {
      await isolated.program(`require("fs").writeFileSync("env.json", JSON.stringify(process.env));`);
      await isolated.ok.preview();
      const seen = JSON.parse(readFileSync(join(isolated.dir, "env.json"), "utf8"));
      assert.equal(seen.GIVEN, "yes");
      assert.equal(seen.SOME_VENDOR_TOKEN, undefined);
      assert.equal(seen.HOME, join(isolated.dir, "..", "home"));
    } finally {
      await isolated.dispose();
    }
  });
});
