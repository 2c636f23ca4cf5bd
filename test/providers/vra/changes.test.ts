import assert from "node:assert/strict";
import { Deployment } from "../../../providers/vra";
import { TestStack, VRA_IDS } from "../../../testing";
import { base, fromBlueprint, inline, scenario } from "./stack";

const inDays = (days, time = "12:30:45.500Z") =>
  `${new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10)}T${time}`;

describe("vra.Deployment on day 2", () => {
  scenario("changes everything in one up, and the owner last", async ({ apply, live, history }) => {
    await apply({ description: "first", reason: "ticket 7" });
    const { id, description } = live();
    assert.equal(description, "first");
    await apply({
      name: "moss",
      project: "Orchard",
      owner: "gardener",
      leaseExpireAt: inDays(3),
      inputs: { cores: 4 },
    });
    const now = live();
    assert.deepEqual(
      [now.id, now.name, now.description, now.projectId, now.ownedBy, now.appliedInputs.cores],
      [id, "moss", "", VRA_IDS.orchard, "gardener", 4],
    );
    assert.deepEqual(history(), ["Create", "Change Project", "Update", "Change Lease", "Change Owner"]);
  });

  scenario(
    "tells one login in two domains apart",
    async ({ apply, declare }) => {
      await apply({ owner: "gardener" });
      assert.deepEqual((await declare({ owner: "gardener@example.org" }).preview()).changes, { it: "update" });
    },
    "owner-domain",
  );

  scenario("compares the lease to the minute", async ({ apply, quiet, live }) => {
    await apply({ leaseExpireAt: inDays(3) });
    await quiet({ leaseExpireAt: inDays(3, "14:30:01+02:00") });
    await apply({ leaseExpireAt: inDays(3, "12:31:00Z") });
    assert.equal(Date.parse(live().leaseExpireAt), Date.parse(inDays(3, "12:31:00Z")));
  });

  scenario("fails on a lease that a policy cuts short", async ({ sim, vra, apply, refuses, declare }) => {
    vra.setLeaseLimit(5);
    await apply();
    await refuses({ leaseExpireAt: inDays(30) }, /leaseExpireAt: a lease policy allows no date after/);
    sim.inject({ path: "actions/Deployment.ChangeLease", fault: { status: 200, body: {} } });
    await assert.rejects(declare({ leaseExpireAt: inDays(30) }).up(), /does not hold.*leaseExpireAt: live/s);
  });

  scenario("moves between blueprint versions, blueprints and inline content in place", async ({ apply, live }) => {
    const names = () => live().resources.map(({ name }) => name);
    const twoTier = (blueprintVersion) => ({ ...fromBlueprint("two-tier"), blueprintVersion, inputs: { cores: "3" } });
    await apply(twoTier("1"));
    const { id } = live();
    await apply(twoTier("2"));
    assert.deepEqual([names(), live().appliedInputs.cores], [["db", "web", "net"], 3]);
    await apply({ ...fromBlueprint("cluster"), inputs: { nodes: 2 } });
    assert.deepEqual(names(), ["node[0]", "node[1]"]);
    await apply(inline("resources: {vm: {type: Cloud.Machine}}"));
    assert.deepEqual(names(), ["vm"]);
    await apply(twoTier("1"));
    assert.deepEqual([live().id, names()], [id, ["db", "web"]]);
  });

  scenario("tries a failed change of content again", async ({ vra, apply, declare, stack, live }) => {
    const next = inline("resources: {vm: {type: Cloud.Machine}}");
    await apply(inline("resources: {}"));
    vra.failNextRequest("no image matches");
    await assert.rejects(declare(next).up(), /no image matches/);
    await assert.rejects(stack.assertSettled(), /update it/);
    await apply(next);
    assert.equal(live().resources.length, 1);
  });

  scenario("remembers someone else's failed Update behind a later action", async ({ vra, apply, stack }) => {
    await apply({ inputs: { cores: 2 } });
    vra.editDeployment("fern", { inputs: { cores: 2 }, failure: "no host has room" });
    await stack.refresh();
    vra.runAction("fern", "Deployment.PowerOff");
    await assert.rejects(stack.assertSettled(), /update it/);
    vra.editDeployment("fern", { inputs: { cores: 2 } });
    await stack.assertSettled();
  });

  scenario("keeps a deployment whose deletion fails", async ({ vra, apply, stack }) => {
    await apply();
    vra.failNextRequest("the disk is locked");
    await assert.rejects(stack.destroy(), /the disk is locked/);
    await stack.destroy();
    assert.deepEqual(vra.deployments(), []);
  });
});

describe("vra.Deployment and approvals", () => {
  const short = { customTimeouts: { create: "3s", update: "3s" } };

  scenario("shows the wait, and reports a rejection with its reason", async ({ sim, vra, stack, declare }) => {
    vra.holdNextRequest();
    stack.settle = () =>
      vra.requests()[0]?.status === "APPROVAL_PENDING" && ++polls > 2 ? vra.reject("over budget") : sim.settle();
    let polls = 0;
    const { messages, errors } = await declare().up({ mayFail: true });
    assert.ok(messages.some(({ level, text }) => level === "progress" && /waiting for approval/.test(text)));
    assert.match(errors[0].text, /was rejected: over budget/);
    assert.ok(stack.has("it"));
  });

  scenario("names the approval that a new blueprint version waits for", async ({ vra, apply, declare }) => {
    const twoTier = (blueprintVersion) => ({ ...fromBlueprint("two-tier"), blueprintVersion });
    await apply(twoTier("1"));
    vra.holdNextRequest();
    await assert.rejects(declare(twoTier("2"), short).up(), /error: Timed out after 3s.*waiting for approval/);
  });

  scenario("sends nothing again once a request that timed out is approved", async (test) => {
    const { sim, vra, declare, apply, history, live } = test;
    for (const nodes of [3, 2]) {
      const args = { ...fromBlueprint("cluster"), inputs: { nodes } };
      vra.holdNextRequest();
      await assert.rejects(declare(args, short).up(), /Timed out after 3s.*waiting for approval/s);
      vra.approve();
      sim.settle();
      await apply(args);
      assert.equal(live().resources.length, nodes);
    }
    assert.deepEqual(history(), ["Create", "Update"]);
  });
});

describe("vra.Deployment after a lost reply", () => {
  for (const [route, args] of Object.entries({ catalog: {}, blueprint: fromBlueprint("two-tier") })) {
    scenario(`makes one deployment from the ${route}, and says how to import it`, async (test) => {
      const { sim, vra, declare, quiet } = test;
      sim.inject({ method: "POST", path: `/${route}/api/`, fault: "lostReply" });
      await assert.rejects(declare(args).up(), /reply was lost.*import/s);
      await assert.rejects(declare(args).up(), /import/);
      assert.equal(vra.deployments().length, 1);
      await declare(args, { import: "fern" }).up();
      await quiet(args);
    });
  }

  scenario("asks again if the request never arrived", async ({ sim, vra, apply }) => {
    sim.inject({ method: "POST", path: "/catalog/api/", fault: "reset" });
    await apply();
    assert.equal(vra.deployments().length, 1);
  });

  scenario("sends one Update", async ({ sim, apply, history }) => {
    await apply();
    sim.inject({ method: "POST", path: "/requests", fault: "lostReply" });
    await apply({ inputs: { cores: 4 } });
    assert.deepEqual(history(), ["Create", "Update"]);
  });
});

describe("vra.Deployment's logins", () => {
  const password = { VRA_USERNAME: "builder", VRA_PASSWORD: "builder-password" };
  for (const [kind, dialect, login] of [
    ["an access token", undefined, (vra) => ({ VRA_ACCESS_TOKEN: vra.issueAccessToken() })],
    ["a password on 8", undefined, () => password],
    ["a password on 9", "vcfa", () => password],
  ]) {
    scenario(
      `takes ${kind}`,
      async ({ sim, vra }) => {
        const env = { ...sim.env, VRA_REFRESH_TOKEN: undefined, ...login(vra) };
        await new TestStack({ ...sim, env }).declare("it", Deployment, base).up();
        assert.equal(vra.deployment("fern").status, "CREATE_SUCCESSFUL");
      },
      dialect,
    );
  }

  scenario("logs in again in the middle of a wait", async ({ sim, apply, history }) => {
    sim.inject({ path: "/deployment/api/requests/", fault: "expiredLogin" });
    await apply();
    assert.deepEqual(history(), ["Create"]);
  });
});
