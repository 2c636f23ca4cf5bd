import assert from "node:assert/strict";
import { evaluate, type Resource } from "../policies/index";
import type { Growth } from "./report";
import { median } from "./sampling";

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

/** Times `evaluate` in this process. */
export function timeEvaluate(growth: Growth, sizes = SIZES): void {
  for (const [label, build] of Object.entries({ "copies of the corpus": mixed, "all on one key": oneKey })) {
    for (const size of sizes) {
      const times = Array.from({ length: RUNS }, () => {
        const stack = build(size);
        const start = performance.now();
        const findings = evaluate(stack);
        const seconds = (performance.now() - start) / 1000;
        assert.ok(findings.length > 0 || size < 100, "the stack drew no finding, so no rule was timed");
        return seconds;
      });
      growth.add(`\`evaluate\`, ${label}`, size, "resources", median(times), RUNS);
    }
  }
}
