import assert from "node:assert/strict";
import fc from "fast-check";
import { decodeState, encodeState } from "../../../core/dynamic-host/codec";
import { loaderFor, typeTokenFor } from "../../../core/dynamic-host/loader";
import { SIGNATURE_KEY, withoutSecretMarks } from "../../../core/dynamic-host/wire";
import { outermost } from "../../../core/lifecycle/secrets";
import { UNKNOWN } from "../../../core/values/unknown";
import { Inventory } from "../../../providers/awx";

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
const packState = (state) => withoutSecretMarks(encodeState(state, []));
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
      map: fc.dictionary(fc.constantFrom("a", "0", "a 0", "constructor"), tie("value"), { noNullPrototype: true }),
    }));
    const holds = (outputs, applied, memo) => {
      const state = { ...bare, outputs, applied, memo };
      assert.deepEqual(decodeState(overWire(packState(state))), state);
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
      mayHoldStableInputs: true,
    };
    assert.deepEqual(decodeState({ ...outputs, __steady, __provider: "loader" }), state);
    assert.deepEqual(decodeState(packState(state)), state);
  });

  it("stores a value once when the server holds it as declared", () => {
    const values = { vars: { text: "needle" } };
    const packed = packState({ ...bare, applied: values, outputs: { ...values, more: 1 } });
    assert.equal(JSON.stringify(packed).match(/needle/g).length, 1);
  });

  it("takes a byte more than its name for each key that the server holds as declared", () => {
    const block = { ocpus: 2, memory: 16 };
    const applied = { name: "n", shape: "s", block };
    const { __steady } = packState({ ...bare, applied, outputs: { ...applied, block: { ...block, vcpus: 4 } } });
    assert.equal(JSON.stringify(JSON.parse(__steady).a), '[2,"name shape",{"block":[2,"ocpus memory"]}]');
  });

  it("refuses a newer format, and state without our record", () => {
    assert.throws(() => decodeState({ __steady: '{"v":3}' }), /newer release.*format 3/);
    assert.throws(() => decodeState({ name: "n" }), /lacks __steady/);
  });

  it("takes a Cloud Avenue VM of format 1 for a Cloud Director VM", () => {
    const kindOf = (token) => decodeState({ __steady: '{"v":1,"i":"7"}', __provider: loaderFor(token) }).kind;
    assert.deepEqual(["cloudavenue:Vm", "vcd:Vm"].map(kindOf), ["vcd:Vm", undefined]);
  });

  it("always marks its own record secret", () => {
    const state = {
      ...bare,
      applied: { variables: { pass: "ours" } },
      outputs: { variables: { pass: "theirs", plain: "open" } },
    };
    const inClear = (secrets) =>
      JSON.stringify(encodeState(state, secrets), (_, value) => (value?.[SIGNATURE_KEY] ? undefined : value));
    assert.equal(inClear([["variables", "pass"]]), '{"variables":{"plain":"open"}}');
    assert.equal(inClear([]), '{"variables":{"pass":"theirs","plain":"open"}}');
  });

  it("keeps keys and text that Pulumi cannot carry, and shows them escaped", () => {
    const vars = JSON.parse(`{"a": {"__proto__": 1, "${SIGNATURE_KEY}": "x", "half": "\\ud800", "id": "${UNKNOWN}"}}`);
    const stored = packState({ ...bare, outputs: { vars } });
    assert.deepEqual(stored.vars.a, { $__proto__: 1, [`$${SIGNATURE_KEY}`]: "x", half: "$\ufffd", id: `$${UNKNOWN}` });
    assert.equal(JSON.stringify(decodeState(stored).outputs), JSON.stringify({ vars }));
  });

  it("keeps only the outermost secret places, and a list whole", () => {
    const marked = [["variables", "a"], ["variables"], ["labels", 1]];
    assert.deepEqual(outermost(Inventory.definition, {}, marked), [["labels"], ["variables"]]);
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
