import assert from "node:assert/strict";
import { VCD_IDS } from "../../../testing";
import { describeBoth } from "./classes";
import { disk, pool, power, scenario, writes } from "./stack";

const POLICY_VIEW = "Organization vDC Compute Policy: View";
const PASSWORDS = "vApp: Manage VM Password Settings";
const IOPS_VIEW = "Organization vDC Disk: View IOPS";

const deny = (vcd, ...denied) => vcd.setRights(vcd.rights().filter((right) => !denied.includes(right)));
const grant = (vcd, ...more) => vcd.setRights([...vcd.rights(), ...more]);
const naming = (right) => (error) => error.message.includes(`"${right}"`) || assert.fail(error.message);

describeBoth("with the least rights, a", ({ scenario }) => {
  scenario(
    "is made, resized, replaced and destroyed, and nothing is warned of but the restart",
    async ({ vcd, stack, apply, live }) => {
      const args = { networks: [pool("lan")], guestProperties: { a: "1" }, allowReplace: true };
      await apply({ ...args, cpus: 1 });
      await apply({ ...args, cpus: 2 });
      assert.deepEqual([live().cpus, live().status], [2, 4]);
      await apply({ ...args, vappTemplateId: VCD_IDS.linuxNext });
      assert.deepEqual((await stack.preview({ refresh: true })).messages, []);
      await stack.destroy();
      assert.deepEqual(vcd.vms(), []);
    },
    "least-rights",
  );

  scenario(
    "is known to be gone by a role of any name that sees every vApp",
    async ({ vcd, stack, apply }) => {
      await apply();
      vcd.deleteVm("web1");
      await assert.rejects(stack.refresh(), naming("General: Administrator View"));
      grant(vcd, "Right: View");
      await assert.rejects(stack.refresh(), /PULUMI_STEADY_GONE/);
      grant(vcd, "General: Administrator View");
      await stack.refresh();
      assert.equal(stack.has("it"), false);
    },
    "least-rights",
  );
});

describe("a refusal for want of a right", () => {
  const updates = [
    ["vApp: Edit VM CPU", { cpus: 2 }],
    ["vApp: Edit VM CPU", { exposeHardwareVirtualization: true }],
    ["vApp: Edit VM Memory", { memory: 2048 }],
    ["vApp: Edit VM Hard Disk", { internalDisks: [disk(20480)] }],
    ["vApp: Edit VM Hard Disk", { disks: [{ name: "data" }] }],
    ["vApp: Edit VM Network", { networks: [pool("lan")] }],
    ["vApp: Edit VM Properties", { description: "words" }],
    ["vApp: Edit VM Properties", { metadata: { a: "1" } }],
    ["vApp: Edit VM Compute Policy", { placementPolicyId: VCD_IDS.placement }],
    ["vApp: VM Boot Options", { bootOptions: { bootDelay: 5 } }],
    ["vApp: Power Operations", { powerOn: false }],
    ["vApp: Allow All Extra Config", { setExtraConfigs: [{ key: "a", value: "1" }] }],
    ["Security Tag Edit", { securityTags: ["web"] }],
    ["Organization vDC Disk: Edit IOPS", { internalDisks: [disk(16384, { iops: 100 })] }],
    ["Organization vDC Named Disk: View Properties", { disks: [{ name: "data" }] }],
    [PASSWORDS, { customization: { enabled: true, adminPassword: "a-password" } }],
    [POLICY_VIEW, { sizingPolicyId: "small" }],
  ];
  for (const [right, args] of updates) {
    scenario(`names "${right}" for ${Object.keys(args)}, and granting it is enough`, async (t) => {
      await t.apply();
      deny(t.vcd, right);
      await assert.rejects(t.declare(args).up(), naming(right));
      assert.equal(t.live().status, 4);
      grant(t.vcd, right);
      await t.apply(args);
    });
  }

  const byName = { vappTemplateId: undefined, catalogName: "base", templateName: "debian-12" };
  const creations = [
    ["vApp: Create / Reconfigure", {}],
    ["vApp: Create / Reconfigure", { vappName: undefined }],
    ["vApp Template: Checkout", {}],
    ["vApp Template / Media: View", {}],
    ["vApp Template / Media: View", byName],
    ["Catalog: View Private and Shared Catalogs", byName],
    ["vApp: VM Migrate, Force Undeploy, Relocate, Consolidate", { consolidateDisksOnCreate: true }],
  ];
  for (const [right, args] of creations) {
    scenario(`names "${right}" for a new VM with ${JSON.stringify(args)}`, async (t) => {
      deny(t.vcd, right);
      await assert.rejects(t.declare(args).up(), naming(right));
      grant(t.vcd, right);
      await t.apply(args);
      assert.equal(t.vcd.vms().length, 1);
    });
  }

  scenario("keeps a standalone VM that may not be deleted", async ({ vcd, stack, apply }) => {
    await apply({ vappName: undefined });
    deny(vcd, "vApp: Delete");
    await assert.rejects(stack.destroy(), naming("vApp: Delete"));
    assert.deepEqual([stack.has("it"), vcd.vms().length], [true, 1]);
  });
});

describe("a vcd.Vm needs no right", () => {
  for (const right of ["vApp: Delete", "vApp: Create / Reconfigure"]) {
    scenario(`"${right}" to leave its vApp, given the other`, async ({ vcd, stack, apply }) => {
      await apply();
      deny(vcd, right);
      await stack.destroy();
      assert.deepEqual(vcd.vms(), []);
    });
  }

  scenario("to view a sizing policy that it does not declare, to be resized", async ({ vcd, apply, live }) => {
    await apply();
    deny(vcd, POLICY_VIEW);
    await apply({ cpus: 2, memory: 3072 });
    assert.deepEqual([live().cpus, live().memory, live().sizingPolicyId], [2, 3072, VCD_IDS.defaultSizing]);
  });

  scenario("to be imported and refreshed", async ({ sim, vcd, stack, declare, edit }) => {
    const { id } = vcd.addVm({ name: "web1", sizingPolicyId: VCD_IDS.sizing1024 });
    vcd.setRights([]);
    await declare({ cpus: 1, sizingPolicyId: VCD_IDS.sizing1024, networks: [pool("lan")] }, { import: id }).up();
    await stack.assertSettled();
    edit({ cpus: 2 });
    assert.deepEqual([(await stack.preview({ refresh: true })).changes, writes(sim)], [{ it: "update" }, []]);
  });

  scenario(
    "to view a policy that it names by id, and then restarts to be safe",
    async ({ vcd, apply, live, refuses }) => {
      deny(vcd, POLICY_VIEW);
      await apply({ sizingPolicyId: VCD_IDS.sizing2048 });
      await refuses({ sizingPolicyId: VCD_IDS.sizing1024, preventUpdatePowerOff: true }, naming(POLICY_VIEW));
      await apply({ sizingPolicyId: VCD_IDS.sizing1024 });
      assert.deepEqual([live().memory, power(live())], [1024, [2, 1, 0]]);
      await apply({ sizingPolicyId: "" });
      assert.equal(live().sizingPolicyId, VCD_IDS.defaultSizing);
    },
  );
});

describe("what a user cannot see of a vcd.Vm", () => {
  const unseen = [
    [IOPS_VIEW, { internalDisks: [disk(16384, { iops: 100 })] }],
    [PASSWORDS, { customization: { enabled: true, adminPassword: "a-password" } }],
    ["vApp: Allow All Extra Config", { setExtraConfigs: [{ key: "a", value: "1" }] }],
  ];
  for (const [right, args] of unseen) {
    scenario(`is no drift without "${right}", and is warned of`, async ({ vcd, stack, apply }) => {
      await apply(args);
      deny(vcd, right);
      const { changes, messages } = await stack.preview({ refresh: true });
      assert.deepEqual([changes, messages.map(({ resource, level }) => `${level} ${resource}`)], [{}, ["warning it"]]);
      assert.ok(messages[0].text.includes(`"${right}"`), messages[0].text);
    });
  }

  scenario("includes private metadata that a system administrator wrote", async ({ vcd, stack, apply }) => {
    const tenant = { ...stack.env };
    Object.assign(stack.env, { VCD_SYS_ORG: "System", VCD_API_TOKEN: vcd.issueApiToken("System") });
    await apply({ metadataEntries: [{ key: "a", value: "1", isSystem: true, userAccess: "PRIVATE" }] });
    stack.env = tenant;
    const { changes, text } = await stack.preview({ refresh: true });
    assert.deepEqual(changes, {});
    assert.match(text, /PRIVATE metadata cannot be checked/);
  });

  scenario("survives a write to the same section, or stops it", async ({ vcd, apply, edit, live, refuses }) => {
    await apply({ vappTemplateId: VCD_IDS.windows });
    const domain = {
      JoinDomainEnabled: true,
      DomainName: "corp",
      DomainUserName: "joiner",
      DomainUserPassword: "theirs",
    };
    edit((vm) => {
      Object.assign(vm.customization, domain);
      vm.disks[0].iops = 300;
    });
    deny(vcd, PASSWORDS, IOPS_VIEW);
    const args = { vappTemplateId: VCD_IDS.windows, internalDisks: [disk(20480)] };
    await apply(args);
    await refuses({ ...args, computerName: "other" }, naming(PASSWORDS));
    await apply({ ...args, computerName: "other", customization: { joinDomainPassword: "theirs" } });
    const { customization, disks } = live();
    assert.deepEqual(
      [customization.ComputerName, customization.DomainUserPassword, disks[0].iops],
      ["other", "theirs", 300],
    );
  });
});
