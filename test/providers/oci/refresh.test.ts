import assert from "node:assert/strict";
import { Instance } from "../../../providers/oci";
import { baseOn, image, scenario, vnic } from "./stack";

const COUNT = 500;

describe(`a refresh of ${COUNT} oci.Instances`, function () {
  this.timeout(120_000);
  scenario("takes at most 1.2 requests each, and sees drift in all three parts", async ({ sim, oci, stack }) => {
    const args = { ...baseOn(sim), ...image({ bootVolumeVpusPerGb: 10 }), ...vnic({ skipSourceDestCheck: false }) };
    for (let i = 0; i < COUNT; i++) {
      const displayName = `node-${i}`;
      stack.declare(displayName, Instance, { ...args, displayName }, { import: oci.addInstance({ displayName }).id });
    }
    await stack.up();
    oci.edit("node-7", { displayName: "renamed" });
    oci.edit("node-250", { vnic: { skipSourceDestCheck: true } });
    oci.edit("node-499", { bootVolume: { vpusPerGB: 20 } });
    const before = sim.requests().length;
    assert.deepEqual((await stack.refresh()).changes, {
      "node-7": "update",
      "node-250": "update",
      "node-499": "update",
    });
    const requests = sim.requests().length - before;
    assert.ok(requests <= 1.2 * COUNT, `${requests} requests`);
  });
});
