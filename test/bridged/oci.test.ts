import assert from "node:assert/strict";
import { instanceArgs } from "../../bench/terraform/fleet";
import { getBridge, installBridge } from "../../engine/bridge";
import { ociProviderEnvironment } from "../../engine/terraform-providers";
import { OCI_IDS, startOci } from "../../simulators";
import { idOf, opsOf, scenarios } from "../support/scenario";

const scenario = scenarios(startOci);

const program = (sim) => `
  const oracle = require("bridged")("oci");
  const args = ${JSON.stringify(instanceArgs(sim, OCI_IDS.flexShape))};
  const provider = new oracle.Provider("oracle", { disableAutoRetries: true });
  const Instance = oracle.resource("CoreInstance", ["privateIp"]);
  const theirs = new Instance("theirs", { ...args, displayName: "theirs" }, { provider });
  new oci.Instance("ours", { ...args, displayName: "ours", freeformTags: { peer: theirs.privateIp } });`;

describe("Oracle's provider under Pulumi's bridge", () => {
  before(function () {
    this.timeout(0);
    return getBridge(["oci"]);
  });

  scenario("creates, repairs and destroys an instance beside one of ours", async (stack, sim) => {
    await installBridge(stack, "oci");
    Object.assign(stack.env, ociProviderEnvironment(sim));
    await stack.program(program(sim));

    await stack.ok.up();
    const [theirs, ours] = sim.oci.instances();
    assert.deepEqual([theirs.id, ours.id], [idOf(stack, "theirs"), idOf(stack, "ours")]);
    assert.equal(ours.freeformTags.peer, theirs.vnic.privateIp);
    await stack.assertSettled();

    sim.oci.edit("theirs", { freeformTags: { role: "edited" } });
    assert.deepEqual([...new Set(opsOf(await stack.ok.up("--refresh")))], ["update theirs"]);
    assert.deepEqual(sim.oci.instance("theirs").freeformTags, { role: "worker" });

    await stack.ok.destroy();
    assert.deepEqual(sim.oci.instances(), []);
  });
});
