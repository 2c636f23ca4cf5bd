import assert from "node:assert/strict";
import { IndependentDisk, Vm } from "../../../providers/vcd";
import { base, power, scenarios } from "./stack";

const scenario = scenarios({ resource: IndependentDisk, least: { name: "logs", sizeInMb: 1024 } });

const attach = (stack, name = "web") =>
  stack.declare(
    name,
    Vm,
    (output) => ({ ...base, name, disks: [{ name: output("it", "name"), busNumber: 1, unitNumber: 2 }] }),
    { dependsOn: ["it"] },
  );

const marksOn = ({ metadata = [] }) => metadata.filter(({ key }) => key.startsWith("pulumi-steady")).length;

/** The disk's size and place as the VM has it, the VM's status, and the marks that are left on either. */
function seenBy(vcd, name = "web") {
  const vm = vcd.vm(name);
  const { sizeMb, busNumber, unitNumber } = vm.disks.find(({ independent }) => independent) ?? {};
  return [sizeMb, busNumber, unitNumber, vm.status, marksOn(vm) + marksOn(vcd.disks()[1])];
}

describe("vcd.IndependentDisk", () => {
  scenario("grows while its VMs are shut down, and says so first", async ({ vcd, stack, declare, apply, refuses }) => {
    const shared = { sharingType: "DiskSharing" };
    declare(shared);
    await attach(attach(stack), "twin").up();
    assert.match(
      (await declare({ ...shared, sizeInMb: 2048 }).preview()).text,
      /restarts the 2 VMs that have this disk/,
    );
    await refuses({ ...shared, sizeInMb: 2048, preventUpdatePowerOff: true }, /`preventUpdatePowerOff` forbids/);
    await apply({ ...shared, sizeInMb: 2048 });
    for (const name of ["web", "twin"])
      assert.deepEqual(
        [seenBy(vcd, name), power(vcd.vm(name))],
        [
          [2048, 1, 2, 4, 0],
          [2, 1, 0],
        ],
      );
    await refuses({ ...shared, sizeInMb: 512 }, /cannot shrink/);
  });

  scenario("is renamed with no restart, but not to another's name", async ({ vcd, stack, declare, apply, refuses }) => {
    declare();
    await attach(stack).up();
    await apply({ name: "journal", description: "text" });
    assert.deepEqual([vcd.disks()[1].name, power(vcd.vm("web"))], ["journal", [1, 0, 0]]);
    await refuses({ name: "data" }, /already has this name/);
  });

  scenario("restarts no VM that forbids it", async ({ stack, apply, refuses }) => {
    await apply();
    await stack.declare("web", Vm, { ...base, disks: [{ name: "logs" }], preventUpdatePowerOff: true }).up();
    await refuses({ sizeInMb: 2048 }, /`preventUpdatePowerOff` forbids/);
  });

  scenario("is put back when it cannot grow", async ({ vcd, stack, declare }) => {
    declare();
    await attach(stack).up();
    vcd.failNextTask("updateDisk");
    await assert.rejects(declare({ sizeInMb: 2048 }).up(), /failed in vCenter/);
    assert.deepEqual(seenBy(vcd), [1024, 1, 2, 4, 0]);
  });

  scenario(
    "is put back by the next run when it could not be attached again",
    async ({ vcd, stack, declare, apply }) => {
      declare();
      await attach(stack).up();
      stack.remove("web").forget("web");
      vcd.failNextTask("attachDisk");
      await assert.rejects(declare({ sizeInMb: 2048 }).up(), /failed in vCenter/);
      assert.deepEqual(seenBy(vcd), [undefined, undefined, undefined, 8, 2]);
      await apply({ sizeInMb: 2048 });
      assert.deepEqual(seenBy(vcd), [2048, 1, 2, 4, 0]);
    },
  );

  scenario("is neither replaced nor deleted while a VM has it", async ({ vcd, stack, declare, refuses }) => {
    declare();
    await attach(stack).up();
    await refuses({ busType: "SATA" }, /destroys its data/);
    await refuses({ busType: "SATA", allowReplace: true }, /is attached to urn:vcloud:vm:/);
    stack.remove("web").forget("web");
    await assert.rejects(stack.destroy(), /is attached to urn:vcloud:vm:/);
    assert.deepEqual(seenBy(vcd), [1024, 1, 2, 4, 0]);
  });

  scenario("is made anew when the server failed to build it", async ({ vcd, declare, apply }) => {
    vcd.failNextTask("createDisk");
    await assert.rejects(declare().up(), /failed in vCenter/);
    await apply();
    assert.deepEqual(
      vcd
        .disks()
        .slice(1)
        .map(({ name, unbuilt }) => [name, unbuilt]),
      [["logs", false]],
    );
  });

  scenario("takes no namesake over, and checks its bus", async ({ refuses }) => {
    await refuses({ name: "data" }, /already has this name.*import:/);
    await refuses({ busType: "SATA", busSubType: "VirtualSCSI" }, /busSubType: needs busType: "SCSI"/);
  });

  scenario("names the rights that it lacks", async ({ vcd, stack, declare, apply }) => {
    await apply();
    vcd.setRights("vApp User");
    await assert.rejects(declare({ sizeInMb: 2048 }).up(), /"Organization vDC Named Disk: Edit Properties"/);
    vcd.setRights([]);
    await assert.rejects(stack.refresh(), /still lists it.*"Organization vDC Named Disk: View Properties"/);
  });
});
