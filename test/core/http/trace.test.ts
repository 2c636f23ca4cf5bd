import assert from "node:assert/strict";
import { closeSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { secret } from "@pulumi/pulumi";
import { withinOperation } from "../../../core/http/scope";
import { openTrace, trace } from "../../../core/http/trace";
import { awx, oci, vcd, vra } from "../../../index";
import { startAwx, startOci, startVcd, startVra, TestStack } from "../../../testing";
import { baseOn } from "../../providers/oci/stack";
import { base as baseVm } from "../../providers/vcd/stack";
import { base as baseDeployment } from "../../providers/vra/stack";

/** Each takes a key and a value, so that two stacks can write to one collection. */
const SYSTEMS = {
  awx: [startAwx, awx.Inventory, (entries) => ({ name: "web", organization: "Default", variables: entries })],
  vcd: [startVcd, vcd.Vm, (entries) => ({ ...baseVm, guestProperties: entries, metadata: entries })],
  vra: [
    startVra,
    vra.Deployment,
    (inputs, sim) => {
      const text = { type: "string", default: "" };
      if (!sim.vra.deployments().length)
        sim.vra.addItem({
          name: "traced",
          projects: ["Garden"],
          versions: ["1"],
          inputs: { ours: text, theirs: text },
        });
      return { ...baseDeployment, catalogItem: "traced", inputs };
    },
  ],
  oci: [startOci, oci.Instance, (entries, sim) => ({ ...baseOn(sim), metadata: entries, freeformTags: entries })],
};

/** What a trace must show of the server's own work. */
const SHOWN = {
  vcd: [/Task [^>]*name=\\"task\\"/, /Task [^>]*operation=\\"\w/],
  vra: [/"id":"Deployment\.Update"/, /"name":"Update"/],
};

describe("PULUMI_STEADY_TRACE", () => {
  let folder: string;
  before(() => {
    folder = mkdtempSync(join(tmpdir(), "trace-"));
  });
  after(() => rmSync(folder, { recursive: true }));

  for (const [system, [start, resource, argsWith]] of Object.entries(SYSTEMS)) {
    it(`has each request to ${system}, and no login, secret or others' value`, async () => {
      const sim = await start({ manual: true });
      try {
        const theirs = new TestStack(sim).declare("it", resource, argsWith({ theirs: "their-hush" }, sim));
        await theirs.up();
        const [file, before] = [join(folder, system), sim.requests().length];
        const stack = new TestStack({ ...sim, env: { ...sim.env, PULUMI_STEADY_TRACE: file } });
        await stack.declare("it", resource, argsWith({}, sim), { import: theirs.id("it") }).up();
        stack.declare("it", resource, argsWith({ ours: secret("our-hush") }, sim));
        for (const method of ["PUT", "PATCH", "POST"])
          sim.inject({ method, path: /inventories|vm-|requests|instances/, fault: "echo" });
        assert.notEqual((await stack.up({ mayFail: true })).errors.length, 0);
        sim.clearFaults();
        await stack.up({ refresh: true });

        const text = readFileSync(file, "utf8");
        const entries = text
          .trimEnd()
          .split("\n")
          .map((line) => JSON.parse(line));
        const sent = sim.requests().slice(before);
        assert.deepEqual(
          entries.map(({ method, status }) => method + status).sort(),
          sent.map(({ method, status }) => method + status).sort(),
        );
        assert.match(entries.find(({ status }) => status === 400).error, /\[secret\]/);
        assert.ok(entries.some(({ reply }) => JSON.stringify(reply.body ?? "").includes(theirs.id("it"))));
        const logins = Object.entries(sim.env).flatMap(([name, value]) => (/PASSWORD|TOKEN$/.test(name) ? value : []));
        for (const hidden of ["hush", "Basic ", "Bearer ey", "Signature ", ...logins])
          assert.ok(!text.includes(hidden), hidden);
        for (const shown of SHOWN[system] ?? []) assert.match(text, shown);
        assert.equal(statSync(file).mode & 0o077, 0);
      } finally {
        await sim.close();
      }
    });
  }

  it("shows a location without its credentials, and of a request only the labels", () => {
    const path = join(folder, "exact");
    const file = openTrace(path);
    const row = { name: "Resize", reason: "hush", inputs: { name: "hush" }, owner: { name: "hush" } };
    const response = {
      status: 202,
      headers: { location: "http://u:hush@127.0.0.1/api/task/1?code=hush" },
      text: JSON.stringify({ content: [row] }),
    };
    for (const collection of ["requests", "users"])
      trace(file, { request: { url: new URL(`http://127.0.0.1/${collection}`), headers: {} }, response, ms: 1 });
    closeSync(file);
    const text = readFileSync(path, "utf8");
    const [requests, users] = text.split("\n", 2).map((line) => JSON.parse(line).reply);
    assert.equal(requests.headers.location, "http://[hidden]@127.0.0.1/api/task/1?[hidden]");
    assert.deepEqual([requests.body.content[0].name, users.body.content[0].name], ["Resize", "[hidden]"]);
    assert.doesNotMatch(text, /hush/);
  });

  it("hides a secret that a reply has as a number", () => {
    const path = join(folder, "number");
    const file = openTrace(path);
    const response = { status: 200, headers: {}, text: '{"pin": 4711, "size": -1.5e-7}' };
    const scope = { mask: (text) => text.replaceAll("4711", "[secret]"), isPrivate: () => false };
    const request = { url: new URL("http://127.0.0.1/"), headers: {} };
    withinOperation(scope as never, () => trace(file, { request, response, ms: 1 } as never));
    closeSync(file);
    assert.deepEqual(JSON.parse(readFileSync(path, "utf8")).reply.body, { pin: "[secret]", size: -1.5e-7 });
  });

  it("refuses a file that cannot be written before any request", async () => {
    const sim = await startAwx();
    const stack = new TestStack({ env: { ...sim.env, PULUMI_STEADY_TRACE: join(folder, "no", "such") } });
    const { text } = await stack.declare("it", awx.Inventory, { name: "a", organization: 1 }).up({ mayFail: true });
    await sim.close();
    assert.deepEqual(
      [/PULUMI_STEADY_TRACE names a file that cannot be written/.test(text), sim.requests()],
      [true, []],
    );
  });
});
