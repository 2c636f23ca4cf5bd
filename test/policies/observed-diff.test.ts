import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Secret } from "@pulumi/policy";
import { formatLock } from "../../core/lock/format";
import { evaluate, UNKNOWN } from "../../policies/index";
import { policiesFor } from "../../policies/pack/policies";
import { rules } from "../../policies/rules";
import { DORMANT, entry, FOLDED, lockOf, TYPE, urnOf } from "../cli/up-support";

const role = (props, more) => ({ type: TYPE, name: "a", urn: urnOf("a"), props, ...more });
const judged = (entries, resource, options) =>
  evaluate([resource], { lock: formatLock(lockOf(...entries)), ...options }).map(
    ({ rule, level, path }) => `${rule} ${level} ${path}`,
  );

describe("the rule observed-diff", () => {
  const [refused, advised] = [["observed-diff mandatory v"], ["observed-diff advisory v"]];
  for (const [title, resource, expected, options] of [
    ["refuses a recorded value", role({ v: "Web" }), refused],
    ["refuses it on the same version", role({ v: "Web" }, { providerVersion: "v1.2.3" }), refused],
    ["refuses it by name in the named stack", role({ v: "Web" }, { urn: undefined }), refused, { stack: "dev" }],
    ["advises on another version", role({ v: "Web" }, { providerVersion: "1.2.4" }), advised],
    ["advises in another stack", role({ v: "Web" }, { urn: urnOf("a", "prod") }), advised],
    ["advises on another resource", role({ v: "Web" }, { urn: urnOf("b") }), advised],
    ["advises under another parent", role({ v: "Web" }, { urn: urnOf("a").replace(TYPE, `a:b:C$${TYPE}`) }), advised],
    ["advises where the stack is not known", role({ v: "Web" }, { urn: undefined }), advised],
    ["passes the server's spelling", role({ v: "web" }), []],
    ["passes another path", role({ w: "Web" }), []],
    ["passes another type", role({ v: "Web" }, { type: "x:index:Other", urn: undefined }), []],
    ["passes an unknown", role({ v: UNKNOWN }), []],
    ["passes what is ignored", role({ v: "Web" }, { opts: { ignoreChanges: ["v"] } }), []],
    [
      "passes what is waived",
      role({ v: "Web" }),
      [],
      { waivers: [{ rule: "observed-diff", resource: "a", reason: "Known." }] },
    ],
  ]) {
    it(title, () => assert.deepEqual(judged([FOLDED], resource, options), expected));
  }

  it("advises on a recorded member at another index", () => {
    assert.deepEqual(judged([{ ...FOLDED, path: "v[0]" }], role({ v: ["x", "Web"] })), ["observed-diff advisory v[1]"]);
  });

  it("refuses an input that is still left out, unless its block is gone or unknown", () => {
    const entries = [entry({ path: "m.k" })];
    const found = [{ m: {} }, { m: { k: 1 } }, {}, { m: UNKNOWN }].map((props) => judged(entries, role(props)).length);
    assert.deepEqual(found, [1, 0, 0, 0]);
  });

  it("takes the file parsed too, quotes no value, and names a fault's place", () => {
    const [{ message }] = evaluate([role({ v: "Web" })], { lock: { version: 1, stacks: { dev: [FOLDED] } } });
    assert.match(message, /^v: .*letter-case.*settle\(\)/);
    assert.doesNotMatch(message, /web/i);
    assert.throws(
      () => evaluate([], { lock: { version: 1, stacks: { dev: [1] } } }),
      /lock: stacks\.dev\[0\] must be an object/,
    );
  });
});

describe("observed-diff in the pack", () => {
  let dir = "";
  beforeEach(() => {
    dir = mkdtempSync(join(tmpdir(), "pulumi-steady-"));
  });
  afterEach(() => {
    for (const name of ["PULUMI_STEADY_LOCK", "PULUMI_STEADY_UP", "PULUMI_STEADY_SCOPE"]) delete process.env[name];
    rmSync(dir, { recursive: true });
  });

  function written(text) {
    writeFileSync(join(dir, "lock"), text);
    return join(dir, "lock");
  }

  function start(config, props) {
    const policy = policiesFor(rules).find(({ name }) => name === "observed-diff");
    const [args, messages] = [{ ...role(props), opts: {}, getConfig: () => config }, []];
    policy.validateResource(args, (message) => messages.push(message.split(":")[0]));
    return { messages, remediated: () => policy.remediateResource(args) };
  }

  const TEXT = formatLock(lockOf(FOLDED, { ...DORMANT, path: "d" }, entry({ path: "e", declared: [], kind: "empty" })));

  it("lets up try again what is no respelling", () => {
    process.env.PULUMI_STEADY_LOCK = written(TEXT);
    assert.deepEqual(start({}, { v: "Web", d: true }).messages, ["d", "v"]);
    process.env.PULUMI_STEADY_UP = join(dir, "settled");
    assert.deepEqual(start({}, { v: "Web", d: true }).messages, ["v"]);
  });

  it("does not refuse the stored inputs of a resource that the run leaves out", () => {
    process.env.PULUMI_STEADY_LOCK = written(TEXT);
    const refusals = [
      [[urnOf("a")], []],
      [["**::a"], []],
      [[], [urnOf("b")]],
      [["*::a"], []],
      [[], [urnOf("*")]],
    ].map((scope) => {
      process.env.PULUMI_STEADY_SCOPE = JSON.stringify(scope);
      return start({}, { v: "Web" }).messages.length;
    });
    assert.deepEqual(refusals, [1, 1, 1, 0, 0]);
  });

  it("remediates the respellings, and keeps a secret secret", () => {
    const { remediated } = start({ lockFile: written(TEXT) }, { v: new Secret("Web"), d: true, e: [] });
    assert.deepEqual(remediated(), { v: new Secret("web"), d: true });
  });

  it("fails on a malformed file or setting", () => {
    assert.throws(() => start({ lockFile: written("{\n,") }, {}), /lock: line 2/);
    assert.throws(() => start({ lockfile: "x" }, {}), /"lockfile" is unknown/);
  });
});
