import assert from "node:assert/strict";
import { Vm } from "../../../providers/vcd";
import { DIALECTS } from "../../../simulators/vcd/dialects";
import { VCD_IDS } from "../../../testing";
import { base, disk, pool, scenario, writes } from "./stack";

describe("making a vcd.Vm", () => {
  for (const vappName of ["shop", undefined]) {
    scenario(
      `${vappName ? "in a vApp" : "standalone"}, from each kind of source`,
      async ({ vcd, stack, apply, live }) => {
        const original = vcd.addVm({ name: "original", memory: 3072 });
        const empty = { osType: "debian11_64Guest", cpus: 2, memory: 512, internalDisks: [disk(64)] };
        const sources = [
          [{ vappTemplateId: VCD_IDS.twoVms, vmNameInTemplate: "db", networks: [pool("lan")] }, 2048, 1],
          [{ copyFromVmId: original.id, networks: [pool("backup")] }, 3072, 1],
          [{ ...empty, bootImageId: VCD_IDS.bootImage, networks: [] }, 512, 0],
        ];
        for (const [source, memory, nics] of sources) {
          await apply({ vappName, vappTemplateId: undefined, ...source });
          const vm = live();
          assert.deepEqual(
            [vm.memory, vm.nics.length, vm.status, vm.standalone, vm.mediaId, stack.outputs("it").vappName],
            [memory, nics, 4, !vappName, source.bootImageId, vm.vappName],
          );
          await stack.destroy();
          assert.deepEqual([vcd.vms().length, vcd.vapps().length], [1, 1]);
        }
      },
    );
  }

  scenario("is finished by the next up after a failure", async ({ vcd, stack, declare, apply, live }) => {
    const failures = [
      ["createVm", {}],
      ["createVm", { leaveFailedVm: true }],
      ["reconfigureVm", {}],
      ["powerOn", {}],
    ];
    for (const vappName of ["shop", undefined]) {
      for (const [operation, how] of failures) {
        vcd.failNextTask(operation, how);
        await assert.rejects(declare({ vappName, cpus: 2 }).up(), /failed in vCenter/);
        await apply({ vappName, cpus: 2 });
        assert.deepEqual([vcd.vms().length, live().status, live().cpus], [1, 4, 2]);
        await stack.destroy();
      }
    }
  });

  scenario("never makes a second VM after a lost reply", async ({ sim, vcd, declare }) => {
    for (const vappName of ["shop", undefined]) {
      sim.inject({ method: "POST", path: "/action/", fault: "lostReply" });
      await assert.rejects(declare({ vappName }).up(), /import/);
      sim.settle();
      assert.equal(vcd.vms().length, 1);
      vcd.deleteVm("web1");
    }
  });

  scenario("gives way to import and get, which write nothing", async ({ sim, vcd, stack, declare }) => {
    const { id, nics } = vcd.addVm({ name: "web1", securityTags: ["web"] });
    await assert.rejects(declare().up(), /import: "urn:vcloud:vm:/);
    await assert.rejects(declare({ cpus: 2 }, { import: id }).up(), /cpus: live 1, declared 2/);
    await declare({}, { import: "acme.main.shop.web1" }).declare("seen", Vm, {}, { id }).up();
    const { primaryIp, securityTags, vappName } = stack.outputs("seen");
    assert.deepEqual([stack.id("it"), primaryIp, securityTags, vappName], [id, nics[0].ip, ["web"], "shop"]);
    assert.deepEqual(writes(sim), []);
  });

  scenario("can leave it off, about to enter its setup", async ({ apply, live }) => {
    await apply({ powerOn: false, bootOptions: { enterBiosSetupOnNextBoot: true } });
    assert.deepEqual([live().status, live().bootOptions.EnterBIOSSetup], [8, true]);
    await apply({ powerOn: true, bootOptions: { enterBiosSetupOnNextBoot: true } });
  });

  scenario("takes at most 20 requests", async ({ sim, declare }) => {
    await declare({ cpus: 2, cpuCores: 2, memory: 2048, networks: [pool("lan")] }).up();
    assert.ok(sim.requests().length <= 20, JSON.stringify(sim.requests(), undefined, 1));
  });

  scenario("ten times in one vApp, the VMs share their first look at it", async ({ sim, vcd, stack }) => {
    const before = vcd.vms().length;
    for (let n = 0; n < 10; n++) stack.declare(`vm${n}`, Vm, { ...base, name: `vm${n}` });
    await stack.up();
    const reads = sim.requests().filter(({ path }) => /\/vApp\/vapp-[^/]*$/.test(path));
    assert.ok(reads.length <= 14, `${reads.length} reads`);
    assert.equal(vcd.vms().length, before + 10);
  });

  scenario("200 times in 10 vApps, a refresh takes a request for each vApp", async ({ sim, vcd, stack }) => {
    for (let n = 0; n < 200; n++) {
      const [name, vapp] = [`vm${n}`, `app${n % 10}`];
      if (n < 10) vcd.addVapp(vapp);
      const args = { ...base, name, vappName: vapp, cpus: 1, networks: [{ name: "lan" }] };
      const nics = [{ network: "lan", mode: "DHCP" }];
      stack.declare(name, Vm, args, { import: vcd.addVm({ name, vapp, nics, powerOn: false }).id });
    }
    await stack.up();
    vcd.editVm("vm77", { cpus: 2 });
    const before = sim.requests().length;
    assert.deepEqual(Object.keys((await stack.refresh()).changes), ["vm77"]);
    assert.ok(sim.requests().length - before <= 15);
  });
});

describe("the life of a vcd.Vm", () => {
  const version = ({ n, vappName }) => ({
    vappName,
    consolidateDisksOnCreate: true,
    description: `version ${n}`,
    cpus: n,
    networks: [pool("lan"), pool("backup")].slice(0, n),
    overrideTemplateDisks: [disk(20480 * n)],
    customization: { enabled: true, adminPassword: `secret-${n}`, initscript: ` echo ${n}\n` },
    guestProperties: { n: n },
    metadata: { n: n },
    securityTags: [`tag${n}`],
    setExtraConfigs: [{ key: "n", value: n }],
    bootOptions: { bootDelay: n },
  });
  for (const dialect of Object.keys(DIALECTS).filter((name) => !/-customization$|least-rights/.test(name))) {
    scenario(
      `under ${dialect}`,
      async ({ vcd, stack, declare, apply, live }) => {
        const vappName = dialect.endsWith("-queries") ? undefined : "shop";
        await declare(version({ n: 1, vappName })).up();
        await apply(version({ n: 2, vappName }));
        const vm = live();
        assert.deepEqual(
          [vm.status, vm.cpus, vm.nics.length, vm.disks[0].sizeMb, vm.customization.AdminPassword, vm.securityTags],
          [4, 2, 2, 40960, "secret-2", ["tag2"]],
        );
        await stack.destroy();
        assert.deepEqual(vcd.vms(), []);
      },
      dialect,
    );
  }
});
