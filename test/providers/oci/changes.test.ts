import assert from "node:assert/strict";
import { OCI_IDS as IDS } from "../../../testing";
import { image, scenario, vnic, writes } from "./stack";

describe("changes to an oci.Instance", () => {
  scenario("merges again after a 412, so that a write in between survives", async (t) => {
    const ours = (tier, desiredState) => ({
      freeformTags: { tier },
      metadata: { tier },
      agentConfig: { pluginsConfigs: [{ name: "Bastion", desiredState }] },
    });
    await t.apply(ours("bronze", "DISABLED"));
    const plugin = { name: "Management Agent", desiredState: "ENABLED" };
    // The pause after a throttled write is the moment between our read and our write.
    t.sim.inject({ method: "PUT", fault: { status: 429 } });
    t.stack.settle = () => {
      t.stack.settle = t.sim.settle;
      const { freeformTags, metadata, agentConfig } = t.live();
      t.edit({
        freeformTags: { ...freeformTags, theirs: "1" },
        metadata: { ...metadata, theirs: "2" },
        agentConfig: { ...agentConfig, isMonitoringDisabled: true, pluginsConfig: [plugin] },
      });
    };
    await t.apply(ours("gold", "ENABLED"));
    assert.deepEqual(
      writes(t.sim)
        .slice(-3)
        .map(({ status }) => status),
      [429, 412, 200],
    );
    const { freeformTags, metadata, agentConfig } = t.live();
    assert.deepEqual(
      [freeformTags, metadata],
      [
        { tier: "gold", theirs: "1" },
        { tier: "gold", theirs: "2" },
      ],
    );
    assert.equal(agentConfig.isMonitoringDisabled, true);
    assert.deepEqual(agentConfig.pluginsConfig, [plugin, { name: "Bastion", desiredState: "ENABLED" }]);
  });

  scenario("moves, and follows an outside move", async ({ apply, live, edit, stack }) => {
    await apply();
    const moved = { compartmentId: IDS.otherCompartment };
    assert.deepEqual((await apply(moved)).sent, ["POST instances/actions/changeCompartment"]);
    edit({ compartmentId: IDS.compartment });
    assert.deepEqual((await apply(moved, { refresh: true })).changes, { it: "update" });
    assert.equal(live().compartmentId, IDS.otherCompartment);
    const old = stack.id("it");
    await stack.destroy();
    await apply();
    assert.notEqual(stack.id("it"), old);
  });

  scenario("announces the one reboot of a resize, and no other", async ({ apply, declare, refuses, live }) => {
    await apply();
    assert.doesNotMatch((await declare({ displayName: "books" }).preview()).text, /restarts/);
    const bigger = { shape: IDS.otherFlexShape, shapeConfig: { ocpus: 2, memoryInGbs: 24 } };
    await refuses({ ...bigger, updateOperationConstraint: "AVOID_DOWNTIME" }, /needs a reboot/);
    assert.match((await declare(bigger).preview()).text, /restarts the machine, to change shape, shapeConfig/);
    await apply(bigger);
    assert.deepEqual([live().power, live().shapeConfig.memoryInGBs], [["reboot"], 24]);
    await apply({ shape: IDS.fixedShape, shapeConfig: undefined });
    await apply({ shapeConfig: { vcpus: 8 } });
    assert.equal(live().shapeConfig.ocpus, 4);
  });

  scenario("stops softly, and resizes without a reboot around a stop", async ({ apply, live }) => {
    await apply({ state: "stopped" });
    await apply({ state: "RUNNING", shapeConfig: { ocpus: 2 } });
    await apply({ state: "STOPPED" });
    await apply({ state: "RUNNING" });
    await apply({ state: "STOPPED", forcePowerOff: true });
    assert.deepEqual(live().power, ["softStop", "start", "softStop", "start", "hardStop"]);
  });

  scenario("grows the boot volume and changes its key, and never shrinks it", async (t) => {
    await t.apply();
    await t.stack.refresh();
    const { id } = t.live().bootVolume;
    const larger = image({ bootVolumeSizeInGbs: 100, kmsKeyId: "ocid1.key.oc1..k" });
    assert.equal((await t.declare(larger).preview()).checked.it.bootVolumeId, id);
    assert.deepEqual((await t.apply(larger)).sent, ["PUT bootVolumes", "PUT bootVolumes/kmsKey"]);
    assert.deepEqual([t.live().bootVolume.id, t.live().bootVolume.sizeInGBs], [id, 100]);
    await t.refuses(image({ bootVolumeSizeInGbs: 60 }), /cannot shrink/);
  });

  scenario("changes the primary VNIC's groups, and spares a reserved address", async (t) => {
    await t.apply(vnic({ nsgIds: [IDS.webNsg, IDS.sshNsg] }));
    t.oci.attachVnic(t.stack.id("it"));
    await t.quiet(vnic({ nsgIds: [IDS.sshNsg, IDS.webNsg] }));
    await t.apply(vnic({ nsgIds: [] }));
    assert.deepEqual(t.live().vnic.nsgIds, []);
    const { ipAddress } = t.oci.reservePublicIp(t.stack.id("it"));
    await assert.rejects(t.declare(vnic({ assignPublicIp: false })).up(), /reserved address/);
    assert.equal(t.live().vnic.publicIp, ipAddress);
  });

  scenario("checks a replacement before it gives up a fixed address", async ({ apply, refuses, replaces, live }) => {
    const fixed = vnic({ privateIp: "10.0.9.9", hostnameLabel: "ledger" });
    await apply(fixed);
    const next = { ...fixed, ...image({ sourceId: IDS.newerLinuxImage }) };
    await refuses({ ...fixed, ...image({ sourceId: "ocid1.image.oc1.phx.typo" }), allowReplace: true }, /sourceId: /);
    await refuses({ ...next, shape: "VM.Typo.Flex", allowReplace: true }, /shape: .* is not offered/);
    await replaces(next, /sourceId replaces/);
    assert.equal(live().vnic.privateIp, "10.0.9.9");
  });

  scenario("keeps the boot volume on request, and boots from it without ever deleting it", async (t) => {
    await t.apply({ preserveBootVolume: true });
    const sourceId = t.live().bootVolume.id;
    await t.stack.destroy();
    await t.apply({ sourceDetails: { sourceType: "bootVolume", sourceId, bootVolumeSizeInGbs: 90 } });
    await t.stack.destroy();
    const { body } = await t.sim.call("GET", `bootVolumes/${sourceId}`);
    assert.deepEqual([body.lifecycleState, body.sizeInGBs], ["AVAILABLE", 90]);
  });
});
