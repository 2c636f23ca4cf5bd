import assert from "node:assert/strict";
import * as cloudavenue from "../../../providers/cloudavenue";
import { startCloudAvenue, VCD_IDS } from "../../../testing";
import { disk, power, scenarios } from "./stack";

const SETTINGS = {
  "vcd.Vm": {},
  "cloudavenue.Vm": {
    start: startCloudAvenue,
    resource: cloudavenue.Vm,
    least: { name: "web1", vappName: "shop", deployOs: { vappTemplateId: VCD_IDS.linuxBase } },
  },
};

const exclusive = ["internalDisks"];
const [first, second] = [disk(100, { unitNumber: 1 }), disk(200, { unitNumber: 2 })];
const sizes = ({ disks }) => disks.map(({ sizeMb }) => sizeMb);
const addDisk = (vm) => vm.disks.push({ ...vm.disks[0], diskId: "2005", unitNumber: 5, sizeMb: 500 });

for (const [noun, setting] of Object.entries(SETTINGS)) {
  const scenario = scenarios(setting);

  describe(`exclusive internal disks of ${noun}`, () => {
    scenario("deletes a dropped data disk only with consent", async ({ live, declare, apply, refuses }) => {
      const disks = [{ name: "data", busNumber: 1, unitNumber: 0 }];
      await apply({ exclusive, disks, internalDisks: [first, second] });
      const fewer = { exclusive, disks, internalDisks: [second] };
      await assert.rejects(declare(fewer).preview(), /internalDisks\[0\].*allowReplace: true/s);
      await refuses(fewer, /destroy their data/);
      const { text, changes } = await apply({ ...fewer, allowReplace: true });
      assert.deepEqual([changes, sizes(live()), power(live())], [{ it: "update" }, [16_384, 200, 10_240], [1, 0, 0]]);
      assert.doesNotMatch(text, /stays on the server/);
      await apply({ exclusive, disks, allowReplace: true });
      assert.deepEqual(sizes(live()), [16_384, 10_240]);
    });

    scenario("keeps a dropped disk without exclusive", async ({ live, apply }) => {
      await apply({ internalDisks: [first] });
      await apply({ allowReplace: true });
      assert.deepEqual(sizes(live()), [16_384, 100]);
    });

    scenario("never deletes the template's disks", async ({ vcd, live, apply }) => {
      vcd.editTemplate(VCD_IDS.linuxBase, addDisk);
      await apply({ exclusive, allowReplace: true, internalDisks: [disk(20_000)] });
      await apply({ exclusive, allowReplace: true });
      assert.deepEqual(sizes(live()), [20_000, 500]);
    });

    scenario("needs consent for a disk that the preview has not seen", async ({ live, edit, apply, refuses }) => {
      await apply();
      edit(addDisk);
      await refuses({ exclusive }, /destroy their data/);
      await apply({ exclusive, allowReplace: true });
      assert.deepEqual(sizes(live()), [16_384]);
    });

    scenario("shows someone's disk as drift, and spares an imported VM's first", async ({ vcd, stack, declare }) => {
      const { id } = vcd.addVm({ name: "web1" });
      await declare({ exclusive }, { import: id }).up();
      await stack.assertSettled();
      vcd.editVm(id, addDisk);
      assert.deepEqual((await stack.preview({ refresh: true })).changes, { it: "update" });
      await assert.rejects(stack.up({ refresh: true }), /destroy their data/);
      await declare({ exclusive, allowReplace: true }).up({ refresh: true });
      assert.deepEqual(sizes(vcd.vm(id)), [16_384]);
    });

    scenario("restarts the VM to delete an IDE disk", async ({ live, apply }) => {
      await apply({ exclusive, internalDisks: [disk(100, { busType: "ide" }), second] });
      await apply({ exclusive, allowReplace: true, internalDisks: [second] });
      assert.deepEqual(
        [sizes(live()), power(live())],
        [
          [16_384, 200],
          [2, 1, 0],
        ],
      );
    });
  });
}
