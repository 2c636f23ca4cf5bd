import assert from "node:assert/strict";
import fc from "fast-check";
import { writesIn } from "../../../core/schema/compare";
import { mergedView, NOT_SHOWN, outputView, ownedView, reachedView, respelledView } from "../../../core/schema/views";
import { names, treeOf, verdicts } from "./sample";

const keys = fc.constantFrom("a", "b", "c", "constructor", "", "a.b", "7");
const values = fc.constantFrom(1, "1", null, false, "", [], [1], {}, { x: 1 });
const documents = fc.dictionary(keys, values, { noNullPrototype: true });
const labels = fc.subarray(["a", "b", "c", "d"]);
const seeded = { seed: 2, numRuns: 500 };

function written(desired, lastApplied, live, options) {
  const tree = treeOf(desired, lastApplied, live, options);
  return { ...live, ...mergedView(tree, writesIn(tree)) };
}

describe("views of a comparison", () => {
  it("writes our keys, removes those we dropped, and keeps all others", () => {
    const holds = (desired, lastApplied, live) => {
      const others = Object.entries(live).filter(([key]) => !Object.hasOwn(lastApplied, key));
      const after = written({ vars: desired }, { vars: lastApplied }, { vars: live });
      assert.deepEqual(after.vars, { ...Object.fromEntries(others), ...desired });
      assert.deepEqual(verdicts({ vars: desired }, { vars: desired }, after), []);
    };
    fc.assert(fc.property(documents, documents, documents, holds), seeded);
  });

  it("does the same member by member", () => {
    const holds = (desired, lastApplied, live) => {
      const expected = new Set([...live.filter((label) => !lastApplied.includes(label)), ...desired]);
      assert.deepEqual(
        written({ labels: desired }, { labels: lastApplied }, { labels: live }).labels.toSorted(),
        [...expected].sort(),
      );
    };
    fc.assert(fc.property(labels, labels, labels, holds), seeded);
  });

  it("leaves exactly the declared keys in an exclusive map", () => {
    const holds = (desired, lastApplied, live) =>
      assert.deepEqual(
        written({ vars: desired }, { vars: lastApplied }, { vars: live }, { exclusive: [["vars"]] }).vars,
        desired,
      );
    fc.assert(fc.property(documents, documents, documents, holds), seeded);
  });

  it("stores enough to find the same differences without the server", () => {
    const holds = (vars, liveVars, wanted, liveLabels, exclusive) => {
      const [desired, live] = [
        { vars, labels: wanted },
        { vars: liveVars, labels: liveLabels },
      ];
      const options = { exclusive: exclusive ? [["vars"]] : [] };
      const stored = outputView(treeOf(desired, desired, live, options), names);
      assert.deepEqual(verdicts(desired, desired, stored, options), verdicts(desired, desired, live, options));
    };
    fc.assert(fc.property(documents, documents, labels, labels, fc.boolean(), holds), seeded);
  });

  it("patches only the touched fields, in the server's order and spelling of keys", () => {
    const desired = { name: "a", tags: { env: "new" } };
    const tree = treeOf(desired, desired, { name: "a", tags: { z: "1", ENV: "old", b: "2" } });
    assert.equal(JSON.stringify(mergedView(tree, writesIn(tree))), '{"tags":{"z":"1","ENV":"new","b":"2"}}');
  });

  const desired = { team: "red", note: "x", vars: { a: 1 } };
  const live = { team: "2", note: " x ", size: 4, vars: { a: 2, theirs: "hunter2" }, tags: { open: "y" } };

  it("shows what is ours, with the id of a reference that has drifted", () => {
    assert.deepEqual(ownedView(treeOf(desired, desired, live)), { team: "2", note: "x", vars: { a: 2 } });
  });

  it("keeps others' keys out of the outputs, unless the map is open", () => {
    const expected = { team: "blue", note: "x", size: 4, vars: { a: 2 }, tags: { open: "y" } };
    assert.deepEqual(outputView(treeOf(desired, desired, live), names), expected);
  });

  it("names an extra key without its value", () => {
    const tree = treeOf(desired, desired, live, { exclusive: [["vars"]] });
    for (const view of [ownedView, outputView]) assert.deepEqual(view(tree, names).vars, { a: 2, theirs: NOT_SHOWN });
  });

  it("counts as applied only what a failed update reached", () => {
    const tree = treeOf(
      { size: 4, vars: { a: 2, b: 2 } },
      { size: 2, vars: { a: 1, c: 1 } },
      { size: 4, vars: { a: 1, c: 1 } },
    );
    assert.deepEqual(reachedView(tree), { size: 4, vars: { a: 1, c: 1 } });
  });

  it("keeps the stored spelling of an unchanged value, and not of a changed one", () => {
    const declared = { team: "red", size: 4 };
    assert.deepEqual(respelledView(treeOf(declared, declared, { team: "1", size: 2 })), { team: "1", size: 4 });
  });
});
