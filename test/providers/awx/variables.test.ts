import assert from "node:assert/strict";
import fc from "fast-check";
import { InvalidValue } from "../../../core/errors";
import { parseVariableData, parseVariables } from "../../../core/values/ansible-variables";
import { toDocument } from "../../../core/values/exact";
import { stringifyJson } from "../../../core/values/json";
import { pythonStrip } from "../../../core/values/python-text";
import { documents } from "../../core/values/documents";
import corpus from "../../data/awx/variables.json";

const exact = (text) => ({ $number: text });
const REFUSED = Symbol("refused");

function check(text, expected) {
  if (expected === REFUSED) assert.throws(() => parseVariables(text), InvalidValue);
  else assert.deepEqual(parseVariables(text), expected);
}

const ANCHORS = "a: &a {x: 1}\nb: &b {x: 2, z: 2}\n";
const merged = (c) => ({ a: { x: 1 }, b: { x: 2, z: 2 }, c });

const DOCUMENTS = [
  ...["", "---", "{}", "--- {}", "null", "~", '""', "# note"].map((text) => [text, {}]),
  ...["[]", "''", "0", "1.0", "NaN", "false", "abc", "a=1"].map((text) => [text, REFUSED]),
  ["k: |\n  x\n", { k: "x" }],
  ["k: >\n  x\n", { k: "x" }],
  ["k: |\n  x\n...\n", { k: "x\n" }],
  ["k: |\n  x\nl: 1", { k: "x\n", l: 1 }],
  ["  a: 1\n  b: 2", REFUSED],
  ["  ---\n  a: 1", { a: 1 }],
  ["a: 1\na: 2", { a: 2 }],
  ['{"a":1e3}', { a: exact("1000.0") }],
  ['{"a":1e3,}', { a: "1e3" }],
  ['---\n{"a":1e3}', { a: "1e3" }],
  ['\ufeff{"a":1e3}', { a: "1e3" }],
  ["{'a': True, 'b': None}", { a: true, b: "None" }],
  [`${ANCHORS}c: {x: 3, <<: *b}`, merged({ x: 3, z: 2 })],
  [`${ANCHORS}c: {<<: [*a, *b]}`, merged({ x: 1, z: 2 })],
  [`${ANCHORS}c: {"<<": *a}`, merged({ "<<": { x: 1 } })],
  [`${ANCHORS}c: {<<: *a, <<: *b}`, merged({ x: 2, z: 2 })],
  ["a: &v 1\nb: &v 2", REFUSED],
  ["a: *v", REFUSED],
  ["a: &v [*v]", REFUSED],
  ["<<: 1", REFUSED],
  ["!unsafe {a: x}", REFUSED],
  ["[a]: 1", REFUSED],
  ["2024-01-15: 1", REFUSED],
  ["a: 1\n---\nb: 2", REFUSED],
  ["a: 1\n---", REFUSED],
  ["{yes: 1, 010: 2, ~: 3, 1.50: 4, y: 5, =: 6}", { true: 1, 8: 2, null: 3, 1.5: 4, y: 5, "=": 6 }],
  ["1: a\ntrue: b", { 1: "b" }],
  ['1: a\n"1": b', REFUSED],
  ["a:\t1", REFUSED],
  ["a: 1\t# note", REFUSED],
  ["a: x\ty", REFUSED],
  ['{\t"a":\t1}', { a: 1 }],
  ["a: [1,\n2]", { a: [1, 2] }],
  ['a: "x\ny"', { a: "x y" }],
  ["a: [x?y]", REFUSED],
  ["a: x\u007f", REFUSED],
  ["a: 1\u0085b: 2\u2028c: 3", { a: 1, b: 2, c: 3 }],
  ["%YAML 1.2\n---\na: yes", { a: true }],
  ["$number: '1'", { $$number: "1" }],
];

/** Each value, with spellings that have it. */
const SCALARS = [
  [true, "yes", "ON", "True"],
  [false, "No", "off"],
  [null, "~", "Null", ""],
  [8, "010"],
  [31, "0x1F"],
  [-31, "-0x1f"],
  [5, "0b101"],
  [12, "+12", "! 12"],
  [0, "-0", "0_"],
  [1000, "1_000"],
  [10, "1__0"],
  [10.5, "1_0.5"],
  [90, "1:30"],
  [1342, "22:22"],
  [90.5, "1:30.5"],
  [9783981296, "12:34:56:12:34:56"],
  [exact("1000.0"), "1.0e+3"],
  [exact("1.0"), "1.", "!!float 1"],
  [1.1, "1.10"],
  [0.5, ".5"],
  [9.5, "09.5"],
  [exact("Infinity"), ".inf"],
  [exact("-Infinity"), "-.INF"],
  [exact("NaN"), ".NaN"],
  [exact("9007199254740993"), "9007199254740993", "0x20000000000001"],
  [exact("12345678901234567890"), "12345678901234567890"],
  ["yes", '"yes"'],
  ["010", "!!str 010"],
  ["{{ x }}", '"{{ x }}"'],
  [7, '!!int "7"'],
  [[["a", 1]], "!!omap [a: 1]"],
  [{ __ansible_vault: "x" }, '{"__ansible_vault": "x"}', "!vault x", "!vault-encrypted x"],
  [{ __ansible_unsafe: "{{ x }}" }, "!unsafe '{{ x }}'"],
  [{ __ansible_unsafe: "0123" }, "!unsafe 0123"],
  [[1, { k: { __ansible_unsafe: "x" } }, { __ansible_vault: "y" }], "!unsafe [1, {k: !unsafe x}, !vault y]"],
  [[{ k: { __ansible_unsafe: "x" } }, "x"], "[!unsafe {k: &a x}, *a]"],
  [REFUSED, "2024-01-15", "2024-01-15T10:00:00Z", "2024-13-45", "0x_", "=", "<<", "{{ x }}"],
  [REFUSED, "!!binary aGk=", "!!set {a, b}", "!vault [x]", "{!vault x: 1}", "{!unsafe x: 1}"],
  ...["y", "n", "tRUE", "08", "0o10", "0X1F", "0:30", "00:11:22:33:44:55", "80:80", "1.2.3", "NaN", "1e3", "1e+3"]
    .concat(["1.0e3", "-.5", "+.5", ".", "._", "e3", "2024-1-5", "2024-01-15 10:00"])
    .map((text) => [text, text]),
];

describe("AWX variables", () => {
  // The server refuses the tag, and is sent its JSON form.
  for (const { text, accepted, parsed } of corpus.filter(({ text }) => !text.includes("!vault"))) {
    it(`reads ${JSON.stringify(text)} as the real server did`, () => {
      if (accepted) check(text, parsed ? parseVariableData(parsed) : { limit: exact("Infinity") });
      else check(text, REFUSED);
    });
  }

  for (const [text, expected] of DOCUMENTS) {
    it(`${expected === REFUSED ? "refuses" : "reads"} ${JSON.stringify(text)}`, () => check(text, expected));
  }

  for (const [v, ...spellings] of SCALARS) {
    for (const spelling of spellings) {
      it(`${v === REFUSED ? "refuses" : "types"} the value ${spelling}`, () => {
        check(`v: ${spelling}`, v === REFUSED ? v : { v });
      });
    }
  }

  for (const [text, reason, within] of [
    ["\n\nhunter2:\n  - 2024-01-15", /^line 4: .*quote the date/, ["hunter2", 0]],
    ["hunter2:\r\n\thunter2: 1", /^line 2: .*with spaces/, []],
    ["a: 1\nb: *hunter2", /^line 2: .*quote the value/, ["b"]],
    ["a: !hunter2 x", /^line 1: .*remove the tag/, ["a"]],
    ['a: "\\hunter2"', /^line 1: .*single quotes/, []],
    ["a: hunter2: x", /^line 1: .*quote the value/, []],
    ["a: @hunter2", /^line 1: .*quote the value/, []],
    ["a: {{ hunter2 }}", /^line 1: .*template/, ["a"]],
    ["a: |hunter2", /^line 1: /, []],
    ['{"a": "hunter2"', /^line 1: .*bracket/, []],
    ["hunter2", /^line 1: .*must be a mapping/, []],
  ]) {
    it(`explains ${JSON.stringify(text)} without quoting it`, () => {
      assert.throws(() => parseVariables(text), { message: reason, within });
      assert.throws(
        () => parseVariables(text),
        (error) => !error.stack.includes("hunter"),
      );
    });
  }

  it("reads back whatever is written as JSON", () => {
    const property = fc.property(documents, (input) => {
      const variables = toDocument({ v: input });
      assert.deepEqual(parseVariables(stringifyJson(variables)), variables);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("refuses variable_data that is no object", () => {
    for (const body of ["[]", "1.0", "<html>"]) assert.throws(() => parseVariableData(body), InvalidValue);
  });

  it("strips what Python strips", () => {
    assert.equal(pythonStrip("\u001f\u0085\u00a0 a\r\nb \u2028\u001c"), "a\r\nb");
    assert.equal(pythonStrip("\ufeff a \ufeff"), "\ufeff a \ufeff");
  });
});
