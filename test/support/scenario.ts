import assert from "node:assert/strict";
import { createStack, ENGINE_TIMEOUT } from "./stack";

/** Makes tests that each get a fresh simulator, and a stack under the real CLI that points at it. */
export function scenarios(start) {
  return (title, test, options = {}) =>
    it(title, async () => {
      const sim = await start(options);
      const stack = await createStack({ env: sim.env });
      try {
        await test(stack, sim);
      } finally {
        await stack.dispose();
        await sim.close();
      }
    }).timeout(ENGINE_TIMEOUT);
}

/** The requests that were not reads or logins, while `work` ran. */
export async function writesDuring(sim, work) {
  const before = sim.requests().length;
  await work();
  return sim
    .requests()
    .slice(before)
    .filter(({ method, path }) => method !== "GET" && !/sessions|token|login/.test(path))
    .map(({ method, path }) => `${method} ${path}`);
}

/** What the engine showed on one resource's row. */
export const rowOf = (result, name) =>
  result.diagnostics
    .filter(({ urn }) => urn?.endsWith(`::${name}`))
    .map(({ message }) => message)
    .join("\n");

export const opsOf = (result) => result.changes.map(({ op, name }) => `${op} ${name}`).sort();

export const urnOf = (stack, name) => stack.state().find((resource) => resource.name === name).urn;

export const idOf = (stack, name) => stack.state().find((resource) => resource.name === name).id;

export function assertNoTrace({ output }) {
  assert.doesNotMatch(output, /^\s+at .*:\d+:\d+\)?$/m);
}
