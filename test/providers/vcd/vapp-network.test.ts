import assert from "node:assert/strict";
import { VappOrgNetwork } from "../../../providers/vcd";
import { power, scenarios, writes } from "./stack";

const scenario = scenarios({ resource: VappOrgNetwork, least: { vappName: "app", orgNetworkName: "lan" } });

const namesIn = (vcd, vapp = "app") =>
  vcd
    .vapps()
    .find(({ name }) => name === vapp)
    .networks.map(({ name }) => name)
    .sort();

describe("vcd.VappOrgNetwork", () => {
  for (const dialect of [undefined, ["other-prefixes", "public-host", "late-errors", "thin-children"]]) {
    scenario(
      `keeps others' networks, and their ids, under ${dialect ?? "the defaults"}`,
      async ({ vcd, stack, apply }) => {
        vcd.editVapp("shop", (shop) => shop.networks.shift());
        const idsIn = () => vcd.vappNetworks().map(({ id, name, subnets }) => [id, name, subnets.length]);
        const before = idsIn();
        await apply({ vappName: "shop" });
        await apply({ vappName: "shop", isFenced: true });
        assert.deepEqual(namesIn(vcd, "shop"), ["backup", "lan", "private"]);
        await stack.destroy();
        assert.deepEqual(idsIn(), before);
      },
      dialect,
    );
  }

  scenario("attaches two at once, and removes both with rebootVappOnRemoval", async ({ vcd, stack, apply }) => {
    vcd.addVapp("app", []);
    vcd.addVm({ name: "running", vapp: "app", nics: [] });
    vcd.addVm({ name: "stopped", vapp: "app", nics: [], powerOn: false });
    const second = (more = {}) =>
      stack.declare("second", VappOrgNetwork, { vappName: "app", networkName: "backup", ...more });
    second();
    await apply();
    assert.deepEqual(namesIn(vcd), ["backup", "lan"]);
    await assert.rejects(stack.destroy(), /runs 1 VM\..*rebootVappOnRemoval/);
    assert.deepEqual(power(vcd.vm("running")), [1, 0, 0]);

    second({ rebootVappOnRemoval: true });
    await apply({ rebootVappOnRemoval: true });
    await stack.destroy();
    const [running, stopped] = vcd.vms();
    assert.deepEqual([namesIn(vcd), running.status, running.history.powerOffs, stopped.status], [[], 4, 0, 8]);
    assert.ok(!running.metadata.some(({ key }) => key.startsWith("pulumi-steady")));
  });

  scenario("starts the VMs again when the removal fails", async ({ vcd, stack, apply }) => {
    vcd.addVapp("app", []);
    vcd.addVm({ name: "running", vapp: "app", nics: [] });
    await apply({ rebootVappOnRemoval: true });
    vcd.failNextTask("vappNetworks");
    await assert.rejects(stack.destroy(), /failed in vCenter/);
    assert.deepEqual([namesIn(vcd), power(vcd.vm("running"))], [["lan"], [2, 1, 0]]);
  });

  scenario(
    "leaves a running vApp without a restart where the server allows it",
    async ({ vcd, stack, apply }) => {
      vcd.addVapp("app", []);
      vcd.addVm({ name: "running", vapp: "app", nics: [] });
      await apply();
      await stack.destroy();
      assert.deepEqual([namesIn(vcd), power(vcd.vm("running"))], [[], [1, 0, 0]]);
    },
    "api-37.0",
  );

  scenario("leaves a vApp that is deployed while none of its VMs runs", async ({ vcd, stack, apply }) => {
    vcd.addVapp("app", []);
    vcd.addVm({ name: "stopped", vapp: "app", nics: [], powerOn: false });
    vcd.editVapp("app", (app) => Object.assign(app, { deployed: true }));
    await apply();
    await stack.destroy();
    assert.deepEqual(namesIn(vcd), []);
  });

  scenario(
    "stops nothing while a VM uses it",
    async ({ vcd, stack, apply }) => {
      vcd.addVapp("app", []);
      await apply({ rebootVappOnRemoval: true });
      vcd.addVm({ name: "user", vapp: "app" });
      await assert.rejects(stack.destroy(), /still used by 1 VM/);
      assert.deepEqual(power(vcd.vm("user")), [1, 0, 0]);
    },
    "thin-children",
  );

  scenario("takes over no network that the vApp has, and names one that the VDC lacks", async ({ refuses }) => {
    await refuses({ vappName: "shop" }, /already has this network.*import: "urn:vcloud:network:/s);
    await refuses({ vappName: "shop", orgNetworkName: "lna" }, /orgNetworkName: there is no network "lna".*"lan"/);
  });

  scenario("is imported and read by id or path", async ({ sim, vcd, stack }) => {
    const [lan, backup, own] = vcd.vappNetworks();
    stack.declare("lan", VappOrgNetwork, { vappId: vcd.ids.shop, orgNetworkName: "lan" }, { import: lan.id });
    await stack.declare("backup", VappOrgNetwork, {}, { id: "acme.main.shop.backup" }).up();
    await stack.assertSettled();
    const { vappName, orgNetworkName } = stack.outputs("backup");
    assert.deepEqual([stack.id("backup"), vappName, orgNetworkName, writes(sim)], [backup.id, "shop", "backup", []]);
    await assert.rejects(stack.declare("own", VappOrgNetwork, {}, { id: own.id }).up(), /its vApp's own/);
  });
});
