import assert from "node:assert/strict";
import { Vm } from "../../../providers/vcd";
import { VCD_IDS } from "../../../testing";
import { base, disk, pool, power, scenario, writes } from "./stack";

const byName = { vappTemplateId: undefined, catalogName: "images", templateName: "linux-base" };

describe("reported faults of Cloud Director VMs", () => {
  scenario("a VM that was stopped by hand is started again", async ({ stack, apply, edit, live }) => {
    await apply({ powerOn: true });
    edit({ status: 8, deployed: false });
    assert.match((await stack.preview({ refresh: true })).text, /powerOn: live false, declared true/);
    await apply({ powerOn: true }, { refresh: true });
    assert.equal(live().status, 4);
  });

  scenario("a create-only flag that old state lacks is no change", async ({ apply, declare }) => {
    await apply({ cpus: 2, memory: 2048 });
    for (const consolidateDisksOnCreate of [false, true])
      assert.deepEqual((await declare({ cpus: 2, memory: 2048, consolidateDisksOnCreate }).preview()).changes, {});
    assert.deepEqual((await declare({ cpus: 4, memory: 2048 }).preview()).changes, { it: "update" });
  });

  scenario("an imported VM's unknown template is no change", async ({ sim, vcd, stack, declare, apply }) => {
    const { id } = vcd.addVm({ name: "web1", cpus: 2 });
    await declare({ cpus: 2 }, { import: id }).up();
    assert.deepEqual((await apply({ cpus: 2 })).changes, {});
    assert.deepEqual([stack.id("it"), writes(sim)], [id, []]);
  });

  scenario("one template by name and by id is one, and another replaces", async ({ vcd, apply, refuses, live }) => {
    assert.equal((await apply(byName)).text, "");
    assert.deepEqual((await apply()).changes, {});
    const { id } = live();
    await refuses({ vappTemplateId: VCD_IDS.linuxNext }, /vappTemplateId replaces this object[\s\S]*allowReplace/);
    await refuses({ ...byName, templateName: "linux-nxet", allowReplace: true }, /no template "linux-nxet"/);
    await refuses({ vappTemplateId: VCD_IDS.linuxNext.replace(/2$/, "f"), allowReplace: true }, /does not exist/);
    assert.deepEqual([live().id, live().status], [id, 4]);
    assert.equal((await apply({ vappTemplateId: VCD_IDS.linuxNext, allowReplace: true })).ops.it, "replace");
    assert.deepEqual(
      vcd.vms().map(({ sourceId }) => sourceId),
      [VCD_IDS.linuxNext],
    );
  });

  scenario("a pool address is an output", async ({ stack, apply, live }) => {
    await apply({ networks: [pool("lan", { isPrimary: true })] });
    const [{ ip, mac }] = live().nics;
    const { primaryIp, networks } = stack.outputs("it");
    assert.match(ip, /^192\.0\.2\./);
    assert.deepEqual([primaryIp, networks[0].ip, networks[0].mac], [ip, ip, mac]);
  });

  scenario("an automatic password that is not allowed is refused", ({ refuses }) =>
    refuses(
      { customization: { enabled: true, autoGeneratePassword: true, allowLocalAdminPassword: false } },
      /autoGeneratePassword.*allowLocalAdminPassword/,
    ),
  );

  scenario("NIC indexes may start at one", async ({ vcd, stack, declare }) => {
    const nics = [
      { network: "lan", index: 2 },
      { network: "backup", index: 1 },
    ];
    const made = vcd.addVm({ name: "web1", nics, primaryNic: 2 });
    const networks = [pool("backup", { isPrimary: false }), pool("lan", { isPrimary: true })];
    await declare({ networks }, { import: made.id }).up();
    await stack.assertSettled();
    assert.equal(stack.outputs("it").primaryIp, made.nics[1].ip);
  });

  scenario("a second NIC leaves the first alone", async ({ apply, live }) => {
    await apply({ networks: [pool("lan")] });
    const [first] = live().nics;
    assert.equal((await apply({ networks: [pool("lan"), pool("backup")] })).ops.it, "update");
    assert.deepEqual([live().nics[0], live().nics.length, power(live())], [first, 2, [1, 0, 0]]);
  });

  scenario("a VM is gone with its vApp", async ({ vcd, stack, apply, declare }) => {
    await apply();
    vcd.deleteVapp("shop");
    await stack.destroy();
    vcd.addVapp("shop");
    await declare().up();
    vcd.deleteVapp("shop");
    await stack.refresh();
    assert.equal(stack.has("it"), false);
  });

  scenario("a failed or forbidden read drops nothing", async ({ sim, vcd, stack, apply }) => {
    await apply();
    sim.inject({ path: "/api/vApp/", fault: { status: 500 }, times: Infinity });
    await assert.rejects(stack.refresh(), /500/);
    sim.clearFaults();
    vcd.hideVm("web1");
    await assert.rejects(stack.destroy(), /not taken as deleted/);
    assert.ok(stack.has("it"));
  });

  scenario("name, description and disk change in place while it runs", async ({ apply, live }) => {
    const first = { description: "front end", overrideTemplateDisks: [disk(32768)] };
    await apply(first);
    const { id, description } = live();
    assert.equal(description, "front end");
    const edits = [{ name: "web1-blue" }, { description: "public" }, { overrideTemplateDisks: [disk(61440)] }];
    for (const edit of edits) assert.doesNotMatch((await apply(Object.assign(first, edit))).text, /restart/);
    const vm = live();
    assert.deepEqual(
      [vm.id, vm.name, vm.description, vm.disks.map(({ diskId, sizeMb }) => [diskId, sizeMb]), power(vm)],
      [id, "web1-blue", "public", [["2000", 61440]], [1, 0, 0]],
    );
  });

  scenario("origin metadata is the server's", async ({ stack, apply, live }) => {
    await apply({ metadata: { env: "prod" }, exclusive: ["metadata"] });
    assert.equal(live().metadata.length, 4);
    assert.equal(stack.outputs("it").inheritedMetadata["vm.origin.name"], "linux-base");
  });

  scenario("a smaller policy shows until the memory is smaller", async ({ stack, apply, refuses, edit, live }) => {
    const args = { memoryHotAddEnabled: true, preventUpdatePowerOff: true, sizingPolicyId: VCD_IDS.sizing2048 };
    const smaller = { ...args, sizingPolicyId: VCD_IDS.sizing1024 };
    await apply(args);
    await refuses(smaller, /preventUpdatePowerOff/);
    edit({ sizingPolicyId: VCD_IDS.sizing1024 });
    await stack.refresh();
    await refuses(smaller, /preventUpdatePowerOff/);
    await assert.rejects(stack.assertSettled(), /memory 1024/);
    await apply({ ...smaller, preventUpdatePowerOff: false });
    assert.deepEqual([live().memory, power(live())], [1024, [2, 1, 0]]);
  });

  scenario(
    "20 VMs are created at once in one vApp",
    async ({ vcd, stack }) => {
      for (let n = 0; n < 20; n++)
        stack.declare(`web${n}`, Vm, { ...base, name: `web${n}`, cpus: 2, networks: [pool("lan")] });
      await stack.up();
      await stack.assertSettled();
      assert.deepEqual(
        vcd.vms().map(({ status, cpus }) => [status, cpus]),
        Array(20).fill([4, 2]),
      );
      assert.equal(new Set(vcd.vms().map(({ nics }) => nics[0].ip)).size, 20);
    },
    "vapp-wide-lock",
  );

  scenario("state that lacks a NIC's secondary mode is no change", async ({ stack, declare, apply, live }) => {
    const networks = [pool("lan")];
    await apply({ networks });
    stack.editState("it", ({ outputs }) => {
      assert.equal(outputs.networks[0].secondaryIpAllocationMode, "NONE");
      delete outputs.networks[0].secondaryIpAllocationMode;
    });
    assert.deepEqual((await stack.preview()).changes, {});
    await stack.assertSettled();
    const [first] = live().nics;
    await declare({ networks: [...networks, pool("lan")] }).up();
    await stack.assertSettled();
    assert.deepEqual(live().nics[0], first);
    assert.deepEqual(
      stack.outputs("it").networks.map(({ ip }) => ip),
      [first.ip, live().nics[1].ip],
    );
  });
});
