import assert from "node:assert/strict";
import { inspect } from "node:util";
import fc from "fast-check";
import { InvalidValue } from "../../../core/errors";
import { isExactNumber, toDocument } from "../../../core/values/exact";
import { documents } from "./documents";

describe("toDocument", () => {
  for (const [input, expected] of [
    [-0, 0],
    [7n, 7],
    [2 ** 53 - 1, 2 ** 53 - 1],
    [2n ** 53n + 1n, { $number: "9007199254740993" }],
    [2 ** 60, { $number: "1152921504606847000" }],
    [1e21, { $number: "1e+21" }],
    [Number.NaN, { $number: "NaN" }],
    [{ $number: "1e3" }, { $number: "1000.0" }],
    [{ $number: "1.50" }, 1.5],
    [{ $number: "12" }, 12],
    [{ a: undefined, b: [undefined, " 1.0 "] }, { b: [null, " 1.0 "] }],
    [{ $$number: "1" }, { $$number: "1" }],
  ]) {
    it(`makes ${inspect(input)} canonical`, () => assert.deepEqual(toDocument(input), expected));
  }

  const circle = {};
  circle.self = circle;
  for (const [name, input, ...within] of [
    ["a Date", new Date(0)],
    ["a Map", new Map()],
    ["a function", () => 1],
    ["a class instance", new (class Point {})()],
    ["a cycle", circle, "self"],
    ["a __proto__ key", JSON.parse('{"__proto__": 1}'), "__proto__"],
    ["a tag that holds no number", { $number: '1,"admin":true' }, "$number"],
  ]) {
    it(`refuses ${name} and says where it is`, () => {
      assert.throws(() => toDocument({ a: [input] }), { constructor: InvalidValue, within: ["a", 0, ...within] });
    });
  }

  it("accepts one object in two places", () => {
    const shared = { a: 1 };
    assert.deepEqual(toDocument([shared, shared]), [{ a: 1 }, { a: 1 }]);
  });

  it("changes nothing the second time, also after a trip over the wire", () => {
    const property = fc.property(documents, (input) => {
      const once = toDocument(input);
      assert.deepEqual(toDocument(JSON.parse(JSON.stringify(once))), once);
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
  });

  it("takes only the bare tag for an exact number", () => {
    assert.ok(isExactNumber({ $number: "1.0" }));
    for (const other of [1, null, { $number: 1 }, { $number: "x" }, { $number: "1", a: 1 }])
      assert.ok(!isExactNumber(other));
  });
});
