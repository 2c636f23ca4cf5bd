import assert from "node:assert/strict";
import { OCI_IDS as IDS } from "../../../testing";
import { image, scenario, vnic } from "./stack";

const SCRIPT = "ZWNobyBoaQo=";

describe("oci.Instance in publicly reported cases", () => {
  scenario("leaves tag defaults and an empty group list alone", async ({ apply, quiet, live }) => {
    const args = { definedTags: {}, ...vnic({ definedTags: {} }) };
    await apply(args);
    await quiet(args);
    for (const { definedTags } of [live(), live().vnic]) assert.equal(definedTags["Oracle-Tags"].CreatedBy, "deployer");
    assert.deepEqual((await apply(vnic({ nsgIds: [] }))).sent, []);
    assert.deepEqual((await apply(vnic({ nsgIds: [IDS.webNsg] }))).sent, ["PUT vnics"]);
  });

  scenario("keeps tag defaults when a tag is declared, in any spelling", async ({ apply, quiet, live }) => {
    await apply();
    const defaults = live().definedTags;
    await apply({ definedTags: { Finance: { Budget: "b-17" } } });
    assert.deepEqual(live().definedTags, { ...defaults, Finance: { Budget: "b-17" } });
    await quiet({ definedTags: { "finance.BUDGET": "b-17" } });
    await apply();
    assert.deepEqual(live().definedTags, defaults);
  });

  scenario("refuses sizes that a fixed shape cannot take", async ({ apply, refuses, edit, stack }) => {
    await refuses({ shape: IDS.fixedShape, shapeConfig: { ocpus: 1, memoryInGBs: 8 } }, /ocpus: is always 2/);
    await apply({ shape: IDS.fixedShape, shapeConfig: { ocpus: 2, memoryInGBs: 16 } });
    edit({ shape: IDS.bareMetalShape });
    await stack.refresh();
    await refuses({ shape: IDS.bareMetalShape, shapeConfig: { ocpus: 4 } }, /is always 128 on this fixed shape/);
  });

  scenario("asks the server for a fixed shape's sizes, in a preview too", async (t) => {
    const sized = (shape, ocpus, memoryInGbs) => ({ shape, shapeConfig: { ocpus, memoryInGbs } });
    await assert.rejects(t.declare(sized("VM.Standard2.24", 24, 360)).preview(), /memoryInGbs: is always 320/);
    await t.apply(sized("VM.Standard2.24", 24, 320));
    await t.refuses(sized(IDS.freeShape, 1, 2), /memoryInGbs: is always 1 /);
    await t.apply(sized(IDS.freeShape, 1, 1));
    assert.deepEqual([t.live().shape, t.live().power], [IDS.freeShape, ["reboot"]]);
  });

  scenario("takes a reserved address for no change, and an ephemeral one for drift", async (t) => {
    const closed = vnic({ assignPublicIp: false });
    await t.apply(closed);
    const { id, ipAddress, privateIpId } = t.oci.reservePublicIp(t.stack.id("it"));
    await t.stack.assertSettled();
    await t.stack.refresh();
    await t.quiet(closed);
    assert.equal(t.stack.outputs("it").publicIp, ipAddress);
    for (const args of [vnic({ assignPublicIp: true }), closed]) assert.deepEqual((await t.apply(args)).sent, []);

    await t.sim.call("DELETE", `publicIps/${id}`);
    await t.sim.call("POST", "publicIps", { compartmentId: IDS.compartment, lifetime: "EPHEMERAL", privateIpId });
    assert.deepEqual((await t.apply(closed, { refresh: true })).sent, ["DELETE publicIps"]);
    assert.equal(t.live().vnic.publicIp, null);
  });

  scenario("imports with a flag that cannot be read", async ({ oci, declare, quiet, replaces }) => {
    const { id } = oci.addInstance({ displayName: "ledger", createVnicDetails: { hostnameLabel: "wiki" } });
    const args = vnic({ hostnameLabel: "wiki", assignPrivateDnsRecord: true });
    await declare(args, { import: id }).up();
    await quiet(args);
    await replaces(vnic({ assignPrivateDnsRecord: false }), /assignPrivateDnsRecord replaces/);
  });

  scenario("lets an imported instance declare later what it was launched with", async (t) => {
    const { id } = t.oci.addInstance({ displayName: "ledger", metadata: { user_data: SCRIPT } });
    await t.declare({}, { import: id }).up();
    await t.refuses({ metadata: { user_data: "b3RoZXIK" } }, /user_data replaces/);
    const { sent } = await t.apply({ metadata: { user_data: SCRIPT }, ...vnic({ assignPrivateDnsRecord: true }) });
    assert.deepEqual([sent, t.ids()], [[], [id]]);
  });

  scenario("reads size and performance from the boot volume, and raises them there", async (t) => {
    await t.apply(image({ bootVolumeSizeInGBs: 120, bootVolumeVpusPerGB: 10 }));
    await t.quiet(image({ bootVolumeSizeInGbs: "120", bootVolumeVpusPerGb: "10" }));
    const { sent } = await t.apply(image({ bootVolumeSizeInGbs: 120, bootVolumeVpusPerGb: 20 }));
    assert.deepEqual([sent, t.live().bootVolume.vpusPerGB], [["PUT bootVolumes"], 20]);
  });

  scenario("replaces for a new start-up script, and changes other metadata in place", async (t) => {
    await t.apply({ metadata: { tier: "bronze" } });
    await t.replaces({ metadata: { tier: "bronze", user_data: SCRIPT } }, /metadata\.user_data replaces/);
    assert.deepEqual((await t.apply({ metadata: { tier: "silver", user_data: SCRIPT } })).sent, ["PUT instances"]);
    assert.deepEqual(t.live().metadata, { tier: "silver", user_data: SCRIPT });
  });

  for (const end of ["terminate", "purge"]) {
    scenario(`launches again after an outside ${end}`, async ({ oci, stack, apply, ids }) => {
      await apply();
      oci[end](stack.id("it"));
      assert.deepEqual((await apply({}, { refresh: true })).changes, { it: "create" });
      assert.deepEqual(ids(), [stack.id("it")]);
    });
  }

  scenario("keeps state and launches no twin while permission is lost", async ({ oci, stack, apply, ids, quiet }) => {
    await apply();
    for (const only of [undefined, "instances"]) {
      oci.revokePermission({ only });
      await assert.rejects(stack.up({ refresh: true }), /404|permission/);
      if (!only) await assert.rejects(stack.destroy(), /404|permission/);
      oci.restorePermission();
      assert.deepEqual(ids(), [stack.id("it")]);
    }
    await quiet();
  });

  scenario("sends extended metadata as JSON, and compares it by structure", async ({ apply, quiet, live }) => {
    const extendedMetadata = { watch: ["/srv/a.log", "/srv/b.log"], limits: { soft: 1, hard: 2 } };
    await apply({ extendedMetadata });
    assert.deepEqual(live().extendedMetadata, extendedMetadata);
    await quiet({ extendedMetadata: { watch: '["/srv/a.log","/srv/b.log"]', limits: '{"hard":2,"soft":1}' } });
    await apply({ extendedMetadata: { watch: ["/srv/b.log"] } });
    assert.deepEqual(live().extendedMetadata, { watch: ["/srv/b.log"] });
  });

  scenario("replaces for another image, with consent", async ({ apply, replaces, live }) => {
    await apply(image({ sourceId: IDS.windowsImage }));
    await replaces(image(), /sourceId replaces this object and destroys its data/);
    assert.equal(live().imageId, IDS.linuxImage);
  });

  scenario("gives the reason of a launch that fails late", async ({ declare, stack }) => {
    await assert.rejects(declare(vnic({ subnetId: IDS.fullSubnet })).up(), /launch failed: .*no free address/);
    assert.ok(!stack.has("it"));
  });

  scenario(
    "takes the id from the launch reply when the work request names nothing",
    async ({ apply, stack, ids }) => {
      await apply();
      assert.deepEqual(ids(), [stack.id("it")]);
    },
    "bare-work-requests",
  );

  scenario("turns the public address off and on in place", async ({ apply, live, stack, oci }) => {
    await apply(vnic({ assignPublicIp: true }));
    const { changes } = await apply(vnic({ assignPublicIp: false }));
    assert.deepEqual([changes, oci.publicIps()], [{ it: "update" }, []]);
    await apply(vnic({ assignPublicIp: "true" }));
    assert.match(live().vnic.publicIp, /^198\./);
    assert.equal(stack.outputs("it").publicIp, live().vnic.publicIp);
  });

  for (const dialect of [undefined, "plugins-filled"]) {
    const plugin = (desiredState) => ({ agentConfig: { pluginsConfig: [{ name: "Bastion", desiredState }] } });
    scenario(
      `applies a plugin's new state on ${dialect ?? "OCI"}`,
      async ({ apply, live }) => {
        await apply(plugin("DISABLED"));
        await apply(plugin("ENABLED"));
        assert.equal(live().agentConfig.pluginsConfig.find(({ name }) => name === "Bastion").desiredState, "ENABLED");
      },
      dialect,
    );
  }
});
