import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { preProcessFile } from "typescript";
import { CHECKOUT } from "../engine/checkout";

const filesIn = (folder: string): string[] =>
  readdirSync(join(CHECKOUT, folder), { withFileTypes: true })
    .filter(({ name }) => !/^(\..*|node_modules|dist)$/.test(name))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(`${folder}${entry.name}/`) : folder + entry.name));

/** By file, the files that it imports. Unlike Biome's rule, this sees a `require` inside a function. */
function importsOf(sources: Map<string, string>): Map<string, string[]> {
  const resolve = (from, name) =>
    ["", ".ts", "/index.ts"].map((end) => posix.join(from, "..", name + end)).filter((file) => sources.has(file));
  return new Map(
    [...sources].map(([file, text]) => {
      const names = preProcessFile(text, true, true).importedFiles.map(({ fileName }) => fileName);
      const files = names.flatMap((name) => (name.startsWith(".") ? resolve(file, name).slice(0, 1) : []));
      return [file, [...new Set(files)]];
    }),
  );
}

function cyclesIn(sources: Map<string, string>): string[][] {
  const imports = importsOf(sources);
  const done = new Set<string>();
  const visit = (file: string, trail: string[]): string[][] => {
    if (trail.includes(file)) return [trail.slice(trail.indexOf(file))];
    if (done.has(file)) return [];
    done.add(file);
    return imports.get(file).flatMap((next) => visit(next, [...trail, file]));
  };
  return [...imports.keys()].flatMap((file) => visit(file, []));
}

describe("imports", () => {
  it("are followed through types and lazy requires", () => {
    const sources = { "a.ts": 'import type { B } from "./b";', "b/index.ts": 'const a = () => require("../a");' };
    assert.deepEqual(cyclesIn(new Map(Object.entries(sources))), [["a.ts", "b/index.ts"]]);
  });

  it("lead from the providers to the kit's entry point alone, lazy ones too", () => {
    const sources = new Map(
      filesIn("").map((file) => [
        file,
        /^providers\/.*\.ts$/.test(file) ? readFileSync(join(CHECKOUT, file), "utf8") : "",
      ]),
    );
    const outside = [...importsOf(sources).values()].flat().filter((file) => !file.startsWith("providers/"));
    assert.deepEqual([...new Set(outside)], ["kit/index.ts"]);
  });

  it("form no cycle", () => {
    const files = filesIn("").filter((file) => /\.(ts|cjs|mjs)$/.test(file));
    assert.ok(files.includes("kit/index.ts"));
    const cycles = cyclesIn(new Map(files.map((file) => [file, readFileSync(join(CHECKOUT, file), "utf8")])));
    assert.deepEqual(
      cycles.map((cycle) => cycle.join(" > ")),
      [],
    );
  });
});
