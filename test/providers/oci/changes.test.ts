import assert from "node:assert/strict";
import { Instance } from "../../../providers/oci";
import { OCI_IDS as IDS, TestStack } from "../../../testing";
import { baseOn, image, scenario, vnic, writes } from "./stack";

describe("changes to an oci.Instance", () => {
  scenario("merges again after a wait, so that a write in between survives", async (t) => {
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
        .slice(-2)
        .map(({ status }) => status),
      [429, 200],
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

  scenario("keeps a tag that is written while the VNIC is busy", async ({ sim, stack, apply, live, edit }) => {
    await apply();
    const body = { code: "IncorrectState", message: "The VNIC is busy." };
    sim.inject({ method: "PUT", times: 3, fault: { status: 409, body } });
    stack.settle = () => edit({ vnic: { freeformTags: { [`theirs${sim.faultsMet().length}`]: "1" } } });
    await apply(vnic({ freeformTags: { ours: "1" } }));
    assert.deepEqual(live().vnic.freeformTags, { theirs3: "1", ours: "1" });
    assert.ok(!writes(sim).some(({ status }) => status === 412));
  });

  scenario("keeps both keys when two stacks write at once", async ({ sim, stack, apply, declare, live }) => {
    await apply();
    const other = new TestStack(sim);
    await other.declare("it", Instance, baseOn(sim), { import: stack.id("it") }).up();
    other.declare("it", Instance, { ...baseOn(sim), metadata: { second: "2" } });
    await Promise.all([declare({ metadata: { first: "1" } }).up(), other.up()]);
    assert.deepEqual(live().metadata, { first: "1", second: "2" });
  });

  scenario("takes 1.0 for 1, and writes it back digit for digit", async ({ sim, stack, apply, declare }) => {
    await apply({ extendedMetadata: { ratio: 1 } });
    const { body } = await sim.call("GET", `instances/${stack.id("it")}`);
    // The simulator holds doubles, so the read is answered with text, and the write is quoted back.
    const exact = '{"ratio":1.0}';
    const fault = { status: 200, body: JSON.stringify(body).replace('{"ratio":1}', exact) };
    sim.inject({ method: "GET", path: "/instances/", fault });
    assert.deepEqual((await stack.preview({ refresh: true })).changes, {});
    sim.inject({ method: "GET", path: "/instances/", fault });
    sim.inject({ method: "PUT", fault: "echo" });
    await assert.rejects(declare({ extendedMetadata: { ratio: 1, ours: 2 } }).up(), /\{"ratio":1\.0,"ours":2\}/);
  });

  scenario("merges again after a 412", async ({ sim, apply, live, edit }) => {
    await apply();
    edit({ metadata: { theirs: "1" } });
    sim.inject({ method: "PUT", fault: { status: 412 } });
    await apply({ metadata: { ours: "2" } });
    assert.deepEqual(live().metadata, { theirs: "1", ours: "2" });
  });

  scenario("removes others' tags in the up that adds exclusive", async ({ apply, live, edit }) => {
    await apply({ freeformTags: { ours: "1" } });
    edit({ freeformTags: { ours: "1", theirs: "2" } });
    await apply({ freeformTags: { ours: "1" }, exclusive: ["freeformTags"] }, { refresh: true });
    assert.deepEqual(live().freeformTags, { ours: "1" });
  });

  scenario("sees drift under keys named like the members of every object", async ({ apply, refuses, live, edit }) => {
    const nested = (value) => `{"4dabf18193072939515e22adb298388d":"x","__proto__":{"a":${value}}}`;
    const args = { freeformTags: { toString: "1" }, extendedMetadata: { constructor: nested(1) } };
    await apply(args);
    edit({ freeformTags: { toString: "2" }, extendedMetadata: { constructor: JSON.parse(nested(2)) } });
    assert.match((await apply(args, { refresh: true })).text, /toString.*\n.*__proto__|__proto__.*\n.*toString/);
    assert.deepEqual(
      [live().freeformTags.toString, JSON.stringify(live().extendedMetadata.constructor)],
      ["1", nested(1)],
    );
    await refuses({ displayName: "half \ud83d" }, /displayName: /);
  });

  scenario("moves and changes its parts in one update, and keeps to the new compartment", async ({ apply, live }) => {
    await apply();
    const parts = { ...image({ bootVolumeSizeInGbs: 70 }), ...vnic({ nsgIds: [IDS.webNsg] }) };
    await apply({ ...parts, compartmentId: IDS.otherCompartment, displayName: "books" });
    const { compartmentId, displayName, bootVolume, vnic: card } = live();
    assert.deepEqual(
      [compartmentId, displayName, bootVolume.sizeInGBs, card.nsgIds],
      [IDS.otherCompartment, "books", 70, [IDS.webNsg]],
    );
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
    await t.apply(vnic({ assignPublicIp: false }));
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
