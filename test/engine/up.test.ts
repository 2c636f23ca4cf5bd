import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { CHECKOUT } from "../../engine/checkout";
import { entriesOf, lockText, namesOf, steady } from "../support/command";
import { opsOf } from "../support/scenario";
import { createStack, ENGINE_TIMEOUT } from "../support/stack";

/** Its server is a folder. It folds `host`, never takes `mode`, drops an empty `aliases`, and logs each write. */
const PROVIDER = `
  const fs = require("node:fs");
  const write = (id, { __provider, aliases, ...inputs }) => {
    const held = { ...inputs, host: inputs.host.toLowerCase(), ...(inputs.mode && { mode: "live-text" }), ...(aliases?.length && { aliases }) };
    fs.writeFileSync("server/" + id, JSON.stringify(held));
    fs.appendFileSync("server/writes", id + " ");
    return held;
  };
  const differs = (olds, news) => ["host", "mode", "note", "aliases"].some((key) => JSON.stringify(olds[key]) !== JSON.stringify(news[key]));
  exports.handler = () => ({
    create: async (inputs) => ({ id: inputs.id_, outs: { ...write(inputs.id_, inputs), serial: "7" } }),
    update: async (id, _olds, news) => ({ outs: { ...write(id, news), serial: "7" } }),
    read: async (id) => ({ id, props: { ...JSON.parse(fs.readFileSync("server/" + id, "utf8")), serial: "7" } }),
    diff: async (_id, olds, news) => ({ changes: differs(olds, news) }),
  });`;

const recording = `
  const record = (name, args, options) =>
    new pulumi.CustomResource("pulumi-nodejs:dynamic:Resource", name, { id_: args.id_ ?? name, ...args, serial: undefined, __provider: ${JSON.stringify(PROVIDER)} }, options);`;

const opening = `${recording}
  const site = new pulumi.ComponentResource("test:index:Site", "site");
  const web = record("web", { id_: "inner", host: "Web", token: pulumi.secret("hunter-token") }, { parent: site });
  record("web", { host: "web" });
  record("bare", { host: "bare", aliases: [] });
  record("follower", { host: "follower", note: web.serial });`;

const troubles = `
  record("dormant", { host: "dormant", mode: "fast" });
  record("hidden", { host: pulumi.secret("Hunter-Host") });
  record("random", { host: "Random", note: String(Math.random()) });`;

describe("pulumi-steady up on a hand-written dynamic provider", function () {
  this.timeout(3 * ENGINE_TIMEOUT);

  it("records, refuses, settles and remediates, and still shows drift @both", async () => {
    const stack = await createStack();
    const writes = () => {
      const ids = readFileSync(join(stack.dir, "server/writes"), "utf8").split(" ").filter(Boolean).sort();
      stack.write("server/writes", "");
      return ids;
    };
    try {
      stack.write("server/writes", "");
      await stack.program(opening + troubles);
      const first = await steady(stack, "up", "--yes");
      assert.equal(first.code, 2, first.output);
      assert.match(first.stdout, /Updating \(dev\)[\s\S]*Did not settle:[\s\S]*settle\(\)[\s\S]*records 3 values/);
      for (const line of [
        /note: not recorded \(follow-on/,
        /host: not recorded \(secret/,
        /note: not recorded \(volatile/,
      ])
        assert.match(first.stdout, line);
      const type = "pulumi-nodejs:dynamic:Resource";
      const web = { resource: "web", type, parent: "test:index:Site", path: "host", declared: "Web", live: "web" };
      assert.deepEqual(entriesOf(stack), [
        { resource: "bare", type, path: "aliases", declared: [], kind: "empty", cause: "empty-value" },
        { resource: "dormant", type, path: "mode", declared: "fast", cause: "server-default" },
        { ...web, kind: "caseInsensitive", cause: "letter-case" },
      ]);
      assert.doesNotMatch(first.output + lockText(stack), /hunter|live-text/i);
      writes();

      const refused = await steady(stack, "up", "--yes", "--json");
      assert.deepEqual([refused.code, writes()], [3, []], refused.output);
      assert.deepEqual(refused.report.findings.map(({ level, name }) => `${level} ${name}`).sort(), [
        "advisory dormant",
        "mandatory bare",
        "mandatory web",
      ]);

      const remedy = {
        "observed-diff": { enforcementLevel: "remediate", lockFile: join(stack.dir, "steady.lock.json") },
      };
      await stack.program(opening);
      const remediated = await steady(stack, "up", "--yes", "--json", ...stack.policyPack(remedy).slice(2));
      assert.deepEqual([remediated.code, writes()], [0, []], remediated.output);
      assert.deepEqual([namesOf(remediated.report.dropped), namesOf(entriesOf(stack))], [["dormant"], ["bare", "web"]]);
      assert.deepEqual(opsOf(await stack.ok.preview(...stack.policyPack(remedy))), []);

      await stack.program(`settle(); ${opening}`);
      const before = lockText(stack);
      const settled = await steady(stack, "up", "--yes");
      assert.deepEqual([settled.code, writes(), lockText(stack)], [0, [], before], settled.output);
      assert.doesNotMatch(stack.stateText(), /hunter/i);

      stack.write(
        "mocked.js",
        'require("@pulumi/pulumi").runtime.setMocks({}, "test", "dev"); require("pulumi-steady").settle();',
      );
      execFileSync(process.execPath, ["mocked.js"], { cwd: stack.dir, env: stack.env });

      stack.write("server/inner", JSON.stringify({ host: "WEB" }));
      const drifted = await stack.ok.preview("--refresh", ...stack.policyPack());
      assert.deepEqual(opsOf(drifted), ["update follower", "update web"]);
      assert.match(drifted.output, /observed-diff has no lock file/);
    } finally {
      await stack.dispose();
    }
  });

  it("records what a failed update did write, and leaves the other entries @both", async () => {
    const stack = await createStack();
    const type = "pulumi-nodejs:dynamic:Resource";
    const earlier = { resource: "later", type, path: "mode", declared: "fast", cause: "server-default" };
    try {
      stack.write("server/writes", "");
      stack.write("steady.lock.json", JSON.stringify({ version: 1, stacks: { dev: [earlier] } }));
      await stack.program(`${recording}
        const web = record("web", { host: "Web" });
        const broken = record("broken", { id_: "no/such/folder", host: "Broken" }, { dependsOn: web });
        record("later", { host: "Later", mode: "fast" }, { dependsOn: broken });`);
      const { code, report, output } = await steady(stack, "up", "--yes", "--json");
      assert.deepEqual([code, report.applied, namesOf(report.unsettled)], [1, false, ["web"]], output);
      assert.match(report.errors[0].message, /ENOENT/);
      assert.deepEqual(entriesOf(stack), [
        earlier,
        {
          resource: "web",
          type,
          path: "host",
          declared: "Web",
          live: "web",
          kind: "caseInsensitive",
          cause: "letter-case",
        },
      ]);
    } finally {
      await stack.dispose();
    }
  });

  it("ends Pulumi, with nothing applied, when it is killed itself during the preview @both", async () => {
    const stack = await createStack();
    stack.write("server/writes", "");
    await stack.program(`${recording}
      require("node:fs").writeFileSync("started", "");
      setTimeout(() => record("web", { host: "web" }), 3000);`);
    const command = [join(CHECKOUT, "dist/cli/main.js"), "up", "--yes", "--no-policy-pack"];
    const child = spawn(process.execPath, command, { cwd: stack.dir, env: stack.env });
    // Pulumi shares these pipes, so they close only when it has ended.
    const closed = once(child, "close");
    for (const pipe of [child.stdout, child.stderr]) pipe.resume();
    try {
      while (!existsSync(join(stack.dir, "started")) && child.exitCode === null) await setTimeout(20);
      child.kill("SIGKILL");
      assert.deepEqual([(await closed)[1], readFileSync(join(stack.dir, "server/writes"), "utf8")], ["SIGKILL", ""]);
    } finally {
      await stack.dispose();
    }
  });
});
