import assert from "node:assert/strict";
import fc from "fast-check";
import { loaderFor, typeTokenFor } from "../../../core/dynamic-host/loader";
import { sealState, secretPaths } from "../../../core/lifecycle/secrets";
import { packState, unpackState } from "../../../core/lifecycle/state";
import { inventory } from "../../../providers/awx/inventory";

const bare = {
  id: "7",
  key: "k",
  server: "https://127.0.0.1",
  names: {},
  memo: {},
  secrets: [],
  outputs: {},
  applied: {},
};
const overWire = (value) => JSON.parse(JSON.stringify(value));

describe("stored state", () => {
  it("comes back as it was, however the applied values relate to the outputs", () => {
    const { map } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(0, 1, "1", "", null, false),
        fc.array(tie("value"), { maxLength: 3 }),
        tie("map"),
      ),
      map: fc.dictionary(fc.constantFrom("a", "0", "constructor"), tie("value"), { noNullPrototype: true }),
    }));
    const holds = (outputs, applied, memo) => {
      const state = { ...bare, outputs, applied, memo };
      assert.deepEqual(unpackState(overWire(packState(state))), state);
    };
    fc.assert(fc.property(map, map, map, holds), { seed: 4, numRuns: 1000 });
  });

  it("reads format 1, which users' state holds", () => {
    const __steady =
      '{"v":1,"i":"7","k":"k","h":"https://127.0.0.1","n":{"teams":{"1":"red"}},"m":{"x":1},"s":[["vars","b"]],' +
      '"t":"5m","p":"seven","f":true,"u":"why","x":true,"a":{"name":1,"vars":{"a":1,"b":[0,3]},"list":[1,1,[0,"z"]]}}';
    const outputs = { name: "n", vars: { a: 1, b: 2 }, list: ["x", "y"] };
    const state = {
      ...bare,
      outputs,
      applied: { name: "n", vars: { a: 1, b: 3 }, list: ["x", "z"] },
      names: { teams: { 1: "red" } },
      memo: { x: 1 },
      secrets: [["vars", "b"]],
      deleteTimeout: "5m",
      importedAs: "seven",
      incomplete: true,
      unsettled: "why",
      external: true,
    };
    assert.deepEqual(unpackState({ ...outputs, __steady, __provider: "loader" }), state);
    assert.deepEqual(unpackState(packState(state)), state);
  });

  it("stores a value once when the server holds it as declared", () => {
    const values = { vars: { text: "needle" } };
    const packed = packState({ ...bare, applied: values, outputs: { ...values, more: 1 } });
    assert.equal(JSON.stringify(packed).match(/needle/g).length, 1);
  });

  it("refuses a newer format, and state without our record", () => {
    assert.throws(() => unpackState({ __steady: '{"v":2}' }), /newer release.*format 2/);
    assert.throws(() => unpackState({ name: "n" }), /lacks __steady/);
  });

  it("marks a secret, and the record that may hold its declared value", () => {
    const state = {
      ...bare,
      applied: { variables: { pass: "ours" } },
      outputs: { variables: { pass: "theirs", plain: "open" } },
    };
    const inClear = (secrets) =>
      JSON.stringify(sealState(inventory, { ...state, secrets }), (_, value) =>
        value?.["4dabf18193072939515e22adb298388d"] ? undefined : value,
      );
    assert.equal(inClear([["variables", "pass"]]), '{"variables":{"plain":"open"}}');
    assert.match(inClear([]), /theirs.*ours/);
  });

  it("keeps only the outermost secret places, and a list whole", () => {
    const marked = [["variables", "a"], ["variables"], ["labels", 1]];
    assert.deepEqual(secretPaths(inventory, {}, marked), [["labels"], ["variables"]]);
  });

  it("names a loader and a type that never change", () => {
    const loader = loaderFor("awx:Inventory");
    assert.equal(
      loader,
      'exports.handler=()=>require("module").createRequire(process.cwd()+"/")("pulumi-steady/host").provider("awx:Inventory")',
    );
    assert.ok(Buffer.byteLength(loader) < 200);
    assert.equal(typeTokenFor("awx:Inventory"), "pulumi-nodejs:dynamic/awx:Inventory");
  });
});
