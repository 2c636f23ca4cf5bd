import assert from "node:assert/strict";
import { Deployment } from "../../../providers/vra";
import { TestStack, VRA_IDS } from "../../../testing";
import { base, fromBlueprint, inline, scenario, warnings, writes } from "./stack";

describe("vra.Deployment on a server that nests its ids", () => {
  const SOURCES = {
    "the catalog": { catalogItemVersion: "2" },
    "a blueprint": { ...fromBlueprint("two-tier"), blueprintVersion: "1" },
    "inline content": inline("inputs: {cores: {type: integer}}"),
  };
  for (const [source, args] of Object.entries(SOURCES)) {
    scenario(
      `from ${source} gets no request that was not asked for, and a move shows`,
      async ({ vra, apply, history, live, stack }) => {
        await apply({ ...args, inputs: { cores: 2 } });
        await apply({ ...args, inputs: { cores: 4 } });
        assert.deepEqual(history(), ["Create", "Update"]);
        const { projectId, catalogItemId } = stack.outputs("it");
        assert.deepEqual([projectId, catalogItemId], [VRA_IDS.garden, live().catalogItemId]);
        vra.editDeployment("fern", { project: "Orchard" });
        await apply({ ...args, inputs: { cores: 4 } }, { refresh: true });
        assert.equal(live().projectId, VRA_IDS.garden);
      },
      "nested-ids",
    );
  }

  scenario(
    "settles when a shared list serves the refresh",
    async ({ sim, vra, stack }) => {
      for (let i = 0; i < 30; i++) {
        const args = { ...base, name: `fern-${i}`, catalogItemVersion: "4" };
        stack.declare(args.name, Deployment, args, { import: vra.addDeployment({ name: args.name }) });
      }
      await stack.up();
      await stack.assertSettled();
      assert.ok(sim.requests().some(({ path }) => path.includes("ids=")));
      assert.deepEqual(writes(sim), []);
    },
    "nested-ids",
  );

  for (const lacking of [{ catalog: undefined }, { project: undefined }, { catalog: { id: VRA_IDS.smallVm } }]) {
    scenario(
      `asks again plainly when the reply has ${JSON.stringify(lacking, (_, value) => value ?? null)}`,
      async ({ sim, apply, quiet, stack }) => {
        await apply({ catalogItemVersion: "2" });
        const { body } = await sim.call("GET", `deployments/${stack.id("it")}?expand=project,catalog,lastRequest`);
        sim.inject({ path: "expand=catalog", times: Infinity, fault: { status: 200, body: { ...body, ...lacking } } });
        await quiet({ catalogItemVersion: "2" });
      },
      "nested-ids",
    );
  }
});

describe("vra.Deployment on a server with no Update", () => {
  scenario(
    "says what is offered, and both ways to replace it work",
    async ({ vra, apply, refuses, declare, stack, live }) => {
      await apply({ inputs: { cores: 2 } });
      const advice =
        /not offer .*Deployment\.Update.* offers Deployment\.ChangeLease, .*--replace.*replaceOnChanges: \["inputs"\]/s;
      await refuses({ inputs: { cores: 4 } }, advice);
      await stack.up({ replace: ["it"] });
      assert.equal(live().appliedInputs.cores, 4);
      await declare({ inputs: { cores: 8 } }, { replaceOnChanges: ["inputs"] }).up();
      assert.deepEqual([live().appliedInputs.cores, vra.deployments().length], [8, 1]);
    },
    "no-update",
  );
});

describe("vra.Deployment behind other answers", () => {
  const password = { VRA_REFRESH_TOKEN: undefined, VRA_USERNAME: "builder", VRA_PASSWORD: "builder-password" };
  for (const dialect of ["config-redirect", "config-redirect,vcfa"]) {
    scenario(
      `logs in either way under ${dialect}, also with an organization`,
      async ({ sim, vra }) => {
        for (const [name, login] of Object.entries({ token: {}, password })) {
          const env = { ...sim.env, VCFA_ORGANIZATION: "acme", ...login };
          await new TestStack({ ...sim, env }).declare("it", Deployment, { ...base, name }).up();
        }
        assert.equal(vra.deployments().length, 2);
        assert.ok(!sim.requests().some(({ path }) => path.startsWith("/login")));
      },
      dialect,
    );
  }

  scenario(
    "is created once though the name check is refused, and is not given up on its word",
    async ({ sim, vra, apply, declare, stack }) => {
      sim.inject({ method: "POST", path: "/catalog/", fault: "lostReply" });
      await assert.rejects(declare().up(), /reply was lost.*import/s);
      await apply({ name: "moss" });
      assert.equal(vra.deployments().length, 2);
      vra.hideDeployment("moss");
      await assert.rejects(stack.refresh(), /will not say whether its name is taken.*PULUMI_STEADY_GONE/s);
      vra.hideDeployment("moss", false);
      vra.runAction("moss", "Deployment.Delete");
      await stack.refresh();
      assert.equal(stack.has("it"), false);
    },
    "name-check-refused",
  );

  scenario(
    "is destroyed where a 404 has only a message",
    async ({ vra, apply, stack }) => {
      await apply();
      await stack.destroy();
      assert.deepEqual([stack.has("it"), vra.deployments()], [false, []]);
    },
    "bare-404",
  );

  for (const body of [undefined, { status: 404, error: "Not Found" }]) {
    scenario(`is gone after a 404 with ${JSON.stringify(body)} only if it is`, async ({ sim, vra, apply, stack }) => {
      await apply();
      sim.inject({ path: `/${stack.id("it")}?`, times: Infinity, fault: { status: 404, body } });
      await stack.assertSettled();
      vra.runAction("fern", "Deployment.Delete");
      await stack.refresh();
      assert.equal(stack.has("it"), false);
    });
  }

  scenario("is destroyed though a poll at the end is refused", async ({ sim, vra, apply, stack }) => {
    await apply();
    sim.inject({ method: "GET", path: stack.id("it"), skip: 1, fault: { status: 403 } });
    await stack.destroy();
    assert.deepEqual([sim.faultsMet().length, vra.deployments()], [1, []]);
  });

  scenario("belongs to its creator on a release that knows no owners", async ({ sim, apply, quiet, stack }) => {
    await apply({ owner: "builder" });
    const { body } = await sim.call("GET", `deployments/${stack.id("it")}?expand=project,catalog`);
    const fault = { status: 200, body: { ...body, ownedBy: undefined } };
    sim.inject({ path: `/${stack.id("it")}?`, times: Infinity, fault });
    await quiet({ owner: "builder" });
  });
});

describe("vra.Deployment's addresses", () => {
  scenario(
    "are found by a refresh when they come late",
    async ({ vra, apply, stack, live }) => {
      await apply();
      assert.equal(stack.outputs("it").primaryIp, undefined);
      vra.advanceClock(120_000);
      await stack.refresh();
      assert.equal(stack.outputs("it").primaryIp, live().resources[0].properties.address);
      await stack.assertSettled();
    },
    "late-address",
  );

  scenario("come from the first network of a machine that has none of its own", async ({ vra, declare, stack }) => {
    vra.addDeployment({ name: "fern" });
    vra.editResource("fern", "vm", { address: undefined, networks: [{}, { address: "192.0.2.77" }] });
    await declare({}, { import: "fern" }).up();
    assert.equal(stack.outputs("it").primaryIp, "192.0.2.77");
  });
});

describe("vra.Deployment with an expired lease", () => {
  const nextYear = `${new Date().getUTCFullYear() + 1}-06-01T12:00:00Z`;

  scenario("has one warning on its row and no change, until it is extended", async (t) => {
    await t.apply({ inputs: { cores: 2 } });
    t.vra.expireLease("fern");
    const preview = await t.stack.preview({ refresh: true });
    assert.deepEqual(preview.changes, {});
    assert.match(warnings(preview).join("\n"), /^it: The lease ended .*`leaseExpireAt`[^\n]*$/);
    await t.stack.refresh();
    assert.equal(t.stack.outputs("it").resources[0].powerState, "OFF");

    await t.refuses({ description: "more", inputs: { cores: 4 } }, /Deployment\.Update .*lease ended/);
    await t.apply({ inputs: { cores: 4 }, leaseExpireAt: nextYear });
    assert.deepEqual(t.history(), ["Create", "Expire", "Change Lease", "Update"]);
    assert.deepEqual(warnings(await t.stack.preview({ refresh: true })), []);
  });

  scenario(
    "is imported with the day of its deletion, and can be destroyed",
    async ({ vra, declare, stack }) => {
      vra.addDeployment({ name: "fern", leaseExpireAt: "2020-03-01T10:00:00Z" });
      assert.match(warnings(await declare({}, { import: "fern" }).up()).join(), /^it: .*deletes it on 2020-03-16/);
      vra.expireLease("fern");
      await stack.destroy();
      assert.deepEqual(vra.deployments(), []);
    },
    "vcfa",
  );

  scenario("is not asked for a date that has passed", async ({ apply, refuses }) => {
    await apply();
    await refuses({ description: "more", leaseExpireAt: "2020-03-01T10:00:00Z" }, /leaseExpireAt: .*no date before/);
  });
});
