import assert from "node:assert/strict";
import { evaluate, type Resource } from "../policies/index";

/** Times `evaluate` on stacks of 1,000 and 10,000 resources. Run it with `npx tsx bench/policies.ts`. */

const SIZES = [1_000, 10_000];
const RUNS = 5;

const corpus = (require("../test/data/policy.json") as { resources: Resource[] }[]).map(({ resources }) => resources);

/** Copies of the corpus, each under a provider instance and names of its own. */
function mixed(size: number): Resource[] {
  const stack: Resource[] = [];
  for (let copy = 0; stack.length < size; copy++) {
    const renamed = (name: string): string => `${name}-${copy}`;
    for (const resource of structuredClone(corpus[copy % corpus.length] ?? [])) {
      const links = Object.entries(resource.propertyDependencies ?? {}).map(([key, names]) => [
        key,
        names.map(renamed),
      ]);
      const propertyDependencies = Object.fromEntries(links);
      stack.push({ ...resource, name: renamed(resource.name), provider: renamed("account"), propertyDependencies });
    }
  }
  return stack.slice(0, size);
}

/** The worst case for ownership: each resource conflicts with every other. */
function oneKey(size: number): Resource[] {
  return Array.from({ length: size }, (_, index) => ({
    type: "gcp:projects/iAMBinding:IAMBinding",
    name: `binding-${index}`,
    props: { project: "shop", role: "roles/viewer", members: [`user:${index}@example.com`] },
  }));
}

console.log(`| Stack | Resources | Findings | First run (ms) | Median of ${RUNS} (ms) |`);
console.log("| --- | ---: | ---: | ---: | ---: |");
for (const [label, build] of Object.entries({ "Copies of the corpus": mixed, "All on one key": oneKey })) {
  for (const size of SIZES) {
    let findings = 0;
    const times = Array.from({ length: RUNS }, () => {
      const stack = build(size);
      const start = performance.now();
      findings = evaluate(stack).length;
      return Math.round(performance.now() - start);
    });
    assert.ok(findings > 0, "the stack drew no finding, so no rule was timed");
    const median = times.toSorted((a, b) => a - b)[RUNS >> 1];
    console.log(`| ${label} | ${size} | ${findings} | ${times[0]} | ${median} |`);
  }
}
