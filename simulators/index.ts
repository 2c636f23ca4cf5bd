import { awxSimulator } from "./awx";
import type { SimulatorDefinition } from "./harness";

export { type AwxControls, type AwxSimulator, startAwx } from "./awx";
export type { CallResult, Chaos, Fault, FaultRule, LoggedRequest, Simulator, SimulatorOptions } from "./harness";
export { startSimulator } from "./harness";

/** Every simulator, by the name of its system. */
export const simulators: Readonly<Record<string, SimulatorDefinition>> = { awx: awxSimulator };
