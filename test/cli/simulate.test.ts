import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { Agent } from "node:https";
import { join } from "node:path";
import { exportLine } from "../../core/values/shell";
import { Scratch } from "../../simulators/harness";
import { clientOf, until, withAwx } from "../simulators/support";

const root = join(__dirname, "..", "..");

describe("pulumi-steady simulate", () => {
  const children = [];
  afterEach(() => {
    for (const child of children.splice(0)) child.kill();
  });

  function run(...args) {
    const child = spawn(process.execPath, ["--require", "tsx/cjs", "cli/main.ts", "simulate", ...args], { cwd: root });
    children.push(child);
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) child[stream].on("data", (chunk) => (output[stream] += chunk));
    return { child, output, ended: once(child, "close").then(([code]) => ({ code, ...output })) };
  }

  async function serve(...args) {
    const running = run(...args);
    await until(() => running.output.stdout.endsWith("# ready\n"));
    const lines = running.output.stdout.split("\n").slice(0, -2);
    const env = Object.fromEntries(lines.map((line) => /^export (\w+)=(.*)$/.exec(line).slice(1)));
    return { ...running, env, url: env.AWX_SIMULATOR_URL };
  }

  it("applies a seed file to the systems that it has a section for", async () => {
    const scratch = new Scratch();
    const file = scratch.write("seed.json", JSON.stringify({ vcd: { vdc: "mine" } }));
    const { env } = await serve("vcd", "awx", "--seed", file).finally(() => scratch.remove());
    assert.deepEqual([env.VCD_VDC, env.CONTROLLER_USERNAME], ["mine", "admin"]);
  });

  it("prints what a client needs, serves on the given port, and ends cleanly on SIGINT", async () => {
    let freed = "";
    await withAwx((sim) => (freed = sim.url))();
    const sim = await serve("awx", "--port", new URL(freed).port, "--latency", "1");
    assert.deepEqual([sim.env.CONTROLLER_HOST, sim.url], [freed, freed]);
    assert.equal((await clientOf(sim).get("me/")).status, 200);
    sim.child.kill("SIGINT");
    assert.deepEqual(await sim.ended, { code: 0, stdout: sim.output.stdout, stderr: "" });
  });

  it("takes TLS and several dialects, and removes its files on SIGTERM", async () => {
    const sim = await serve("awx", "--tls", "--port", "0", "--dialect", "gateway,small-pages", "--dialect=legacy-404");
    const client = clientOf(sim, { httpsAgent: new Agent({ ca: readFileSync(sim.env.NODE_EXTRA_CA_CERTS) }) });
    assert.deepEqual((await client.get(`${sim.url}/api/controller/v2/hosts/1/`)).data, { detail: "Not found." });
    sim.child.kill("SIGTERM");
    assert.equal((await sim.ended).code, 0);
    assert.equal(existsSync(sim.env.NODE_EXTRA_CA_CERTS), false);
  });

  async function assertRefused(args, message) {
    const { code, stdout, stderr } = await run(...args).ended;
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /^error: .*\n$/);
    assert.match(stderr, message);
  }

  for (const [args, message] of [
    [["nope"], /unknown system "nope": choose from .*awx/],
    [["awx", "--dialect", "nope"], /unknown dialect "nope": awx has gateway/],
    [["awx", "--port", "70000"], /--port.*0 to 65535/],
    [["awx", "--latncy", "5"], /Did you mean --latency/],
  ]) {
    it(`refuses ${args.join(" ")} in one line`, () => assertRefused(args, message));
  }

  it(
    "says when its port is taken",
    withAwx((sim) => assertRefused(["awx", "--port", new URL(sim.url).port], /port \d+ is in use/)),
  );

  it("quotes a value only when a shell would alter it", () => {
    assert.equal(exportLine("A", "http://127.0.0.1:80/a-b"), "export A=http://127.0.0.1:80/a-b");
    for (const value of ["", "a b", "it's", "$HOME", "~", "a\nb", "a;b", '"\\*']) {
      const script = `${exportLine("A", value)}\nprintf %s "$A"`;
      assert.equal(execFileSync("sh", ["-c", script], { encoding: "utf8" }), value);
    }
  });
});
