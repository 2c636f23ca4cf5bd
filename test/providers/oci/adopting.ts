import assert from "node:assert/strict";
import { Instance } from "../../../providers/oci";
import { TestStack } from "../../../testing";
import { adopted, USER_DATA } from "../../cli/adopt-support";
import { writes } from "./stack";

export { USER_DATA };

/** A stack export of Oracle's provider under Pulumi's bridge. `PULUMI_STEADY_RECORD=1 npm run test:bridged` writes it. */
export const RECORDING = "oci.stack.json";

/** The program for a stack export must import every instance with no write, and settle. */
export async function assertAdopts(sim, exported) {
  const result = adopted(exported, { webMetadataUserData: USER_DATA });
  assert.deepEqual(result.plan.leftOut, []);
  const stack = new TestStack(sim);
  for (const [name, { args, options }] of Object.entries(result.declared)) stack.declare(name, Instance, args, options);
  const before = writes(sim).length;
  await stack.up();
  await stack.assertSettled();
  assert.equal(writes(sim).length, before);
  assert.deepEqual(
    Object.keys(result.declared)
      .map((name) => stack.id(name))
      .sort(),
    sim.oci
      .instances()
      .map(({ id }) => id)
      .sort(),
  );
  return { ...result, stack };
}
