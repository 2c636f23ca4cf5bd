import assert from "node:assert/strict";
import { definitions } from "../../providers";
import { startAwx, startCloudAvenue, startOci, startVcd, TestStack, VCD_IDS } from "../../testing";
import { writesDuring } from "../support/scenario";
import { adopted, bridged, fixture, launchRecorded, managed, stackExport, tfstate, USER_DATA } from "./adopt-support";

const on = (start, test) => async () => {
  const sim = await start({ manual: true });
  try {
    await test(sim);
  } finally {
    await sim.close();
  }
};

/** Makes an object that no stack tracks, and gives its id. */
async function make(sim, token, args) {
  const stack = new TestStack(sim).declare("it", definitions[token](), args);
  await stack.up();
  return stack.id("it");
}

/** The program must import without a write and settle, and `edit` to its last resource must then show. */
async function assertImports(sim, { declared, plan }, edit) {
  assert.deepEqual(plan.leftOut, []);
  const stack = new TestStack(sim);
  const entries = Object.entries(declared);
  for (const [name, { token, args, options }] of entries) stack.declare(name, definitions[token](), args, options);
  assert.deepEqual(await writesDuring(sim, () => stack.up()), []);
  await stack.assertSettled();
  for (const [name, { options }] of entries) assert.equal(stack.id(name), options.import);
  const [name, { token, args }] = entries.at(-1);
  stack.declare(name, definitions[token](), { ...args, ...edit });
  assert.deepEqual((await stack.preview()).changes, { [name]: "update" });
}

const EDIT = { description: "edited" };

describe("adopt: each source imports with no write", () => {
  it(
    "Oracle's own state",
    on(startOci, async (sim) => {
      launchRecorded(sim);
      const result = adopted(fixture("oci.tfstate"), { webMetadataUserData: USER_DATA });
      assert.deepEqual(result.declared["reports-0"].args, {
        availabilityDomain: "Kqzt:PHX-AD-1",
        compartmentId: "ocid1.compartment.oc1..archive",
        displayName: "reports",
        shape: "VM.Standard.E2.2",
        sourceDetails: { sourceType: "image", sourceId: "ocid1.image.oc1.phx.windows" },
        createVnicDetails: { subnetId: "ocid1.subnet.oc1.phx.private", assignPublicIp: false },
      });
      assert.deepEqual(result.declared.web.args.definedTags, { "Finance.Budget": "b-17", "Ops.Team": "storefront" });
      assert.equal(result.declared.web.args.sourceDetails.bootVolumeSizeInGbs, 80);
      assert.ok(!(result.text + result.report).includes(USER_DATA));
      await assertImports(sim, result, { displayName: "edited" });
    }),
  );

  it(
    "bridged OCI, with deprecated arguments",
    on(startOci, async (sim) => {
      const { id } = launchRecorded(sim).find(({ displayName }) => displayName === "web-1");
      const inputs = {
        __defaults: [],
        availabilityDomain: "Kqzt:PHX-AD-1",
        compartmentId: "ocid1.compartment.oc1..apps",
        shape: "VM.Standard.E4.Flex",
        image: "ocid1.image.oc1.phx.linux8",
        subnetId: "ocid1.subnet.oc1.phx.public",
        createVnicDetails: { __defaults: ["assignPublicIp"], assignPublicIp: "true", skipSourceDestCheck: false },
      };
      const result = adopted(stackExport(bridged("oci:Core/instance:Instance", "web", id, inputs)));
      assert.deepEqual(result.declared.web.args.createVnicDetails, {
        subnetId: inputs.subnetId,
        skipSourceDestCheck: false,
      });
      assert.deepEqual(result.declared.web.args.sourceDetails, { sourceId: inputs.image });
      await assertImports(sim, result, { displayName: "edited" });
    }),
  );

  const vcdSources = {
    "VMware's own state": "vcd.tfstate",
    "the export of VMware's bridged provider": "vcd.stack.json",
  };
  for (const [title, file] of Object.entries(vcdSources)) {
    it(
      title,
      on(startVcd, async (sim) => {
        const result = adopted(fixture(file), { fullCustomizationAdminPassword: "Example-only-1" });
        const { web, full, solo, copy, soloempty } = result.declared;
        // What the simulator held once the provider had made the VMs of vcd.tf.
        for (const { standalone, ...vm } of JSON.parse(fixture("vcd.vms.json"))) {
          const id = result.declared[vm.name].options.import;
          sim.vcd.addVm({ name: vm.name, id, vapp: standalone ? null : "shop", nics: [] });
          sim.vcd.editVm(id, vm);
        }
        assert.deepEqual(full.args.disks, [{ name: "data", busNumber: 1, unitNumber: 0 }]);
        assert.deepEqual([web.args.vappName, solo.args.vappName, solo.args.powerOn], ["shop", undefined, false]);
        assert.deepEqual([web.args.networks[0].ip, web.args.networks[0].mac], [undefined, undefined]);
        assert.deepEqual([web.args.osType, soloempty.args.osType], [undefined, "debian11_64Guest"]);
        assert.equal(copy.args.copyFromVmId, solo.options.import);
        assert.match(result.text, /copyFromVmId: soloVm\.id/);
        assert.doesNotMatch(result.text + result.report, /Example-only-1|vm\.origin/);
        await assertImports(sim, result, EDIT);
      }),
    );
  }

  it("VMware's state of a VM that it imported, and whose extra config it removed", () => {
    const state = JSON.parse(fixture("vcd.tfstate"));
    Object.assign(state.resources.find(({ name }) => name === "web").instances[0].attributes, {
      ...Object.fromEntries(
        ["vapp_template_id", "catalog_name", "template_name"].map((key) => [key, "DEFAULT_IMPORTED_VALUE"]),
      ),
      set_extra_config: [{ key: "gone", value: "" }],
    });
    const { vappTemplateId, catalogName, templateName, setExtraConfigs, cpus } = adopted(state).declared.web.args;
    assert.deepEqual([vappTemplateId ?? catalogName ?? templateName ?? setExtraConfigs, cpus], [undefined, 2]);
  });

  it(
    "cloudavenue_vm",
    on(startCloudAvenue, async (sim) => {
      const args = {
        name: "web1",
        vappName: "shop",
        deployOs: { vappTemplateId: VCD_IDS.sharedDebian },
        resource: { cpus: 2, cpusCores: 1, memory: 2048, cpuHotAddEnabled: true, memoryHotAddEnabled: false },
        settings: { customization: { hostname: "web1" } },
      };
      const attributes = {
        id: await make(sim, "cloudavenue:Vm", args),
        name: "web1",
        vapp_name: "shop",
        vapp_id: VCD_IDS.shop,
        description: null,
        deploy_os: { vapp_template_id: VCD_IDS.sharedDebian, accept_all_eulas: null },
        state: { power_on: true, status: "POWERED_ON" },
        resource: {
          cpus: 2,
          cpus_cores: 1,
          memory: 2048,
          cpu_hot_add_enabled: true,
          memory_hot_add_enabled: false,
          networks: null,
        },
        settings: {
          os_type: "debian10_64Guest",
          affinity_rule_id: VCD_IDS.defaultSizing,
          customization: { enabled: false, hostname: "web1", auto_generate_password: true },
        },
      };
      const result = adopted(tfstate(managed("cloudavenue_vm", "web", attributes)));
      assert.deepEqual(result.declared.web.args, args);
      await assertImports(sim, result, EDIT);
    }),
  );

  it(
    "both AWX providers and the bridged one, with references linked",
    on(startAwx, async (sim) => {
      const post = async (path, body) => (await sim.call("POST", path, body)).body?.id;
      const inventory = await post("inventories/", { name: "farm", organization: 1 });
      const group = await post("groups/", { name: "web", inventory });
      const host = await post("hosts/", { name: "web1", inventory, enabled: false, variables: "port: 22" });
      const source = await post("inventory_sources/", { name: "cloud", inventory, source: "ec2", overwrite: true });
      await post(`hosts/${host}/groups/`, { id: group });
      const hostArgs = { name: "web1", enabled: false, variables: '{"port":22}' };
      const sourceArgs = { name: "cloud", source: "ec2", overwrite: true };
      const ilijamt = tfstate(
        managed("awx_host_associate_group", "in", { host_id: host, group_id: group }),
        managed("awx_host", "host", { id: host, inventory, ...hostArgs, instance_id: "" }),
        managed("awx_group", "group", { id: group, name: "web", inventory, variables: "{}" }),
        managed("awx_inventory", "farm", { id: inventory, name: "farm", organization: 1, kind: "", total_hosts: 1 }),
        managed("awx_inventory_source", "source", {
          id: source,
          inventory,
          ...sourceArgs,
          verbosity: "1",
          credential: null,
        }),
      );
      const denouche = tfstate(
        managed("awx_host", "host", { id: `${host}`, inventory_id: inventory, ...hostArgs, group_ids: [group] }),
        managed("awx_inventory", "farm", { id: `${inventory}`, name: "farm", organization_id: "1", variables: "" }),
        managed("awx_inventory_group", "group", { id: `${group}`, name: "web", inventory_id: `${inventory}` }),
        managed("awx_inventory_source", "source", {
          id: `${source}`,
          inventory_id: inventory,
          ...sourceArgs,
          credential_id: 0,
        }),
      );
      const fromPulumi = stackExport(
        bridged("awx:index/inventory:Inventory", "farm", `${inventory}`, { name: "farm", organizationId: "1" }),
        bridged("awx:index/inventoryGroup:InventoryGroup", "group", `${group}`, {
          name: "web",
          inventoryId: `${inventory}`,
        }),
        bridged("awx:index/host:Host", "host", `${host}`, { inventoryId: inventory, ...hostArgs, groupIds: [group] }),
        bridged("awx:index/inventorySource:InventorySource", "source", `${source}`, {
          inventoryId: inventory,
          ...sourceArgs,
        }),
      );
      for (const state of [ilijamt, denouche, fromPulumi]) {
        const result = adopted(state);
        assert.deepEqual(result.declared.host.args, { ...hostArgs, inventory: `${inventory}`, groups: [`${group}`] });
        assert.deepEqual(result.declared.source.args, { ...sourceArgs, inventory: `${inventory}` });
        assert.match(result.text, /inventory: farmInventory\.id,.*groups: \[groupGroup\.id\]/s);
        await assertImports(sim, result, EDIT);
      }
      assert.match(adopted(ilijamt).report, /state rm awx_host_associate_group\.in/);
    }),
  );
});
