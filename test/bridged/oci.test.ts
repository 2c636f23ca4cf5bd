import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { ModuleKind, transpile } from "typescript";
import { instanceArgs } from "../../bench/terraform/fleet";
import { getBridge, installBridge } from "../../engine/bridge";
import { ociProviderEnvironment } from "../../engine/terraform-providers";
import { exampleFile } from "../../quickstart/example";
import { OCI_IDS, startOci } from "../../simulators";
import { fixturePath } from "../cli/adopt-support";
import { assertAdopts, RECORDING, USER_DATA } from "../providers/oci/adopting";
import { idOf, opsOf, scenarios } from "../support/scenario";

const scenario = scenarios(startOci);

/** The classes of `@pulumi/oci` that the example uses. */
const ORACLE_SDK = `
  const oracle = require("bridged")("oci");
  const provider = new oracle.Provider("oracle", { disableAutoRetries: true });
  const declared = (type, outputs) => class extends oracle.resource(type, outputs) {
    constructor(name, args) { super(name, args, { provider }); }
  };
  exports.core = {
    Instance: declared("CoreInstance"),
    NetworkSecurityGroup: declared("CoreNetworkSecurityGroup"),
    PublicIp: declared("CorePublicIp", ["ipAddress"]),
  };`;

/** examples/mixed, and an instance of theirs. */
const mixed = (sim) =>
  `${exampleFile("mixed", "index.ts")}
  new oracle.core.Instance("theirs", ${JSON.stringify({ ...instanceArgs(sim, OCI_IDS.flexShape), displayName: "theirs" })});`;

const placed = (sim) => ({
  availabilityDomain: sim.env.OCI_AVAILABILITY_DOMAIN,
  compartmentId: OCI_IDS.compartment,
});

const web = (sim) => ({
  ...placed(sim),
  displayName: "web",
  shape: OCI_IDS.flexShape,
  shapeConfig: { ocpus: 2, memoryInGbs: 24 },
  sourceDetails: { sourceType: "image", sourceId: OCI_IDS.linuxImage, bootVolumeSizeInGbs: "80" },
  createVnicDetails: { subnetId: OCI_IDS.publicSubnet, hostnameLabel: "web", nsgIds: [OCI_IDS.webNsg] },
  metadata: { user_data: USER_DATA, tier: "bronze" },
  freeformTags: { role: "web" },
  definedTags: { "Ops.Team": "storefront" },
  agentConfig: { pluginsConfigs: [{ name: "Bastion", desiredState: "ENABLED" }] },
});

const free = (sim) => ({
  ...placed(sim),
  shape: OCI_IDS.freeShape,
  sourceDetails: { sourceType: "image", sourceId: OCI_IDS.newerLinuxImage },
  createVnicDetails: { subnetId: OCI_IDS.privateSubnet, assignPublicIp: "false" },
});

/** One after the other, so that they get the same ids in every run. Oracle's provider would remove the tag defaults. */
const declaring = (instances) => `
  const oracle = require("bridged")("oci");
  const ignoreDefinedTags = ["Oracle-Tags.CreatedBy", "Oracle-Tags.CreatedOn"];
  const provider = new oracle.Provider("oracle", { disableAutoRetries: true, ignoreDefinedTags });
  const Instance = oracle.resource("CoreInstance");
  let dependsOn = [];
  for (const [name, args] of Object.entries(${JSON.stringify(instances)}))
    dependsOn = [new Instance(name, args, { provider, dependsOn })];`;

/** The export without the parts that name this machine's files, and the launches that make its instances again. */
function recording({ version, deployment }, sim) {
  const resources = deployment.resources
    .filter(({ type }) => type.startsWith("oci:"))
    .map(({ sourcePosition, stackTrace, ...resource }) => resource);
  return { launches: sim.oci.instances().map(({ launchBody }) => launchBody), version, deployment: { resources } };
}

async function bridge(stack, sim) {
  await installBridge(stack, "oci");
  Object.assign(stack.env, ociProviderEnvironment(sim));
}

describe("Oracle's provider under Pulumi's bridge", () => {
  before(function () {
    this.timeout(0);
    return getBridge(["oci"]);
  });

  scenario("runs examples/mixed, and repairs and destroys an instance beside ours", async (stack, sim) => {
    await bridge(stack, sim);
    stack.write("node_modules/@pulumi/oci/index.js", ORACLE_SDK);
    const declare = (source) => stack.write("index.js", transpile(source, { module: ModuleKind.CommonJS }));
    declare(mixed(sim));

    await stack.ok.up();
    const ours = sim.oci.instance("web");
    const reserved = sim.oci.publicIps().find(({ lifetime }) => lifetime === "RESERVED");
    assert.deepEqual([sim.oci.instance("theirs").id, ours.id], [idOf(stack, "theirs"), idOf(stack, "web")]);
    assert.deepEqual([ours.vnic.nsgIds, ours.imageId], [[idOf(stack, "group")], OCI_IDS.newerLinuxImage]);
    assert.deepEqual([reserved.id, reserved.ipAddress], [idOf(stack, "address"), ours.vnic.publicIp]);
    await stack.assertSettled();

    sim.oci.edit("theirs", { freeformTags: { role: "edited" } });
    declare(mixed(sim).replace("availabilityDomain: 1,", '$& freeformTags: { role: "web" },'));
    // The preview would show the address too, if the instance's update made `privateIpId` unknown.
    const { output } = await stack.ok.up("--refresh", "--skip-preview=false");
    assert.doesNotMatch(output, /^ +[~+-]+ +\S*PublicIp address (update|replace)/im);
    assert.match(output, /~ 2 to update/);
    assert.deepEqual(sim.oci.instance("theirs").freeformTags, { role: "worker" });

    await stack.ok.destroy();
    assert.deepEqual([sim.oci.instances(), sim.oci.publicIps()], [[], []]);
    assert.equal((await sim.call("GET", `networkSecurityGroups/${ours.vnic.nsgIds[0]}`)).status, 404);
  });

  scenario(
    "plans empty after a creation and an update of each part, and leaves a state that is adopted",
    async (stack, sim) => {
      await bridge(stack, sim);
      await stack.program(declaring({ web: web(sim), free: free(sim) }));
      await stack.ok.up("--skip-preview");
      await stack.assertSettled();
      const exported = JSON.parse((await stack.run(["stack", "export"], { events: false })).stdout);
      await assertAdopts(sim, exported);
      if (process.env.PULUMI_STEADY_RECORD)
        writeFileSync(fixturePath(RECORDING), `${JSON.stringify(recording(exported, sim), undefined, 2)}\n`);

      const { sourceDetails, createVnicDetails, metadata } = web(sim);
      const changed = {
        ...web(sim),
        displayName: "shop",
        metadata: { ...metadata, tier: "gold" },
        sourceDetails: { ...sourceDetails, bootVolumeSizeInGbs: "100" },
        createVnicDetails: { ...createVnicDetails, nsgIds: [OCI_IDS.sshNsg], assignPublicIp: "false" },
      };
      await stack.program(declaring({ web: changed, free: { ...free(sim), state: "STOPPED" } }));
      assert.deepEqual(opsOf(await stack.ok.up("--skip-preview")), ["update free", "update web"]);
      await stack.assertSettled();
      const [shop, stopped] = sim.oci.instances();
      assert.deepEqual(
        [shop.displayName, shop.metadata.tier, shop.bootVolume.sizeInGBs, shop.vnic.nsgIds, shop.vnic.publicIp],
        ["shop", "gold", 100, [OCI_IDS.sshNsg], null],
      );
      assert.equal(stopped.lifecycleState, "STOPPED");

      await stack.ok.destroy();
      assert.deepEqual([sim.oci.instances(), sim.oci.volumes()], [[], []]);
    },
  );

  scenario(
    "gets by with the least permissions too",
    async (stack, sim) => {
      await bridge(stack, sim);
      await stack.program(declaring({ free: free(sim) }));
      await stack.ok.up("--skip-preview");
      assert.equal(sim.oci.instances().length, 1);
      await stack.ok.destroy();
      assert.deepEqual(sim.oci.instances(), []);
    },
    { dialect: "least-rights" },
  );
});
