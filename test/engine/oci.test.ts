import assert from "node:assert/strict";
import { OCI_IDS as IDS, startOci } from "../../simulators/oci";
import { until } from "../simulators/support";
import { idOf, opsOf, rowOf, scenarios, urnOf } from "../support/scenario";

const COUNT = 17;
const scenario = scenarios(startOci);

const program = (count) => `
  for (let i = 0; i < ${count}; i++) {
    new oci.Instance("node-" + i, {
      availabilityDomain: "AD-1",
      compartmentId: "${IDS.compartment}",
      displayName: "node-" + i,
      shape: "${IDS.applianceFlexShape}",
      shapeConfig: { ocpus: 2, memoryInGbs: 32 },
      sourceDetails: { sourceType: "image", sourceId: "${IDS.linuxImage}", bootVolumeSizeInGbs: "100" },
      createVnicDetails: {
        subnetId: "${IDS.privateSubnet}",
        nsgIds: ["${IDS.webNsg}", "${IDS.sshNsg}"],
        assignPublicIp: "false",
      },
      metadata: { ssh_authorized_keys: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 deployer\\n" },
      availabilityConfig: { isLiveMigrationPreferred: true, recoveryAction: "RESTORE_INSTANCE" },
      freeformTags: { env: "prod", team: "billing" },
    });
  }`;

describe("oci.Instance under the real CLI", () => {
  scenario(
    "leaves 17 instances on an appliance alone, and names the one tag that drifts @both",
    async (stack, sim) => {
      await stack.program(program(COUNT));
      await stack.ok.up("--skip-preview");
      assert.equal(sim.oci.instances().length, COUNT);
      await stack.assertSettled();

      sim.oci.edit("node-4", { freeformTags: { env: "test", team: "billing" } });
      const drifted = await stack.fails.preview(/no changes were expected/, "--refresh", "--expect-no-changes");
      assert.deepEqual(opsOf(drifted), ["update node-4"]);
      assert.deepEqual(rowOf(drifted, "node-4").match(/\S+: live .*/g), [
        'freeformTags.env: live "test", declared "prod"',
      ]);
    },
    { dialect: "appliance", tls: true },
  );

  scenario(
    "ends with one instance after a kill during launch, and a new one after --replace",
    async (stack, sim) => {
      const ids = () => sim.oci.instances().map(({ id }) => id);
      await stack.program(program(1));
      sim.inject({ method: "POST", path: /instances$/, fault: "hangAfterWrite" });
      const running = stack.start(["up"]);
      await until(() => ids().length > 0);
      await running.kill();
      await stack.cancel();
      const [first] = ids();

      await stack.ok.up();
      assert.deepEqual([ids(), idOf(stack, "node-0")], [[first], first]);
      await stack.ok.up("--replace", urnOf(stack, "node-0"));
      assert.deepEqual(ids(), [idOf(stack, "node-0")]);
      assert.notEqual(ids()[0], first);
    },
    { dialect: "appliance,retry-tokens-ignored" },
  );

  const single = (vnic, more = "", options = "{}") => `
    new oci.Instance("it", {
      availabilityDomain: "Kqzt:PHX-AD-1",
      compartmentId: "${IDS.compartment}",
      shape: "${IDS.flexShape}",
      shapeConfig: { ocpus: 1 },
      sourceDetails: { sourceId: "${IDS.linuxImage}" },
      createVnicDetails: { subnetId: "${IDS.publicSubnet}", ${vnic} },
      ${more}
    }, ${options});`;
  const idsOf = (objects) => objects.map(({ id }) => id);

  scenario("keeps the disk behind a fixed address until the new instance runs", async (stack, sim) => {
    await stack.program(single('privateIp: "10.0.9.9"'));
    await stack.ok.up("--skip-preview");
    const [disk] = idsOf(sim.oci.volumes());
    await stack.program(single('privateIp: "10.0.9.9"', 'metadata: { user_data: "ZWNobw==" }, allowReplace: true'));
    sim.oci.failNextLaunch("the host caught a cold");
    await stack.fails.up(new RegExp(`caught a cold.*boot volume ${disk}`, "s"), "--skip-preview");
    sim.settle();
    assert.deepEqual([sim.oci.instances(), idsOf(sim.oci.volumes())], [[], [disk]]);

    await stack.ok.up("--skip-preview");
    const { vnic, bootVolume } = sim.oci.instance(idOf(stack, "it"));
    assert.deepEqual([vnic.privateIp, idsOf(sim.oci.volumes())], ["10.0.9.9", [bootVolume.id]]);
  });

  scenario("names what a killed --replace launched, and takes it by the printed import", async (stack, sim) => {
    const label = 'hostnameLabel: "ledger"';
    await stack.program(single(label));
    await stack.ok.up("--skip-preview");
    sim.inject({ method: "POST", path: /instances$/, fault: "hangAfterWrite" });
    const running = stack.start(["up", "--skip-preview", "--replace", urnOf(stack, "it")]);
    await until(() => sim.oci.instances().length > 1);
    await running.kill();
    await stack.cancel();
    const [, launched] = idsOf(sim.oci.instances());

    await stack.fails.up(new RegExp(`\\{ import: "${launched}" \\}.*allowReplace`), "--skip-preview");
    await stack.program(single(label, "allowReplace: true", `{ import: "${launched}" }`));
    await stack.ok.up("--skip-preview");
    assert.deepEqual(
      [idsOf(sim.oci.instances()), idOf(stack, "it"), sim.oci.volumes().length],
      [[launched], launched, 1],
    );
  });
});
