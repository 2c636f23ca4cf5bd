import assert from "node:assert/strict";
import { hasDrifted, isOutsideChange, writesIn } from "../../../core/schema/compare";
import { UNREPORTED } from "../../../core/schema/field";
import { UNKNOWN } from "../../../core/values/unknown";
import { names, treeOf, verdicts } from "./sample";

describe("comparing", () => {
  describe("tells another spelling from another value", () => {
    for (const [field, declared, respelled, changed, path = field] of [
      ["note", "a b", " a b\n", "a  b"],
      ["mode", "fast", "FAST", "slow"],
      ["team", "red", "1", "2"],
      ["team", "1", "1", "3"],
      ["order", ["red", "2"], ["1", "2"], ["2", "1"]],
      ["zones", ["a", "b"], ["b", "a"], ["a", "b", "c"]],
      ["labels", ["a", "b"], ["c", "b", "a"], ["a"], "labels[1]"],
      ["tags", { Env: "x" }, { ENV: "x", other: "y" }, { ENV: "X" }, "tags.Env"],
      ["vars", { k: { a: 1, b: 2 } }, { z: 0, k: { b: 2, a: 1 } }, { k: { a: 1, b: 2, c: 3 } }, "vars.k"],
      ["vars", { k: null }, { k: null }, {}, "vars.k"],
      ["vars", { k: 1 }, { k: 1 }, { k: "1" }, "vars.k"],
      [
        "disks",
        [{ unit: 1, size: 4 }],
        [{ unit: 0 }, { unit: 1, size: 4, note: "x" }],
        [{ unit: 1, size: 5 }],
        "disks[0].size",
      ],
      ["steps", [{ run: "a" }], [{ run: "a" }], [{ run: "b" }], "steps[0].run"],
    ]) {
      it(`${field}: ${JSON.stringify(declared)}`, () => {
        const desired = { [field]: declared };
        assert.deepEqual(verdicts(desired, desired, { [field]: respelled }), []);
        assert.deepEqual(verdicts(desired, desired, { [field]: changed }), [`set ${path}`]);
      });
    }
  });

  const both = { vars: { a: 1, b: 2 } };
  const one = { vars: { a: 1 } };
  for (const [title, desired, lastApplied, live, expected, options] of [
    ["leaves what was never declared", {}, {}, { note: "x", size: 4, ...both }, []],
    ["claims a matching key with no write", both, one, both, ["record vars.b"]],
    ["removes a dropped key", one, both, both, ["remove vars.b"]],
    ["removes only our keys when the whole map is dropped", {}, one, both, ["remove vars.a"]],
    ["only forgets a dropped key that is already gone", one, both, one, ["record vars.b"]],
    ["clears dropped text", {}, { note: "x" }, { note: "x" }, ["set note"]],
    ["releases a dropped number", {}, { size: 4 }, { size: 4 }, ["record size"]],
    ["releases a dropped ordered list", {}, { order: ["1"] }, { order: ["1"] }, ["record order"]],
    ["empties a list declared empty", { order: [] }, { order: ["1"] }, { order: ["1"] }, ["set order"]],
    ["removes only our dropped member", {}, { labels: ["a"] }, { labels: ["b", "a"] }, ["remove labels[0]"]],
    ["leaves a member of a releasing collection", {}, { keeps: ["a"] }, { keeps: ["a"] }, ["record keeps[0]"]],
    ["owns a positional list whole", { steps: [] }, { steps: [] }, { steps: [{ run: "x" }] }, ["remove steps[0]"]],
    ["takes absent text for empty text", { note: "" }, { note: "" }, { note: null }, []],
    ["removes others' keys from an exclusive map", one, one, both, ["remove vars.b"], { exclusive: [["vars"]] }],
    ["spares an ignored key", both, both, { vars: { a: 9, b: 9 } }, ["set vars.a"], { ignored: [["vars", "b"]] }],
    ["spares an ignored extra", one, one, both, [], { exclusive: [["vars"]], ignored: [["vars", "b"]] }],
    ["does not judge an unknown", { vars: { a: [UNKNOWN] } }, one, one, ["unknown vars.a"]],
    [
      "removes no member while one is unknown",
      { labels: [UNKNOWN] },
      { labels: ["a"] },
      { labels: ["a"] },
      ["unknown labels"],
    ],
    ["trusts an unreported value", { password: "p" }, { password: "p" }, {}, []],
    ["writes a changed unreported value", { password: "q" }, { password: "p" }, {}, ["set password"]],
    ["trusts a value that this answer withholds", { note: "x" }, { note: "x" }, { note: UNREPORTED }, []],
    ["ignores a create-only value afterwards", { seed: "b" }, { seed: "a" }, {}, []],
    ["only records a local value", { force: true }, { force: false }, {}, ["record force"]],
    ["does not write a dormant value", { boost: 2 }, { boost: 1 }, { mode: "slow", boost: 0 }, ["record boost"]],
    ["writes it once it wakes", { boost: 2 }, { boost: 2 }, { mode: "fast", boost: 0 }, ["set boost"]],
  ]) {
    it(title, () => assert.deepEqual(verdicts(desired, lastApplied, live, options), expected));
  }

  it("keeps the server's value in an ignored place inside a key that is written", () => {
    const desired = { vars: { k: { ours: 1, theirs: 1 } } };
    const live = { vars: { k: { ours: 2, theirs: 2 } } };
    const [write] = writesIn(treeOf(desired, desired, live, { ignored: [["vars", "k", "theirs"]] }));
    assert.deepEqual(write.target, { ours: 1, theirs: 2 });
  });

  it("tells the program's edits from the server's", () => {
    const causes = (...values) => {
      const [write] = writesIn(treeOf(...values.map((size) => ({ size }))));
      return { outside: isOutsideChange(write, names), drifted: hasDrifted(write, names) };
    };
    assert.deepEqual(causes(2, 2, 4), { outside: true, drifted: true });
    assert.deepEqual(causes(4, 2, 2), { outside: false, drifted: false });
    assert.deepEqual(causes(4, 2, 6), { outside: false, drifted: true });
  });
});
