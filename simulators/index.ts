import { awxSimulator } from "./awx";
import { cloudAvenueSimulator } from "./cloudavenue";
import type { SimulatorDefinition } from "./harness";
import { ociSimulator } from "./oci";
import { vcdSimulator } from "./vcd";
import { vraSimulator } from "./vra";

export { type AwxControls, type AwxSimulator, startAwx } from "./awx";
export { startCloudAvenue } from "./cloudavenue";
export type {
  CallResult,
  Chaos,
  Fault,
  FaultRule,
  Interceptor,
  LoggedRequest,
  Simulator,
  SimulatorOptions,
} from "./harness";
export { startSimulator } from "./harness";
export { type InstanceView, OCI_IDS, type OciControls, type OciSimulator, startOci } from "./oci";
export { startVcd, VCD_IDS, type VcdControls, type VcdSimulator, type VmView } from "./vcd";
export { type DeploymentView, startVra, VRA_IDS, VRA_USER, type VraControls, type VraSimulator } from "./vra";

/** Every simulator, by the name of its system. */
export const simulators: Readonly<Record<string, SimulatorDefinition>> = {
  awx: awxSimulator,
  vcd: vcdSimulator,
  cloudavenue: cloudAvenueSimulator,
  vra: vraSimulator,
  oci: ociSimulator,
};
