import { type SimulatorOptions, startSimulator } from "../harness";
import { defineCloudDirector, type VcdSimulator } from "../vcd";

export const cloudAvenueSimulator = defineCloudDirector({
  system: "cloudavenue",
  org: "cav01ev01ocb0001234",
  customization: "ignore-customization",
  sharedCatalog: "Orange-Linux",
  variables: ({ url, org, vdc, user, password }) => ({
    URL: url,
    ORG: org,
    VDC: vdc,
    USERNAME: user,
    PASSWORD: password,
  }),
});

/** Starts a simulated Cloud Avenue console on 127.0.0.1. Its controls are `sim.vcd`. */
export function startCloudAvenue(options?: SimulatorOptions): Promise<VcdSimulator> {
  return startSimulator(cloudAvenueSimulator, options);
}
