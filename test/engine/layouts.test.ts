import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, renameSync, symlinkSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CHECKOUT } from "../../engine/checkout";
import { startAwx } from "../../simulators/awx";
import { startVcd } from "../../simulators/vcd";
import { names } from "../simulators/support";
import { opsOf, scenarios, writesDuring } from "../support/scenario";

const scenario = scenarios(startAwx);

const awxProvider = ({ env }) =>
  `new awx.Provider("awx", { host: "${env.CONTROLLER_HOST}", username: "${env.CONTROLLER_USERNAME}", password: "${env.CONTROLLER_PASSWORD}" })`;

describe("providers on a component, under the real CLI", () => {
  scenario("sends a VM and its inventory each to its own server @both", async (stack, sim) => {
    const [other, director] = await Promise.all([startAwx(), startVcd()]);
    try {
      const { VCD_URL, VCD_ORG, VCD_VDC, VCD_USER, VCD_PASSWORD } = director.env;
      const login = { url: VCD_URL, org: VCD_ORG, vdc: VCD_VDC, user: VCD_USER, password: VCD_PASSWORD };
      await stack.program(`const a = ${awxProvider(other)}, v = new vcd.Provider("vcd", ${JSON.stringify(login)});
        const site = new pulumi.ComponentResource("test:Site", "site", {}, { providers: [a, v] });
        const parent = new pulumi.ComponentResource("test:Server", "server", {}, { parent: site });
        const vm = new vcd.Vm("vm", { name: "vm", vappName: "shop", catalogName: "base", templateName: "debian-12" }, { parent });
        const inventory = new awx.Inventory("far", { name: "far", organization: "Default" }, { parent });
        new awx.Host("host", { name: vm.name, inventory }, { parent: vm });
        const vcdOnly = new pulumi.ComponentResource("test:Site", "vcd-only", {}, { providers: [v] });
        new awx.Inventory("near", { name: "near", organization: "Default" }, { parent: vcdOnly });`);
      await stack.ok.up();
      assert.deepEqual(await names(sim, "inventories/"), ["near"]);
      assert.deepEqual([await names(other, "inventories/"), await names(other, "hosts/")], [["far"], ["vm"]]);
      assert.ok(director.requests().some(({ method, path }) => method === "POST" && /recompose/i.test(path)));
      await stack.assertSettled();
    } finally {
      await Promise.all([other.close(), director.close()]);
    }
  });

  scenario("does not stall when a default provider is first needed during a check @both", async (stack, sim) => {
    await stack.program(`const provider = ${awxProvider(sim)};
      new awx.Inventory("first", { name: "first", organization: "Default" }, { provider });
      const name = provider.id.apply(() => require("node:timers/promises").setTimeout(100, "second"));
      new awx.Inventory("second", { name, organization: "Default" });`);
    await stack.ok.up();
    assert.deepEqual((await names(sim, "inventories/")).sort(), ["first", "second"]);
  });

  scenario("replaces nothing that was made while providers went by their package @both", async (stack, sim) => {
    const plain = `exports.handler=()=>({create:async(outs)=>({id:"1",outs}),diff:async()=>({changes:false})})`;
    const program = (earlier) => `const provider = ${awxProvider(sim)}; ${earlier}
      const parent = new pulumi.ComponentResource("test:Site", "site", {}, { providers: [provider] });
      new awx.Inventory("web", { name: "web", organization: "Default" }, { parent });
      new pulumi.CustomResource("pulumi-nodejs:dynamic:Resource", "plain", { __provider: ${JSON.stringify(plain)} }, { parent });`;
    await stack.program(program("provider.getPackage = pulumi.ProviderResource.prototype.getPackage;"));
    await stack.ok.up();
    await stack.program(program(""));
    await stack.ok.up("--expect-no-changes");
  });
});

describe("a project that has the package only through a library", () => {
  scenario("works, says what to install when it is missing, and shows no diff once it has it", async (stack, sim) => {
    const [direct, library] = [join(stack.dir, "node_modules/pulumi-steady"), join(stack.dir, "../library")];
    stack.write("../library/package.json", JSON.stringify({ dependencies: { "pulumi-steady": "*" } }));
    stack.write(
      "../library/index.js",
      `exports.site = (name) => new (require("pulumi-steady/awx").Inventory)(name, { name, organization: "Default" });`,
    );
    for (const folder of [join(library, "node_modules"), join(stack.dir, "node_modules/@team")]) mkdirSync(folder);
    renameSync(direct, join(library, "node_modules/pulumi-steady"));
    symlinkSync(library, join(stack.dir, "node_modules/@team/sites"), "junction");
    const dependOn = (...all) =>
      stack.write("package.json", JSON.stringify({ dependencies: Object.fromEntries(all.map((one) => [one, "*"])) }));
    stack.write("index.js", `require("@team/sites").site("web");`);

    await stack.fails.up(/Cannot find pulumi-steady from .* Install pulumi-steady in that project/);
    dependOn("not-installed", "@pulumi/pulumi", "@team/sites");
    assert.deepEqual(opsOf(await stack.ok.up()), ["create web"]);
    assert.ok(!stack.state()[0].outputs.__provider.includes("team"));

    symlinkSync(CHECKOUT, direct, "junction");
    assert.deepEqual(await writesDuring(sim, () => stack.ok.up("--refresh", "--expect-no-changes")), []);
    unlinkSync(direct);
    await stack.ok.destroy();
    assert.deepEqual(await names(sim, "inventories/"), []);
  });
});

describe("an inline Automation API program", () => {
  scenario("is run several times in one process, and settles, updates and destroys @both", async (stack, sim) => {
    stack.write(
      "inline.js",
      `const { LocalWorkspace } = require("@pulumi/pulumi/automation");
      const { awx } = require("pulumi-steady");
      let description = "first";
      const program = async () => ({ id: new awx.Inventory("web", { name: "web", organization: "Default", description }).id });
      (async () => {
        const stack = await LocalWorkspace.createOrSelectStack({ projectName: "inline", stackName: "dev", program });
        const { outputs } = await stack.up();
        const settled = await stack.preview({ refresh: true });
        description = "second";
        const changed = await stack.up();
        await stack.destroy();
        console.log(JSON.stringify([outputs.id.value, settled.changeSummary, changed.summary.resourceChanges]));
      })();`,
    );
    let printed = "";
    const writes = await writesDuring(sim, async () => {
      const options = { cwd: stack.dir, env: stack.env };
      printed = (await promisify(execFile)(process.execPath, ["inline.js"], options)).stdout;
    });
    const [id, ...summaries] = JSON.parse(printed);
    assert.deepEqual(summaries, [{ same: 2 }, { same: 1, update: 1 }]);
    const path = `/api/v2/inventories/`;
    assert.deepEqual(writes, [`POST ${path}`, `PATCH ${path}${id}/`, `DELETE ${path}${id}/`]);
  });
});
