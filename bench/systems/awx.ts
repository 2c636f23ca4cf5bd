import { startAwx } from "../../simulators/awx";
import type { System } from "../system";

/** By id, which is all that the plain provider takes. */
const DEFAULT_ORGANIZATION = 1;

export const awx: System = {
  startSimulator: startAwx,
  resource: "awx.Inventory",
  plain: "bench/baselines/plain-awx.cjs",
  args: (index, revision) => ({
    name: `inventory-${index}`,
    organization: DEFAULT_ORGANIZATION,
    description: `Revision ${revision}`,
    variables: `ntp: time.example\nrack: ${index}\n`,
  }),
};
