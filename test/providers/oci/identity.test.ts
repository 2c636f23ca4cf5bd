import assert from "node:assert/strict";
import { Instance } from "../../../providers/oci";
import { OCI_IDS as IDS } from "../../../testing";
import { baseOn, scenario, vnic } from "./stack";

describe("which object an oci.Instance is", () => {
  scenario("survives becoming a get", async ({ apply, stack, ids }) => {
    await apply();
    const id = stack.id("it");
    await stack.declare("it", Instance, {}, { id }).up();
    await stack.destroy();
    assert.deepEqual(ids(), [id]);
  });

  const onVlan = { subnetId: undefined, vlanId: IDS.vlan, privateIp: "10.3.9.9" };
  for (const held of [{ hostnameLabel: "ledger" }, { privateIp: "10.0.9.9" }, onVlan]) {
    scenario(
      `survives a new logical name with no alias, by its ${Object.values(held).at(-1)}`,
      async ({ sim, apply, stack, ids }) => {
        await apply(vnic(held));
        const [id] = ids();
        const args = { ...baseOn(sim), ...vnic(held) };
        stack.remove("it").declare("web", Instance, args);
        await assert.rejects(stack.up({ continueOnError: true }), /aliases: \[\{ name: "it" \}\]/);
        await stack.declare("web", Instance, args, { aliases: [{ name: "it" }] }).up();
        assert.deepEqual([ids(), stack.id("web")], [[id], id]);
      },
    );
  }
});

describe("an oci.Instance that answers 404", () => {
  const HIDDEN = {
    "its VNIC": [[], /VNIC .* still exists/],
    "its boot volume": [["network"], /boot volume .* still exists/],
    nothing: [["network", "volumes"], /Neither its VNIC nor its boot volume/],
  };
  for (const [trace, [families, words]] of Object.entries(HIDDEN)) {
    scenario(`stays in state after a move out of sight that leaves ${trace} in sight`, async (t) => {
      await t.apply();
      const id = t.stack.id("it");
      t.edit({ compartmentId: IDS.otherCompartment });
      t.oci.revokePermission({ compartmentId: IDS.otherCompartment });
      for (const only of families) t.oci.revokePermission({ only });
      await assert.rejects(t.stack.up({ refresh: true }), words);
      await assert.rejects(t.stack.destroy(), new RegExp(`PULUMI_STEADY_GONE=${id}`));
      assert.deepEqual([t.ids(), t.stack.id("it")], [[id], id]);
      t.stack.env.PULUMI_STEADY_GONE = id;
      await t.stack.destroy();
      assert.deepEqual([t.ids(), t.oci.volumes().length, t.stack.has("it")], [[id], 1, false]);
    });
  }

  const DELETIONS = {
    "with its disk": [false, []],
    "without its disk": [true, []],
    "whose network cannot be read": [false, ["network"]],
  };
  for (const [which, [preserveBootVolume, families]] of Object.entries(DELETIONS)) {
    scenario(
      `leaves state after a purge ${which}`,
      async ({ oci, apply, stack }) => {
        await apply();
        oci.terminate(stack.id("it"), { preserveBootVolume });
        for (const only of families) oci.revokePermission({ only });
        assert.deepEqual((await stack.refresh()).messages, []);
        assert.equal(stack.has("it"), false);
      },
      "terminated-purged",
    );
  }

  scenario("is deleted with one read before, and then only watched", async ({ sim, apply, stack }) => {
    await apply();
    const sent = sim.requests().length;
    await stack.destroy();
    assert.equal(
      sim
        .requests()
        .slice(sent)
        .map(({ method }) => method)
        .join(" "),
      "GET DELETE GET GET",
    );
  });
});
