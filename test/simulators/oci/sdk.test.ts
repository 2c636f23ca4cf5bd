import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SimpleAuthenticationDetailsProvider } from "oci-common";
import { ComputeClient, VirtualNetworkClient } from "oci-core";
import { OCI_IDS } from "../../../simulators/oci";
import { launchBody, withOci } from "./support";

function clientOf(Client, { url, env }) {
  const key = readFileSync(env.OCI_CLI_KEY_FILE, "utf8");
  const login = new SimpleAuthenticationDetailsProvider(
    env.OCI_CLI_TENANCY,
    env.OCI_CLI_USER,
    env.OCI_CLI_FINGERPRINT,
    key,
    null,
  );
  const client = new Client({ authenticationDetailsProvider: login });
  client.endpoint = url;
  return client;
}

describe("Oracle's SDK on the OCI simulator", () => {
  for (const dialect of ["", "appliance", "appliance-null"]) {
    it(
      `launches, reads, updates and terminates (${dialect || "public"})`,
      withOci(
        async (sim) => {
          const compute = clientOf(ComputeClient, sim);
          const network = clientOf(VirtualNetworkClient, sim);
          try {
            const launched = await compute.launchInstance({
              launchInstanceDetails: launchBody(sim, { displayName: "one" }),
            });
            assert.equal(launched.instance.lifecycleState, "PROVISIONING");
            assert.match(launched.opcWorkRequestId, /^ocid1\.coreservicesworkrequest\./);
            const instanceId = launched.instance.id;
            const { instance, etag } = await compute.getInstance({ instanceId });
            assert.deepEqual([instance.lifecycleState, instance.shapeConfig.memoryInGBs], ["RUNNING", 32]);

            const { items } = await compute.listVnicAttachments({ compartmentId: OCI_IDS.compartment, instanceId });
            assert.equal((await network.getVnic({ vnicId: items[0].vnicId })).vnic.isPrimary, true);

            const change = { instanceId, ifMatch: etag, updateInstanceDetails: { displayName: "two" } };
            assert.equal((await compute.updateInstance(change)).instance.displayName, "two");
            await assert.rejects(compute.updateInstance(change), { statusCode: 412, serviceCode: "NoEtagMatch" });

            await compute.instanceAction({ instanceId, action: "SOFTSTOP" });
            assert.equal((await compute.getInstance({ instanceId })).instance.lifecycleState, "STOPPED");
            await compute.terminateInstance({ instanceId });
            assert.equal((await compute.getInstance({ instanceId })).instance.lifecycleState, "TERMINATED");
          } finally {
            compute.close();
            network.close();
          }
        },
        { dialect },
      ),
    );
  }
});
