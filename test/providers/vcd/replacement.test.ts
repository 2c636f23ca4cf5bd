import assert from "node:assert/strict";
import { VCD_IDS } from "../../../testing";
import { settleByAdvice, sweepReplacement } from "../../support/replacement-sweep";
import { afterEachKill, describeBoth, fixed, marksOn } from "./classes";
import { pool, power } from "./stack";

const MAC = "00:50:56:00:12:34";
const next = { vappTemplateId: VCD_IDS.linuxNext, allowReplace: true };
const essentials = ({ id, name, status, nics, primaryNic, disks, metadata }) => ({
  ...{ id, name, status },
  ...{ nics, primaryNic, disks, metadata },
});

describeBoth("the replacement of a", ({ scenario, isFull, Vm, argsOf, start }) => {
  const holdings = {
    networks: [fixed("192.0.2.50", { mac: MAC }), pool("backup")],
    ...(isFull && { disks: [{ name: "data", unitNumber: 3 }] }),
  };
  const assertHolds = (vm) =>
    assert.deepEqual(
      [vm.nics[0].ip, vm.nics[0].mac, vm.disks.length, marksOn(vm)],
      ["192.0.2.50", MAC, isFull ? 2 : 1, []],
    );

  scenario("hands over its address, MAC and disk, and goes last", async ({ vcd, stack, apply, live }) => {
    await apply(holdings);
    for (const replace of [() => apply({ ...holdings, ...next }), () => stack.up({ replace: ["it"] })]) {
      const [{ id }, from] = [live(), vcd.tasks().length];
      await replace();
      assertHolds(live());
      assert.deepEqual([vcd.vms().length, live().status, live().id === id], [1, 4, false]);
      const operations = vcd.tasks().map(({ operation }) => operation);
      assert.deepEqual(operations.slice(from).slice(-2), ["powerOn", "deleteVm"]);
    }
  });

  scenario("puts all back when the new one is refused", async ({ vcd, declare, apply, live }) => {
    await apply(holdings);
    const before = essentials(live());
    vcd.failNextTask("createVm");
    await assert.rejects(declare({ ...holdings, ...next }).up(), /failed in vCenter/);
    assert.deepEqual([essentials(live()), power(live())], [before, [2, 1, 0]]);
    assert.deepEqual((await apply(holdings)).changes, {});
  });

  scenario("gives back a pool address that the new one was to keep, with no restart", async (t) => {
    t.vcd.addVm({ name: "other" });
    await t.apply({ networks: [pool("lan")] });
    t.vcd.deleteVm("other");
    const before = essentials(t.live());
    const args = { ...next, networks: [fixed(before.nics[0].ip)] };
    t.vcd.failNextTask("createVm");
    await assert.rejects(t.declare(args).up(), /failed in vCenter/);
    assert.deepEqual([essentials(t.live()), power(t.live())], [before, [1, 0, 0]]);
    await t.apply(args);
    assert.equal(t.live().nics[0].ip, before.nics[0].ip);
  });

  scenario("leaves a stopped one stopped", async ({ vcd, declare, apply, edit, live }) => {
    await apply(holdings);
    edit({ status: 8, deployed: false });
    const before = essentials(live());
    vcd.failNextTask("createVm");
    await assert.rejects(declare({ ...holdings, ...next }).up(), /failed in vCenter/);
    assert.deepEqual(essentials(live()), before);
  });

  scenario("does not stop it for a creation that is bound to fail", async ({ vcd, declare, apply, live }) => {
    await apply(holdings);
    const other = vcd.addVm({ name: "other" });
    const independent = vcd.addDisk("theirs");
    vcd.editVm("other", (vm) => vm.disks.push({ ...vm.disks[0], diskId: "2001", unitNumber: 1, independent }));
    const before = essentials(live());
    const mistakes = [
      [{ name: "other" }, /already has this name/],
      [{ networks: [fixed(other.nics[0].ip, { mac: MAC })] }, /has this address/],
      [{ networks: [fixed("10.0.0.5", { mac: MAC })] }, /none of the network's subnets/],
      [{ networks: [fixed("192.0.2.50", { name: "lam" })] }, /no network "lam"/],
      ...(isFull ? [[{ disks: [{ name: "data" }, { name: "theirs" }] }, /another VM has this disk/]] : []),
    ];
    for (const [mistake, words] of mistakes) {
      await assert.rejects(declare({ ...holdings, ...next, ...mistake }).up(), words);
      assert.deepEqual([essentials(live()), power(live())], [before, [1, 0, 0]]);
    }
  });

  scenario("cuts its power only on request", async ({ vcd, declare, apply, live }) => {
    await apply(holdings);
    vcd.ignoreShutdown("web1");
    const before = essentials(live());
    await assert.rejects(declare({ ...holdings, ...next }).up(), /forcePowerOff/);
    assert.deepEqual([essentials(live()), power(live())], [before, [1, 0, 0]]);
    await apply({ ...holdings, ...next, forcePowerOff: true });
    assertHolds(live());
  });

  scenario("leaves no mark on one that is retained", async ({ vcd, declare, live }) => {
    await declare(holdings, { retainOnDelete: true }).up();
    const { id } = live();
    await declare({ ...holdings, ...next }, { retainOnDelete: true }).up();
    assertHolds(live());
    assert.deepEqual([vcd.vm(id).status, marksOn(vcd.vm(id))], [8, []]);
  });

  for (const vappName of isFull ? ["shop", undefined] : ["shop"]) {
    scenario(`whose reply is lost gives advice that works (${vappName ?? "standalone"})`, async (t) => {
      await t.apply({ ...holdings, vappName });
      const args = { ...holdings, ...next, vappName };
      t.sim.inject({ method: "POST", path: /recompose|instantiate/, fault: "lostReply" });
      await assert.rejects(t.declare(args).up(), /stays off, until a later run declares `powerOn: true`/);
      t.sim.settle();
      await settleByAdvice(t.stack, (options) => t.declare(args, options));
      await t.apply({ ...args, powerOn: true });
      assertHolds(t.live());
      assert.deepEqual([t.vcd.vms().length, t.live().sourceId, t.live().status], [1, VCD_IDS.linuxNext, 4]);
    });
  }

  const afterEachKilled = (t, goOn) => {
    const prepare = async () => {
      await t.declare(holdings).up();
      t.declare({ ...holdings, ...next });
      return essentials(t.live());
    };
    return afterEachKill(t, prepare, goOn);
  };

  scenario("that is killed is finished by the advice", (t) =>
    afterEachKilled(t, async () => {
      t.stack.unfinished.clear();
      await settleByAdvice(t.stack, (options) => t.declare({ ...holdings, ...next }, options));
      assertHolds(t.live());
      assert.deepEqual([t.vcd.vms().length, t.live().sourceId], [1, VCD_IDS.linuxNext]);
    }),
  );

  for (const vappName of isFull ? ["shop", undefined] : ["shop"]) {
    scenario(`that was forced and killed leaves nothing untracked (${vappName ?? "standalone"})`, (t) => {
      const args = { vappName, networks: [pool("lan")] };
      const goOn = async () => {
        t.stack.unfinished.clear();
        await t.declare(args).refresh();
        await settleByAdvice(t.stack, (options, more) => t.declare({ ...args, ...more }, options));
        assert.deepEqual([t.vcd.vms().length, t.live().name], [1, "web1"]);
      };
      return afterEachKill(t, () => t.declare(args).up(), goOn, { replace: ["it"] });
    });
  }

  const undoings = {
    "when the change is taken back": (t) => t.apply(holdings),
    "by a refresh elsewhere, when the change is taken back": (t) => {
      t.stack.unfinished.clear();
      return t.apply(holdings, { refresh: true });
    },
    "when the next try is refused": (t) => {
      t.vcd.failNextTask("createVm");
      return assert.rejects(t.stack.up(), /failed in vCenter/);
    },
  };
  for (const [when, undo] of Object.entries(undoings)) {
    scenario(`that is killed before the new one exists is undone ${when}`, (t) =>
      afterEachKilled(t, async (before) => {
        if (t.vcd.vms().some(({ id }) => id !== before.id)) return t.stack.destroy();
        await undo(t);
        assert.deepEqual(essentials(t.live()), before);
      }),
    );
  }

  it("leaves the old one and its disks whole, whichever request is refused", async () => {
    const sim = await start({ manual: true });
    const { vcd } = sim;
    try {
      await sweepReplacement({
        sim,
        resource: Vm,
        before: argsOf(holdings),
        after: argsOf({ ...holdings, ...next }),
        isWhole: ({ id }) => vcd.vms().some((vm) => vm.id === id && vm.disks[0]?.sizeMb === 16384),
        count: () => vcd.vms().length,
        assertTidy(id) {
          assertHolds(vcd.vm(id));
          assert.deepEqual([vcd.vm(id).name, vcd.vm(id).sourceId], ["web1", VCD_IDS.linuxNext]);
        },
      });
    } finally {
      await sim.close();
    }
  }).timeout(180_000);
});
