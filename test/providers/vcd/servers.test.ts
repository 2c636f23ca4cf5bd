// What real servers send and refuse, beyond the usual paths.
import assert from "node:assert/strict";
import { VCD_IDS } from "../../../testing";
import { describeBoth, requestsDuring } from "./classes";
import { disk, pool, power, scenario, writes } from "./stack";

describeBoth("on a real server, a", ({ scenario }) => {
  scenario("in a vApp whose storage lease has expired is imported, warned of, updated and destroyed", async (t) => {
    const { id } = t.vcd.addVm({ name: "web1" });
    t.vcd.expireLease("shop");
    await t.declare({}, { import: id }).up();
    assert.deepEqual(writes(t.sim), []);
    await t.apply({ cpus: 2 });
    assert.equal(t.live().cpus, 2);
    const { changes, messages } = await t.stack.preview({ refresh: true });
    assert.deepEqual(changes, {});
    assert.match(messages.find(({ resource }) => resource === "it").text, /storage lease .* expired/);
    await t.stack.destroy();
    assert.deepEqual(t.vcd.vms(), []);
  });

  scenario("that has moved to an expired vApp is found there", async ({ vcd, stack, apply }) => {
    await apply();
    const other = vcd.addVapp("attic");
    vcd.moveVm("web1", "attic");
    vcd.expireLease("attic");
    await stack.refresh();
    assert.equal(stack.outputs("it").vappId, other);
  });

  scenario("is proved gone by one query, while others come and go", async ({ sim, vcd, stack, apply }) => {
    await apply();
    const addOther = () => void vcd.addVm({ name: `other${vcd.vms().length}`, nics: [], vapp: null });
    for (let n = 0; n < 130; n++) addOther();
    vcd.deleteVm("web1");
    sim.intercept(({ path }) => (path.startsWith("/api/query") ? addOther() : undefined));
    const requests = await requestsDuring(sim, () => stack.refresh());
    assert.equal(stack.has("it"), false);
    assert.equal(requests.filter(({ path }) => path.startsWith("/api/query")).length, 1);
  });

  scenario("gets the VDC's default policy when its only one is taken away", async ({ apply, live, edit, stack }) => {
    await apply({ placementPolicyId: "zone-a" });
    assert.deepEqual([live().sizingPolicyId, live().placementPolicyId], [undefined, VCD_IDS.placement]);
    await apply({ placementPolicyId: "" });
    assert.deepEqual([live().sizingPolicyId, live().placementPolicyId], [VCD_IDS.defaultSizing, undefined]);
    edit({ placementPolicyId: VCD_IDS.placement });
    assert.deepEqual((await stack.preview({ refresh: true })).changes, { it: "update" });
  });
});

describeBoth("in a vApp that links to the administrators' view of its VDC, a", ({ scenario }) => {
  scenario(
    "is read through the tenants' view",
    async ({ sim, stack, apply }) => {
      await apply();
      const requests = await requestsDuring(sim, () => stack.refresh());
      const paths = requests.map(({ path }) => path).filter((path) => path.includes("/vdc/"));
      assert.deepEqual(paths, [`/api/vdc/${VCD_IDS.vdc.slice(-36)}`]);
    },
    "admin-links",
  );
});

describe('sizingPolicyId: ""', () => {
  scenario("is the VDC's default policy, and another one is drift", async ({ apply, live, edit, stack }) => {
    await apply({ sizingPolicyId: "" });
    await apply({ sizingPolicyId: "medium" });
    await apply({ sizingPolicyId: "", memory: 3072 });
    assert.deepEqual([live().sizingPolicyId, live().memory], [VCD_IDS.defaultSizing, 3072]);
    edit({ sizingPolicyId: VCD_IDS.sizing1024 });
    assert.deepEqual((await stack.preview({ refresh: true })).changes, { it: "update" });
  });

  scenario("leaves just the placement policy, if there is one", async ({ apply, live }) => {
    await apply({ sizingPolicyId: "small", placementPolicyId: "zone-a" });
    await apply({ sizingPolicyId: "", placementPolicyId: "zone-a" });
    assert.deepEqual([live().sizingPolicyId, live().placementPolicyId], [undefined, VCD_IDS.placement]);
  });
});

describe("an empty vcd.Vm", () => {
  const empty = { vappTemplateId: undefined, osType: "debian12_64Guest", cpus: 1, memory: 512 };

  for (const dialect of [undefined, "api-36.1"]) {
    scenario(
      `gets NICs on the vApp's own networks${dialect ? ` (${dialect})` : ""}`,
      async ({ apply, live }) => {
        await apply({ ...empty, networks: [{ name: "private", adapterType: "E1000E" }, pool("lan")] });
        assert.deepEqual(
          live().nics.map(({ network, mode, adapterType, connected }) => [network, mode, adapterType, connected]),
          [
            ["private", "DHCP", "E1000E", true],
            ["lan", "POOL", "VMXNET3", true],
          ],
        );
      },
      dialect,
    );
  }

  scenario("has no NIC that was not declared, and the VDC's newest hardware", async ({ apply, live }) => {
    await apply(empty);
    assert.deepEqual([live().nics, live().hardwareVersion, live().firmware], [[], "vmx-21", "bios"]);
  });

  scenario("gets the firmware that the server lists for its guest", async ({ apply, live }) => {
    await apply({ ...empty, osType: "windows11_64Guest" });
    assert.equal(live().firmware, "efi");
  });

  scenario("is refused a hardware version that the VDC lacks, before any write", ({ refuses }) =>
    refuses({ ...empty, hardwareVersion: "vmx-99" }, /hardwareVersion: .*vmx-21/),
  );
});

describe("a vcd.Vm on an older server", () => {
  for (const dialect of ["api-36.1", "api-37.0"]) {
    scenario(
      `keeps, sets and compares IOPS (${dialect})`,
      async ({ stack, apply, live, edit }) => {
        await apply();
        edit((vm) => Object.assign(vm.disks[0], { iops: 300 }));
        await apply({ internalDisks: [disk(20480), disk(64, { unitNumber: 1, iops: 50 })] });
        assert.deepEqual(
          live().disks.map(({ iops }) => iops),
          [300, 50],
        );
        edit((vm) => Object.assign(vm.disks[1], { iops: 60 }));
        assert.deepEqual((await stack.preview({ refresh: true })).changes, { it: "update" });
      },
      dialect,
    );
  }

  scenario(
    "takes boot options that the server lacks, while they are off",
    async ({ apply, live, refuses }) => {
      const off = { efiSecureBoot: false, bootRetryEnabled: false, bootRetryDelay: 0 };
      await apply({ bootOptions: { ...off, bootDelay: 5 } });
      await apply({ bootOptions: { ...off, bootDelay: 6 } });
      assert.equal(live().bootOptions.BootDelay, 6);
      await refuses(
        { bootOptions: { ...off, bootDelay: 6, bootRetryEnabled: true } },
        /bootRetryEnabled needs .*10\.4\.1/,
      );
    },
    "api-37.0",
  );

  scenario(
    "writes extra config that no reply shows, and says that it cannot check it",
    async ({ stack, apply, live }) => {
      const ours = () => Object.entries(live().extraConfig).filter(([key]) => key.length === 1);
      const entries = (values) => Object.entries(values).map(([key, value]) => ({ key, value }));
      await apply({ setExtraConfigs: entries({ a: "1", b: "2" }) });
      assert.deepEqual(Object.fromEntries(ours()), { a: "1", b: "2" });
      await apply({ setExtraConfigs: entries({ a: "3" }) });
      assert.deepEqual(Object.fromEntries(ours()), { a: "3" });
      assert.match((await stack.preview({ refresh: true })).text, /setExtraConfigs cannot be checked/);
      await apply();
      assert.deepEqual([ours(), power(live())], [[], [1, 0, 0]]);
    },
    "api-37.0",
  );
});

describe("a vcd.Vm with devices of older kinds", () => {
  scenario("imports them, and keeps them through an update", async ({ vcd, declare, apply, live }) => {
    const { id } = vcd.addVm({ name: "web1", nics: [{ network: "lan", adapterType: "FLEXIBLE" }] });
    vcd.editVm(id, (vm) => Object.assign(vm.disks[0], { adapterType: 2 }));
    const args = (size) => ({
      networks: [pool("lan", { adapterType: "flexible" })],
      internalDisks: [disk(size, { busType: "buslogic" })],
    });
    await declare(args(16384), { import: id }).up();
    await apply(args(20480));
    assert.deepEqual(
      live().disks.map(({ adapterType, sizeMb }) => [adapterType, sizeMb]),
      [[2, 20480]],
    );
  });
});
