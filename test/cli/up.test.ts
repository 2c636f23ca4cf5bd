import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { markdownOf, textOf } from "../../cli/check/render";
import { reportOf } from "../../cli/check/report";
import { upArguments } from "../../cli/up/arguments";
import { documentOf, upReportOf } from "../../cli/up/report";
import { entryKey } from "../../core/lock/entry";
import { UNKNOWN } from "../../core/values/unknown";
import { CHECKOUT } from "../../engine/checkout";
import {
  DORMANT,
  done,
  entry,
  FOLDED,
  lesson,
  lockOf,
  planned,
  plannedBlindly,
  SECRET,
  SUMMARY,
  TYPE,
  urnOf,
} from "./up-support";

const after = (inputs, live, plan = planned, options = {}) => lesson([done(inputs)], [plan(live, inputs, options)]);
const brief = ({ entries }) =>
  entries.map(({ path, declared, live, kind, cause }) => [path, declared, kind ?? cause, ...(kind ? [live] : [])]);

describe("up: what is recorded", () => {
  it("is the resource, the path, the declared value, the cause and the provider's version", () => {
    assert.deepEqual(after({ v: "Web", w: 1 }, { v: "web", w: 1 }).entries, [FOLDED]);
    assert.deepEqual(after({ v: true }, { v: false }).entries, [DORMANT]);
  });

  for (const [title, inputs, live, expected] of [
    ["a final slash", { prefix: "kv" }, { prefix: "kv/" }, [["prefix", "kv", "finalSlash", "kv/"]]],
    [
      "a field whose name speaks against a guess",
      { key: "Ab" },
      { key: "ab" },
      [["key", "Ab", "caseInsensitive", "ab"]],
    ],
    ["no version as a number", { version: "1.10" }, { version: "1.1" }, [["version", "1.10", "server-default"]]],
    ["no other live text", { v: "a" }, { v: "hunter" }, [["v", "a", "server-default"]]],
    ["a member", { v: ["a", "B"] }, { v: ["a", "b"] }, [["v[1]", "B", "caseInsensitive", "b"]]],
    ["a sorted list", { v: ["b", "a"] }, { v: ["a", "b"] }, [["v", ["b", "a"], "set", ["a", "b"]]]],
    [
      "a folded and sorted list",
      { v: ["Z", "a"] },
      { v: ["a", "z"] },
      [["v", ["Z", "a"], "caseInsensitive", ["a", "z"]]],
    ],
    ["a list that lost a member as a whole", { v: ["a", "B"] }, { v: ["b"] }, [["v", ["a", "B"], "server-default"]]],
    ["a list that gained one as a whole", { v: ["A"] }, { v: ["a", "hunter"] }, [["v", ["A"], "server-default"]]],
    ["a dropped empty value", { v: [], w: 1 }, { w: 1 }, [["v", [], "empty", undefined]]],
    ["an odd key", { v: { "a.b": "1h" } }, { v: { "a.b": "3600" } }, [['v["a.b"]', "1h", "duration", "3600"]]],
    [
      "a part of a block, and not what the server fills in",
      { v: [{ t: "1h" }] },
      { v: [{ t: "60m", id: 7 }] },
      [["v[0].t", "1h", "duration", "60m"]],
    ],
    [
      "a key that only the server has",
      { v: { a: 1 } },
      { v: { a: 1, b: "hunter" } },
      [["v.b", undefined, "server-default"]],
    ],
    [
      "a list that is named after tokens",
      { tokenPolicies: ["A"] },
      { tokenPolicies: ["a"] },
      [["tokenPolicies[0]", "A", "caseInsensitive", "a"]],
    ],
  ]) {
    for (const plan of [planned, plannedBlindly]) {
      it(`is ${title}, ${plan === planned ? "where the provider names the input" : "where it names none"}`, () => {
        const learned = after(inputs, live, plan);
        assert.deepEqual(brief(learned), expected);
        assert.doesNotMatch(JSON.stringify(learned), /hunter/);
      });
    }
  }

  it("is a replacement's cause, and not a generated name or the outputs that it computes anew", () => {
    const inputs = (name) => ({ v: "kv", name, __defaults: ["name"] });
    const options = {
      op: "replace",
      keys: ["v"],
      diffs: ["v", "name", "arn", "note"],
      outputs: { arn: UNKNOWN, note: UNKNOWN },
    };
    const learned = lesson(
      [done(inputs("a-1"))],
      [planned({ ...inputs("a-1"), v: "kv/", arn: "x" }, inputs("a-2"), options)],
    );
    assert.deepEqual(learned.reasons, ["a v address-form"]);
  });

  it("is an attribute that the server's replies lack, also where an empty value is declared", () => {
    const options = { diffs: ["tags", "v"], outputs: { tags: UNKNOWN, v: UNKNOWN } };
    assert.deepEqual(brief(after({ v: {} }, {}, planned, options)), [
      ["tags", undefined, "unreturned-field"],
      ["v", {}, "unreturned-field"],
    ]);
  });

  it("is a whole list of blocks that has gained one, though the bridge cuts it from the inputs", () => {
    const old = { inputs: { v: [{ t: "60m" }] }, outputs: { v: [{ t: "60m" }, { t: "1s" }] } };
    const learned = after({ v: [{ t: "1h", __defaults: [] }] }, old.inputs, planned, { old });
    assert.deepEqual(brief(learned), [["v", [{ t: "1h" }], "server-default"]]);
  });

  it("is an input that the outputs lack only when nothing else explains the change", () => {
    assert.deepEqual(after({ v: "a", w: "b" }, { v: "a" }, plannedBlindly).reasons, ["a w unreturned-field"]);
    assert.deepEqual(after({ v: "A", w: "b" }, { v: "a" }, plannedBlindly).reasons, ["a v letter-case"]);
    assert.deepEqual(after({ v: "a", w: "b" }, { result: 1 }, plannedBlindly).reasons, []);
  });

  it("is not an unchanged input that a dynamic provider always lists as replacing", () => {
    assert.deepEqual(
      after({ v: "A", w: "b" }, { v: "a", w: "b" }, plannedBlindly, { op: "replace", keys: ["w"] }).reasons,
      ["a v letter-case"],
    );
  });

  it("takes its cause from the pack where that has a finding on the input", () => {
    const policyEvent = {
      resourceUrn: urnOf("a"),
      policyName: "double-owner-advisory",
      policyPackName: "pulumi-steady",
      message: "v[0]: Two.",
    };
    assert.deepEqual(lesson([done({ v: 1 }), { policyEvent }], [planned({ v: 2 }, { v: 1 })]).reasons, [
      "a v double-owner",
    ]);
  });
});

describe("up: what nothing is learned from", () => {
  const respelled = planned({ v: "web" }, { v: "Web" });
  const failure = { resOpFailedEvent: { metadata: { urn: urnOf("a") } } };
  const asset = { "4dabf18193072939515e22adb298388d": "c44067f5952c0a294b673a41bacd8c17", hash: "hunter" };
  const source = [done({}, { name: "b" }), planned({}, {}, { name: "b", op: "replace" })];
  const following = (inputs, live, options) =>
    lesson([source[0], done({ v: "Web" })], [source[1], planned(live, inputs, options)], { sources: { a: "b" } });

  for (const [title, cause, learn] of [
    ["a failed step", "not-written", () => lesson([done({ v: "Web" }), failure], [respelled])],
    ["a skipped step", "not-written", () => lesson([done({ v: "Web" }, { op: "same" })], [respelled])],
    ["a step that was only planned", "not-written", () => lesson([respelled], [respelled])],
    ["an unknown value", "unknown", () => lesson([done({ v: "Web" })], [planned({ v: "web" }, { v: UNKNOWN })])],
    ["another input on each run", "volatile-input", () => lesson([done({ v: "WEB" })], [respelled])],
    ["an unknown that comes from another change", "follow-on", () => following({ v: UNKNOWN }, { v: "web" })],
    ["a known value that comes from another change", "follow-on", () => following({ v: "WEB" }, { v: "web" })],
    [
      "a replacement that another one forces",
      "follow-on",
      () => following({ v: "Web" }, { v: "web" }, { op: "replace" }),
    ],
    ["a secret", "secret", () => after({ v: SECRET }, { v: SECRET }, planned, { diffs: ["v"] })],
    ["a secret that nothing names", "secret", () => after({ v: SECRET }, { v: SECRET }, plannedBlindly)],
    ["a secret output", "secret", () => after({ v: "Hunter" }, { v: SECRET })],
    ["a secret inside text", "secret", () => after({ v: "A [secret]" }, { v: "a [secret]" })],
    ["a list with a secret", "secret", () => after({ v: ["hunter", SECRET] }, { v: ["x"] })],
    [
      "a login in a URL",
      "secret",
      () => after({ v: "https://me:hunter@x.example" }, { v: "https://me:hunter@x.example/" }),
    ],
    ["an asset", "file", () => after({ v: asset }, { v: "x" })],
  ]) {
    it(`${title}, which is reported as ${cause}`, () => {
      const learned = learn();
      assert.deepEqual([learned.entries, learned.reasons, learned.report.exitCode], [[], [`a v ${cause}`], 2]);
      assert.match(textOf(documentOf(learned.report, true)), new RegExp(`v: not recorded \\(${cause}\\): \\w`));
      assert.doesNotMatch(JSON.stringify(learned), /hunter/i);
    });
  }

  it("a password that the program did not mark secret", () => {
    const learned = after(
      { adminPassword: "Hunter", passwords: ["Hunter"] },
      { adminPassword: "hunter", passwords: ["***"] },
    );
    assert.deepEqual([learned.entries, learned.reasons], [[], ["a adminPassword secret", "a passwords secret"]]);
  });

  it("a spelling beside a volatile input, unless the provider names both", () => {
    const [update, live, inputs] = [[done({ v: "Web", n: 1 })], { v: "web", n: 1 }, { v: "Web", n: 2 }];
    assert.deepEqual(lesson(update, [plannedBlindly(live, inputs, { applied: { v: "Web", n: 1 } })]).entries, []);
    assert.deepEqual(lesson(update, [planned(live, inputs)]).entries, [FOLDED]);
  });
});

describe("up: an earlier entry", () => {
  const used = { settled: [entryKey(FOLDED)] };
  const remedy = { policyRemediationEvent: { resourceUrn: urnOf("a"), before: { v: "Web" }, after: { v: "web" } } };
  const unchanged = (v) => done({ v }, { op: "same" });

  for (const [title, expected, update, preview = [], options = {}] of [
    ["is dropped when the value is corrected", [], [unchanged("web")]],
    ["is dropped when the value is applied and settles", [], [done({ v: "Web" })]],
    ["is dropped when the provider has come to accept the value", [], [unchanged("Web")]],
    [
      "is dropped when only another input differs",
      [],
      [done({ v: "Web", w: 1 })],
      [planned({ v: "Web", w: 1 }, { v: "Web", w: 2 })],
    ],
    ["is dropped with its resource", [], []],
    ["is dropped when a narrowed run deletes its resource", [], [done({}, { op: "delete" })], [], { isNarrowed: true }],
    ["is dropped when the value has become secret", [], [unchanged(SECRET)], [], used],
    ["stays while settle() uses it", [FOLDED], [unchanged("web")], [], used],
    ["stays while a remediation uses it", [FOLDED], [remedy, unchanged("web")]],
    [
      "stays when a replacement has lost the remedy",
      [FOLDED],
      [remedy, done({ v: "Web" }, { op: "create-replacement" })],
    ],
    ["stays when a narrowed run skips its resource", [FOLDED], [unchanged("web")], [], { isNarrowed: true }],
    ["stays when a narrowed run does not show its resource", [FOLDED], [], [], { isNarrowed: true }],
    [
      "stays when someone changes the value during the run",
      [FOLDED],
      [unchanged("web")],
      [planned({ v: "x" }, { v: "web" })],
      used,
    ],
    ["stays once when it is seen again", [FOLDED], [done({ v: "Web" })], [planned({ v: "web" }, { v: "Web" })]],
    [
      "keeps the program's value when the server's spelling changes",
      [{ ...FOLDED, live: "WEB" }],
      [done({ v: "web" })],
      [planned({ v: "WEB" }, { v: "web" })],
      used,
    ],
  ]) {
    it(title, () => {
      const { entries, dropped } = lesson(update, preview, { lock: lockOf(FOLDED), ...options });
      assert.deepEqual([entries, dropped.length], [expected, 1 - expected.length]);
    });
  }

  it("gives way to one for the whole list, in the program's own spelling", () => {
    const member = { ...FOLDED, path: "v[0]" };
    const inputs = { v: ["web", "App"] };
    const learned = lesson([done(inputs)], [planned({ v: ["app", "web"] }, inputs)], {
      lock: lockOf(member),
      settled: [entryKey(member)],
    });
    assert.deepEqual(brief(learned), [["v", ["Web", "App"], "caseInsensitive", ["app", "web"]]]);
  });
});

describe("up: after a failed update", () => {
  const [inputs, live] = [{ v: "Web" }, { v: "web" }];
  const partly = (update, preview, lock) => lesson(update, preview, { lock, hasFailed: true });

  it("learns from what was written, though its old object is still to be deleted", () => {
    const preview = [
      planned(live, inputs),
      planned({}, {}, { op: "delete-replaced" }),
      planned({}, inputs, { name: "b" }),
    ];
    const learned = partly([done(inputs), done({}, { name: "b", op: "same" })], preview);
    assert.deepEqual([learned.entries, learned.reasons], [[FOLDED], ["a v letter-case"]]);
  });

  it("drops an entry only if the preview reached its resource", () => {
    assert.deepEqual(partly([done(inputs)], [planned(live, inputs, { op: "refresh" })], lockOf(FOLDED)).entries, [
      FOLDED,
    ]);
    assert.deepEqual(partly([done(inputs)], [planned(inputs, inputs, { op: "same" })], lockOf(FOLDED)).entries, []);
  });
});

describe("check with a lock file", () => {
  function checked(entries, stored, live, inputs, options = {}) {
    const refresh = {
      resourcePreEvent: {
        metadata: { op: "refresh", urn: urnOf("a"), type: TYPE, old: { inputs: stored, outputs: stored } },
      },
    };
    const events = [refresh, ...planned(live, inputs, options), SUMMARY];
    const { changes, exitCode } = reportOf(
      { code: 0, events, stderr: "" },
      { lock: lockOf(...entries), allowRespellings: true },
    );
    return [changes[0].verdict, exitCode, ...changes[0].paths.map(({ path, verdict }) => `${path} ${verdict}`)];
  }

  it("calls a recorded respelling known, and any other live value real, even another spelling", () => {
    assert.deepEqual(checked([FOLDED], { v: "Web" }, { v: "web" }, { v: "Web" }), ["known", 0, "v known"]);
    for (const [live, declared] of [
      ["app", "Web"],
      ["WEB", "Web"],
      ["WEB", "web"],
    ])
      assert.deepEqual(checked([FOLDED], { v: "web" }, { v: live }, { v: declared }), ["real", 2, "v real"]);
  });

  it("counts a known replacement and a known setting that is not in force", () => {
    assert.deepEqual(checked([FOLDED], { v: "web" }, { v: "web" }, { v: "Web" }, { op: "replace" }), [
      "known",
      2,
      "v known",
    ]);
    assert.deepEqual(checked([DORMANT], { v: false }, { v: false }, { v: true }), ["known", 2, "v known"]);
  });

  it("calls a live value that the file lacks real, also once a refresh has stored it", () => {
    const overridden = [entry({ declared: "a", cause: "server-default" })];
    const unreturned = [entry({ declared: "a", cause: "unreturned-field" })];
    for (const [entries, stored, live] of [
      [overridden, { v: "b" }, { v: "c" }],
      [overridden, { v: "c" }, { v: "c" }],
      [overridden, {}, {}],
      [unreturned, { v: "c" }, { v: "c" }],
    ])
      assert.deepEqual(checked(entries, stored, live, { v: "a" }), ["real", 2, "v real"]);
    assert.deepEqual(checked(unreturned, {}, {}, { v: "a" }), ["known", 2, "v known"]);
  });

  it("shows a key that someone added beside a known diff, also once a refresh has stored it", () => {
    const old = { inputs: { m: { v: "web" } }, outputs: { m: { v: "web", new: 1 } } };
    const refresh = { resourcePreEvent: { metadata: { op: "refresh", urn: urnOf("a"), type: TYPE, old } } };
    const detailedDiff = { "m.v": { diffKind: "update" }, "m.new": { diffKind: "delete" } };
    const events = [refresh, ...planned(old.outputs, { m: { v: "Web" } }, { old, detailedDiff }), SUMMARY];
    const { changes } = reportOf({ code: 0, events, stderr: "" }, { lock: lockOf({ ...FOLDED, path: "m.v" }) });
    assert.deepEqual(
      changes[0].paths.map(({ path, verdict }) => `${path} ${verdict}`),
      ["m.v known", "m.new real"],
    );
  });

  it("hides no change beside a known one", () => {
    assert.deepEqual(checked([FOLDED], { v: "web", w: 1 }, { v: "web", w: 2 }, { v: "Web", w: 1 }), [
      "real",
      2,
      "v known",
      "w real",
    ]);
    const [inner, stored] = [[{ ...FOLDED, path: "m.v" }], { m: { v: "web" } }];
    assert.deepEqual(checked(inner, stored, { m: { v: "web", new: 1 } }, { m: { v: "Web" } }), [
      "real",
      2,
      "m.v known",
      "m.new real",
    ]);
  });

  it("holds an entry to its own resource", () => {
    assert.deepEqual(checked([{ ...FOLDED, resource: "b" }], {}, { v: "web" }, { v: "Web" }), [
      "respelling",
      0,
      "v respelling",
    ]);
  });
});

describe("up: the command", () => {
  it("replaces once, and gives each run of Pulumi the stack and its config", () => {
    const args = upArguments({ stack: "prod", yes: true, policyPack: false }, [
      "--replace=a",
      "--target-replace=b",
      "--config-file=c",
    ]);
    assert.deepEqual(args.up.slice(3), [
      "--yes",
      "--stack=prod",
      "--replace=a",
      "--target-replace=b",
      "--config-file=c",
    ]);
    assert.deepEqual(args.preview.slice(5), ["--stack=prod", "--target=b", "--config-file=c"]);
    assert.deepEqual([args.refresh.slice(4), args.isNarrowed], [["--stack=prod", "--config-file=c"], true]);
    assert.ok(!upArguments({}, []).up.includes("--yes"));
    assert.throws(() => upArguments({}, ["--show-secrets"]), /up does not pass --show-secrets/);
  });

  it("lets --allow-respellings pass an update that is only a respelling", () => {
    const exitCode = ({ unsettled }) => upReportOf({ applied: true, unsettled }, { allowRespellings: true }).exitCode;
    const runs = [
      after({ v: "A" }, { v: "a" }),
      after({ v: "A" }, { v: "b" }),
      after({ v: "A" }, { v: "a" }, planned, { op: "replace" }),
    ];
    assert.deepEqual(runs.map(exitCode), [0, 2, 2]);
  });

  it("names the ways out, and keeps users' text inside code blocks", () => {
    const markdown = markdownOf(documentOf(after({ v: "\n```\n# a" }, { v: "\n```\n# a\n" }).report, true));
    assert.match(markdown, /Correct the value[\s\S]*settle\(\)[\s\S]*Waive/);
    assert.equal(markdown.match(/^```/gm).length, 4);
  });

  /** A folder with a project, and a `pulumi` that is this shell script. */
  async function withStandIn(script, test) {
    const dir = mkdtempSync(join(tmpdir(), "pulumi-steady-"));
    try {
      writeFileSync(join(dir, "Pulumi.yaml"), "");
      writeFileSync(join(dir, "pulumi"), `#!/bin/sh\necho "$1" >> calls\nfor last; do :; done\n${script}\n`, {
        mode: 0o755,
      });
      await test(dir, [
        process.execPath,
        [join(CHECKOUT, "dist/cli/main.js"), "up"],
        { cwd: dir, env: { PATH: dir, TMPDIR: dir } },
      ]);
    } finally {
      rmSync(dir, { recursive: true });
    }
  }
  const run = (command) =>
    new Promise((resolve) =>
      execFile(...command, (error, stdout, stderr) => resolve([error?.code ?? 0, stdout + stderr])),
    );
  const logging = (phases, code) =>
    `'${process.execPath}' '${join(__dirname, "send-events.cjs")}' "\${last#*//}" '${JSON.stringify(phases)}'; exit ${code}`;
  const respelled = planned({ v: "web" }, { v: "Web" });

  for (const [title, script, said] of [
    [
      "fails",
      logging([[...respelled, SUMMARY], [{ diagnosticEvent: { severity: "error", message: "HTTP 500" } }]], 255),
      /HTTP 500/,
    ],
    ["is declined", logging([[...respelled, SUMMARY]], 0), /Nothing was applied/],
  ]) {
    it(`exits with 1, and runs and records nothing more, when the update ${title}`, () =>
      withStandIn(script, async (dir, command) => {
        const [code, output] = await run(command);
        assert.deepEqual(
          [code, readdirSync(dir).sort(), readFileSync(join(dir, "calls"), "utf8")],
          [1, ["Pulumi.yaml", "calls", "pulumi"], "up\n"],
          output,
        );
        assert.match(output, said);
      }));
  }

  it("starts nothing when the lock file is malformed", () =>
    withStandIn("", async (dir, command) => {
      writeFileSync(join(dir, "steady.lock.json"), "{\n<<<<<<< HEAD\n");
      const [code, output] = await run(command);
      assert.deepEqual([code, existsSync(join(dir, "calls"))], [1, false]);
      assert.match(output, /steady\.lock\.json: line 2: a merge conflict/);
    }));

  it("passes an interrupt on once, and waits for Pulumi's running steps", () =>
    withStandIn(
      "trap 'echo signal >> calls' INT\n: > started\n/bin/sleep 1\necho ended >> calls",
      async (dir, [node, args, options]) => {
        const child = spawn(node, args, { ...options, detached: true, stdio: "ignore" });
        const closed = once(child, "close");
        while (!existsSync(join(dir, "started")) && child.exitCode === null) await setTimeout(20);
        process.kill(-child.pid, "SIGINT");
        assert.deepEqual([(await closed)[0], readFileSync(join(dir, "calls"), "utf8")], [1, "up\nsignal\nended\n"]);
      },
    ));
});
