import assert from "node:assert/strict";
import { inventory } from "../../../providers/awx/inventory";
import { TestStack } from "../../../testing";
import { withAwx } from "../../simulators/support";

export const base = { name: "orchard", organization: "Default" };

/** Gives `test` a simulator, a stack on it, and shorthands for a stack whose one inventory is named "it". */
export function withStack(test, options = {}) {
  return withAwx((sim) => {
    const stack = new TestStack(sim);
    const declare = (args = {}, more = {}) => stack.declare("it", inventory, { ...base, ...args }, more);
    const path = (rest = "") => `inventories/${stack.id("it")}/${rest}`;
    const outside = async (method, target, body) => {
      const { status, body: answer } = await sim.call(method, target, body);
      assert.ok(status < 300, JSON.stringify(answer));
    };
    return test({ sim, stack, declare, path, outside });
  }, options);
}

export const writes = (sim) => sim.requests().filter(({ method }) => method !== "GET");

/** Asserts that a refreshing preview shows the drift, and that one `up` repairs it. */
export async function repairs(stack, shown) {
  const { changes, text } = await stack.preview({ refresh: true });
  assert.deepEqual(changes, { it: "update" });
  assert.match(text, shown);
  await stack.up({ refresh: true });
  await stack.assertSettled();
}
