import assert from "node:assert/strict";
import { OCI_IDS, startAwx, startOci, startVcd } from "../../simulators";
import { opsOf, rowOf, scenarios, urnOf } from "../support/scenario";
import { createStack, ENGINE_TIMEOUT } from "../support/stack";

const DISK = `{ busType: "paravirtual", busNumber: 1, unitNumber: 0, sizeInMb: 1024 }`;

const program = ({ revision = 1, powerOn = true, disks = DISK }) => `
  const vm = new vcd.Vm("vm", { name: "vm", description: "Revision ${revision}", vappName: "shop", powerOn: ${powerOn},
    catalogName: "base", templateName: "debian-12", internalDisks: [${disks}],
    networks: [{ type: "org", name: "lan", ipAllocationMode: "POOL" }] });
  const instance = new oci.Instance("instance", { availabilityDomain: process.env.OCI_AVAILABILITY_DOMAIN,
    compartmentId: "${OCI_IDS.compartment}", shape: "${OCI_IDS.flexShape}", shapeConfig: { ocpus: 1, memoryInGbs: 8 },
    sourceDetails: { sourceType: "image", sourceId: "${OCI_IDS.linuxImage}" }, freeformTags: { revision: "${revision}" },
    createVnicDetails: { subnetId: "${OCI_IDS.privateSubnet}", assignPublicIp: false } });
  const inventory = new awx.Inventory("all", { name: "all", organization: "Default" });
  const hosts = { top: vm.primaryIp, nested: vm.networks[0].ip, private: instance.privateIp,
    vnic: instance.createVnicDetails.privateIp.apply((ip) => ip.trim()), absent: instance.publicIp };
  for (const [name, address] of Object.entries(hosts))
    new awx.Host(name, { name, inventory: inventory.id, variables: { ansible_host: address } });`;

const diffsIn = ({ output }) => [...new Set(output.match(/\[diff: .*?\]/g))].sort();

describe("a preview under the real CLI", () => {
  it("shows what changes, and nothing else @both", async () => {
    const sims = await Promise.all([startVcd(), startOci(), startAwx()]);
    const { vcd } = sims[0];
    const stack = await createStack({ env: Object.assign({}, ...sims.map(({ env }) => env)) });
    try {
      await stack.program(program({}));
      await stack.ok.up("--skip-preview=false");
      assert.deepEqual(diffsIn(await stack.assertSettled()), []);

      await stack.program(program({ revision: 2 }));
      for (const flags of [[], ["--refresh"]]) {
        const preview = await stack.ok.preview(...flags);
        assert.deepEqual(opsOf(preview), ["update instance", "update vm"]);
        assert.deepEqual(diffsIn(preview), ["[diff: ~description]", "[diff: ~freeformTags]"]);
      }

      const usingVm = ["update instance", "update nested", "update top", "update vm"];
      vcd.editVm("vm", ({ nics }) => Object.assign(nics[0], { ip: "192.0.2.77" }));
      const drifted = await stack.ok.preview("--refresh", "--diff", "--save-plan=plan.json");
      assert.deepEqual(opsOf(drifted), usingVm);
      assert.equal(drifted.output.match(/ansible_host: "[\d.]+" => "192\.0\.2\.77"/g)?.length, 2, drifted.output);
      const applied = await stack.runOk(["up", "--refresh", "--plan=plan.json"], { env: { PULUMI_EXPERIMENTAL: "1" } });
      assert.deepEqual(opsOf(applied), usingVm);
      assert.deepEqual(stack.state().find(({ name }) => name === "top").propertyDependencies.variables, [
        urnOf(stack, "vm"),
      ]);

      await stack.program(program({ revision: 2, powerOn: false, disks: "" }));
      const stopping = await stack.ok.preview();
      assert.deepEqual(opsOf(stopping), usingVm.slice(1));
      assert.deepEqual(diffsIn(stopping), ["[diff: -internalDisks~powerOn]", "[diff: ~variables]"]);
      assert.match(rowOf(stopping, "vm"), /internalDisks\[0\] \(busType: paravirtual, busNumber: 1, .*\) stays on the/);
    } finally {
      await stack.dispose();
      await Promise.all(sims.map((sim) => sim.close()));
    }
  }).timeout(ENGINE_TIMEOUT * 2);

  scenarios(startAwx)("stores only the declaring line, and leaves users' errors their stacks @both", async (stack) => {
    await stack.program(`
      const transformations = [function mine() { exports.during = new Error().stack; }];
      function declare() { new awx.Inventory("a", { name: "a", organization: "Default" }, { transformations }); }
      declare();
      (function later() { exports.after = new Error().stack; })();`);
    await stack.ok.up();
    const [{ sourcePosition, stackTrace = [] }] = stack.state();
    assert.match(sourcePosition, /index\.js#3,/);
    assert.deepEqual(JSON.stringify(stackTrace).match(/\w+\.[jt]s#\d+/g) ?? ["index.js#3"], ["index.js#3"]);
    const { during, after } = await stack.outputs();
    assert.match(during, /at mine .*index\.js:2.*at declare .*index\.js:3/s);
    assert.match(after, /at later .*index\.js:5/);
  });
});
