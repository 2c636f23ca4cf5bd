import assert from "node:assert/strict";
import { Deployment } from "../../../providers/vra";
import { startVra, TestStack } from "../../../testing";

export const base = { name: "fern", project: "Garden", catalogItem: "small-vm" };
export const fromBlueprint = (blueprint) => ({ catalogItem: undefined, blueprint });
export const inline = (blueprintContent) => ({ catalogItem: undefined, blueprintContent });

export const writes = (sim) =>
  sim.requests().filter(({ method, path }) => method !== "GET" && !/login|token|sessions/.test(path));

export const warnings = ({ messages }) =>
  messages.flatMap(({ level, resource, text }) => (level === "warning" ? `${resource}: ${text}` : []));

/** Defines a test that gets a simulator, a stack on it, and shorthands for a stack whose one deployment is "it". */
export function scenario(title, test, dialect?) {
  it(title, async () => {
    const sim = await startVra({ manual: true, dialect });
    const stack = new TestStack(sim);
    const declare = (args = {}, options = {}) => stack.declare("it", Deployment, { ...base, ...args }, options);
    const live = () => sim.vra.deployment(stack.id("it"));
    const history = () => live().requests.map(({ name }) => name);
    /** An `up` that must settle. */
    const apply = async (args = {}, options = {}) => {
      const result = await declare(args).up(options);
      await stack.assertSettled();
      return result;
    };
    /** An `up` that must fail, in these words, without a write. */
    const refuses = async (args, words) => {
      const before = writes(sim).length;
      await assert.rejects(declare(args).up(), words);
      assert.deepEqual(writes(sim).slice(before), []);
    };
    /** Arguments that must be no change, with a refresh or without. */
    const quiet = async (args, options = {}) => {
      const before = writes(sim).length;
      assert.deepEqual((await declare(args, options).preview()).changes, {});
      assert.deepEqual((await stack.up({ refresh: true })).changes, {});
      assert.deepEqual(writes(sim).slice(before), []);
    };
    try {
      await test({ sim, vra: sim.vra, stack, declare, live, history, apply, refuses, quiet });
    } finally {
      await sim.close();
    }
  });
}
