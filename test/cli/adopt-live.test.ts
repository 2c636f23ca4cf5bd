import assert from "node:assert/strict";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { planFromServer } from "../../cli/adopt/live/plan";
import { programFor } from "../../cli/adopt/program";
import { reportFor } from "../../cli/adopt/report";
import { adopt } from "../../cli/adopt/run";
import { lazy } from "../../core/lazy";
import { CHECKOUT } from "../../engine/checkout";
import * as library from "../../index";
import { definitions } from "../../providers";
import { OCI_IDS, simulators, startSimulator, TestStack, VCD_IDS } from "../../testing";
import { writesDuring } from "../support/scenario";
import { typeErrors } from "../support/type-errors";
import { compiled, MIXED_AWX, many } from "./adopt-live-support";

describe("adopt --from", function () {
  this.timeout(120_000);
  const running = [];
  const programs = new Map();
  const covered = new Set();
  const start = async (system, seed = {}, dialect = undefined) =>
    running[running.push(await startSimulator(simulators[system], { seed: { [system]: seed }, dialect })) - 1];
  afterEach(() => Promise.all(running.splice(0).map((sim) => sim.close())));

  async function read(sim, system, filter = {}) {
    const planning = lazy(() => planFromServer(system, filter, async () => ({ get: () => undefined }), sim.env));
    assert.deepEqual(await writesDuring(sim, planning), []);
    const plan = await planning();
    const { text, secrets } = programFor(plan);
    const report = reportFor(plan, secrets, "index.ts");
    assert.doesNotMatch(text + report, /s3cr3t/);
    programs.set(join(CHECKOUT, `adopted-${programs.size}.ts`), text);
    for (const { definition } of plan.adopted) covered.add(definition.token);
    const names = plan.adopted.map(({ definition, found }) => `${definition.name} ${found.name}`);
    const argsOf = (name) => plan.adopted[names.indexOf(name)].args;
    return { plan, text, report, names, argsOf };
  }

  /** The program must import each object with no write, and settle. */
  async function imports(sim, system, filter = {}) {
    const result = await read(sim, system, filter);
    const modules = { "pulumi-steady": library, "@pulumi/pulumi": pulumi };
    const stack = new TestStack(sim).program(() =>
      new Function("require", "exports", compiled(result.text))((name) => modules[name], {}),
    );
    const writes = await writesDuring(sim, async () => {
      assert.equal(Object.keys((await stack.up()).changes).length, result.names.length);
      await stack.assertSettled();
    });
    assert.deepEqual(writes, []);
    assert.doesNotMatch(stack.stateText(), /s3cr3t/);
    return { ...result, stack };
  }

  it("declares an AWX organization's 200 objects with references, and without their secrets", async () => {
    const sim = await start("awx", MIXED_AWX);
    const question = (variable, type, preset) => ({
      variable,
      question_name: variable,
      required: false,
      type,
      default: preset,
    });
    for (const [id, asked] of [
      question("pin", "password", "s3cr3t-four"),
      question("api_token", "text", "s3cr3t-five"),
    ].entries())
      await sim.call("POST", `job_templates/${id + 1}/survey_spec/`, { name: "", description: "", spec: [asked] });
    const { text, names, argsOf, plan, report } = await read(sim, "awx", { organization: "Northwind" });
    assert.deepEqual([names.length, plan.leftOut, plan.unread], [200, [], []]);
    assert.deepEqual(argsOf("Host web-0").variables, { ansible_host: "192.0.2.0", empty: {} });
    assert.equal(argsOf("Host web-0").enabled, false);
    assert.deepEqual(argsOf("Credential ssh-0").inputs, { username: "ops" });
    assert.equal(argsOf("JobTemplate deploy-0").survey.spec[0].default, "$encrypted$");
    assert.match(report, /may be secret: variables.ansible_password, variables.note/);
    for (const reference of [
      "organization: northwindOrganization.id",
      'credentialType: "Machine"',
      "credential: gitCredential.id",
      "inputInventories: [zone1Inventory.id, zone0Inventory.id]",
      "groups: [tier0Group.id]",
      "credentials: [ssh0Credential.id]",
      "project: site0Project.id",
      'galaxyCredentials: ["1"]',
    ])
      assert.ok(text.includes(reference), reference);
  });

  it("imports AWX's objects, and reports what a source writes and what cannot be read", async () => {
    const few = { ...MIXED_AWX, hosts: MIXED_AWX.hosts.slice(0, 5), jobTemplates: MIXED_AWX.jobTemplates.slice(0, 2) };
    const sim = await start("awx", few);
    const spec = [{ variable: "pin", question_name: "PIN", required: false, type: "password", default: "s3cr3t-four" }];
    await sim.call("POST", "job_templates/1/survey_spec/", { name: "", description: "", spec });
    const source = sim.awx.rows("inventory_source").find(({ name }) => name === "files");
    sim.awx.sync(source.id, { hosts: [{ name: "found", groups: ["cloud"] }] });
    sim.inject({ path: "job_templates/2/", fault: { status: 400, body: { detail: "Broken." } }, times: Infinity });
    sim.inject({
      path: "job_templates/1/instance_groups",
      fault: { status: 403, body: { detail: "No." } },
      times: Infinity,
    });
    const { report, names } = await imports(sim, "awx");
    assert.ok(names.includes("Host stranger") && !names.includes("Host found") && !names.includes("Group cloud"));
    assert.match(
      report,
      /Left out:\n.*1 of the groups of the inventory "zone-0": an inventory source.*\n.*1 of the hosts/,
    );
    assert.match(report, /Could not be read:\n {2}awx.JobTemplate 2 "deploy-1": .*400.*Broken/);
    assert.match(report, /instanceGroups could not be read, and is not declared: .*403/);

    const one = await imports(sim, "awx", { inventory: "zone-1++Northwind" });
    assert.deepEqual(
      one.names.filter((name) => !name.startsWith("Group")),
      ["Inventory zone-1", "Host web-0", "InventorySource files"],
    );
    assert.equal(one.argsOf("Inventory zone-1").organization, "Northwind");
    await assert.rejects(read(sim, "awx", { inventory: "nope" }), /^[^\n]*--inventory: "nope" does not exist[^\n]*$/);
  });

  it("keeps odd names as text, and takes a name that holds a secret from config", async () => {
    const names = ['a"; throw 1; //', "*/ `b` \\", "c::d", "12", "x++y", "é\u2028\nnext", "constructor"];
    const sim = await start("awx", {
      inventories: names.map((name) => ({ name, description: name, variables: { [name]: name, z: null } })),
      groups: names.map((name) => ({ name: `${name}!`, inventory: name })),
    });
    assert.equal((await imports(sim, "awx")).names.length, 1 + 2 * names.length);
    sim.awx.add("host", { name: "db-s3cr3t-one", inventory: "12", variables: { db_password: "s3cr3t-one" } });
    assert.match((await read(sim, "awx")).text, /name: config.requireSecret\("unnamed\d+Name"\)/);
  });

  it("imports disks that share a name", async () => {
    const { names, plan } = await imports(await start("vcd", { disks: ["data"] }), "vcd");
    assert.equal(names.filter((name) => name === "IndependentDisk data").length + plan.leftOut.length, 3);
  });

  const VMS = {
    vapps: [{ name: "billing", networks: ["lan"] }],
    vms: [
      {
        name: "app",
        vapp: "billing",
        cpus: 2,
        networks: ["lan"],
        metadata: { tier: "gold", db_password: "s3cr3t-one" },
      },
      { name: "db", vapp: "billing", powerOn: false, networks: [{ name: "lan", ip: "192.0.2.7" }, "lan"] },
      { name: "win", vapp: "shop", template: "auto-password", networks: ["private"] },
      { name: "alone", networks: ["backup"] },
    ],
  };

  for (const system of ["vcd", "cloudavenue"])
    it(`imports a VDC, and one vApp, from ${system}`, async () => {
      const sim = await start(system, VMS);
      sim.vcd.editVm("db", (vm) =>
        vm.disks.push({ ...vm.disks[0], diskId: "2001", unitNumber: 1, independent: VCD_IDS.independentDisk }),
      );
      sim.vcd.editVm("win", (vm) => Object.assign(vm.customization, { Enabled: true, AdminPassword: "s3cr3t-two" }));
      const { names, text, report, stack, plan } = await imports(sim, system);
      const vms = system === "vcd" ? ["alone", "app", "db", "win"] : ["app", "db", "win"];
      const networks = ["billing-lan", "shop-backup", "shop-lan"].map((name) => `VappOrgNetwork ${name}`);
      const expected = [
        "IndependentDisk data",
        "Vapp billing",
        "Vapp shop",
        ...networks,
        ...vms.map((name) => `Vm ${name}`),
      ];
      assert.deepEqual([names.toSorted(), plan.unread], [expected, []]);
      assert.match(text, /vappName: billingVapp.id/);
      assert.match(text, /name: billingLanVappOrgNetwork\.(orgN|n)etworkName/);
      assert.match(text, /name: dataIndependentDisk.name/);
      assert.match(report, /The network "private" of the vApp "shop"/);
      sim.vcd.editVm("app", { cpus: 4 });
      assert.deepEqual(Object.keys((await stack.preview({ refresh: true })).changes), ["app"]);

      sim.vcd.hideVm("db");
      const one = await imports(sim, system, { vapp: "billing" });
      assert.deepEqual(one.names.filter((name) => !name.startsWith("Vm")).sort(), [
        "Vapp billing",
        "VappOrgNetwork billing-lan",
      ]);
      assert.match(one.report, /Could not be read:\n.*Vm urn:\S+ "db": .*/);
    });

  it("imports what a user with the least rights can read of a VDC", async () => {
    const { names } = await imports(await start("vcd", VMS, "least-rights"), "vcd");
    assert.equal(names.filter((name) => name.startsWith("Vm")).length, 4);
  });

  it("imports a project's deployments, and says why it leaves some out", async () => {
    const sim = await start("vra", {
      deployments: [
        { name: "a", inputs: { host: "a", cores: 4, adminPass: "s3cr3t-one", disks: [{ mount: "/srv", gb: 5 }] } },
        { name: "b", blueprint: "two-tier", version: "1", owner: "gardener" },
        { name: "elsewhere", project: "Orchard" },
      ],
    });
    sim.vra.addDeployment({ name: "inline", content: "resources: {}" });
    sim.vra.addDeployment({ name: "failed", failure: "No room" });
    const { names, argsOf, report } = await imports(sim, "vra", { project: "Garden" });
    assert.deepEqual(names, ["Deployment a", "Deployment b"]);
    const inputs = { host: "a", cores: 4, disks: [{ mount: "/srv", gb: 5 }] };
    assert.deepEqual(argsOf("Deployment a"), { name: "a", project: "Garden", catalogItem: "small-vm", inputs });
    assert.match(
      report,
      /"failed": The request for this deployment failed: No room.*\n.*"inline": it was made from inline content/,
    );
  });

  for (const dialect of [undefined, "appliance", "least-rights"])
    it(`imports a compartment's instances${dialect ? `, in the dialect ${dialect}` : ""}`, async () => {
      const metadata = { role: "web", user_data: Buffer.from("echo s3cr3t").toString("base64") };
      const instances = [
        ...many(12, (n) => ({
          displayName: `web-${n % 11}`,
          metadata,
          freeformTags: { n: `${n}` },
          definedTags: { Ops: { Team: "a" } },
        })),
        { displayName: "private", createVnicDetails: { subnetId: OCI_IDS.privateSubnet, nsgIds: [OCI_IDS.webNsg] } },
        { displayName: "elsewhere", compartmentId: OCI_IDS.otherCompartment },
        "ended",
      ];
      const sim = await start("oci", { instances }, dialect);
      sim.oci.terminate("ended");
      sim.oci.edit("private", { lifecycleState: "STOPPED" });
      const { names, argsOf } = await imports(sim, "oci", { compartment: OCI_IDS.compartment });
      assert.equal(names.length, 13);
      assert.deepEqual(argsOf("Instance web-1").createVnicDetails.privateIpId, undefined);
      const { metadata: declared, definedTags } = argsOf("Instance web-1");
      assert.deepEqual(
        [declared, definedTags, argsOf("Instance private").state],
        [{ role: "web" }, { "Ops.Team": "a" }, "STOPPED"],
      );
    });

  it("has covered every class, in programs that type-check", () => {
    // Only a large inventory gets a content, which adopt-contents.test.ts covers.
    assert.deepEqual([...covered, "awx:InventoryContent"].sort(), Object.keys(definitions).sort());
    assert.deepEqual([...typeErrors(programs).values()].flat(), []);
  });

  for (const [file, options, words] of [
    [undefined, {}, /either a state file, or --from/],
    ["old.json", { from: "awx" }, /either a state file, or --from/],
    ["old.json", { vapp: "a" }, /--vapp applies only with --from/],
    [undefined, { from: "tower" }, /choose one of awx, vcd/],
    [undefined, { from: "awx", vapp: "a" }, /--vapp does not apply to awx, which takes --organization, --inventory/],
    [undefined, { from: "vra", project: " " }, /--project must not be blank/],
    [undefined, { from: "awx", out: __filename }, /already exists/],
  ] as const)
    it(`refuses, before any request: ${words.source}`, () =>
      assert.rejects(adopt(file, { out: "unwritten.ts", ...options }), words));
});
