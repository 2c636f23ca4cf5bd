import assert from "node:assert/strict";
import { VCD_IDS } from "../../../testing";
import { disk, pool, power, scenario } from "./stack";

const [firstNic, bootDisk] = ["nics.0", "disks.0"];
const nic = {
  name: "lan",
  ipAllocationMode: "MANUAL",
  ip: "192.0.2.200",
  mac: "00:50:56:AA:00:01",
  connected: true,
  secondaryIpAllocationMode: "MANUAL",
  secondaryIp: "2001:db8:0:1::200",
};

/** The argument, its value, where the server keeps it, an outsider's value, and the stored value if that differs. */
const ROWS = [
  ["name", "win1", "name", "theirs"],
  ["description", "ours", "description", "theirs"],
  ["cpus", 4, "cpus", 8],
  ["cpuCores", 2, "cpuCores", 1],
  ["memory", 8192, "memory", 4096],
  ["cpuHotAddEnabled", true, "cpuHotAdd", false],
  ["memoryHotAddEnabled", true, "memoryHotAdd", false],
  ...["cpu", "memory"].flatMap((kind) => [
    [`${kind}Reservation`, 512, `${kind}Allocation.reservation`, 0],
    [`${kind}Limit`, 9000, `${kind}Allocation.limit`, -1],
    [`${kind}Priority`, "CUSTOM", `${kind}Allocation.sharesLevel`, "LOW"],
    [`${kind}Shares`, 777, `${kind}Allocation.shares`, 5],
  ]),
  ["exposeHardwareVirtualization", true, "nestedHypervisor", false],
  ["osType", "windows2019srvNext_64Guest", "osType", "debian11_64Guest"],
  ["hardwareVersion", "vmx-20", "hardwareVersion", "vmx-19"],
  ["firmware", "efi", "firmware", "bios"],
  ["bootOptions.bootDelay", 500, "bootOptions.BootDelay", 0],
  ["bootOptions.bootRetryEnabled", true, "bootOptions.BootRetryEnabled", false],
  ["bootOptions.bootRetryDelay", 700, "bootOptions.BootRetryDelay", 1],
  ["bootOptions.efiSecureBoot", true, "bootOptions.EfiSecureBootEnabled", false],
  ["storageProfile", "silver", "storageProfile", "gold"],
  ["sizingPolicyId", "System Default", "sizingPolicyId", undefined, VCD_IDS.defaultSizing],
  ["placementPolicyId", "zone-a", "placementPolicyId", undefined, VCD_IDS.placement],
  ["computerName", "host1", "customization.ComputerName", "theirs"],
  ...[
    ["enabled", true, "Enabled", false],
    ["changeSid", true, "ChangeSid", false],
    ["allowLocalAdminPassword", true, "AdminPasswordEnabled", false],
    ["autoGeneratePassword", false, "AdminPasswordAuto", true],
    ["adminPassword", "first-secret", "AdminPassword", "their-secret"],
    ["mustChangePasswordOnFirstLogin", true, "ResetPasswordRequired", false],
    ["numberOfAutoLogons", 3, "AdminAutoLogonCount", 1],
    ["joinDomain", true, "JoinDomainEnabled", false],
    ["joinOrgDomain", false, "UseOrgSettings", true],
    ["joinDomainName", "corp.example", "DomainName", "theirs"],
    ["joinDomainUser", "joiner", "DomainUserName", "theirs"],
    ["joinDomainPassword", "second-secret", "DomainUserPassword", "their-secret"],
    ["joinDomainAccountOu", "OU=web", "MachineObjectOU", "theirs"],
    ["initscript", "echo ours", "CustomizationScript", "theirs"],
  ].map(([name, value, place, other]) => [`customization.${name}`, value, `customization.${place}`, other]),
  ["networks", [nic], `${firstNic}.ip`, "192.0.2.201", nic.ip],
  ["networks", [nic], `${firstNic}.mac`, "00:50:56:00:00:09", nic.mac],
  ["networks", [nic], `${firstNic}.connected`, false, true],
  ["networks", [nic], `${firstNic}.secondaryMode`, "NONE", "MANUAL"],
  ["overrideTemplateDisks", [disk(20480, { iops: 100 })], `${bootDisk}.sizeMb`, 16384, 20480],
  ["overrideTemplateDisks", [disk(20480, { iops: 100 })], `${bootDisk}.iops`, 0, 100],
  [
    "internalDisks",
    [disk(1024, { unitNumber: 1, storageProfile: "gold" })],
    "disks.1.storageProfile",
    "silver",
    "gold",
  ],
  ["disks", [{ name: "data", busNumber: 1, unitNumber: 2 }], "disks.2.unitNumber", 3, 2],
  ["guestProperties", { role: "web" }, "role.value", "theirs", "web"],
  [
    "metadataEntries",
    [{ key: "n", value: "07", type: "MetadataNumberValue" }],
    "metadata.3.type",
    "MetadataStringValue",
    "MetadataNumberValue",
  ],
  ["securityTags", ["Web"], "securityTags.0", "theirs", "web"],
  ["setExtraConfigs", [{ key: "role", value: "web" }], "extraConfig.role", "theirs", "web"],
];

const at = (value, path) => path.split(".").reduce((inner, key) => inner?.[key], value);
/** The server keeps properties in no order. */
const holder = (vm, place) =>
  place === "role.value" ? { role: vm.productSections[0].properties.find(({ key }) => key === "role") } : vm;
function put(target, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((inner, key) => Object.assign(inner, { [key]: inner[key] ?? {} })[key], target)[last] = value;
}

describe("the arguments of a vcd.Vm", () => {
  const all = {};
  for (const [path, value] of ROWS) put(all, path, value);
  const assertHeld = (vm) => {
    for (const [path, value, place, , stored = value] of ROWS) {
      const held = place === "securityTags.0" ? vm.securityTags.at(-1) : at(holder(vm, place), place);
      assert.deepEqual(held, stored, path);
    }
  };

  for (const dialect of ["store-customization", "ignore-customization"]) {
    scenario(
      `are all written, and repaired after drift (${dialect})`,
      async ({ stack, apply, edit, live }) => {
        await apply(all);
        assertHeld(live());
        // A preview lists only so many lines.
        for (const third of [0, 1, 2]) {
          const rows = ROWS.filter((_, index) => index % 3 === third);
          edit((vm) => {
            for (const [, , place, other] of rows) put(holder(vm, place), place, other);
          });
          const { text } = await stack.preview({ refresh: true });
          for (const [path] of rows) assert.ok(text.includes(`  ${path}`), `${path} in ${text}`);
          assert.doesNotMatch(text, /-secret/);
          await apply(all, { refresh: true });
          assertHeld(live());
        }
        assert.doesNotMatch(stack.stateText(), /-secret/);
        await stack.destroy();
      },
      dialect,
    );
  }

  scenario("can all be added to a running VM with one restart", async ({ apply, live }) => {
    await apply();
    await apply(all);
    assertHeld(live());
    assert.deepEqual(power(live()), [2, 1, 0]);
    await apply({ ...all, firmware: "bios", bootOptions: { efiSecureBoot: false }, placementPolicyId: "", disks: [] });
    assert.deepEqual([live().firmware, live().placementPolicyId, live().disks.length], ["bios", undefined, 2]);
  });

  scenario(
    "erase nothing of others'",
    async ({ apply, edit, live }) => {
      await apply({ networks: [pool("lan")] });
      edit((vm) => {
        Object.assign(vm, { description: "theirs", placementPolicyId: VCD_IDS.placement, securityTags: ["theirs"] });
        vm.disks.push({ ...vm.disks[0], diskId: "2005", unitNumber: 5, iops: 9, storageProfile: "silver" });
        Object.assign(vm.customization, { Enabled: true, AdminPasswordEnabled: true, AdminPassword: "their-secret" });
      });
      const theirs = (vm) => [
        [vm.description, vm.placementPolicyId, vm.sizingPolicyId, vm.customization.AdminPassword],
        [vm.nics, vm.disks[1], vm.guestProperties, vm.metadata, vm.securityTags, vm.extraConfig],
      ];
      const before = theirs(live());
      const entries = {
        guestProperties: { a: "1" },
        metadata: { a: "1" },
        securityTags: ["a"],
        setExtraConfigs: [{ key: "a", value: "1" }],
      };
      await apply({
        ...entries,
        cpus: 2,
        computerName: "host",
        internalDisks: [disk(20480), disk(8, { unitNumber: 1 })],
      });
      await apply();
      assert.deepEqual(theirs({ ...live(), disks: [0, live().disks.find(({ diskId }) => diskId === "2005")] }), before);
      assert.equal(live().disks.length, 3);
    },
    "hide-embedded-passwords",
  );

  scenario("keep a disk on its profile when the VM moves", async ({ apply, live }) => {
    const internalDisks = [disk(16384, { storageProfile: "gold" })];
    await apply({ internalDisks });
    await apply({ internalDisks, storageProfile: "silver" });
    assert.deepEqual([live().storageProfile, live().disks[0].storageProfile], ["silver", "gold"]);
  });

  scenario("may move a key between metadata and metadataEntries", async ({ apply, live }) => {
    const ours = () =>
      live()
        .metadata.slice(3)
        .map(({ key, value }) => `${key}=${value}`);
    await apply({ metadata: { a: "1", "b/c d": "2" } });
    await apply({ metadataEntries: [{ key: "a", value: "1" }] });
    assert.deepEqual(ours(), ["a=1"]);
    await apply({ metadata: { a: "2" } });
    assert.deepEqual(ours(), ["a=2"]);
  });

  scenario("keep awkward text and names", async ({ stack, apply, live }) => {
    const text = "#!/bin/sh\r\nif [ a<b ] && x; then echo ']]>' \"é 日本 😀\"\t&amp;\r\nfi\r\n";
    const name = "a,b;(c)* é&<";
    for (const vappName of ["shop", undefined]) {
      const customization = { enabled: true, initscript: text };
      await apply({ name, vappName, description: text, customization, guestProperties: { text }, metadata: { text } });
      const vm = live();
      assert.deepEqual(
        [vm.name, vm.description, vm.customization.CustomizationScript, vm.guestProperties.text, vm.metadata[3].value],
        [name, text, text, text, text],
      );
      await stack.destroy();
    }
  });

  scenario("keep passwords out of state and errors", async ({ sim, stack, declare, apply, live }) => {
    await apply({ customization: { enabled: true, autoGeneratePassword: true } });
    await stack.refresh();
    const generated = live().customization.AdminPassword;
    assert.ok(generated && !JSON.stringify(stack.outputs("it")).includes(generated));
    await apply({ customization: { enabled: true }, reveal: ["customization"] });
    assert.equal(stack.outputs("it").revealed.customization.adminPassword, generated);
    sim.inject({ method: "PUT", fault: "echo", times: 2 });
    for (const customization of [{ initscript: "true" }, { adminPassword: 'p&ss<"wörd>-secret' }]) {
      const { errors, text } = await declare({ customization }).up({ mayFail: true });
      assert.equal(errors.length, 1);
      assert.doesNotMatch(text + stack.stateText(), new RegExp(`${generated}|-secret`));
    }
  });

  scenario("refuse what cannot be done", async ({ declare, apply, refuses }) => {
    await refuses({ storageProfile: "gild" }, /storageProfile.*gold/);
    await refuses({ sizingPolicyId: "small", memory: 2048 }, /memory: the sizing policy "small"/);
    await refuses({ description: "a\u0007" }, /description: holds a control character/);
    await assert.rejects(declare({ overrideTemplateDisks: [disk(1024)] }).up(), /has 16384 MB, and cannot shrink/);
    await apply({ overrideTemplateDisks: [disk(20480)] });
    await refuses({ overrideTemplateDisks: [disk(16384)] }, /cannot shrink/);
    await refuses({ hardwareVersion: "vmx-14" }, /cannot be lowered/);
  });
});
