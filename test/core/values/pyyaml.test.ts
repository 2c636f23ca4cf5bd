import assert from "node:assert/strict";
import { InvalidValue } from "../../../core/errors";
import { parsePyYaml } from "../../../core/values/pyyaml";

describe("YAML by PyYAML's rules", () => {
  // The values are those of PyYAML 6.0.3.
  for (const [text, expected] of [
    ['a: "x\\\n\n y"', { a: "x\ny" }],
    ['a: "x\\\\\n\n y"', { a: "x\\\ny" }],
    ["a: {b: -, c: [-]}", { a: { b: "-", c: ["-"] } }],
    ["a:\n  b: [1,\n2]\n  c: 'x\ny'\n  d: 3", { a: { b: [1, 2], c: "x y", d: 3 } }],
    ['a: "x"# note', { a: "x" }],
    ["a: 'x\u2028y'", { a: "x\u2028y" }],
    ["a: |2\n    x\n  \nb: 1", { a: "  x\n", b: 1 }],
    ["a: |+\n  x", { a: "x" }],
    ["a:\n#note\n  x\nb: 1", { a: "x", b: 1 }],
    ["a:\n  b:\n#note\n    |1\n    x\nc: 1", { a: { b: " x\n" }, c: 1 }],
    ["- - a: &x\n\n# c\n      x\n    b: [y\nz]\n  - 'p\nq'\n- 1", [[{ a: "x", b: ["y z"] }, "p q"], 1]],
    ["a: 1\rb: 2", { a: 1, b: 2 }],
    ["{0.00001: a, 2.0: b, 2: c, .inf: d}", { "1e-05": "a", "2.0": "c", Infinity: "d" }],
    ["__proto__: {a: 1}", JSON.parse('{"__proto__": {"a": 1}}')],
  ]) {
    it(`reads ${JSON.stringify(text)}`, () => assert.deepEqual(parsePyYaml(text), expected));
  }

  for (const text of [
    "...",
    ": a",
    "a: 'x''",
    'a: "x\\"',
    "a:\n#note\n  x\n- y",
    "? a\n : b",
    "%YAML 1.1\n%YAML 1.1\n---\na: 1",
    '? "a"b',
    '{"a"!!null }',
    "a:\n &b ? c",
    "{a\n: b}",
    "a: [:b]",
    "a: &x.y 1",
    "a: [&x[] ]",
    "a: |#note\n  x",
    "a:\n k: |\n \t\n  # c\n l: 1",
    "%YAML 2.0\n---\na: 1",
    `{${"k".repeat(1025)}: 1}`,
  ]) {
    it(`refuses ${JSON.stringify(text.slice(0, 30))}, as PyYAML does`, () => {
      assert.throws(() => parsePyYaml(text), InvalidValue);
    });
  }

  for (const text of ["a: |1\n    \nb: 1", "a: >1\n  x\n  \nb: 1", "a: ! |\n  x\n", "a: [x\u2028y]", "a: [?b]"]) {
    it(`refuses ${JSON.stringify(text)} rather than misread it`, () => {
      assert.throws(() => parsePyYaml(text), InvalidValue);
    });
  }

  it("gives each alias a copy of its own", () => {
    const { a, b } = parsePyYaml("a: &a [1]\nb: *a");
    assert.deepEqual(a, b);
    assert.notEqual(a, b);
  });
});
