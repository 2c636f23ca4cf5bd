import { type Simulator, type SimulatorDefinition, type SimulatorOptions, startSimulator } from "../harness";
import { seedOci } from "../seeds/oci";
import { fingerprintOf, userKey } from "./accounts";
import { API_BASE, makeApp } from "./api/app";
import { OCI_IDS } from "./catalog";
import type { OciControls } from "./control-types";
import { makeControls } from "./controls";
import { DIALECTS, type OciDialect } from "./dialects";
import { invalid } from "./errors";
import type { OciPermission } from "./permissions";
import { Server } from "./server";

export type * from "./control-types";
export { OCI_IDS, type OciDialect, type OciPermission };
export type OciSimulator = Simulator & { oci: OciControls };

export const ociSimulator: SimulatorDefinition<{ oci: OciControls }, OciDialect> = {
  system: "oci",
  dialects: DIALECTS,
  seed: seedOci,
  create({ url, dialects, scheduler, caFile, writeFile }) {
    let server = new Server(scheduler, dialects);
    return {
      fetch: makeApp(() => server).fetch,
      apiBase: `${API_BASE}/`,
      env: {
        OCI_CLI_ENDPOINT: url,
        OCI_CLI_TENANCY: OCI_IDS.tenancy,
        OCI_CLI_USER: OCI_IDS.user,
        OCI_CLI_FINGERPRINT: fingerprintOf(userKey()),
        OCI_CLI_KEY_FILE: writeFile("oci_api_key.pem", userKey()),
        // A dotted region is a whole domain, so a client that ignores the endpoint cannot reach a real cloud.
        OCI_CLI_REGION: "sim.localhost",
        ...(caFile && { OCI_CLI_CERT_BUNDLE: caFile }),
        OCI_COMPARTMENT_ID: OCI_IDS.compartment,
        OCI_VCN_ID: OCI_IDS.vcn,
        OCI_SUBNET_ID: OCI_IDS.publicSubnet,
        OCI_IMAGE_ID: OCI_IDS.linuxImage,
        OCI_AVAILABILITY_DOMAIN: server.domains[0],
      },
      controls: { oci: makeControls(() => server) },
      reset: () => {
        server = new Server(scheduler, dialects);
      },
      expireLogin: () => server.accounts.expireTokens(),
      badRequest: (message) => invalid(message).toResponse(),
    };
  },
};

/** Starts a simulated OCI compute service, or a Private Cloud Appliance in the appliance dialects, on 127.0.0.1. */
export function startOci(options?: SimulatorOptions): Promise<OciSimulator> {
  return startSimulator(ociSimulator, options);
}
