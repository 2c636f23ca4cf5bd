import assert from "node:assert/strict";
import { Deployment } from "../../../providers/vra";
import { TestStack, VRA_IDS } from "../../../testing";
import { base, fromBlueprint, inline, scenario } from "./stack";

describe("vra.Deployment in cases reported against VMware's Terraform provider", () => {
  scenario("#207: defaults that the server adds are outputs", async ({ apply, stack }) => {
    await apply({ inputs: { host: "fern1" } });
    assert.deepEqual(stack.outputs("it").inputs, { host: "fern1" });
    assert.deepEqual(stack.outputs("it").inputsIncludingDefaults, { host: "fern1", cores: 2, backup: false });
    assert.deepEqual((await apply({ inputs: { host: "fern1", cores: 3 } })).changes, { it: "update" });
  });

  scenario("#614: structured inputs compare while the schema cannot be had", async ({ sim, apply, quiet, live }) => {
    const rule = (ports) => ({ catalogItem: "firewall-rule", inputs: { ports, contact: { team: "a", pager: true } } });
    await apply(rule([80, 443]));
    sim.inject({ path: "/catalog/api/items/", fault: { status: 500 }, times: Infinity });
    await quiet(rule([80, 443]));
    await quiet(rule('[ "80", 443 ]'));
    await apply(rule([443, 80]));
    assert.deepEqual(live().appliedInputs.ports, [443, 80]);
  });

  scenario("#317: an undeclared owner is the server's", async ({ vra, apply, quiet, stack }) => {
    await apply();
    assert.equal(stack.outputs("it").owner, "builder");
    vra.editDeployment("fern", { owner: "gardener" });
    await quiet({});
    assert.deepEqual((await apply({ owner: "builder" })).changes, { it: "update" });
  });

  for (const dialect of [undefined, "old-owner-form,owner-domain"]) {
    scenario(
      `#290: a declared owner takes one up${dialect ? `, under ${dialect}` : ""}`,
      async ({ apply, quiet, live, history }) => {
        await apply({ owner: "Gardener" });
        assert.match(live().ownedBy, /^gardener/);
        assert.deepEqual(history(), ["Create", "Change Owner"]);
        await quiet({ owner: "gardener@example.com" });
      },
      dialect,
    );
  }

  scenario("#219: a new item version replaces, and the old one goes last", async ({ vra, apply, refuses }) => {
    await apply({ catalogItemVersion: "1" });
    await refuses({ catalogItemVersion: "2" }, /catalogItemVersion replaces/);
    await refuses({ catalogItemVersion: "9", allowReplace: true }, /no version "9"/);
    assert.deepEqual((await apply({ catalogItemVersion: "2", allowReplace: true })).changes, { it: "replace" });
    assert.deepEqual(
      vra.requests().map(({ name }) => name),
      ["Create", "Create", "Delete"],
    );
    assert.equal(vra.deployment("fern").catalogItemVersion, "2");
  });

  scenario(
    "#477: inputs change after their version is withdrawn",
    async ({ vra, apply, live }) => {
      await apply({ inputs: { cores: 2 } });
      vra.releaseVersion("small-vm", "5");
      vra.withdrawVersion("small-vm", "4");
      assert.deepEqual((await apply({ inputs: { cores: "4" } }, { refresh: true })).changes, { it: "update" });
      assert.deepEqual([live().appliedInputs.cores, live().catalogItemVersion], [4, "4"]);
    },
    "catalog-only",
  );

  for (const dialect of [undefined, "bare-updates"]) {
    scenario(
      `#502: a failed Update stays pending${dialect ? `, under ${dialect}` : ""}`,
      async ({ vra, apply, declare, stack, live }) => {
        await apply({ inputs: { cores: 2 } });
        vra.failNextRequest("no host has room");
        await assert.rejects(declare({ inputs: { cores: 16 } }).up(), /no host has room/);
        await stack.refresh();
        assert.equal(live().inputs.cores, 16);
        await assert.rejects(stack.assertSettled(), /update it.*no host has room/s);
        vra.runAction("fern", "Deployment.PowerOff");
        await assert.rejects(stack.assertSettled(), /update it/);
        await apply({ inputs: { cores: 16 } });
        assert.equal(live().appliedInputs.cores, 16);
      },
      dialect,
    );
  }

  for (const next of ["up", "refresh and up", "destroy"]) {
    scenario(`#153: a failed create is dealt with by ${next}`, async ({ vra, declare, apply, stack }) => {
      vra.failNextRequest("address pool is empty");
      await assert.rejects(declare().up(), /address pool is empty/);
      assert.equal(stack.id("it"), vra.deployment("fern").id);
      await (next === "destroy" ? stack.destroy() : apply({}, { refresh: next !== "up" }));
      assert.deepEqual(
        vra.deployments().map(({ status }) => status),
        next === "destroy" ? [] : ["CREATE_SUCCESSFUL"],
      );
    });
  }

  scenario(
    "#179: a reply of one object yields the id",
    async ({ vra, apply, stack }) => {
      await apply();
      assert.deepEqual(
        vra.deployments().map(({ id }) => id),
        [stack.id("it")],
      );
    },
    "object-reply",
  );

  scenario("#203: a create that ends as updated succeeded", async ({ vra, apply, stack }) => {
    vra.followNextRequest("Deployment.PowerOff");
    await apply();
    assert.equal(stack.outputs("it").status, "UPDATE_SUCCESSFUL");
  });

  scenario("#145: the loser of a race for a name records nothing", async ({ sim, vra, declare, stack }) => {
    vra.raceName("fern");
    const args = { ...base, ...fromBlueprint("two-tier") };
    await declare(args).up();
    const rival = new TestStack(sim).declare("it", Deployment, args);
    await assert.rejects(rival.up(), /another request took it|already exists/);
    assert.equal(rival.has("it"), false);
    assert.equal(vra.deployments().length, 1);
    await stack.assertSettled();
  });

  scenario("#145: of two resources with one name, one is tracked", async ({ vra, declare, stack }) => {
    const args = { ...base, ...fromBlueprint("two-tier") };
    const { errors } = await declare(args).declare("twin", Deployment, args).up({ mayFail: true });
    assert.equal(errors.length, 1);
    assert.notEqual(stack.has("it"), stack.has("twin"));
    assert.equal(vra.deployments().length, 1);
  });

  scenario("#197: a missing Update action is named", async ({ vra, apply, refuses, stack }) => {
    await apply({ inputs: { cores: 2 } });
    vra.withholdAction("Deployment.Update");
    await refuses({ description: "more", inputs: { cores: 4 } }, /Deployment\.Update/);
    assert.deepEqual(stack.outputs("it").inputs, { cores: 2 });
  });

  scenario("#609: a value outside the list is refused", async ({ apply, refuses, stack }) => {
    await apply({ inputs: { tier: "bronze" } });
    await refuses({ inputs: { tier: "tin" } }, /inputs\.tier: must be one of "bronze", "silver"/);
    assert.deepEqual(stack.outputs("it").inputs, { tier: "bronze" });
  });

  scenario("#296: an import needs no action", async ({ vra, declare, quiet, refuses, history }) => {
    vra.addDeployment({ name: "fern", version: "2", inputs: { site: "north", numCpu: 4 } });
    vra.withholdAction("Deployment.Update");
    const inputs = { site: "north", numCpu: "4" };
    await declare({ inputs }, { import: "fern" }).up();
    await quiet({ inputs });
    assert.deepEqual(history(), ["Create"]);
    await refuses({ inputs: { ...inputs, site: "south" } }, /Deployment\.Update/);
  });

  scenario("#303: a lost machine is drift, and one that was given up is not", async ({ vra, apply, stack, live }) => {
    const cluster = (nodes) => ({ ...fromBlueprint("cluster"), inputs: { nodes } });
    await apply(cluster(3));
    vra.removeMachine("fern", "node[1]");
    await assert.rejects(stack.assertSettled(), /lost node\[1\]/);
    await apply(cluster(3), { refresh: true });
    assert.equal(live().resources.length, 3);
    await apply(cluster(2));
    assert.equal(live().resources.length, 2);
    await apply(fromBlueprint("cluster"));
    vra.editDeployment("fern", { inputs: { nodes: 3 } });
    await stack.refresh();
    vra.editDeployment("fern", { inputs: { nodes: 2 } });
    await stack.assertSettled();
  });

  scenario("#467: resource properties refresh and plan nothing", async ({ vra, apply, quiet, stack }) => {
    await apply({ expandResources: true, inputs: { disks: [] } });
    const args = { expandResources: true, inputs: { disks: [{ mount: "/data", gb: 20 }] } };
    assert.deepEqual((await apply(args)).changes, { it: "update" });
    vra.editResource("fern", "vm", { tag: "audited" });
    await quiet(args);
    const { tag, disks } = stack.outputs("it").resourceProperties.vm;
    assert.deepEqual({ tag, disks }, { tag: "audited", disks: args.inputs.disks });
  });

  scenario("#440: inline content is edited in place", async ({ apply, quiet, stack, live }) => {
    await apply(inline("resources: {net: {type: Cloud.Network}}"));
    await quiet(inline("\ufeff# One network\r\nresources:\r\n  net:\r\n    type: Cloud.Network\r\n"));
    const { changes } = await apply(inline("resources: {net: {type: Cloud.Network}, vm: {type: Cloud.Machine}}"));
    assert.deepEqual(changes, { it: "update" });
    assert.equal(live().resources.length, 2);
    assert.equal(stack.outputs("it").blueprintId, undefined);
  });

  scenario("#430: an item's name is resolved within the project", async ({ apply, quiet, live }) => {
    await apply({ catalogItemVersion: "4" });
    assert.equal(live().catalogItemId, VRA_IDS.smallVm);
    const byId = { project: undefined, catalogItem: undefined, projectId: VRA_IDS.garden, catalogItemVersion: 4 };
    await quiet({ ...byId, catalogItemId: VRA_IDS.smallVm });
  });
});
