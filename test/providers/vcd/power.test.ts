import assert from "node:assert/strict";
import { pool, power, scenario } from "./stack";

const hot = { cpuHotAddEnabled: true, memoryHotAddEnabled: true };

describe("the power of a vcd.Vm", () => {
  scenario("stays on while CPU and memory grow with hot add", async ({ apply, live }) => {
    await apply(hot);
    assert.doesNotMatch((await apply({ ...hot, cpus: 4, memory: 4096, preventUpdatePowerOff: true })).text, /restart/);
    assert.deepEqual([live().cpus, live().memory, power(live())], [4, 4096, [1, 0, 0]]);
    await apply({ ...hot, cpus: 2, memory: 4096 });
    assert.deepEqual(power(live()), [2, 1, 0]);
  });

  scenario(
    "is stopped once, gently and with notice, for all that needs it",
    async ({ apply, declare, refuses, live }) => {
      await apply();
      const cold = { ...hot, cpus: 4, cpuCores: 2, firmware: "efi", exposeHardwareVirtualization: true };
      assert.match((await declare(cold).preview()).text, /restarts the machine, to change .*cpus/);
      await assert.rejects(declare({ ...cold, preventUpdatePowerOff: true }).preview(), /preventUpdatePowerOff/);
      await refuses({ ...cold, preventUpdatePowerOff: true }, /preventUpdatePowerOff/);
      await apply(cold);
      assert.deepEqual([live().status, power(live())], [4, [2, 1, 0]]);
    },
  );

  scenario("comes back after a failed update", async ({ vcd, apply, declare, live }) => {
    await apply();
    vcd.failNextTask("reconfigureVm", { message: "No host has room." });
    await assert.rejects(declare({ cpus: 2 }).up(), /No host has room/);
    assert.equal(live().status, 4);
    await apply({ cpus: 2 });
  });

  scenario("comes back with the next up if the start fails too", async ({ sim, apply, declare, live }) => {
    await apply();
    sim.inject({ path: "powerOn", fault: { status: 400 }, times: Infinity });
    await assert.rejects(declare({ cpus: 2 }).up(), /could not be started again/);
    sim.clearFaults();
    await apply({ cpus: 2 });
    assert.equal(live().status, 4);
  });

  scenario("is cut only on request", async ({ vcd, apply, declare, live }) => {
    await apply();
    vcd.ignoreShutdown("web1");
    await assert.rejects(declare({ cpus: 2 }).up(), /forcePowerOff/);
    assert.deepEqual([live().status, power(live())], [4, [1, 0, 0]]);
    await apply({ cpus: 2, forcePowerOff: true });
    assert.deepEqual(power(live()), [2, 0, 1]);
  });

  scenario("stays off if it was off, or is to be", async ({ apply, declare, edit, live }) => {
    await apply();
    edit({ status: 20 });
    await apply({ cpus: 2 }, { refresh: true });
    assert.deepEqual([live().status, live().cpus], [8, 2]);
    await apply({ powerOn: true });
    const off = { powerOn: false, cpus: 4, preventUpdatePowerOff: true };
    assert.doesNotMatch((await declare(off).up()).text, /restart/);
    assert.deepEqual([live().status, live().cpus], [8, 4]);
  });

  scenario("is given back when powerOn is false but ignored", async ({ apply, declare, edit, live }) => {
    await apply({ powerOn: false });
    edit({ status: 4, deployed: true });
    const { text } = await declare({ powerOn: false, cpus: 2 }, { ignoreChanges: ["powerOn"] }).up({ refresh: true });
    assert.match(text, /restarts the machine/);
    assert.deepEqual([live().status, live().cpus], [4, 2]);
  });

  scenario("is cycled with notice to detach an IDE disk", async ({ apply, edit, live }) => {
    await apply({ disks: [{ name: "data" }] });
    edit((vm) => Object.assign(vm.disks[1], { adapterType: 1 }));
    assert.match((await apply({}, { refresh: true })).text, /restarts the machine, to change disks/);
    assert.deepEqual([live().disks.length, power(live())], [1, [2, 1, 0]]);
  });

  scenario("is cycled once by force, when that is turned on", async ({ apply, live }) => {
    await apply({ customization: { enabled: true } });
    await apply({ customization: { enabled: true, force: true } });
    await apply({ customization: { enabled: true, force: true, initscript: "true" } });
    assert.deepEqual([live().history.forcedCustomizations, power(live())], [1, [2, 1, 0]]);
  });

  scenario("brings a DHCP address that can be waited for", async ({ stack, apply }) => {
    await apply({ networks: [{ name: "lan" }], networkDhcpWaitSeconds: 30 });
    assert.match(stack.outputs("it").primaryIp, /^192\.0\.2\./);
  });
});

describe("the NICs of a vcd.Vm", () => {
  const [lan, backup, inner] = [pool("lan"), pool("backup"), pool("private", { type: "vapp" })];
  const identities = (vm) =>
    Object.fromEntries(vm.nics.map(({ network, mac, ip, mode }) => [network, [mac, ip, mode]]));

  scenario("keep MAC and address when one in the middle comes or goes", async ({ vcd, apply, live }) => {
    vcd.addVm({ name: "other", nics: [{ network: "private" }] });
    await apply({ networks: [lan, inner] });
    // The pool would now hand out another address first.
    vcd.deleteVm("other");
    const before = identities(live());
    for (const networks of [
      [lan, backup, inner],
      [lan, inner],
      [lan, backup, inner],
      [inner, lan],
    ]) {
      await apply({ networks });
      const { backup: _, ...kept } = identities(live());
      assert.deepEqual(kept, before);
      assert.deepEqual(
        live().nics.map(({ network }) => network),
        networks.map(({ name }) => name),
      );
    }
    assert.deepEqual(power(live()), [1, 0, 0]);
  });

  scenario("restart it only for the primary's removal or adapter", async ({ apply, live }) => {
    await apply({ networks: [lan, backup] });
    const before = identities(live());
    await apply({ networks: [lan, { ...backup, adapterType: "e1000e" }] });
    assert.deepEqual([identities(live()), live().nics[1].adapterType, power(live())], [before, "E1000E", [1, 0, 0]]);
    assert.match((await apply({ networks: [backup] })).text, /restarts the machine/);
    assert.deepEqual([identities(live()), power(live())], [{ backup: before.backup }, [2, 1, 0]]);
    await apply({ networks: [] });
    assert.deepEqual(live().nics, []);
  });

  scenario("fail honestly when a pool address does not become manual", async ({ apply, declare, live }) => {
    await apply({ networks: [lan] });
    const networks = [{ ...lan, ipAllocationMode: "MANUAL", ip: live().nics[0].ip }];
    await assert.rejects(declare({ networks }).up(), /ipAllocationMode: live "POOL", declared "MANUAL"/);
  });

  scenario("are checked before any write", async ({ refuses }) => {
    await refuses({ networks: [pool("lam")] }, /networks\[0\]\.name: no network "lam".*"lan"/);
    await refuses({ networks: [pool("private")] }, /networks\[0\]\.type/);
    await refuses({ networks: [pool("lan", { ip: "192.0.2.5" })] }, /networks\[0\]\.ip/);
  });
});
