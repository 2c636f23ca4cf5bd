import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { object } from "../../core/schema/collections";
import { compare, writesIn } from "../../core/schema/compare";
import type { Values } from "../../core/schema/field";
import { parseArgs } from "../../core/schema/parse";
import { UNKNOWN } from "../../core/values/unknown";
import { comparedAs, kinds } from "../../kit/equal";

const pairs = [
  ...JSON.parse(readFileSync(join(__dirname, "../data/pairs.json"), "utf8")),
  { kind: "awxVariables", a: "a: yes", b: '{"a": true}', equal: true },
  { kind: "awxVariables", a: "a: yes", b: '{"a": "yes"}', equal: false },
];

const read = (kind, value) => parseArgs(object({ value: comparedAs(kind) }), { value });

function writes(kind, desired, value) {
  const tree = compare(object({ value: comparedAs(kind) }), {
    desired,
    lastApplied: desired,
    live: { value },
    names: {},
  });
  return writesIn(tree).map(({ path }) => path);
}

describe("comparedAs", () => {
  for (const kind of kinds) {
    it(`${kind} settles on a respelling and shows a real change`, () => {
      const outcomes = new Set();
      for (const { a, b, equal, id } of pairs.filter((pair) => pair.kind === kind)) {
        for (const [given, live] of [
          [a, b],
          [b, a],
        ]) {
          const { args, problems } = read(kind, given);
          if (equal) assert.deepEqual(problems, [], id);
          if (args.value === undefined || problems.length > 0) continue;
          assert.deepEqual(writes(kind, args, live), equal ? [] : [["value"]], id);
          outcomes.add(equal);
        }
      }
      assert.equal(outcomes.size, 2);
    });
  }

  it("sends the program's spelling, and lets an unknown pass", () => {
    assert.deepEqual(read("duration", "90m").args, { value: "90m" });
    assert.deepEqual(read("boolean", "False").args, { value: false });
    assert.deepEqual(read("set", [UNKNOWN, UNKNOWN]).problems, []);
  });

  it("refuses what is not of the kind, with the cause and without the value", () => {
    const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");
    for (const [kind, value, reason] of [
      ["json", '{"hunter2":\n1,}', /line 2.*not valid JSON/],
      ["json", "\ufeff{}", /byte order mark/],
      ["json", " ".repeat(33 * 2 ** 20), /larger than the limit/],
      ["yaml", "hunter2: 1\nhunter2: 2", /line 2: a key is repeated/],
      ["yaml", `a0: &a0 hunter2\n${bomb}`, /aliases/],
      ["yaml11", "[".repeat(100_000), /nested deeper/],
      ["yaml", "```yaml\na: 1\n```", /line 1 has a Markdown fence/],
      ["json", "{\n// hunter2\n}", /line 2 has a .* comment/],
      ["set", ["hunter2", "hunter2"], /twice/],
      ["pem", "-----BEGIN X-----\nhunter2", /do not pair up/],
      ["number", "010", /leading zero/],
    ] as const) {
      const [problem] = read(kind, value).problems;
      assert.deepEqual(problem?.path, ["value"]);
      assert.match(problem.reason, reason);
      assert.doesNotMatch(problem.reason, /hunter2/);
    }
  });

  it("keeps options, and infers types", () => {
    const fields = { on: comparedAs("boolean", { required: true }), at: comparedAs("ip") };
    // @ts-expect-error An address is text.
    const values: Values<typeof fields> = { on: true, at: 1 };
    assert.equal(parseArgs(object(fields), values).problems.length, 1);
    assert.deepEqual(fields.on.options, { required: true });
  });
});
