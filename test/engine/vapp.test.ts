import assert from "node:assert/strict";
import { startCloudAvenue } from "../../simulators/cloudavenue";
import { startVcd } from "../../simulators/vcd";
import { opsOf, scenarios } from "../support/scenario";

const DISKS = `disks: name === "db" ? [{ name: disk.name, busNumber: 1, unitNumber: 0 }] : [],
  internalDisks: [{ busType: "paravirtual", busNumber: 0, unitNumber: 1, sizeInMb: 512 }]`;

const PROGRAMS = {
  vcd: `
    const app = new vcd.Vapp("app", { name: "app", powerOn: true, metadata: { team: "web" },
      lease: { runtimeLeaseInSec: 0, storageLeaseInSec: 86400 } });
    const net = new vcd.VappOrgNetwork("net", { vappName: app.name, orgNetworkName: "lan" });
    const disk = new vcd.IndependentDisk("disk", { name: "records", sizeInMb: "1024", busType: "SCSI", busSubType: "VirtualSCSI" });
    for (const name of ["web", "db"])
      new vcd.VappVm(name, { name, vappName: app.name, catalogName: "base", templateName: "debian-12", powerOn: name === "db",
        networks: [{ type: "org", name: net.orgNetworkName, ipAllocationMode: "POOL" }], ${DISKS} });`,
  cloudavenue: `
    const app = new cloudavenue.Vapp("app", { name: "app", guestProperties: { team: "web" } });
    const net = new cloudavenue.VappOrgNetwork("net", { vappId: app.id, networkName: "lan" });
    const disk = new cloudavenue.IndependentDisk("disk", { name: "records", sizeInMb: 1024 });
    for (const name of ["web", "db"])
      new cloudavenue.Vm(name, { name, vappId: app.id, deployOs: { catalogName: "Orange-Linux", templateName: "debian-12" },
        state: { powerOn: name === "db" },
        resource: { networks: [{ type: "org", name: net.networkName, ipAllocationMode: "POOL" }] }, ${DISKS} });`,
};

describe("a whole vApp under the real CLI", () => {
  for (const [system, start] of Object.entries({ vcd: startVcd, cloudavenue: startCloudAvenue })) {
    scenarios(start)(
      `is made in an empty VDC, passes the gate, and is destroyed in order: ${system}`,
      async (stack, { vcd }) => {
        vcd.deleteVapp("shop");
        vcd.deleteDisk("data");
        await stack.program(PROGRAMS[system]);
        assert.deepEqual(
          opsOf(await stack.ok.up()),
          ["app", "db", "disk", "net", "web"].map((name) => `create ${name}`),
        );
        const stored = ["web", "db"]
          .map(vcd.vm)
          .map(({ vappName, status, nics, disks }) => [
            ...[vappName, status, nics[0].network],
            disks.map(({ sizeMb }) => sizeMb),
          ]);
        assert.deepEqual(stored, [
          ["app", 8, "lan", [16_384, 512]],
          ["app", 4, "lan", [16_384, 512, 1024]],
        ]);
        await stack.assertSettled();

        await stack.ok.destroy();
        assert.deepEqual([vcd.vms(), vcd.vapps(), vcd.disks()], [[], [], []]);
        assert.deepEqual(
          vcd.tasks().filter(({ status }) => status !== "success"),
          [],
        );
      },
    );
  }
});
