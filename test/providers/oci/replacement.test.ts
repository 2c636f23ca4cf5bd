import assert from "node:assert/strict";
import { OCI_IDS as IDS } from "../../../testing";
import { settleByAdvice } from "../../support/replacement-sweep";
import { assertUnmarked, dataVolume, image, scenario, vnic } from "./stack";

const LAUNCH = { method: "POST", path: /instances$/ };
const newer = { ...image({ sourceId: IDS.newerLinuxImage }), allowReplace: true };
const labelled = vnic({ hostnameLabel: "ledger" });
const fixed = vnic({ privateIp: "10.0.9.9" });
const fromVolume = (sourceId) => ({ sourceDetails: { sourceId }, allowReplace: true });
const disks = ({ oci }) => oci.volumes().map(({ id }) => id);

/** A replacement that terminates the old instance, and whose launch then fails. Returns the kept disk. */
async function stranded(t, args = {}) {
  await t.apply({ ...fixed, ...args });
  const disk = t.live().bootVolume.id;
  t.oci.failNextLaunch("the host caught a cold");
  await assert.rejects(
    t.declare({ ...fixed, ...args, ...newer }).up(),
    new RegExp(`caught a cold.*kept: boot volume ${disk}`, "s"),
  );
  assert.deepEqual([t.ids(), disks(t).includes(disk)], [[], true]);
  return disk;
}

describe("a replacement of an oci.Instance", () => {
  scenario("keeps the boot volume that the same edit asks to preserve", async (t) => {
    await t.apply();
    const disk = t.live().bootVolume.id;
    await t.refuses({ ...newer, preserveBootVolume: true }, /preserveBootVolume.*`pulumi up` of its own/);
    await t.apply({ preserveBootVolume: true });
    await t.apply({ ...newer, preserveBootVolume: true, forcePowerOff: true });
    assert.deepEqual(disks(t), [disk, t.live().bootVolume.id]);
  });

  scenario("is refused while data volumes are newly preserved", async ({ apply, refuses }) => {
    await apply(dataVolume);
    await refuses({ ...dataVolume, ...newer, preserveDataVolumesCreatedAtLaunch: undefined }, /preserveDataVolumes/);
  });

  scenario("is refused for a live size that no launch may ask for", async (t) => {
    const small = { ...labelled, ...image({ bootVolumeSizeInGbs: 47 }) };
    await t.apply(labelled);
    await t.apply(small);
    const userData = { metadata: { user_data: "ZWNobw==" }, allowReplace: true };
    await t.refuses({ ...small, ...userData }, /bootVolumeSizeInGbs: a launch needs at least 50/);
    await t.apply({ ...labelled, ...userData });
    assert.deepEqual([t.ids(), t.live().metadata.user_data], [[t.stack.id("it")], "ZWNobw=="]);
  });

  scenario("gives the host name back after a late failure, with the old instance still running", async (t) => {
    await t.apply(labelled);
    const id = t.stack.id("it");
    t.oci.failNextLaunch("the host caught a cold");
    await assert.rejects(t.declare({ ...labelled, ...newer }).up(), /caught a cold/);
    assert.deepEqual([t.ids(), t.live().vnic.hostnameLabel, t.live().power], [[id], "ledger", []]);
    assertUnmarked(t);
  });

  scenario("runs every check before it gives up a fixed address", async ({ oci, apply, refuses }) => {
    await apply(fixed);
    const other = oci.addInstance({ createVnicDetails: { hostnameLabel: "taken" } });
    const FAULTS = [
      [image({ sourceId: IDS.windowsImage, bootVolumeSizeInGbs: 100 }), /bootVolumeSizeInGbs: must be at least 256/],
      [{ shapeConfig: { ocpus: 100 } }, /ocpus: must be at most 64/],
      [{ shapeConfig: { ocpus: 1, memoryInGbs: 100 } }, /memoryInGbs: must be at most 64/],
      [{ availabilityDomain: "Kqzt:PHX-AD-9" }, /availabilityDomain/],
      [vnic({ privateIp: "10.0.9.9", nsgIds: ["ocid1.networksecuritygroup.oc1.phx.typo"] }), /nsgIds: /],
      [vnic({ privateIp: "10.0.9.9", hostnameLabel: "Taken" }), /hostnameLabel: another/],
      [vnic({ privateIp: "10.7.9.9" }), /privateIp: is not in the subnet/],
      [vnic({ subnetId: IDS.privateSubnet, assignPublicIp: true }), /assignPublicIp: the subnet allows no/],
      [{ launchVolumeAttachments: [{ type: "iscsi", volumeId: "ocid1.volume.oc1.phx.typo" }] }, /does not exist/],
      [fromVolume(other.bootVolume.id), /sourceId: another/],
    ];
    for (const [args, words] of FAULTS) await refuses({ ...fixed, ...newer, ...args }, words);
  });

  scenario("never terminates a retained instance, and leaves no mark on one", async (t) => {
    const retained = { retainOnDelete: true };
    await t.declare(fixed, retained).up();
    await t.refuses({ ...fixed, ...newer }, /privateIp: .*retainOnDelete/, retained);
    await t.declare(newer, retained).up();
    assert.equal(t.ids().length, 2);
    assertUnmarked(t);
  });

  scenario("goes without its marks where there is no room for them", async (t) => {
    const metadata = { user_data: "A".repeat(31_980) };
    await t.apply({ ...fixed, metadata });
    await t.apply({ ...fixed, metadata, ...newer });
    assert.deepEqual([t.live().metadata, disks(t)], [metadata, [t.live().bootVolume.id]]);
  });

  scenario("frees a fixed IPv6 address", async (t) => {
    const pinned = vnic({ ipv6addressIpv6subnetCidrPairDetails: [{ ipv6address: "2001:DB8:0::7" }] });
    await t.apply(pinned);
    await t.apply({ ...pinned, ...newer });
    assert.deepEqual([t.live().vnic.ipv6Addresses, disks(t).length], [["2001:db8::7"], 1]);
  });

  scenario("hands the old boot and data volumes to the new instance", async (t) => {
    await t.apply(dataVolume);
    const [boot, data] = disks(t);
    const attaching = { launchVolumeAttachments: [{ type: "iscsi", volumeId: data }], allowReplace: true };
    const next = { ...dataVolume, ...attaching };
    for (const args of [{ ...dataVolume, ...fromVolume(boot) }, next])
      await t.refuses(args, /`deleteBeforeReplace` would delete/, { deleteBeforeReplace: true });
    await t.apply({ ...next, ...fromVolume(boot) });
    assert.deepEqual([disks(t), t.live().bootVolume.id, t.ids().length], [[boot, data], boot, 1]);
    assertUnmarked(t);
  });

  scenario("gives advice that works when the reply to its launch is lost", async (t) => {
    await t.apply(labelled);
    t.sim.inject({ ...LAUNCH, fault: "lostReply" });
    t.sim.inject({ path: "/instances?", skip: 1, fault: { status: 403 } });
    await assert.rejects(t.stack.up({ replace: ["it"] }), /may have been created/);
    const [, launched] = t.ids();
    await settleByAdvice(t.stack, (options, more) => t.declare({ ...labelled, ...more }, options));
    await t.stack.assertSettled();
    assert.deepEqual([t.ids(), t.stack.id("it"), disks(t).length], [[launched], launched, 1]);
  });

  scenario("is undone by terminating what it launched before a kill, which a destroy names", async (t) => {
    const killed = async () => {
      const isKilled = () => t.ids().length > 1;
      await t.stack.up({ replace: ["it"], mayFail: true, isKilled });
      return t.ids();
    };
    await t.apply(labelled);
    const [old, launched] = await killed();
    await assert.rejects(t.stack.up(), new RegExp(`launched the instance ${launched}.*Terminating it undoes`));
    t.oci.terminate(launched);
    await t.apply(labelled);
    assert.deepEqual([t.ids(), t.live().vnic.hostnameLabel], [[old], "ledger"]);
    assertUnmarked(t);
    const [, second] = await killed();
    assert.match((await t.stack.destroy()).text, new RegExp(`warning: .*${second}`));
  });
});

describe("the disk that a failed replacement of an oci.Instance kept", () => {
  scenario("is deleted once the new instance runs", async (t) => {
    await stranded(t, dataVolume);
    await t.apply({ ...fixed, ...dataVolume, ...newer });
    assert.deepEqual([disks(t).length, disks(t)[0]], [2, t.live().bootVolume.id]);
    assertUnmarked(t);
  });

  scenario("stays if the old settings preserve it", async (t) => {
    const disk = await stranded(t, { preserveBootVolume: true });
    await t.apply({ ...fixed, ...newer });
    assert.deepEqual(disks(t), [disk, t.live().bootVolume.id]);
    assertUnmarked(t);
  });

  for (const refresh of [false, true]) {
    scenario(`can be booted from${refresh ? " after a refresh" : ""}`, async (t) => {
      const disk = await stranded(t);
      const booting = { ...fixed, ...fromVolume(disk) };
      await t.refuses(booting, /would delete/, { deleteBeforeReplace: true });
      await t.apply(booting, { refresh });
      assert.deepEqual([disks(t), t.live().bootVolume.id], [[disk], disk]);
      assertUnmarked(t);
    });
  }

  for (const [end, finish] of Object.entries({
    "the replacement": (t) => t.apply({ ...fixed, ...dataVolume, ...newer }, { refresh: true }),
    "a destroy": (t) => t.stack.destroy({ refresh: true }),
  })) {
    scenario(`stays tracked through a refresh, until ${end} deletes it`, async (t) => {
      const disk = await stranded(t, dataVolume);
      const kept = disks(t);
      assert.match((await t.stack.refresh()).text, new RegExp(`warning: .*kept: boot volume ${disk}`));
      assert.deepEqual([t.stack.has("it"), disks(t)], [true, kept]);
      await finish(t);
      assert.deepEqual(
        disks(t).filter((id) => kept.includes(id)),
        [],
      );
    });
  }

  scenario("is deleted only with consent once the program no longer asks for a replacement", async (t) => {
    const disk = await stranded(t);
    await t.stack.refresh();
    await t.refuses(fixed, new RegExp(`${disk}.*allowReplace: true`));
    await t.apply({ ...fixed, allowReplace: true });
    assert.deepEqual(disks(t), [t.live().bootVolume.id]);
    assert.notEqual(disks(t)[0], disk);
  });

  scenario("is left to the user who lets go of its instance", async (t) => {
    const disk = await stranded(t);
    t.stack.env.PULUMI_STEADY_GONE = t.stack.id("it");
    assert.match((await t.stack.refresh()).text, new RegExp(`${disk}.*yours to delete`));
    assert.deepEqual([t.stack.has("it"), disks(t)], [false, [disk]]);
  });

  scenario("stays once someone else has used it", async (t) => {
    const disk = await stranded(t);
    const rescue = t.oci.addInstance({ sourceDetails: { sourceType: "bootVolume", bootVolumeId: disk } });
    t.oci.terminate(rescue.id, { preserveBootVolume: true });
    await t.apply({ ...fixed, ...newer });
    assert.deepEqual(disks(t), [disk, t.live().bootVolume.id]);
  });

  scenario("is told from one that someone else preserved", async (t) => {
    await t.apply(fixed);
    const disk = t.live().bootVolume.id;
    t.oci.terminate(t.stack.id("it"), { preserveBootVolume: true });
    await t.apply({ ...fixed, ...newer });
    assert.deepEqual(disks(t), [disk, t.live().bootVolume.id]);
  });
});
