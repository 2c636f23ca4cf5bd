import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { previewArguments } from "../../cli/check/arguments";
import { asMarkdown, asText } from "../../cli/check/render";
import { reportOf } from "../../cli/check/report";
import { UNKNOWN } from "../../core/values/unknown";
import { CHECKOUT } from "../../engine/checkout";

const SECRET = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", ciphertext: "[secret]" };
const SUMMARY = { summaryEvent: { resourceChanges: {} } };

function step(before, after, { op = "update", type = "x:y:Z", name = "a", outputs = before, ...rest } = {}) {
  const urn = `urn:pulumi:dev::test::${type}::${name}`;
  return {
    resourcePreEvent: {
      metadata: { op, type, urn, old: { inputs: before, outputs }, new: { inputs: after }, ...rest },
    },
  };
}
const report = (events, code = 0, options = {}) =>
  reportOf({ code, events: [...events, SUMMARY], stderr: "" }, options);
const change = (event) => report([event]).changes[0];
const paths = (event) => change(event).paths.map(({ path, cause }) => `${path} ${cause ?? "real"}`);
const said = (severity, message) => ({ diagnosticEvent: { severity, message } });
const finding = (enforcementLevel, policyName = "letter-case") => ({
  policyEvent: { enforcementLevel, policyName, policyPackName: "pulumi-steady", message: "Wrong." },
});

describe("check: verdicts", () => {
  for (const [cause, before, respelled, changed] of [
    ["letter-case", "web", "WEB", "web2"],
    ["address-form", "2001:db8::1", "2001:db8:0:0::1", "2001:db8::2"],
    ["address-form", "10.0.0.1/32", "10.0.0.1", "10.0.0.0/24"],
    ["address-form", "a.example.com.", "a.example.com", "b.example.com"],
    ["address-form", "https://example.com/", "https://example.com:443", "https://example.com/A"],
    ["address-form", "2001:db8::/32", "2001:0DB8::/32", "2001:db8::/48"],
    ["address-form", "auth/ldap/", "auth/ldap", "auth"],
    ["unit-form", "1234", "1234.0", "01234"],
    ["unit-form", "3600s", "1h", "1m"],
    ["unit-form", "1Gi", "1024Mi", "1G"],
    ["unit-form", 80, "80", 81],
    ["serialized-document", '{"a":1,"b":2}', '{ "b": 2, "a": 1 }', '{"a":1,"b":3}'],
    ["serialized-document", "a: 1\nb: 2", "---\nb: 2\na: 1", "a: 2"],
    ["text-framing", "#!/bin/sh\nrun", "#!/bin/sh\r\nrun\r\n", "#!/bin/bash\nrun"],
    ["set-as-list", ["a", "b"], ["b", "a"], ["a", "c"]],
    ["empty-value", undefined, [], false],
  ]) {
    it(`${cause}: ${JSON.stringify(respelled)} is a respelling, and ${JSON.stringify(changed)} is not`, () => {
      assert.deepEqual(paths(step({ v: before }, { v: respelled })), [`v ${cause}`]);
      assert.equal(change(step({ v: before }, { v: changed })).verdict, "real");
    });
  }

  it("calls a change real wherever it has a meaning or cannot be seen", () => {
    const real = [
      step({ args: ["a", "b"] }, { args: ["b", "a"] }),
      step({ version: "1.10" }, { version: "1.1" }),
      step({ prefix: "logs/" }, { prefix: "logs" }),
      step({ password: "abc" }, { password: "ABC" }),
      step({ tags: { team: "a" } }, { tags: { team: "A" } }),
      step({ v: "a" }, { v: "A" }, { op: "replace" }),
      step({ v: "a", w: 1 }, { v: "A", w: 2 }),
      step({ v: "a" }, { v: UNKNOWN }),
      step({ v: "a", s: SECRET }, { v: "A", s: SECRET }),
      step({ v: "a", s: SECRET }, { v: "A", s: SECRET }, { diffs: ["v", "s"] }),
      step({ v: "a" }, { v: "A" }, { outputs: { v: "drifted" } }),
      step({ v: "a" }, { v: "" }, { outputs: {}, diffs: ["v"] }),
      step({ v: "a" }, { v: "a" }),
    ];
    for (const event of real)
      assert.equal(report([event], 0, { allowRespellings: true }).exitCode, 2, JSON.stringify(event));
  });

  it("follows the provider's own paths", () => {
    const detailedDiff = { "ids[0]": {}, "ids[1]": {} };
    const event = step({ ids: [1, 2], s: SECRET }, { ids: [2, 1], s: SECRET }, { detailedDiff });
    assert.deepEqual([paths(event), change(event).verdict], [["ids set-as-list"], "respelling"]);
    assert.deepEqual([report([event]).exitCode, report([event], 0, { allowRespellings: true }).exitCode], [2, 0]);
  });

  it("leaves out our addresses and __ keys, and calls the rest real", () => {
    const inputs = (name, ip, key) => ({
      name,
      primaryIp: ip,
      networks: [{ ip }],
      __steady: `${key}\t[["primaryIp"],["networks",0,"ip"]]`,
    });
    for (const type of ["pulumi-nodejs:dynamic/vcd:Vm", "pulumi-nodejs:dynamic/own:Thing"]) {
      assert.deepEqual(paths(step(inputs("a", "10.0.0.1", "k"), inputs("A", UNKNOWN, "l"), { type })), ["name real"]);
    }
  });

  it("names the members that a long list of ours loses and gains, and not those that only shift", () => {
    const names = Array.from({ length: 30 }, (_, at) => `host-${at}`);
    const changed = (hosts) =>
      paths(
        step({ hosts: names, __steady: "k" }, { hosts, __steady: "k" }, { type: "pulumi-nodejs:dynamic/own:Thing" }),
      );
    assert.deepEqual(changed([...names.slice(1), "new"]), ["hosts[0] real", "hosts[29] real"]);
    assert.ok(changed(names.toReversed()).length > 0);
  });

  it("makes one change of a replacement, and none of a default provider", () => {
    const steps = ["create-replacement", "replace", "delete-replaced"].map((op) => step({ v: 1 }, { v: 2 }, { op }));
    const provider = step({}, {}, { op: "delete", type: "pulumi:providers:aws", name: "default_7_0_0" });
    assert.deepEqual(
      report([...steps, provider]).changes.map(({ op }) => op),
      ["replace"],
    );
  });
});

describe("check: exit codes and output", () => {
  it("never takes an error for findings or for nothing to do", () => {
    const refused = [finding("mandatory"), said("error", "preview failed\n")];
    assert.deepEqual([report([finding("advisory")]).exitCode, report(refused, 255).exitCode], [0, 3]);
    for (const failed of [
      report([...refused, said("error", "HTTP 401")], 255),
      report([finding("mandatory", "waivers")], 255),
      report([], 1),
      reportOf({ code: 0, events: [], stderr: "" }),
      reportOf({ code: 1, events: refused as never, stderr: "" }),
      reportOf({ code: 0, events: [{ summaryEvent: { resourceChanges: { update: 1 } } }] as never, stderr: "" }),
    ]) {
      assert.equal(failed.exitCode, 1);
    }
  });

  it("names the version that is needed when Pulumi succeeds without sending an event", () => {
    assert.match(reportOf({ code: 0, events: [], stderr: "" }).errors[0].message, /Install Pulumi 3\.206/);
  });

  it("masks both sides of a secret, and drops debug events", () => {
    const events = [
      step({ v: "hunter" }, { v: SECRET }),
      step({ v: "hunter" }, { v: "hunter2" }, { outputs: { v: SECRET } }),
    ];
    const result = report([...events, said("debug", "hunter")]);
    assert.doesNotMatch(JSON.stringify(result), /hunter/);
    assert.match(asText(result), /v: "\[secret\]" => "\[secret\]" \(real\)/);
  });

  it("keeps users' text inside code blocks, and Markdown within a comment's size", async () => {
    const { marked } = await import("marked");
    const text = "\n```\n<img src=x> @team\r```\r# title \u001b[31m";
    const events = Array.from({ length: 500 }, (_, i) => step({}, { [text]: text.repeat(50) }, { name: text + i }));
    const markdown = asMarkdown(report([...events, said("warning", text)]));
    assert.ok(Buffer.byteLength(markdown) < 65_536 && !markdown.includes("\u001b"));
    assert.match(markdown, /500 real changes.*Left out: \d+ more lines/s);
    const outside = marked.lexer(markdown).filter(({ type }) => type !== "code");
    assert.doesNotMatch(outside.map(({ raw }) => raw).join(), /img|team|title/);
  });

  it("passes on only arguments that cannot write or unmask", () => {
    assert.deepEqual(previewArguments({ policyPack: false }, ["-t", "a", "--target=b"]).slice(-2), [
      "--target=a",
      "--target=b",
    ]);
    for (const extra of ["--config=a=b", "-ca=b", "--save-plan=p", "--show-secrets", "--refresh=false", "up"]) {
      assert.throws(() => previewArguments({}, [extra]), /does not pass/);
    }
    assert.throws(() => previewArguments({ stack: "" }, []), /--stack is empty/);
  });

  it("exits with 1 when it is interrupted, and has made no file that a kill could leave", async () => {
    const dir = mkdtempSync(join(tmpdir(), "pulumi-steady-"));
    try {
      const script = "#!/bin/sh\n: > started\nexec /bin/sleep 20\n";
      writeFileSync(join(dir, "pulumi"), script, { mode: 0o755 });
      const env = { PATH: dir, TMPDIR: dir };
      const child = spawn(process.execPath, [join(CHECKOUT, "dist/cli/main.js"), "check"], { cwd: dir, env });
      const closed = once(child, "close");
      while (!existsSync(join(dir, "started")) && child.exitCode === null) await setTimeout(20);
      assert.deepEqual(readdirSync(dir).sort(), ["pulumi", "started"]);
      child.kill("SIGTERM");
      assert.equal((await closed)[0], 1);
    } finally {
      rmSync(dir, { recursive: true });
    }
  }).timeout(30_000);
});
