import assert from "node:assert/strict";
import { Inventory } from "../../../providers/awx";
import { TestStack } from "../../../testing";
import { withAwx } from "../../simulators/support";

export const base = { name: "orchard", organization: "Default" };

/** Gives `test` a simulator, a stack on it, and shorthands for a stack whose one inventory is named "it". */
export function withStack(test, options = {}) {
  return withAwx((sim) => {
    const stack = new TestStack(sim);
    const declare = (args = {}, more = {}) => stack.declare("it", Inventory, { ...base, ...args }, more);
    const path = (rest = "") => `inventories/${stack.id("it")}/${rest}`;
    const outside = async (method, target, body) => {
      const { status, body: answer } = await sim.call(method, target, body);
      assert.ok(status < 300, JSON.stringify(answer));
    };
    return test({ sim, stack, declare, path, outside });
  }, options);
}

/** Roles such as `"admin inventory 1"`, as the simulator takes them. */
export function rolesOf(...roles) {
  return roles.map((text) => text.split(" ")).map(([role, type, id]) => ({ role, type, id }));
}

/** Makes the simulator's login, and that of `stack`, a new user named "few" who has just these roles. */
export function logInWith(sim, roles, stack = sim) {
  sim.awx.addUser("few", "few-password", rolesOf(...roles));
  for (const { env } of [sim, stack])
    Object.assign(env, { CONTROLLER_USERNAME: "few", CONTROLLER_PASSWORD: "few-password" });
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
