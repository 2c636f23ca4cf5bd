import assert from "node:assert/strict";
import { OCI_IDS as IDS } from "../../../testing";
import { assertUnmarked, dataVolume, image, scenario, vnic } from "./stack";

const newer = { ...image({ sourceId: IDS.newerLinuxImage }), allowReplace: true };
const fixed = vnic({ privateIp: "10.0.9.9" });
const warnings = ({ messages }) => messages.flatMap(({ level, text }) => (level === "warning" ? text : [])).join("\n");
const least = (title, test) => scenario(title, test, "least-rights");

describe("an oci.Instance of a user with few permissions", () => {
  least("is launched, changed, replaced and destroyed, with one warning about its disk", async (t) => {
    assert.match(warnings(await t.apply()), /boot volume cannot be read.*VOLUME_INSPECT/);
    assert.equal(t.stack.outputs("it").privateIp, t.live().vnic.privateIp);
    assert.equal(warnings(await t.apply({ state: "STOPPED", shapeConfig: { ocpus: 2 } }, { refresh: true })), "");
    await t.apply(newer);
    assertUnmarked(t);
    await t.stack.destroy();
    assert.deepEqual([t.ids(), t.oci.volumes()], [[], []]);
  });

  least("gets the disk that it declares, and names what a change to it takes", async (t) => {
    await t.apply(image({ bootVolumeSizeInGbs: 80 }));
    assert.equal(t.live().bootVolume.sizeInGBs, 80);
    assert.match(warnings(await t.stack.refresh()), /bootVolumeSizeInGbs.*VOLUME_INSPECT/);
    await t.refuses(image({ bootVolumeSizeInGbs: 90 }), /VOLUME_INSPECT/);
    t.oci.grant("VOLUME_INSPECT", "VOLUME_ATTACHMENT_INSPECT");
    await assert.rejects(t.stack.up(), /needs VOLUME_UPDATE/);
    t.oci.grant("VOLUME_UPDATE");
    await t.apply(image({ bootVolumeSizeInGbs: 90 }));
    assert.equal(t.live().bootVolume.sizeInGBs, 90);
  });

  least("does not take a size as applied to a given volume that it cannot read", async (t) => {
    const { id, bootVolume } = t.oci.addInstance();
    t.oci.terminate(id, { preserveBootVolume: true });
    const sourceDetails = { sourceId: bootVolume.id, bootVolumeSizeInGbs: 90 };
    await assert.rejects(t.declare({ sourceDetails }).up(), /bootVolumeSizeInGbs: .*VOLUME_INSPECT/);
    await t.apply({ sourceDetails: { sourceId: bootVolume.id } });
    assert.deepEqual(t.ids(), [t.stack.id("it")]);
  });

  for (const permission of ["VNIC_READ", "VNIC_ATTACHMENT_READ"]) {
    least(`settles without ${permission}, and frees its fixed address for a replacement`, async (t) => {
      t.oci.deny(permission);
      const args = vnic({ privateIp: "10.0.9.9", skipSourceDestCheck: true });
      assert.match(warnings(await t.apply(args)), new RegExp(`skipSourceDestCheck.*${permission}`));
      await t.refuses(vnic({ privateIp: "10.0.9.9", skipSourceDestCheck: false }), new RegExp(permission));
      const old = t.stack.id("it");
      assert.match(
        warnings(await t.apply({ ...args, ...newer })),
        new RegExp(`boot volume of the old instance ${old}`),
      );
      assert.deepEqual([t.ids(), t.live().vnic.privateIp], [[t.stack.id("it")], "10.0.9.9"]);
    });
  }

  least("is not taken over again for a mark that its user could not remove", async (t) => {
    t.oci.deny("INSTANCE_UPDATE");
    await t.apply();
    const id = t.stack.id("it");
    t.stack.forget("it");
    await assert.rejects(t.stack.up(), new RegExp(`import: "${id}"`));
    assert.deepEqual([t.ids(), t.stack.has("it")], [[id], false]);
  });

  least("is launched without INSTANCE_UPDATE, and loses its mark in the first update", async (t) => {
    t.oci.deny("INSTANCE_UPDATE");
    assert.match(warnings(await t.apply()), /stays in the instance's metadata.*INSTANCE_UPDATE/);
    await t.quiet();
    assert.deepEqual([t.live().freeformTags, t.live().vnic.freeformTags], [{}, {}]);
    for (const _ of [1, 2]) await t.declare({}, { retainOnDelete: true }).up({ replace: ["it"] });
    assert.equal(t.ids().length, 3);
    await assert.rejects(t.declare({ displayName: "books" }).up(), /needs INSTANCE_UPDATE/);
    t.oci.grant("INSTANCE_UPDATE");
    await t.apply({ displayName: "books" });
    assert.deepEqual(t.live().metadata, {});
  });

  scenario("keeps what it knew of parts that go out of sight, and fails if it watches their settings", async (t) => {
    const watched = { ...vnic({ nsgIds: [IDS.webNsg] }), ...image({ bootVolumeVpusPerGb: 20 }) };
    await t.apply(watched);
    const { privateIp, bootVolumeId } = t.stack.outputs("it");
    t.oci.deny("VOLUME_INSPECT");
    await assert.rejects(t.stack.refresh(), /bootVolumeVpusPerGb: .*VOLUME_INSPECT/);
    t.oci.deny("VNIC_READ");
    await t.refuses({ ...watched, ...image() }, /nsgIds: .*VNIC_READ/);
    assert.match(warnings(await t.apply()), /VNIC_READ/);
    await t.quiet();
    const outputs = t.stack.outputs("it");
    assert.deepEqual(
      [outputs.privateIp, outputs.bootVolumeId, t.live().vnic.nsgIds],
      [privateIp, bootVolumeId, [IDS.webNsg]],
    );
  });

  for (const permission of ["VOLUME_UPDATE", "VOLUME_DELETE"]) {
    scenario(`names the disks that a replacement leaves without ${permission}`, async (t) => {
      await t.apply({ ...fixed, ...dataVolume });
      const disks = t.oci.volumes().map(({ id }) => id);
      t.oci.deny(permission);
      const said = warnings(await t.apply({ ...fixed, ...dataVolume, ...newer }));
      for (const id of disks) assert.match(said, new RegExp(`volume-id ${id}\`.*${permission}`));
      assert.deepEqual([t.ids(), t.oci.volumes().length], [[t.stack.id("it")], 4]);
    });
  }

  least("is not deleted first for an image that cannot be checked", async (t) => {
    await t.apply();
    const typo = { ...image({ sourceId: "ocid1.image.oc1.phx.typo" }), allowReplace: true };
    await t.refuses(typo, /sourceId: .*INSTANCE_IMAGE_INSPECT/, { deleteBeforeReplace: true });
    await t.declare({}, { deleteBeforeReplace: true }).up({ replace: ["it"] });
    assert.deepEqual(t.ids(), [t.stack.id("it")]);
  });

  least("counts an address that it cannot tell from an ephemeral one as drift", async (t) => {
    await t.apply(vnic({ assignPublicIp: false }));
    t.oci.reservePublicIp(t.stack.id("it"));
    await t.stack.assertSettled();
    t.oci.deny("PRIVATE_IP_READ");
    await assert.rejects(t.stack.assertSettled(), /PRIVATE_IP_READ/);
  });

  const REFUSED = {
    SUBNET_ATTACH: { ...newer },
    INSTANCE_POWER_ACTIONS: { state: "STOPPED" },
    INSTANCE_MOVE: { compartmentId: IDS.otherCompartment },
    TAG_NAMESPACE_USE: { definedTags: { "Ops.Team": "billing" } },
    VNIC_UPDATE: vnic({ displayName: "front" }),
    NETWORK_SECURITY_GROUP_UPDATE_MEMBERS: vnic({ nsgIds: [IDS.webNsg] }),
    PRIVATE_IP_UNASSIGN_PUBLIC_IP: vnic({ assignPublicIp: false }),
    INSTANCE_DELETE: { ...newer },
  };
  for (const [permission, args] of Object.entries(REFUSED)) {
    scenario(`is told that a change needs ${permission}, which then is enough`, async (t) => {
      await t.apply();
      t.oci.deny(permission);
      await assert.rejects(t.declare(args).up(), new RegExp(`request id .* needs .*${permission}`));
      t.oci.grant(permission);
      await t.apply(args);
      assert.deepEqual(t.ids(), [t.stack.id("it")]);
    });
  }
});
