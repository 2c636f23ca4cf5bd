import assert from "node:assert/strict";
import { startCloudAvenue } from "../../simulators/cloudavenue";
import { startVcd } from "../../simulators/vcd";
import { opsOf, rowOf, scenarios, writesDuring } from "../support/scenario";

const outputsOf = (stack, name) => stack.state().find((resource) => resource.name === name).outputs;

describe("cloudavenue.Vm under the real CLI", () => {
  scenarios(startCloudAvenue)(
    "settles on a template that has come to hold an automatic password",
    async (stack, sim) => {
      const program = (names, enabled) =>
        `for (const name of ${JSON.stringify(names)}) {
        const vm = new cloudavenue.Vm(name, { name, vappName: "shop",
          deployOs: { catalogName: "Orange-Linux", templateName: "debian-12" },
          settings: { customization: { enabled: ${enabled}, autoGeneratePassword: false } } });
        exports[name] = vm.settings.customization.autoGeneratePassword;
      }`;
      await stack.program(program(["early"], false));
      assert.doesNotMatch((await stack.ok.up()).output, /Not applied/);

      sim.vcd.editTemplate(sim.vcd.ids.sharedDebian, ({ customization }) =>
        Object.assign(customization, { AdminPasswordEnabled: true, AdminPasswordAuto: true }),
      );
      await stack.program(program(["early", "late"], false));
      const created = await stack.ok.up("--refresh");
      assert.deepEqual(opsOf(created), ["create late"]);
      assert.match(
        rowOf(created, "late"),
        /Not applied: settings\.customization\.autoGeneratePassword\. .* is disabled/,
      );
      assert.equal(created.diagnostics.filter(({ message }) => message.includes("Not applied")).length, 1);
      assert.deepEqual(await stack.outputs(), { early: false, late: true });

      assert.doesNotMatch((await stack.assertSettled()).output, /Not applied/);
      const idle = async () =>
        assert.doesNotMatch((await stack.ok.up("--refresh", "--expect-no-changes")).output, /Not applied/);
      assert.deepEqual(await writesDuring(sim, idle), []);

      await stack.program(program(["early", "late"], true));
      assert.deepEqual(opsOf(await stack.ok.up()), ["update early", "update late"]);
      const { Enabled, AdminPasswordAuto } = sim.vcd.vm("late").customization;
      assert.deepEqual({ Enabled, AdminPasswordAuto }, { Enabled: true, AdminPasswordAuto: false });
      assert.deepEqual(await stack.outputs(), { early: false, late: false });
      await stack.assertSettled();
    },
  );
});

describe("vcd.Vm under the real CLI", () => {
  const scenario = scenarios(startVcd);
  const vm = (name, args) =>
    `new vcd.Vm("${name}", { name: "${name}", vappName: "shop", catalogName: "base", templateName: "debian-12", ${args} });`;

  scenario(
    "is quiet on state that lacks a NIC's field, and takes a second NIC on one network @both",
    async (stack, sim) => {
      const program = (nics) => `const nic = { type: "org", name: "lan", ipAllocationMode: "POOL" };
      const web = ${vm("web", `networks: Array(${nics}).fill(nic)`)}
      exports.addresses = web.networks.apply((nics) => nics.map(({ ip }) => ip ?? assert.fail("An address is absent")));
      ${vm("proxy", `description: exports.addresses.apply((all) => all.join(" "))`)}`;
      const setProgram = (nics) => stack.program(`const assert = require("node:assert"); ${program(nics)}`);
      const dropField = () =>
        stack.editState(({ resources }) => {
          for (const nic of resources.find(({ urn }) => urn.endsWith("::web")).outputs.networks) {
            assert.equal(nic.secondaryIpAllocationMode, "NONE");
            delete nic.secondaryIpAllocationMode;
          }
        });
      await setProgram(1);
      await stack.ok.up();
      const [first] = sim.vcd.vm("web").nics;
      dropField();
      await stack.ok.preview("--expect-no-changes");
      assert.equal(rowOf(await stack.assertSettled(), "web"), "");

      await setProgram(2);
      const preview = await stack.ok.preview("--diff");
      assert.deepEqual(opsOf(preview), ["update proxy", "update web"]);
      assert.match(preview.output, /description\s*: "192\.0\.2\.\d+" => (\[unknown\]|output<string>)/);
      assert.doesNotMatch(preview.output, /secondaryIpAllocationMode|restarts/);

      await stack.ok.up();
      const { nics } = sim.vcd.vm("web");
      const addresses = nics.map(({ ip }) => ip);
      assert.deepEqual([nics[0].mac, nics[0].ip], [first.mac, first.ip]);
      assert.equal(new Set(addresses).size, 2);
      assert.deepEqual(await stack.outputs(), { addresses });
      assert.equal(sim.vcd.vm("proxy").description, addresses.join(" "));
      dropField();
      await stack.assertSettled();

      sim.vcd.editVm("web", ({ nics }) => Object.assign(nics[1], { network: "backup", ip: "198.51.100.77" }));
      const drift = await stack.fails.preview(/no changes were expected/, "--refresh", "--expect-no-changes");
      assert.equal(
        rowOf(drift, "web").trim(),
        'The server differs from the program:\n  networks[1].name: live "backup", declared "lan"',
      );
    },
  );

  scenario("announces a restart on the row, and keeps passwords out of state and output", async (stack, sim) => {
    const program = (cpus, password) =>
      vm(
        "cold",
        `cpus: ${cpus}, cpuHotAddEnabled: false, customization: { enabled: true, adminPassword: "${password}" }`,
      ) +
      vm("hot", `cpus: ${cpus}, cpuHotAddEnabled: true, customization: { enabled: true, autoGeneratePassword: true }`);
    const passwordOf = (name) => sim.vcd.vm(name).customization.AdminPassword;
    await stack.program(program(1, "first-Pa55word"));
    const created = await stack.ok.up("--diff");
    assert.equal(passwordOf("cold"), "first-Pa55word");
    const generated = passwordOf("hot");
    assert.ok(generated);

    sim.vcd.editVm("cold", ({ customization }) => Object.assign(customization, { AdminPassword: "theirs-Pa55word" }));
    await stack.program(program(2, "second-Pa55word"));
    const preview = await stack.ok.preview("--refresh", "--diff");
    assert.match(rowOf(preview, "cold"), /This update restarts the machine, to change cpus\./);
    assert.equal(rowOf(preview, "hot"), "");

    const before = sim.vcd.tasks().length;
    const updated = await stack.ok.up("--refresh", "--diff");
    const stops = sim.vcd
      .tasks()
      .slice(before)
      .filter(({ operation }) => /undeploy/i.test(operation));
    assert.deepEqual(
      stops.map(({ owner }) => owner),
      ["cold"],
    );
    assert.equal(passwordOf("cold"), "second-Pa55word");
    for (const name of ["cold", "hot"]) {
      assert.deepEqual([sim.vcd.vm(name).cpus, outputsOf(stack, name).statusText], [2, "POWERED_ON"]);
    }

    const results = [created, preview, updated, await stack.assertSettled("--diff")];
    const everything = stack.stateText() + results.map(({ output }) => output).join("\n");
    for (const secret of ["Pa55word", generated, sim.env.VCD_PASSWORD]) assert.ok(!everything.includes(secret), secret);
  });
});
