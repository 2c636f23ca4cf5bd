import assert from "node:assert/strict";
import fc from "fast-check";
import { isCollection, isMap, isPair } from "yaml";
import { parsePyYaml } from "../../../core/values/pyyaml";
import { parseTree } from "../../../core/values/pyyaml-syntax";

function described(node) {
  if (node === null) return null;
  if (isPair(node)) return [described(node.key), described(node.value)];
  const { anchor, tag, source, type, flow, range } = node;
  const parts = isCollection(node) ? [isMap(node), Boolean(flow), node.items.map(described)] : [source, type, range[1]];
  return [anchor, tag, range[0], ...parts];
}

function treeOf(text, tokensAtATime) {
  try {
    return described(parseTree(text, () => assert.fail("refused"), [], tokensAtATime));
  } catch (error) {
    return error.message;
  }
}

describe("long YAML", () => {
  const word = fc.noBias(
    fc.constantFrom("1", "x y", '"q"', "&a v", "*a", "!!str 1", "{}", "[a, b: c, ? d]", "[1, # c\n 2]"),
  );
  const many = (item) => fc.array(item, { minLength: 1, maxLength: 9 });
  const indented = (text) => text.replaceAll("\n", "\n  ");
  const { flow } = fc.letrec((tie) => ({
    flow: fc.oneof(
      { maxDepth: 2 },
      word,
      many(tie("flow")).map((items) => `[${items.join(" , ")}]`),
      many(tie("flow")).map((items) => `{${items.map((item, at) => `k${at}: ${item}`).join(",\n")},}`),
    ),
  }));
  const { block } = fc.letrec((tie) => ({
    block: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(flow, fc.constantFrom("", "|\n text\n", "1 # c\n# d\n", "a: b: c", "[1 2,, 3]")),
      many(tie("block")).map((items) => items.map((item) => `\n- ${indented(item)}`).join("")),
      many(tie("block")).map((items) => items.map((item, at) => `\nk${at}: ${indented(item)}`).join("")),
    ),
  }));

  it("gives the same tree, or is refused alike, however much is read at a time", () => {
    const property = fc.property(block, fc.integer({ min: 1, max: 40 }), (text, tokensAtATime) =>
      assert.deepEqual(treeOf(text, tokensAtATime), treeOf(text, Number.POSITIVE_INFINITY)),
    );
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  it("keeps anchors, tag directives and the line of a fault", () => {
    const lines = Array.from({ length: 3000 }, (_, n) => `k${n}: &a${n} [!y!str ${n}]`);
    const value = parsePyYaml(["%TAG !y! tag:yaml.org,2002:", "---", ...lines, "last: *a7"].join("\n"));
    assert.deepEqual([Object.keys(value).length, value.k1500, value.last], [3001, ["1500"], ["7"]]);
    const dated = lines.map((line, n) => (n === 700 ? "day: 2024-01-15" : line.replace("!y", "!")));
    assert.throws(() => parsePyYaml(dated.join("\n")), { message: /^line 701: /, within: ["day"] });
  });
});
