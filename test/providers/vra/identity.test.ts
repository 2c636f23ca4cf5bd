import assert from "node:assert/strict";
import { Deployment } from "../../../providers/vra";
import { VRA_IDS } from "../../../testing";
import { base, fromBlueprint, scenario, writes } from "./stack";

describe("which object a vra.Deployment is", () => {
  scenario("survives becoming a get by name", async ({ vra, apply, stack }) => {
    await apply();
    const id = stack.id("it");
    await stack.declare("it", Deployment, {}, { id: "fern" }).up();
    await stack.destroy();
    assert.equal(vra.deployments()[0]?.id, id);
  });

  scenario("survives a new logical name with no alias, and the alias works", async ({ vra, apply, stack }) => {
    await apply();
    const id = stack.id("it");
    stack.remove("it").declare("web", Deployment, base);
    await assert.rejects(stack.up({ continueOnError: true }), /aliases: \[\{ name: "it" \}\]/);
    await stack.declare("web", Deployment, base, { aliases: [{ name: "it" }] }).up();
    assert.deepEqual([vra.deployments().map((one) => one.id), stack.id("web")], [[id], id]);
  });
});

describe("a vra.Deployment's references", () => {
  const REFERENCES = {
    project: ["projects", VRA_IDS.garden, {}],
    catalogItem: ["items", VRA_IDS.smallVm, {}],
    blueprint: ["blueprints", VRA_IDS.twoTier, fromBlueprint("two-tier")],
  };
  for (const [field, [kind, id, args]] of Object.entries(REFERENCES)) {
    scenario(`take a renamed ${field} for no move, whether or not the program follows`, async (t) => {
      await t.apply(args);
      t.vra.rename(kind, id, "renamed");
      await t.quiet(args);
      await t.apply({ ...args, inputs: { cores: 4 }, ...(field === "blueprint" && { blueprintVersion: "2" }) });
      await t.apply({ ...args, inputs: { cores: 4 }, [field]: "renamed" });
      assert.deepEqual([t.history(), t.vra.deployments().length], [["Create", "Update"], 1]);
    });
  }

  scenario("follow a renamed item with no refresh and no write", async ({ sim, vra, apply }) => {
    await apply();
    vra.rename("items", VRA_IDS.smallVm, "renamed");
    const sent = writes(sim).length;
    await apply({ catalogItem: "renamed", allowReplace: true });
    assert.equal(writes(sim).length, sent);
  });

  scenario("take a namesake of the project for drift", async ({ vra, apply, live }) => {
    await apply();
    vra.rename("projects", VRA_IDS.garden, "Old garden");
    vra.rename("projects", VRA_IDS.orchard, "Garden");
    assert.deepEqual((await apply({}, { refresh: true })).changes, { it: "update" });
    assert.equal(live().projectId, VRA_IDS.orchard);
  });

  scenario("take a namesake of the blueprint for drift", async ({ vra, apply, live }) => {
    await apply(fromBlueprint("two-tier"));
    vra.rename("blueprints", VRA_IDS.twoTier, "old-two-tier");
    const id = vra.addBlueprint({ name: "two-tier", content: "resources: {vm: {type: Cloud.Machine}}" });
    await apply(fromBlueprint("two-tier"), { refresh: true });
    assert.equal(live().blueprintId, id);
  });

  scenario("show a namesake of the item, and never replace on that account", async ({ vra, apply, declare, stack }) => {
    await apply();
    const id = stack.id("it");
    vra.rename("items", VRA_IDS.smallVm, "old-small-vm");
    vra.addItem({ name: "small-vm" });
    await assert.rejects(
      declare({ allowReplace: true }).up({ refresh: true }),
      /cannot be changed in place:\s+catalogItem/,
    );
    assert.deepEqual([vra.deployments().length, stack.id("it")], [1, id]);
  });
});

describe("a vra.Deployment that answers 404", () => {
  scenario("stays in state when another owner has it, until the user lets go", async (t) => {
    await t.apply();
    const id = t.stack.id("it");
    t.vra.stopSharing();
    t.vra.editDeployment(id, { owner: "gardener" });
    const doubt = new RegExp(`name is still taken.*PULUMI_STEADY_GONE=${id}`, "s");
    await assert.rejects(t.stack.up({ refresh: true }), doubt);
    await assert.rejects(t.stack.destroy(), doubt);
    assert.equal(t.stack.id("it"), id);
    t.stack.env.PULUMI_STEADY_GONE = id;
    await t.stack.destroy();
    assert.deepEqual([t.stack.has("it"), t.vra.deployments().length], [false, 1]);
  });

  scenario("stays in state when one update renamed it and gave it away", async ({ vra, apply, declare, stack }) => {
    await apply();
    vra.stopSharing();
    await assert.rejects(declare({ name: "moss", owner: "gardener" }).up());
    assert.equal(vra.deployment("moss").ownedBy, "gardener");
    await assert.rejects(stack.refresh(), /may have ended this user's access/);
    vra.runAction("moss", "Deployment.ChangeOwner", { newOwner: "builder", ownerType: "USER" });
    await apply({ name: "moss" }, { refresh: true });
  });

  scenario("stays in state when someone has both renamed and hidden it", async ({ vra, apply, stack }) => {
    await apply();
    const id = stack.id("it");
    vra.stopSharing();
    vra.editDeployment(id, { name: "moss", owner: "gardener" });
    for (const command of [() => stack.up({ refresh: true }), () => stack.destroy()])
      await assert.rejects(command(), new RegExp(`no record of its deletion.*PULUMI_STEADY_GONE=${id}`, "s"));
    assert.deepEqual([vra.deployments().map((one) => one.id), stack.id("it")], [[id], id]);
  });

  scenario("leaves state on the user's word once the server has forgotten it", async ({ vra, apply, stack }) => {
    await apply();
    const id = stack.id("it");
    vra.runAction(id, "Deployment.Delete");
    vra.purgeDeployment(id);
    await assert.rejects(stack.refresh(), /no record of its deletion/);
    stack.env.PULUMI_STEADY_GONE = id;
    await stack.refresh();
    assert.equal(stack.has("it"), false);
  });

  const DELETIONS = {
    "that the server still shows on request": () => undefined,
    "whose name another has now": (vra, id) => {
      vra.purgeDeployment(id);
      vra.addDeployment({ name: "fern" });
    },
  };
  for (const [which, afterwards] of Object.entries(DELETIONS)) {
    scenario(`leaves state after a deletion ${which}`, async ({ vra, apply, stack }) => {
      await apply();
      const id = stack.id("it");
      vra.runAction(id, "Deployment.Delete");
      afterwards(vra, id);
      await stack.refresh();
      assert.equal(stack.has("it"), false);
    });
  }

  scenario("is deleted with one read before and three after", async ({ sim, apply, stack }) => {
    await apply();
    const sent = sim.requests().length;
    await stack.destroy();
    const requests = sim
      .requests()
      .slice(sent)
      .filter(({ path }) => path.startsWith("/deployment/"));
    assert.equal(requests.map(({ method }) => method).join(" "), "GET DELETE GET GET GET");
  });
});
