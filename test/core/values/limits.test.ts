import assert from "node:assert/strict";
import { toDocument } from "../../../core/values/exact";
import { parseJson } from "../../../core/values/json";
import { MAX_DOCUMENT_BYTES, MAX_NESTING } from "../../../core/values/limits";
import { parsePyYaml } from "../../../core/values/pyyaml";

const brackets = (depth, inside = "1") => "[".repeat(depth) + inside + "]".repeat(depth);
const nest = (depth, wrap) => Array.from({ length: depth }).reduce(wrap, 1);

describe("the limits of a document", () => {
  for (const [name, read] of [
    ["JSON", (depth) => parseJson(brackets(depth))],
    ["YAML brackets", (depth) => parsePyYaml(brackets(depth))],
    ["YAML lists", (depth) => parsePyYaml(`${"- ".repeat(depth)}1`)],
    ["YAML aliases", (depth) => parsePyYaml(`[&a ${brackets(50)}, ${brackets(depth - 51, "*a")}]`)],
    ["objects", (depth) => toDocument(nest(depth, (inner) => [inner]))],
  ]) {
    it(`lets ${name} nest up to the limit and no further`, () => {
      assert.ok(Array.isArray(read(MAX_NESTING)));
      for (const depth of [MAX_NESTING + 1, 100_000]) assert.throws(() => read(depth), /100 levels/);
    });
  }

  it("counts size in bytes", () => {
    const text = `"${"é".repeat(MAX_DOCUMENT_BYTES / 2)}"`;
    for (const read of [parseJson, parsePyYaml, toDocument]) assert.throws(() => read(text), /32 MiB/);
  });

  for (const [name, wrap] of [
    ["lists", (aliases) => `[${aliases}]`],
    ["merges", (aliases) => `{<<: [${aliases}]}`],
  ]) {
    it(`refuses aliases that multiply through ${name}`, () => {
      const levels = Array.from({ length: 20 }, (_, n) => `a${n + 1}: &a${n + 1} ${wrap(Array(9).fill(`*a${n}`))}`);
      assert.throws(() => parsePyYaml(`a0: &a0 {x: 1}\n${levels.join("\n")}`), /expand past/);
    });
  }

  it("refuses aliases that repeat a long text past the size limit", () => {
    assert.throws(() => parsePyYaml(`[&a ${"x".repeat(100_000)}${", *a".repeat(400)}]`), /32 MiB/);
  });

  it("accepts thousands of aliases of a small map", () => {
    assert.deepEqual(parsePyYaml(`[&a {x: 1}${", *a".repeat(5000)}]`), Array(5001).fill({ x: 1 }));
  });

  it("refuses shared objects that multiply", () => {
    assert.throws(() => toDocument(nest(60, (inner) => [inner, inner])), /expand past/);
  });
});
