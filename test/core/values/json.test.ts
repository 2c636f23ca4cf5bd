import assert from "node:assert/strict";
import fc from "fast-check";
import { InvalidValue } from "../../../core/errors";
import { toDocument } from "../../../core/values/exact";
import { parseJson, stringifyJson } from "../../../core/values/json";
import { documents } from "./documents";

describe("JSON in Python's dialect", () => {
  for (const [text, value, written = text] of [
    ["-0", 0, "0"],
    ["-0.0", { $number: "-0.0" }],
    ["1.50", 1.5, "1.5"],
    ["1E3", { $number: "1000.0" }, "1000.0"],
    ["10000000000000000.0", { $number: "1e+16" }, "1e+16"],
    ["1e999", { $number: "Infinity" }, "Infinity"],
    ["-18446744073709551617", { $number: "-18446744073709551617" }],
    ["[NaN,-Infinity]", [{ $number: "NaN" }, { $number: "-Infinity" }]],
    ['["\\\\","1.0 \\" NaN","$number"]', ["\\", '1.0 " NaN', "$number"]],
    ['{"a":1,"a":2}', { a: 2 }, '{"a":2}'],
    ['{"$number":"1"}', { $$number: "1" }],
    ['{"\\u0024$number" :1}', { $$$number: 1 }, '{"$$number":1}'],
    ['{"__proto__":{"a":1}}', JSON.parse('{"__proto__":{"a":1}}')],
  ]) {
    it(`reads and writes ${text}`, () => {
      assert.deepEqual(parseJson(text), value);
      assert.equal(stringifyJson(value), written);
    });
  }

  for (const text of ["", "1-0", "01.0", "-NaN", "1.", "[1,]", "{1.0:1}", '"a', '{"$\\x":1}', "\ufeff{}", "hunter2"]) {
    it(`refuses ${JSON.stringify(text)}`, () => {
      assert.throws(() => parseJson(text), {
        constructor: InvalidValue,
        message: /^(line 1: )?the text is not valid JSON; [a-z ,]+$/,
      });
    });
  }

  it("names the line of a fault", () => assert.throws(() => parseJson('{"a": 1.0,\n"b" 2}'), /line 2:/));

  it("reads back what it wrote", () => {
    const property = fc.property(documents, (input) => {
      const value = toDocument(input);
      assert.deepEqual(parseJson(stringifyJson(value)), value);
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });
});
