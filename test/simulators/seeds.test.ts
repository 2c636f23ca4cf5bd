import assert from "node:assert/strict";
import { parse } from "yaml";
import { awx, cloudavenue, oci, vcd, vra } from "../../index";
import { Scratch } from "../../simulators/harness";
import { simulators, startSimulator, TestStack } from "../../testing";
import { textOf, tokensIn } from "../docs/manual";

const MANUAL = textOf("docs/simulators.md");
const { text: SEED } = tokensIn(MANUAL, "code").find(({ lang }) => lang === "yaml");

describe("seeds", () => {
  const scratch = new Scratch();
  const running = [];
  const start = async (system, seed) => running[running.push(await startSimulator(simulators[system], { seed })) - 1];
  afterEach(() => Promise.all(running.splice(0).map((sim) => sim.close())));
  after(() => scratch.remove());

  async function rehearse(sim, type, args) {
    const stack = new TestStack(sim);
    await stack.declare("it", type, args).up();
    await stack.assertSettled();
  }

  it("let a program with its own names run on each system, from the manual's file as Windows saves it", async () => {
    const file = scratch.write("seed.yaml", `\ufeff${SEED.replaceAll("\n", "\r\n")}`);
    const [director, tower, aria, cloud] = await Promise.all(
      ["vcd", "awx", "vra", "oci"].map((system) => start(system, file)),
    );

    assert.deepEqual([director.env.VCD_ORG, director.env.VCD_VDC], ["northwind", "production"]);
    const networks = [{ name: "dmz", ipAllocationMode: "POOL" }];
    const source = { catalogName: "golden", templateName: "win-2025" };
    await rehearse(director, vcd.Vm, { name: "new", vappName: "billing", storageProfile: "ssd", networks, ...source });
    assert.deepEqual(
      director.vcd.vms().map(({ name, nics }) => [name, nics[0].ip]),
      [
        ["legacy", "10.20.0.5"],
        ["new", "10.20.0.10"],
      ],
    );
    assert.equal(director.vcd.vm("new").memory, 4096);

    await rehearse(tower, awx.Host, { name: "new", inventory: "servers++Northwind", groups: ["web"] });
    assert.deepEqual(tower.awx.related("group", 1, "hosts"), [1, 2]);
    assert.deepEqual(JSON.parse(tower.awx.rows("inventory")[0].variables), { ntp: "time.example" });

    await rehearse(aria, vra.Deployment, {
      name: "new",
      project: "Billing",
      catalogItem: "linux-vm",
      inputs: { size: "small" },
    });
    assert.equal(aria.vra.deployment("new").inputs.size, "small");

    await rehearse(cloud, oci.Instance, {
      availabilityDomain: 1,
      compartmentId: "ocid1.compartment.oc1..billing",
      shape: "VM.Standard.E2.1",
      sourceDetails: { instanceSourceImageFilterDetails: { operatingSystem: "Rocky Linux" } },
      createVnicDetails: { subnetId: "ocid1.subnet.oc1.eu-frankfurt-1.apps" },
    });
    const [{ availabilityDomain, vnic }] = cloud.oci.instances();
    assert.deepEqual(
      [availabilityDomain, vnic.privateIp, vnic.publicIp],
      [cloud.env.OCI_AVAILABILITY_DOMAIN, "10.20.1.2", null],
    );
  });

  it("keep the ids that a program has written in it", async () => {
    const uuid = "0b0e7a52-1f0c-4d0e-9c55-2f6f3d1a7e10";
    const id = `urn:vcloud:vapptemplate:${uuid}`;
    const seed = {
      cloudavenue: { vdc: "Mine", catalogs: [{ name: "base", templates: [{ name: "debian-12", id, cpus: 3 }] }] },
      vra: {
        projects: [{ name: "Mine", id: uuid }],
        blueprints: [{ name: "b", project: "Mine", content: "resources: {}" }],
      },
    };
    const [avenue, aria] = [await start("cloudavenue", seed), await start("vra", seed)];
    await rehearse(avenue, cloudavenue.Vm, { name: "a", vappName: "shop", deployOs: { vappTemplateId: id } });
    assert.equal(avenue.vcd.vm("a").cpus, 3);
    await rehearse(aria, vra.Deployment, { name: "a", project: uuid, blueprint: "b" });
    assert.equal(aria.vra.deployment("a").projectId, uuid);
  });

  it("come back after a reset, and show as no request", async () => {
    const sim = await start("awx", parse(SEED));
    await sim.call("DELETE", "hosts/1/");
    sim.reset();
    assert.deepEqual([sim.awx.rows("host").map(({ name }) => name), sim.requests()], [["legacy"], []]);
  });

  for (const [system, text, words] of [
    ["awx", "", /must be a map with a section for each system/],
    ["awx", "awx:\n  hosts: [password: hunter2\n", /^[^\n]* at line \d+, column \d+$/],
    ["awx", "tower: {}", /"tower" is no system/],
    ["awx", "vcd: {}", /has no section for awx/],
    ["awx", "awx: { host: [] }", /awx\.host: is not known here. The keys are .*hosts/],
    ["awx", "awx: { hosts: web }", /awx\.hosts: must be a list/],
    ["awx", "awx: { hosts: [{ name: a, inventory: b }] }", /awx\.hosts\[0\]: there is no inventory "b"/],
    ["awx", "awx: { inventories: [{ name: a, colour: b }] }", /\[0\]: colour is not known here/],
    [
      "awx",
      "awx: { inventories: [{ name: a, instanceGroups: [b] }] }",
      /inventories\[0\]: there is no instance group "b"/,
    ],
    [
      "vcd",
      "vcd: { networks: [{ name: a, subnets: [10.0.0.0/28] }] }",
      /networks\[0\]\.subnets: must be .*\/24 or wider/,
    ],
    ["vcd", "vcd: { vms: [{ name: a, vapp: b }] }", /vms\[0\]: no vApp "b"/],
    ["vra", "vra: { blueprints: [a] }", /blueprints\[0\]\.content: is required/],
    ["oci", "oci: { images: [{ id: ocid1.image.a, operatingSystemVersion: 22.10 }] }", /Version: must be text \(quote/],
  ] as const)
    it(`refuse ${JSON.stringify(text)}, naming the file and the place`, async () => {
      const file = scratch.write("bad.yaml", text);
      await assert.rejects(
        start(system, file),
        ({ message }) => message.startsWith(`${file}: `) && !assert.match(message, words),
      );
    });

  it("have a manual that names only controls that exist", async () => {
    const rows = MANUAL.slice(MANUAL.indexOf("| To | `sim.awx`")).split("\n\n")[0].split("\n").slice(2);
    for (const [column, system] of ["awx", "vcd", "vra", "oci"].entries()) {
      const controls = (await start(system, undefined))[system];
      const names = rows.flatMap((row) => [...row.split("|")[column + 2].matchAll(/`(\w+)`/g)].map(([, name]) => name));
      assert.deepEqual([names.length > 8, names.filter((name) => !controls[name])], [true, []]);
    }
  });
});
