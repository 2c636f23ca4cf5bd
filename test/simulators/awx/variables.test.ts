import assert from "node:assert/strict";
import { dumpCompact, dumpPython, parseVariables, pythonStrip } from "../../../simulators/awx/variables";
import corpus from "../../data/awx/variables.json";

function accepted(text) {
  const result = parseVariables(text);
  assert.ok(result.ok, result.message);
  return result.value;
}

describe("the simulator's variables", () => {
  for (const { text, accepted: saved, parsed } of corpus) {
    it(`answers ${JSON.stringify(text)} as the real server did`, () => {
      if (saved) assert.equal(dumpCompact(accepted(text)), parsed);
      else assert.equal(parseVariables(text).status, 400);
    });
  }

  const notDictionary = "Input type `list` is not a dictionary";
  for (const [text, status, message] of [
    ["[1, 2]", 400, `Cannot parse as JSON (error: ${notDictionary}) or YAML (error: ${notDictionary}).`],
    [
      "since: 2024-01-15",
      400,
      "Variables not compatible with JSON standard (error: Object of type date is not JSON serializable)",
    ],
    ["v: 2024-13-45", 500, "A server error has occurred."],
    ["v: 0x_", 500, "A server error has occurred."],
  ]) {
    it(`refuses ${text} in the server's words`, () => {
      assert.deepEqual(parseVariables(text), { ok: false, status, message });
    });
  }

  it("quotes the offending line, secret or not", () => {
    assert.match(parseVariables("a: 1\npassword: @hunter2").message, /line 2, column 11:\n {4}password: @hunter2\n/);
  });

  it("writes JSON as Python does", () => {
    const value = accepted('{"k":"é😀","2":[1.0,1e16,1e-5,0.0001,-0.0,NaN,10],"1":{}}');
    const written = '{"k": "\\u00e9\\ud83d\\ude00", "2": [1.0, 1e+16, 1e-05, 0.0001, -0.0, NaN, 10], "1": {}}';
    assert.equal(dumpPython(value), written);
  });

  it("strips what Python strips", () => {
    assert.equal(pythonStrip("\u001c\u0085 a b\ufeff\u00a0\n"), "a b\ufeff");
  });
});
