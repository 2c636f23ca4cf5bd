import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { startVcd } from "../../simulators/vcd";
import { idOf, scenarios, writesDuring } from "../support/scenario";

const scenario = scenarios(startVcd);
const place = `name: "web", vappName: "shop"`;
const vcdVm = (name, args = "", template = "debian-12") =>
  `new vcd.Vm("${name}", { ${place}, catalogName: "base", templateName: "${template}", ${args} });`;
const cloudAvenueVm = (options) =>
  `new cloudavenue.Vm("web", { ${place}, deployOs: { catalogName: "base", templateName: "debian-12" } }, ${options});`;

describe("a VM whose program changes shape, under the real CLI", () => {
  scenario("survives a new logical name, a new class and a get, with no write", async (stack, sim) => {
    const { VCD_ORG, VCD_VDC, VCD_USER, VCD_PASSWORD } = sim.env;
    Object.assign(stack.env, {
      CLOUDAVENUE_URL: sim.url,
      CLOUDAVENUE_ORG: VCD_ORG,
      CLOUDAVENUE_VDC: VCD_VDC,
      CLOUDAVENUE_USERNAME: VCD_USER,
      CLOUDAVENUE_PASSWORD: VCD_PASSWORD,
    });
    await stack.program(vcdVm("web"));
    await stack.ok.up();
    const id = idOf(stack, "web");
    const writes = await writesDuring(sim, async () => {
      await stack.program(vcdVm("renamed"));
      await stack.fails.up(/aliases: \[\{ name: "web" \}\]/, "--continue-on-error");

      await stack.program(cloudAvenueVm(`{ import: "${id}" }`));
      const { output } = await stack.fails.up(/already tracks/);
      await stack.program(cloudAvenueVm(/\{ aliases: .*?\] \}/.exec(output)[0]));
      await stack.ok.up();
      assert.deepEqual(
        stack.state().map((resource) => [resource.type, resource.id]),
        [["pulumi-nodejs:dynamic/cloudavenue:Vm", id]],
      );

      await stack.program(`cloudavenue.Vm.get("web", "acme.main.shop.web");`);
      await stack.ok.up();
    });
    assert.deepEqual([writes, sim.vcd.vm("web").id], [[], id]);
  });

  scenario("runs again after a kill, and hands its address and disk to its replacement", async (stack, sim) => {
    const holdings = `networks: [{ name: "lan", ip: "192.0.2.50" }], disks: [{ name: "data" }]`;
    await stack.program(vcdVm("web", holdings));
    await stack.ok.up();
    const { id } = sim.vcd.vm("web");

    await stack.program(vcdVm("web", `${holdings}, cpus: 2`));
    sim.inject({ path: "reconfigureVm", fault: "hangAfterWrite" });
    const running = stack.start(["up"]);
    while (sim.vcd.vm(id).cpus !== 2) await sleep(20);
    await running.kill();
    await stack.cancel();
    assert.equal(sim.vcd.vm(id).status, 8);
    await stack.ok.up("--refresh");
    assert.deepEqual([sim.vcd.vm(id).status, sim.vcd.vm(id).metadata.length], [4, 3]);

    await stack.program(vcdVm("web", `${holdings}, allowReplace: true`, "windows-2022"));
    await stack.ok.up();
    assert.deepEqual(
      sim.vcd.vms().map((vm) => [vm.name, vm.sourceId, vm.status, vm.nics[0].ip, vm.disks.length]),
      [["web", sim.vcd.ids.windows, 4, "192.0.2.50", 2]],
    );
  });
});
