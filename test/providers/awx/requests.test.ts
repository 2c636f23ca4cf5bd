import assert from "node:assert/strict";
import { Group, Host, Inventory, JobTemplate } from "../../../providers/awx";
import { inventory } from "../../simulators/support";
import { credentialIn, withJobs } from "./jobs";
import { withStack } from "./stack";

async function requestsOf(sim, work) {
  const before = sim.requests().length;
  await work();
  return sim
    .requests()
    .slice(before)
    .map(({ path }) => path);
}

describe("the requests of a new host in a group", () => {
  it(
    "are four, when the inventory and the group are given by id",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      const inventory = stack.id("it");
      await stack.declare("web", Group, { name: "web", inventory }).up();
      for (let i = 0; i < 20; i++)
        stack.declare(`h${i}`, Host, { name: `h${i}`, inventory, groups: [stack.id("web")] });
      const paths = await requestsOf(sim, () => stack.up());
      assert.equal(paths.filter((path) => path.includes("/hosts/")).length, 20 * 4);
      // The look-ups are made again every five seconds.
      assert.ok(paths.length <= 20 * 4 + 10, `${paths.length} requests`);
      assert.equal((await sim.call("GET", `groups/${stack.id("web")}/hosts/`)).body.count, 20);
    }),
  ).timeout(60_000);
});

describe("the requests of a refresh", () => {
  it(
    "list no page for 25 hosts, as a page of hosts costs more",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      for (let i = 0; i < 25; i++) stack.declare(`h${i}`, Host, { name: `h${i}`, inventory: stack.id("it") });
      await stack.up();
      const paths = await requestsOf(sim, () => stack.refresh());
      assert.equal(paths.filter((path) => /hosts\/\d+\/$/.test(path)).length, 25);
    }),
  );

  it(
    "are at most 40 for 1,000 inventories, and miss no change",
    withStack(async ({ sim, stack, outside }) => {
      for (let i = 0; i < 1000; i++)
        stack.declare(`i${i}`, Inventory, { name: `i${i}`, organization: 1, variables: { i } });
      await stack.up();
      await outside("PATCH", `inventories/${stack.id("i500")}/`, { variables: "i: 0" });
      await outside("DELETE", `inventories/${stack.id("i700")}/`);
      sim.settle();
      const refresh = async () => assert.deepEqual((await stack.refresh()).changes, { i500: "update", i700: "delete" });
      const { length } = await requestsOf(sim, refresh);
      assert.ok(length <= 40, `${length} requests`);
      sim.awx.forbid("inventory", stack.id("i900"));
      await assert.rejects(stack.refresh(), /i900: .*HTTP 403/);
      assert.ok(stack.has("i900"));
    }),
  ).timeout(60_000);

  it(
    "list the credentials of few among 60 templates, and miss no change to them",
    withJobs(async ({ sim, stack, outside }) => {
      for (const name of ["a", "b"]) await credentialIn(sim, name, "Machine");
      const args = { project: "site", playbook: "site.yml", inventory: "prod" };
      for (let i = 0; i < 60; i++)
        stack.declare(`t${i}`, JobTemplate, { ...args, name: `t${i}`, credentials: [i % 2 ? "a" : "b++Default"] });
      await stack.up();
      const paths = await requestsOf(sim, () => stack.assertSettled());
      assert.ok(paths.length <= 25, `${paths.length} requests`);

      const credentialsOf = (name) => `job_templates/${stack.id(name)}/credentials/`;
      for (const name of ["t51", "t53"]) await outside("POST", credentialsOf(name), { id: 1, disassociate: true });
      await outside("POST", credentialsOf("t53"), { id: 2 });
      assert.deepEqual((await stack.preview({ refresh: true })).changes, { t51: "update", t53: "update" });
      await stack.up({ refresh: true });
      for (const name of ["t51", "t53"])
        assert.deepEqual(sim.awx.related("job_template", Number(stack.id(name)), "credentials"), [1]);
    }),
  ).timeout(60_000);

  it(
    "are reads by id for 2 inventories on a big server",
    withStack(async ({ sim, stack }) => {
      for (let i = 0; i < 450; i++) await inventory(sim, `theirs-${i}`);
      for (const name of ["a", "b"]) stack.declare(name, Inventory, { name, organization: "Default", labels: ["x"] });
      await stack.up();
      const byId = ["a", "b"].map((name) => `/api/v2/inventories/${stack.id(name)}/`);
      assert.deepEqual((await requestsOf(sim, () => stack.refresh())).sort(), ["/api/", ...byId.sort()]);
    }),
  );
});
