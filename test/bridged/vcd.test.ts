import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import ts from "typescript";
import { getBridge, installBridge } from "../../engine/bridge";
import { CHECKOUT } from "../../engine/checkout";
import { startVcd, VCD_IDS } from "../../simulators";
import { idOf, opsOf, scenarios, writesDuring } from "../support/scenario";

const scenario = scenarios(startVcd);

const pool = { type: "org", name: "lan", ipAllocationMode: "POOL" };
const fromTemplate = { vappTemplateId: VCD_IDS.debian, guestProperties: { "template.build": "42" }, networks: [pool] };
const empty = { osType: "debian11_64Guest", hardwareVersion: "vmx-19", cpus: 1, cpuCores: 1 };

const vmsOf = (memory) => ({
  web: { vappName: "shop", ...fromTemplate, cpus: 2, cpuCores: 1, memory },
  full: {
    vappName: "shop",
    ...fromTemplate,
    memory,
    computerName: "full",
    firmware: "efi",
    placementPolicyId: VCD_IDS.placement,
    securityTags: ["web"],
    setExtraConfigs: [{ key: "guestinfo.role", value: "web" }],
    metadataEntries: [{ key: "n", value: "4", type: "MetadataNumberValue", userAccess: "READWRITE", isSystem: false }],
    overrideTemplateDisks: [{ busType: "paravirtual", busNumber: 0, unitNumber: 0, sizeInMb: 20480 }],
    disks: [{ name: "data", busNumber: "1", unitNumber: "0" }],
    customization: { enabled: true, allowLocalAdminPassword: true, adminPassword: "Example-only-1" },
  },
  solo: { ...fromTemplate, memory, powerOn: false },
  empty: {
    vappName: "shop",
    ...empty,
    computerName: "empty",
    memory,
    networks: [{ ...pool, type: "vapp", name: "private" }],
  },
  soloempty: { ...empty, computerName: "soloempty", memory },
});

/** The provider takes the simulator's address and login from the environment. */
const OPENING = `const vmware = require("bridged")("vcd");`;

const theirs = (vms, options = {}) =>
  Object.entries(vms)
    .map(([name, args]) => {
      const [type, given] = [args.vappName ? "VappVm" : "Vm", JSON.stringify({ name, ...args })];
      return `const ${name} = new (vmware.resource("${type}"))("${name}", ${given}, ${JSON.stringify(options)});`;
    })
    .join("\n");

/** A resource that stays with VMware's provider, and that another VM name would replace. */
const DEPENDENT = `new (vmware.resource("VmInternalDisk"))("extra", {
  vappName: "shop", vmName: web.name, busType: "paravirtual", busNumber: 0, unitNumber: 1, sizeInMb: 64 });`;

const wholeVapp = (isLater) => `
  const make = (type, name, args) => new (vmware.resource(type))(name, args);
  const app = make("Vapp", "app", { name: "app", description: "${isLater ? "second" : "first"}", powerOn: ${isLater},
    guestProperties: { team: "web" }, lease: { runtimeLeaseInSec: 0, storageLeaseInSec: ${isLater ? 7200 : 3600} },
    metadataEntries: [{ key: "n", value: "4", type: "MetadataNumberValue", userAccess: "READWRITE", isSystem: false }] });
  const net = make("VappOrgNetwork", "net", { vappName: app.name, orgNetworkName: "lan", isFenced: ${isLater}, rebootVappOnRemoval: true });
  const disk = make("IndependentDisk", "disk", { name: "records", sizeInMb: ${isLater ? 2048 : 1024}, busType: "SCSI", busSubType: "VirtualSCSI" });
  make("VappVm", "db", { ...${JSON.stringify(fromTemplate)}, name: "db", vappName: app.name, powerOn: false,
    networks: [{ type: "org", name: net.orgNetworkName, ipAllocationMode: "POOL" }] });
  make("VappVm", "log", { ...${JSON.stringify({ ...fromTemplate, networks: [] })}, name: "log", vappName: app.name,
    disks: [{ name: disk.name, busNumber: "1", unitNumber: "0" }] });`;

async function deploy(stack, sim, program) {
  assert.match(sim.env.VCD_URL, /^http:\/\/127\.0\.0\.1:/);
  await installBridge(stack, "vcd");
  await stack.program(OPENING + program);
  await stack.ok.up();
}

/** Exports the stack and adopts it. Gives the report, and the program as JavaScript in which `web` is a variable. */
async function adopt(stack) {
  await stack.runOk(["stack", "export", "--file", "old.json"]);
  const command = [join(CHECKOUT, "dist/cli/main.js"), "adopt", "old.json", "--out", "new.ts", "--force"];
  const { stdout } = await promisify(execFile)(process.execPath, command, { cwd: stack.dir, env: stack.env });
  const source = readFileSync(join(stack.dir, "new.ts"), "utf8").replace('new vcd.Vm("web"', "const web = $&");
  const { outputText } = ts.transpileModule(source, { compilerOptions: { module: ts.ModuleKind.CommonJS } });
  return { report: stdout, program: outputText };
}

const shellWords = (line) => line.split(" ").map((word) => word.replace(/^'|'$/g, ""));

describe("VMware's provider under Pulumi's bridge", () => {
  before(function () {
    this.timeout(0);
    return getBridge(["vcd"]);
  });

  scenario("creates, plans empty, updates and destroys template, empty and standalone VMs", async (stack, sim) => {
    const stored = () =>
      Object.fromEntries(
        sim.vcd.vms().map((vm) => [vm.name, [vm.standalone, vm.sourceId, vm.status, vm.nics.length, vm.memory]]),
      );
    const expected = (memory) => ({
      web: [false, VCD_IDS.debian, 4, 1, memory],
      full: [false, VCD_IDS.debian, 4, 1, memory],
      solo: [true, VCD_IDS.debian, 8, 1, memory],
      empty: [false, undefined, 4, 1, memory],
      soloempty: [true, undefined, 4, 0, memory],
    });
    await deploy(stack, sim, theirs(vmsOf(1024)));
    assert.deepEqual(stored(), expected(1024));
    const { firmware, securityTags, extraConfig, disks } = sim.vcd.vm("full");
    assert.deepEqual(
      [firmware, securityTags, extraConfig["guestinfo.role"], disks.map(({ sizeMb }) => sizeMb)],
      ["efi", ["web"], "web", [20480, 10240]],
    );
    await stack.assertSettled();

    await stack.program(OPENING + theirs(vmsOf(2048)));
    assert.deepEqual(
      opsOf(await stack.ok.up()),
      Object.keys(expected(0))
        .map((name) => `update ${name}`)
        .sort(),
    );
    assert.deepEqual(stored(), expected(2048));
    await stack.assertSettled();

    await stack.ok.destroy();
    assert.deepEqual([sim.vcd.vms(), sim.vcd.vapps().length], [[], 1]);
  });

  scenario("creates, plans empty, updates and destroys a vApp, its network and a disk", async (stack, sim) => {
    const stored = () => {
      const [{ description, lease, networks }, { sizeMb }] = [sim.vcd.vapps()[1], sim.vcd.disks()[1]];
      const attached = sim.vcd.vm("log").disks[1].sizeMb;
      return [description, lease.storage, networks[0].isFenced, sizeMb, attached, sim.vcd.vm("db").status];
    };
    await deploy(stack, sim, wholeVapp(false));
    assert.deepEqual(stored(), ["first", 3600, false, 1024, 1024, 8]);

    await stack.program(OPENING + wholeVapp(true));
    // The provider neither locks the vApp for a disk nor waits while it is busy.
    await stack.ok.up("--parallel", "1");
    assert.deepEqual(stored(), ["second", 7200, true, 2048, 2048, 4]);
    await stack.ok.refresh();
    await stack.assertSettled();

    await stack.ok.destroy();
    assert.deepEqual([sim.vcd.vms(), sim.vcd.vapps().length, sim.vcd.disks().length], [[], 1, 1]);
  });

  scenario("gives way to adopt's program in the same stack, with no write", async (stack, sim) => {
    await deploy(stack, sim, theirs(vmsOf(1024)));
    const before = sim.vcd.vms();
    const writes = await writesDuring(sim, async () => {
      const { report, program } = await adopt(stack);
      stack.write("index.js", program);
      for (const [, key] of report.matchAll(/pulumi config set --secret (\w+)/g))
        await stack.setConfig(key, "Example-only-1", { secret: true });
      await stack.fails.up(/its own provider would delete/);

      for (const [, command] of report.matchAll(/^ {2}pulumi (state delete .*)/gm))
        await stack.runOk([...shellWords(command), "--yes"]);
      await stack.ok.up();
      await stack.assertSettled();
    });
    assert.deepEqual([writes, sim.vcd.vms()], [[], before]);
    for (const { name, id } of before) assert.equal(idOf(stack, name), id);
  });

  scenario("gives way as well when another resource depends on its VMs", async (stack, sim) => {
    const { web, soloempty } = vmsOf(1024);
    await deploy(stack, sim, theirs({ web, soloempty }) + DEPENDENT);
    const before = sim.vcd.vms();
    assert.equal(sim.vcd.vm("web").disks.length, 2);
    const writes = await writesDuring(sim, async () => {
      const first = await adopt(stack);
      assert.match(first.report, /retainOnDelete: true/);
      assert.doesNotMatch(first.report, /state delete|PULUMI_STEADY_RETAINED/);
      await stack.program(OPENING + theirs({ web, soloempty }, { retainOnDelete: true, protect: false }) + DEPENDENT);
      await stack.ok.up();

      const { report, program } = await adopt(stack);
      stack.write("index.js", `${program}\n${OPENING}\n${DEPENDENT}`);
      const [, PULUMI_STEADY_RETAINED] = /^ {2}PULUMI_STEADY_RETAINED=(\S+) pulumi up$/m.exec(report);
      await stack.runOk(["up", "--skip-preview=false"], { env: { PULUMI_STEADY_RETAINED } });
      await stack.assertSettled();
    });
    assert.deepEqual([writes, sim.vcd.vms()], [[], before]);
    assert.deepEqual(
      stack
        .state()
        .map(({ name, type }) => `${name} ${type.split(":").at(-1)} ${type.split(":")[0]}`)
        .sort(),
      ["extra VmInternalDisk vcd", "soloempty Vm pulumi-nodejs", "web Vm pulumi-nodejs"],
    );
  });
});
