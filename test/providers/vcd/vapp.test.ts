import assert from "node:assert/strict";
import { Vapp, VappOrgNetwork, Vm } from "../../../providers/vcd";
import { base, pool, power, scenarios, writes } from "./stack";

const scenario = scenarios({ resource: Vapp, least: { name: "app" } });

const inApp = (stack, name, args = {}, dependsOn = ["it"]) =>
  stack.declare(name, Vm, (output) => ({ ...base, name, vappName: output("it", "name"), ...args }), { dependsOn });
const statuses = (vcd) =>
  vcd
    .vms()
    .map(({ name, status }) => `${name} ${status}`)
    .sort();
const appOf = (vcd) => vcd.vapps().find(({ name }) => name === "app");

describe("vcd.Vapp", () => {
  scenario("is not deleted while it holds others' VMs, until forceDestroy", async ({ vcd, stack, apply }) => {
    await apply();
    const theirs = vcd.addVm({ name: "theirs", vapp: "app", nics: [] });
    const attached = { ...theirs.disks[0], diskId: "2001", unitNumber: 1, independent: vcd.ids.independentDisk };
    vcd.editVm("theirs", { disks: [...theirs.disks, attached] });
    await assert.rejects(stack.destroy(), /still holds 1 VM, .*forceDestroy/);
    await assert.rejects(stack.up({ replace: ["it"] }), /replacement was not started.*still holds 1 VM/);
    assert.deepEqual(statuses(vcd), ["theirs 4"]);
    await apply({ forceDestroy: true });
    await stack.destroy();
    assert.deepEqual([appOf(vcd), vcd.vms(), vcd.disks().length], [undefined, [], 1]);
  });

  scenario("is not deleted when a VM arrives while the deletion waits", async ({ sim, vcd, stack, apply }) => {
    await apply();
    let isFirst = true;
    sim.intercept(({ method }) => {
      if (method !== "DELETE" || !isFirst) return undefined;
      isFirst = false;
      vcd.addVm({ name: "late", vapp: "app", nics: [], powerOn: false });
      return { status: 429 };
    });
    await assert.rejects(stack.destroy(), /still holds 1 VM/);
    assert.deepEqual(statuses(vcd), ["late 8"]);
  });

  for (const powerOn of [true, false]) {
    scenario(`settles with powerOn ${powerOn} beside VMs that say otherwise`, async ({ vcd, stack, declare }) => {
      declare({ powerOn });
      inApp(stack, "on", { powerOn: true });
      inApp(stack, "off", { powerOn: false });
      await stack.up();
      await stack.assertSettled();
      assert.deepEqual(statuses(vcd), ["off 8", "on 4"]);
    });
  }

  scenario(
    "stops its VMs through their guests when powerOn changes, and starts them",
    async ({ vcd, stack, declare, apply }) => {
      declare({ powerOn: true });
      await inApp(stack, "web").up();
      await apply({ powerOn: false });
      assert.deepEqual([power(vcd.vm("web")), vcd.vm("web").status, appOf(vcd).deployed], [[1, 1, 0], 8, false]);
      await apply({ powerOn: true });
      assert.deepEqual(statuses(vcd), ["web 4"]);
    },
  );

  for (const [powerOn, drift, repaired] of [
    [true, { status: 8, deployed: false }, "web 4"],
    [false, { status: 4, deployed: true }, "web 8"],
  ]) {
    scenario(`shows and repairs a VM that someone takes from powerOn ${powerOn}`, async (t) => {
      t.declare({ powerOn: !powerOn });
      inApp(t.stack, "own", { powerOn: !powerOn });
      await inApp(t.stack, "web").up();
      await t.stack.assertSettled();
      await t.apply({ powerOn });
      t.vcd.editVm("web", drift);
      const { changes, text } = await t.stack.preview({ refresh: true });
      assert.deepEqual(changes, { it: "update" });
      assert.match(text, new RegExp(`powerOn: live ${!powerOn}, declared ${powerOn}`));
      await t.stack.refresh();
      await t.apply({ powerOn });
      assert.deepEqual(statuses(t.vcd), [powerOn ? "own 8" : "own 4", repaired]);
    });
  }

  scenario("leaves alone a VM that declares its own power", async ({ vcd, stack, declare, apply }) => {
    declare({ powerOn: true });
    inApp(stack, "on", { powerOn: true });
    inApp(stack, "off", { powerOn: false });
    await inApp(stack, "silent").up();
    await apply({ powerOn: false });
    assert.deepEqual(statuses(vcd), ["off 8", "on 4", "silent 8"]);
    await apply({ powerOn: true });
    assert.deepEqual(
      ["off", "on", "silent"].map((name) => power(vcd.vm(name))),
      [
        [0, 0, 0],
        [1, 0, 0],
        [2, 1, 0],
      ],
    );
  });

  scenario("is renamed in place, with its VMs and networks", async ({ vcd, stack, declare, apply }) => {
    declare();
    stack.declare("net", VappOrgNetwork, (output) => ({ vappName: output("it", "name"), orgNetworkName: "lan" }), {
      dependsOn: ["it"],
    });
    await inApp(stack, "web", { networks: [pool("lan")] }, ["it", "net"]).up();
    const [vm, networks] = [vcd.vm("web"), vcd.vappNetworks()];
    await apply({ name: "store" });
    assert.deepEqual([vcd.vm("web"), vcd.vappNetworks()], [{ ...vm, vappName: "store" }, networks]);
  });

  scenario("takes its VMs and networks along when it is replaced", async ({ vcd, stack, declare }) => {
    declare();
    stack.declare("net", VappOrgNetwork, (output) => ({ vappName: output("it", "name"), orgNetworkName: "lan" }), {
      dependsOn: ["it"],
    });
    await inApp(stack, "web", { networks: [pool("lan")], allowReplace: true }, ["it", "net"]).up();
    const old = stack.id("it");
    assert.deepEqual((await stack.up({ replace: ["it"] })).changes, { it: "replace", net: "replace", web: "replace" });
    await stack.assertSettled();
    assert.notEqual(stack.id("it"), old);
    assert.deepEqual([vcd.vapps().length, vcd.vms().map(({ parentId }) => parentId)], [2, [stack.id("it")]]);
  });

  scenario("does not warn a VM of a vApp that the same run makes", async ({ stack, declare }) => {
    declare().declare("web", Vm, { ...base, vappName: "app" }, { dependsOn: ["it"] });
    assert.doesNotMatch((await stack.preview()).text, /no vApp/);
  });

  scenario("fails when the organization cuts a lease down", async ({ vcd, declare, apply, refuses }) => {
    vcd.limitLeases({ runtime: 7200, storage: 86_400 });
    await refuses({ lease: { runtimeLeaseInSec: 60 } }, /lease\.runtimeLeaseInSec: must be 0, or at least 3600/);
    await assert.rejects(declare({ lease: { runtimeLeaseInSec: 0 } }).up(), /lease\.runtimeLeaseInSec.*7200/);
    await apply({ lease: { runtimeLeaseInSec: 3600 } });
    assert.deepEqual(appOf(vcd).lease, { runtime: 3600, storage: 86_400 });
  });

  scenario("stays in the state when it is only out of sight", async ({ vcd, stack, apply }) => {
    await apply();
    vcd.hideVapp("app");
    await assert.rejects(stack.refresh(), /not taken as deleted.*\n.*PULUMI_STEADY_GONE/);
    assert.ok(stack.has("it"));
  });

  scenario("is found by id, name or path, and no request writes", async ({ sim, vcd, stack }) => {
    const ids = [vcd.ids.shop, vcd.ids.shop.slice(-36), "shop", "main.shop", "acme.main.shop", `main.${vcd.ids.shop}`];
    for (const [n, id] of ids.entries()) stack.declare(`get${n}`, Vapp, {}, { id });
    await stack.declare("it", Vapp, { name: "shop", powerOn: true }, { import: "acme.main.shop" }).up();
    for (const n of ids.keys()) assert.equal(stack.id(`get${n}`), vcd.ids.shop);
    assert.deepEqual([stack.outputs("it").vappOrgNetworkNames, writes(sim)], [["backup", "lan"], []]);
  });

  scenario(
    "names the right that a refusal is about",
    async ({ declare }) => {
      await assert.rejects(declare({ metadata: { a: "b" } }).up(), /needs the right "vApp: Edit Properties"/);
    },
    "least-rights",
  );
});
