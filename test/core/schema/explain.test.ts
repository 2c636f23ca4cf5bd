import assert from "node:assert/strict";
import { maskText } from "../../../core/lifecycle/masking";
import { writesIn } from "../../../core/schema/compare";
import { explain } from "../../../core/schema/explain";
import { names, root, treeOf } from "./sample";

const lines = (desired, live, { lastApplied = desired, secrets = [], ...options } = {}) =>
  explain(writesIn(treeOf(desired, lastApplied, live, options)), names, { paths: secrets })
    .split("\n")
    .map((line) => line.trim());

describe("explaining differences", () => {
  const desired = { vars: { db: { port: 1, host: "h" } } };
  const live = { vars: { db: { host: "h", port: 2 }, theirs: "hunter2" } };

  it("names the innermost path with both values", () => {
    assert.deepEqual(lines(desired, live), ["vars.db.port: live 2, declared 1"]);
    assert.deepEqual(lines({ vars: { "a.b": "1" } }, {}), ['vars["a.b"]: live (absent), declared "1"']);
  });

  it("gives a reference in the program's notation", () => {
    assert.deepEqual(lines({ team: "red" }, { team: "2" }), ['team: live "blue", declared "red"']);
    assert.deepEqual(lines({ team: "1" }, { team: "2" }), ['team: live "2", declared "1"']);
  });

  it("hides a secret's values, and the keys inside it", () => {
    const masked = "live [secret], declared [secret]";
    assert.deepEqual(lines(desired, live, { secrets: [["vars"]] }), [`vars: ${masked}`]);
    assert.deepEqual(lines(desired, live, { secrets: [["vars", "db", "port"]] }), [`vars.db.port: ${masked}`]);
    assert.deepEqual(lines({ password: "new" }, {}, { lastApplied: { password: "old" } }), [`password: ${masked}`]);
  });

  it("never shows the value of someone else's key", () => {
    assert.deepEqual(lines({ vars: { theirs: "x" } }, live, { lastApplied: {} }), [
      'vars.theirs: live [secret], declared "x"',
    ]);
    assert.equal(lines(desired, live, { exclusive: [["vars"]] })[1], "vars.theirs: on the server, but not declared");
  });

  it("shows the part of long text that differs", () => {
    const around = (word) => ({ note: `${"x".repeat(900)}${word}${"y".repeat(900)}` });
    const [line] = lines(around("ours"), around("theirs"));
    assert.match(line, /live …x+theirsy+…, declared …x+oursy+…$/);
    assert.ok(line.length < 500);
  });

  it("counts what it leaves out of a long list", () => {
    const shown = lines({ vars: Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`k${i}`, i])) }, {});
    assert.deepEqual([shown.length, shown.at(-1)], [26, "and 5 more"]);
  });
});

describe("masking text that quotes the server", () => {
  it("hides credentials, declared and live secrets, and others' values, and nothing else", () => {
    const masked = maskText("t0ken n3w-pass 0ld-pass hunter2 public", {
      root,
      credentials: ["t0ken"],
      secrets: [["vars", "pass"]],
      declared: [{ vars: { pass: "n3w-pass", plain: "public" } }],
      live: [{ vars: { pass: "0ld-pass", plain: "public", theirs: { deep: ["hunter2"] } } }],
    });
    assert.equal(masked, "[secret] [secret] [secret] [secret] public");
  });
});
