import assert from "node:assert/strict";
import { Vm } from "../../../providers/cloudavenue";
import { startCloudAvenue, VCD_IDS } from "../../../testing";
import { pool, power, scenarios } from "../vcd/stack";

const deployOs = { catalogName: "Orange-Linux", templateName: "debian-12" };
const scenario = scenarios({
  start: startCloudAvenue,
  resource: Vm,
  least: { name: "web1", vappName: "shop", deployOs },
});

describe("cloudavenue.Vm", () => {
  for (const dialect of ["ignore-customization", "store-customization"]) {
    for (const isAutomatic of [false, true]) {
      scenario(
        `keeps a setting dormant over a template's ${isAutomatic} (${dialect})`,
        async ({ vcd, stack, apply, live }) => {
          vcd.editTemplate(VCD_IDS.sharedDebian, ({ customization }) =>
            Object.assign(customization, { AdminPasswordEnabled: isAutomatic, AdminPasswordAuto: isAutomatic }),
          );
          const program = (enabled) => ({
            settings: { customization: { enabled, hostname: "web1", autoGeneratePassword: false } },
          });
          const notice = /Not applied: settings\.customization\.autoGeneratePassword/;
          assert.equal(notice.test((await apply(program(false))).text), isAutomatic);
          assert.equal(stack.outputs("it").settings.customization.autoGeneratePassword, isAutomatic);
          assert.doesNotMatch((await apply({ ...program(false), description: "later" })).text, notice);
          await apply(program(true));
          assert.deepEqual([live().customization.Enabled, live().customization.AdminPasswordAuto], [true, false]);
        },
        dialect,
      );
    }
  }

  scenario("writes each block, and restarts once with notice", async ({ stack, apply, refuses, live }) => {
    await apply();
    assert.deepEqual(
      [live().memory, live().cpuHotAdd, live().guestProperties],
      [1024, false, { "template.build": "42" }],
    );
    const args = {
      securityTags: ["Web"],
      resource: {
        cpus: 4,
        cpusCores: 2,
        memory: 2048,
        cpuHotAddEnabled: true,
        memoryHotAddEnabled: true,
        networks: [pool("lan")],
      },
      settings: {
        storageProfile: "silver",
        exposeHardwareVirtualization: true,
        affinityRuleId: VCD_IDS.placement,
        guestProperties: { role: "web" },
        customization: { enabled: true, hostname: "host1", initScript: "true" },
      },
    };
    await refuses({ ...args, preventUpdatePowerOff: true }, /resource\.cpus[\s\S]*preventUpdatePowerOff/);
    assert.match((await apply(args)).text, /restarts the machine, to change .*resource\.cpusCores/);
    await apply({ ...args, resource: { ...args.resource, memory: 4096 } });
    const vm = live();
    assert.deepEqual(
      [
        vm.cpuCores,
        vm.memory,
        vm.storageProfile,
        vm.nestedHypervisor,
        vm.placementPolicyId,
        vm.securityTags,
        power(vm),
      ],
      [2, 4096, "silver", true, VCD_IDS.placement, ["web"], [2, 1, 0]],
    );
    assert.deepEqual([vm.customization.ComputerName, vm.customization.CustomizationScript], ["host1", "true"]);
    assert.equal(stack.outputs("it").primaryIp, vm.nics[0].ip);
    assert.doesNotMatch((await apply({ resource: { cpus: 2 }, state: { powerOn: false } })).text, /restart/);
    assert.deepEqual([live().status, live().cpus], [8, 2]);
  });

  scenario("takes its vApp and template by name or by id", async ({ apply, refuses }) => {
    await apply();
    const byId = { vappName: undefined, vappId: VCD_IDS.shop, deployOs: { vappTemplateId: VCD_IDS.sharedDebian } };
    assert.deepEqual((await apply(byId)).changes, {});
    await refuses({ deployOs: { vappTemplateId: VCD_IDS.debian } }, /deployOs\.vappTemplateId replaces/);
    await refuses({ deployOs: { ...deployOs, templateName: "none" }, allowReplace: true }, /no template "none"/);
  });

  scenario(
    "names its own arguments in refusals, and accepts no licence unasked",
    async ({ vcd, declare, apply, refuses }) => {
      await refuses({ resource: { cpus: 3, cpusCores: 2 } }, /resource\.cpus: must be a multiple/);
      await refuses({ vappName: undefined }, /vappName: is required/);
      const customization = { enabled: true, autoGeneratePassword: true, allowLocalAdminPassword: false };
      await refuses({ settings: { customization } }, /settings\.customization\.autoGeneratePassword/);
      vcd.requireEula(VCD_IDS.sharedDebian);
      await assert.rejects(declare().up(), /EULA/);
      await apply({ deployOs: { ...deployOs, acceptAllEulas: true } });
    },
  );

  scenario("is imported by Orange's id", async ({ vcd, stack, declare }) => {
    const { id } = vcd.addVm({ name: "web1" });
    await declare({}, { import: `main.shop.${id}` }).up();
    await stack.assertSettled();
    assert.equal(stack.id("it"), id);
  });
});
