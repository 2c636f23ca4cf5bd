import assert from "node:assert/strict";
import { evaluate, type Resource, UNKNOWN } from "../../policies/index";

interface Case {
  id: string;
  cause: string;
  now?: string;
  resources: Resource[];
  fixed: Resource[];
}

// Public reports, restated with invented values. The labels are model-labelled.
const cases: Case[] = require("../data/policy.json");

const OWNERSHIP = ["inline-and-standalone", "double-owner", "controller-owned"];

const linked = ({ propertyDependencies = {} }: Resource) =>
  Object.keys(propertyDependencies).filter((key) => propertyDependencies[key]?.length === 1);

/** The stack on its first preview, when what comes from other resources is not known. */
const firstPreview = (resources: Resource[]) =>
  resources.map((resource) => ({
    ...resource,
    props: { ...resource.props, ...Object.fromEntries(linked(resource).map((key) => [key, UNKNOWN])) },
  }));

describe("the policy corpus", () => {
  for (const { id, cause, now = "2026-01-15T12:00:00Z", resources, fixed } of cases) {
    const run = (stack: Resource[]) => evaluate(stack, { now: new Date(now) });
    const assertFound = (stack: Resource[]) => {
      const found = run(stack).map(({ rule }) => rule);
      assert.ok(found.includes(cause), `expected ${cause}, found [${found}]`);
    };

    describe(id, () => {
      it(`draws a finding of ${cause}`, () => assertFound(resources));

      it("draws none once fixed", () => {
        assert.deepEqual(run(fixed), []);
        assert.deepEqual(run(firstPreview(fixed)), []);
      });

      if (OWNERSHIP.includes(cause) && resources.some((resource) => linked(resource).length > 0)) {
        it("is found while references are unknown", () => assertFound(firstPreview(resources)));
      }
    });
  }
});

describe("stacks that settle on a current provider", () => {
  for (const { id, resources } of require("../data/policy-settles.json")) {
    it(`${id} draws no mandatory finding`, () => {
      assert.deepEqual(
        evaluate(resources).filter(({ level }) => level === "mandatory"),
        [],
      );
    });
  }
});
