import assert from "node:assert/strict";
import { instanceArgs } from "../../bench/terraform/fleet";
import { getBridge, installBridge } from "../../engine/bridge";
import { ociProviderEnvironment } from "../../engine/terraform-providers";
import { OCI_IDS, startOci } from "../../simulators";
import { entriesOf, steady } from "../support/command";
import { scenarios } from "../support/scenario";

const scenario = scenarios(startOci);

const LACKING = ["extendedMetadata", "securityAttributes", "systemTags"];

async function declare(stack, sim, shape, instances) {
  await installBridge(stack, "oci");
  Object.assign(stack.env, ociProviderEnvironment(sim));
  await stack.program(`
    const oracle = require("bridged")("oci");
    const provider = new oracle.Provider("oracle", { disableAutoRetries: true });
    for (const [name, args] of Object.entries(${JSON.stringify(instances)}))
      new (oracle.resource("CoreInstance"))(name, { ...${JSON.stringify(instanceArgs(sim, shape))}, displayName: name, ...args }, { provider });`);
}

describe("the appliance report with Oracle's own provider, on the simulator", () => {
  before(function () {
    this.timeout(0);
    return getBridge(["oci"]);
  });

  scenario(
    "is recorded and explained, and check then tells it from drift",
    async (stack, sim) => {
      await declare(stack, sim, OCI_IDS.applianceFlexShape, {
        reported: {},
        empty: { availabilityConfig: null, extendedMetadata: {} },
      });
      const { code, stdout, output } = await steady(stack, "up", "--yes");
      assert.equal(code, 2, output);
      assert.deepEqual(
        entriesOf(stack).map(({ resource, path, cause, kind = "" }) => `${resource} ${path} ${cause}${kind}`),
        [
          ...LACKING.map((path) => `empty ${path} unreturned-field`),
          "reported availabilityConfig.isLiveMigrationPreferred ignored-field",
          ...LACKING.map((path) => `reported ${path} unreturned-field`),
        ],
      );
      assert.match(stdout, /systemTags: the server's replies lack it[\s\S]*pulumi-steady adopt/);
      assert.doesNotMatch(stdout, /settle\(\)/);

      sim.oci.edit("empty", { freeformTags: { role: "edited" } });
      const { report } = await steady(stack, "check", "--json");
      const real = ({ paths }) => paths.filter(({ verdict }) => verdict !== "known").map(({ path }) => path);
      assert.deepEqual(
        [report.exitCode, ...report.changes.map((change) => [change.name, change.verdict, ...real(change)])],
        [3, ["empty", "real", "freeformTags.role"], ["reported", "known"]],
      );
    },
    { dialect: "appliance" },
  );

  scenario("does not appear on the public cloud", async (stack, sim) => {
    await declare(stack, sim, OCI_IDS.flexShape, { reported: {} });
    const { code, output } = await steady(stack, "up", "--yes", "--no-policy-pack");
    assert.deepEqual([code, entriesOf(stack)], [0, []], output);
  });
});
