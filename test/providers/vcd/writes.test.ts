import assert from "node:assert/strict";
import { TestStack } from "../../../testing";
import { afterEachKill, describeBoth, marksOn, meanwhile, requestsDuring } from "./classes";
import { disk, pool, power, scenario as vcdScenario } from "./stack";

const property = (key, value) => ({ key, value, type: "string", userConfigurable: true });

describeBoth("others' changes beside an update of a", ({ scenario, isFull, Vm, argsOf }) => {
  const version = (n) => ({
    cpus: n,
    cpuHotAddEnabled: n === 2,
    networks: [pool("lan"), pool("backup")].slice(0, n),
    customization: { enabled: true, initscript: `echo ${n}` },
    guestProperties: { ours: `${n}` },
    securityTags: [`ours${n}`],
    ...(isFull && { setExtraConfigs: [{ key: "ours", value: n }], internalDisks: [disk(20480 * n)] }),
  });
  /** By the write that would erase it: someone else's change, and what shows that it has stayed. */
  const theirs = {
    reconfigureVm: [
      (vm) => {
        vm.description = "theirs";
        vm.disks.push({ ...vm.disks[0], diskId: "2005", unitNumber: 5 });
      },
      (vm) => vm.description === "theirs" && vm.disks.length === 2,
    ],
    vmCapabilities: [(vm) => Object.assign(vm, { memoryHotAdd: true }), (vm) => vm.memoryHotAdd],
    networkConnectionSection: [
      (vm) => Object.assign(vm.nics[0], { mac: "00:50:56:00:00:77" }),
      (vm) => vm.nics[0].mac === "00:50:56:00:00:77",
    ],
    guestCustomizationSection: [
      (vm) => Object.assign(vm.customization, { ComputerName: "theirs" }),
      (vm) => vm.customization.ComputerName === "theirs",
    ],
    productSections: [
      (vm) => vm.productSections[0].properties.push(property("theirs", "1")),
      (vm) => vm.guestProperties.theirs === "1",
    ],
    securityTags: [(vm) => vm.securityTags.push("theirs"), (vm) => vm.securityTags.join() === "ours2,theirs"],
  };
  const assertOurs = (vm) =>
    assert.deepEqual([vm.cpus, vm.nics.length, vm.guestProperties.ours, vm.status], [2, 2, "2", 4]);

  scenario("stay when made during the shutdown", async (t) => {
    await t.apply(version(1));
    meanwhile(
      t,
      ({ path }) => path.includes("undeploy"),
      () => Object.values(theirs).map(([change]) => t.edit(change)),
    );
    await t.apply(version(2));
    assertOurs(t.live());
    for (const [write, [, hasStayed]] of Object.entries(theirs)) assert.ok(hasStayed(t.live()), write);
  });

  const busy = { status: 400, body: { minorErrorCode: "BUSY_ENTITY", message: "busy" } };
  for (const [wait, fault] of Object.entries({ "a 429": { status: 429 }, "a busy VM": busy })) {
    scenario(`stay when made while a write waits out ${wait}`, async (t) => {
      for (const [path, [change, hasStayed]] of Object.entries(theirs)) {
        await t.declare(version(1)).up();
        t.sim.inject({ method: path === "reconfigureVm" ? "POST" : "PUT", path, fault });
        meanwhile(
          t,
          ({ status }) => status === fault.status,
          () => t.edit(change),
        );
        await t.declare(version(2)).up();
        assertOurs(t.live());
        assert.ok(hasStayed(t.live()), path);
        assert.deepEqual(power(t.live()), [2, 1, 0]);
        await t.stack.destroy();
      }
    });
  }

  scenario("stay when two stacks write different keys at once", async ({ sim, stack, declare, apply, live }) => {
    await apply();
    const second = new TestStack(sim);
    const write = (key) => ({ guestProperties: { [key]: "1" }, securityTags: [key] });
    await second.declare("it", Vm, argsOf(), { import: stack.id("it") }).up();
    await Promise.all([declare(write("a")).up(), second.declare("it", Vm, argsOf(write("b"))).up()]);
    assert.deepEqual([live().guestProperties.a, live().guestProperties.b, live().securityTags], ["1", "1", ["a", "b"]]);
  });

  scenario("are removed by the one up that adds exclusive", async ({ apply, edit, live }) => {
    const args = { guestProperties: { ours: "1" }, securityTags: ["ours"] };
    await apply(args);
    edit((vm) => vm.securityTags.push("theirs"));
    await apply({ ...args, exclusive: ["guestProperties", "securityTags"] }, { refresh: true });
    assert.deepEqual([live().guestProperties, live().securityTags], [{ ours: "1" }, ["ours"]]);
  });
});

describeBoth("a write that is refused half way, on a", ({ scenario }) => {
  scenario("leaves the NIC whose adapter was to change", async ({ vcd, declare, apply, live }) => {
    vcd.addVm({ name: "other", nics: [{ network: "backup" }] });
    await apply({ networks: [pool("lan"), pool("backup")] });
    vcd.deleteVm("other");
    const { nics } = live();
    vcd.failNextTask("nics", { skip: 1 });
    const networks = [pool("lan"), pool("backup", { adapterType: "E1000E" })];
    await assert.rejects(declare({ networks }).up(), /failed in vCenter/);
    assert.deepEqual(live().nics, nics);
  });
});

describe("a refused attachment to a vcd.Vm", () => {
  vcdScenario("leaves the disk that it was to take the place of", async ({ vcd, declare, apply, live }) => {
    const next = vcd.addDisk("next");
    await apply({ disks: [{ name: "data", unitNumber: 3 }] });
    const { disks } = live();
    for (const wanted of [{ name: "next" }, { name: "next", unitNumber: 3 }, { name: "data", unitNumber: 4 }]) {
      vcd.failNextTask("attachDisk");
      await assert.rejects(declare({ disks: [wanted] }).up(), /failed in vCenter/);
      assert.deepEqual(live().disks, disks);
    }
    await apply({ disks: [{ name: "next", unitNumber: 3 }] });
    assert.deepEqual([live().disks.length, live().disks[1].independent], [2, next]);
  });
});

describeBoth("a killed restart of a", ({ scenario, isFull, Vm }) => {
  const ways = {
    "up on the same machine": ({ stack }) => stack.up(),
    "up on the same machine, with the change taken back": ({ declare }) => declare({ cpus: 1 }).up(),
    "up elsewhere": ({ stack }) => {
      stack.unfinished.clear();
      return stack.up();
    },
    "a refresh and an up elsewhere": async ({ stack, live }) => {
      stack.unfinished.clear();
      if (live().status !== 4) await assert.rejects(stack.assertSettled(), /plans to update/);
      await stack.refresh();
      await stack.up();
    },
  };
  for (const [way, goOn] of Object.entries(ways)) {
    scenario(`runs again, unmarked, after ${way}, wherever it was killed`, async (t) => {
      let wasOff = 0;
      const prepare = async () => {
        await t.declare({ cpus: 1 }).up();
        t.declare({ cpus: 2 });
      };
      await afterEachKill(t, prepare, async () => {
        if (t.live().status !== 4) wasOff++;
        await goOn(t);
        assert.deepEqual([t.live().status, marksOn(t.live())], [4, []]);
      });
      assert.equal(wasOff, 2);
    });
  }

  const killWhileOff = async ({ sim, declare, live }, args) => {
    sim.inject({ path: "reconfigureVm", fault: "reset" });
    sim.inject({ path: "powerOn", fault: "reset", times: Infinity });
    const from = sim.requests().length;
    const isKilled = () => sim.requests().some(({ path }, at) => at >= from && path.includes("reconfigureVm"));
    await declare(args).up({ mayFail: true, isKilled });
    sim.clearFaults();
    assert.deepEqual([live().status, marksOn(live()).length], [8, 1]);
  };

  scenario("is found by a refresh elsewhere, with the change taken back", async (t) => {
    await t.apply({ cpus: 1 });
    await killWhileOff(t, { cpus: 2 });
    t.stack.unfinished.clear();
    assert.match((await t.apply({ cpus: 1 }, { refresh: true })).text, /has not been started again/);
    assert.deepEqual([t.live().status, marksOn(t.live())], [4, []]);
  });

  scenario("stays off if the program now says so", async (t) => {
    await t.apply();
    await killWhileOff(t, { cpus: 2 });
    await t.apply({ cpus: 2, powerOn: false });
    assert.deepEqual([t.live().status, marksOn(t.live())], [8, []]);
  });

  scenario("is not confused with a stop on purpose, and costs a refresh nothing", async (t) => {
    await t.apply();
    await t.apply({ cpus: 2 });
    const paths = async () => (await requestsDuring(t.sim, () => t.stack.refresh())).map(({ path }) => path).join();
    assert.doesNotMatch(await paths(), /metadata|vm-/);
    t.edit({ status: 8, deployed: false });
    await t.apply({ cpus: 4 }, { refresh: true });
    assert.deepEqual([t.live().status, t.live().cpus], [8, 4]);
    assert.doesNotMatch(await paths(), /metadata|vm-/);
  });

  for (const dialect of [undefined, "late-errors"]) {
    scenario(
      `cannot be marked by a user without the right, who is warned${dialect ? ` (${dialect})` : ""}`,
      async ({ vcd, apply, live }) => {
        await apply();
        vcd.denyMetadata();
        assert.match((await apply({ cpus: 2 })).text, /may not write the VM's metadata/);
        assert.deepEqual([live().status, live().cpus], [4, 2]);
      },
      dialect,
    );
  }

  if (!isFull) return;
  scenario("has a mark that is in no output, and that no copy obeys", async (t) => {
    const args = { metadata: { a: "1" }, exclusive: ["metadata"], reveal: ["metadata"] };
    await t.apply(args);
    await killWhileOff(t, { ...args, cpus: 2 });
    await t.stack.refresh();
    assert.doesNotMatch(JSON.stringify(t.stack.outputs("it")), /start-owed/);
    const copy = t.vcd.addVm({ name: "copy", powerOn: false, metadata: t.live().metadata });
    const declareCopy = (cpus) =>
      t.stack.declare("copy", Vm, { name: "copy", vappName: "shop", cpus }, { import: copy.id });
    await declareCopy(1).up();
    await declareCopy(2).up();
    assert.deepEqual([t.live().status, marksOn(t.live()), t.vcd.vm("copy").status], [4, [], 8]);
    await t.refuses({ metadata: { "pulumi-steady.start-owed": "x" } }, /belongs to pulumi-steady/);
  });
});
