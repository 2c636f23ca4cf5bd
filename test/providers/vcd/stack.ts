import assert from "node:assert/strict";
import { Vm } from "../../../providers/vcd";
import { startVcd, TestStack, VCD_IDS } from "../../../testing";

export const pool = (name, more = {}) => ({ type: "org", name, ipAllocationMode: "POOL", ...more });
export const disk = (sizeInMb, more = {}) => ({
  busType: "paravirtual",
  busNumber: 0,
  unitNumber: 0,
  sizeInMb,
  ...more,
});
export const base = { name: "web1", vappName: "shop", vappTemplateId: VCD_IDS.linuxBase };

export const writes = (sim) =>
  sim.requests().filter(({ method, path }) => method !== "GET" && !path.includes("/sessions"));

/** Gives `test` a simulator, a stack on it, and shorthands for a stack whose one VM is named "it". */
export function withStack(
  test,
  dialect?,
  { start = startVcd, resource = Vm, least = base, shape = (args) => args } = {},
) {
  return async () => {
    const sim = await start({ manual: true, dialect });
    const stack = new TestStack(sim);
    const declare = (args = {}, options = {}) => stack.declare("it", resource, shape({ ...least, ...args }), options);
    const live = () => sim.vcd.vm(stack.id("it"));
    const edit = (change) => sim.vcd.editVm(stack.id("it"), change);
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
    try {
      await test({ sim, vcd: sim.vcd, stack, declare, live, edit, apply, refuses });
    } finally {
      await sim.close();
    }
  };
}

/** Defines tests that each get a fresh simulator. */
export const scenarios =
  (setting = {}) =>
  (title, test, dialect?) =>
    it(title, withStack(test, dialect, setting));

export const scenario = scenarios();

/** Starts, graceful stops and cuts of power so far. */
export const power = ({ history }) => [history.starts, history.shutdowns, history.powerOffs];
