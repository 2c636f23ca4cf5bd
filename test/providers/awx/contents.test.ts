import assert from "node:assert/strict";
import { Group, Host, InventoryGroup } from "../../../providers/awx";
import { TestStack } from "../../../testing";
import { create, inventory, names, read } from "../../simulators/support";
import { withContents } from "./contents";
import { repairs, writes } from "./stack";

const check = (title, test) => it(title, withContents(test));

describe("awx.Host", () => {
  check("settles with only a name, and with variables that another tool respelled", async (t) => {
    t.host("bare");
    await t.host("it", { variables: "---\nansible_connection: local\ngreeting: hi" }).up();
    const path = `hosts/${t.stack.id("it")}/`;
    await t.outside("PATCH", path, { variables: "{'greeting': 'hi', 'ansible_connection': 'local'}" });
    await t.stack.assertSettled();
    await t.outside("PATCH", path, { variables: "{'greeting': 'ho', 'ansible_connection': 'local'}" });
    await repairs(t.stack, /variables.greeting/);
  });

  check("takes its groups as a set, also beyond the summary's five", async ({ stack, host, theirs, outside }) => {
    const ids = [];
    for (const name of "gfedcba") ids.unshift(await theirs("groups", name));
    await host("it", { groupIds: ids }).up();
    await host("it", { groups: [..."abcdefg"] }).assertSettled();
    await outside("POST", `groups/${ids[0]}/hosts/`, { id: Number(stack.id("it")), disassociate: true });
    await repairs(host("it", { groupIds: ids }), /groups/);
  });

  check("shares a group with another stack", async ({ sim, stack, host, group }) => {
    group("builds");
    await host("loom-01", { groups: ["builds"] }, { dependsOn: ["builds"] }).up();
    const other = new TestStack(sim).declare("it", Host, { name: "loom-02", inventoryId: 1, groups: ["builds"] });
    await other.up();
    for (const each of [stack, other]) await each.assertSettled();
    assert.deepEqual(await names(sim, "groups/1/hosts/"), ["loom-01", "loom-02"]);
    await host("loom-01").up();
    assert.deepEqual(await names(sim, "groups/1/hosts/"), ["loom-02"]);
  });

  check("is created again after a deletion outside, and destroyed when already gone", async (t) => {
    await t.host("it").up();
    await t.outside("DELETE", `hosts/${t.stack.id("it")}/`);
    assert.deepEqual((await t.stack.up({ refresh: true })).changes, { it: "create" });
    await t.outside("DELETE", `hosts/${t.stack.id("it")}/`);
    await t.stack.destroy();
    assert.ok(!t.stack.has("it"));
  });

  check("shows a variable that a sync wiped, and keeps the sync's own", async ({ sim, stack, host, source }) => {
    source("cloud", { overwriteVars: true });
    await host("it", { variables: "backup_window: night" }).up();
    sim.awx.sync(stack.id("cloud"), { hosts: { it: { cloud_zone: "north-1" } } });
    await repairs(stack, /backup_window/);
    assert.deepEqual(await read(sim, "hosts/1/variable_data/"), { cloud_zone: "north-1", backup_window: "night" });
  });

  check("names a job that outlasts its deletion, and waits one out", async ({ sim, stack, host }) => {
    await host("it", {}, { customTimeouts: { delete: "300ms" } }).up();
    const job = sim.awx.startJob(1);
    await assert.rejects(stack.destroy(), new RegExp(`in use by job ${job}`));
    await host("it").up();
    const pauses = [() => sim.awx.finishJob(job)];
    stack.settle = () => (pauses.shift() ?? sim.settle)();
    await stack.destroy();
    assert.deepEqual(
      writes(sim)
        .slice(-3)
        .map(({ status }) => status),
      [409, 403, 204],
    );
  });

  check("moves to another inventory without consent, and tells namesakes apart", async ({ sim, stack, host }) => {
    await host("it").up();
    const other = await inventory(sim, "stage", { organization: await create(sim, "organizations/", { name: "B" }) });
    await assert.rejects(host("it", { inventory: "stage" }).up(), /2 inventories are named "stage"/);
    assert.deepEqual((await host("it", { inventory: "stage++B" }).up()).changes, { it: "replace" });
    assert.equal(stack.outputs("it").inventoryId, String(other));
    await host("it", { inventory: other }).assertSettled();
    assert.deepEqual((await host("it", { inventory: "stage++Default" }).preview()).changes, { it: "replace" });
    host("it", { inventory: "stage++B" });
    await stack.assertSettled();
  });

  check("is refreshed from shared lists, memberships included", async ({ sim, stack, host, theirs, outside }) => {
    await theirs("groups", "web");
    for (let i = 0; i < 90; i++) host(`h${i}`, { inventory: 1, groups: [1], variables: { i } });
    await stack.up();
    await outside("POST", "groups/1/hosts/", { id: Number(stack.id("h50")), disassociate: true });
    const before = sim.requests().length;
    assert.deepEqual((await stack.refresh()).changes, { h50: "update" });
    assert.ok(sim.requests().length - before <= 35, `${sim.requests().length - before} requests`);
  });
});

describe("awx.Group", () => {
  it("is also awx.InventoryGroup", () => assert.equal(InventoryGroup, Group));

  check("reads YAML and JSON variables alike", async ({ stack, group, outside }) => {
    await group("it", { variables: "net_os: fenix" }).up();
    await stack.assertSettled();
    await outside("PATCH", "groups/1/", { variables: '{"net_os": "other"}' });
    await repairs(stack, /net_os/);
  });

  it(
    "sees members beyond the first page",
    withContents(
      async ({ sim, stack, group, theirs, outside }) => {
        const hosts = Array.from({ length: 26 }, (_, i) => `node-${i}`);
        for (const name of hosts) await theirs("hosts", name);
        await group("it", { hosts, exclusive: ["hosts"] }).up();
        await stack.assertSettled();
        await outside("POST", "groups/1/hosts/", { name: "stray" });
        await repairs(stack, /stray/);
        assert.equal((await read(sim, "groups/1/hosts/")).count, 26);
        assert.equal((await read(sim, "hosts/")).count, 27);
      },
      { dialect: "small-pages" },
    ),
  );

  check("takes nothing with it, and hands nothing to its parents", async ({ sim, stack, host, group, ...t }) => {
    await t.theirs("groups", "inner");
    host("loom-03");
    await group("it", { hosts: ["loom-03"], children: ["inner"] }, { dependsOn: ["loom-03"] }).up();
    const parent = await t.theirs("groups", "outer");
    await t.outside("POST", `groups/${parent}/children/`, { id: Number(stack.id("it")) });
    await stack.remove("it").up();
    await stack.assertSettled();
    assert.deepEqual(await names(sim, "groups/"), ["inner", "outer"]);
    for (const relation of ["hosts", "children"])
      assert.deepEqual(await names(sim, `groups/${parent}/${relation}/`), []);
  });

  check("keeps a member that is renamed in the same run", async ({ sim, stack, host, group }) => {
    host("h");
    await group("it", { hosts: ["h"] }, { dependsOn: ["h"] }).up();
    host("h", { name: "renamed" });
    await group("it", { hosts: ["renamed"] }, { dependsOn: ["h"] }).up();
    assert.deepEqual(await names(sim, "groups/1/hosts/"), ["renamed"]);
    await stack.assertSettled();
  });
});

describe("awx.InventorySource", () => {
  check("writes every field", async ({ sim, stack, source }) => {
    const texts = { scmBranch: "main", enabledVar: "a.b", enabledValue: "up", hostFilter: "^w%20", limit: "web" };
    const rest = { overwriteVars: true, updateOnLaunch: true, updateCacheTimeout: 30, timeout: -1 };
    await source("it", { ...texts, ...rest }).up();
    const row = await read(sim, "inventory_sources/1/");
    for (const [field, value] of Object.entries({ ...texts, ...rest }))
      assert.equal(row[field.replace(/[A-Z]/g, "_$&").toLowerCase()], value);
    await stack.assertSettled();
  });

  check("keeps a dropped reference, and takes off an empty one", async ({ sim, stack, source, outside }) => {
    const live = async () => {
      const row = await read(sim, "inventory_sources/1/");
      return [row.credential, row.execution_environment];
    };
    await source("it", { credential: "second", executionEnvironmentId: 1 }).up();
    await source("it").up();
    assert.deepEqual(await live(), [2, 1]);
    await source("it", { credential: null, executionEnvironment: "" }).up();
    assert.deepEqual(await live(), [null, null]);
    await stack.assertSettled();
    await outside("PATCH", "inventory_sources/1/", { credential: 1 });
    await repairs(stack, /credential/);
  });

  check("leaves scm in one write, and refuses a credential that no longer fits", async ({ sim, stack, source }) => {
    await source("it", { sourcePath: "a.yml", credential: "first" }).up();
    const as = (type) => source("it", { source: type, sourceProject: undefined, credential: "first" });
    await assert.rejects(as("gce").up(), /credential/);
    await as("EC2").up();
    const row = await read(sim, "inventory_sources/1/");
    assert.deepEqual([row.source, row.source_project, row.source_path, row.credential], ["ec2", null, "", 1]);
    await stack.assertSettled();
  });
});

describe("what an inventory cannot hold", () => {
  check("is refused before any write", async (t) => {
    await inventory(t.sim, "smart", { kind: "smart", host_filter: "name=a" });
    await t.theirs("groups", "elsewhere", { inventory: 2 });
    for (const [kind, args, message] of [
      ["host", { name: "db:2222" }, /name.*ansible_port/],
      ["host", { name: "{{ x }}" }, /name.*Jinja/],
      ["host", { variables: "retire_on: 2031-05-06" }, /retire_on.*quot/is],
      ["host", { inventory: "smart" }, /inventory: 3 is a smart inventory/],
      ["host", { groups: ["elsewhere"] }, /groups: none of the groups/],
      ["host", { groups: [1] }, /groups: 1 is in inventory 2/],
      ["group", { name: "all" }, /name.*reserved/],
      ["group", { children: ["it"] }, /children.*itself/],
      ["source", { name: "a__replace_b" }, /name.*rewrites/],
      ["source", { source: "constructed" }, /source.*cannot be constructed/],
      ["source", { sourceProject: null }, /sourceProject.*required/],
      ["source", { source: "ec2" }, /sourceProject.*only with/],
      ["source", { source: "gce", sourceProject: null, credential: null }, /credential.*cannot be empty/],
      ["source", { sourceVars: { PATH: "/x" } }, /sourceVars.PATH/],
    ] as const) {
      await assert.rejects(t[kind]("it", args).up(), message);
    }
    assert.deepEqual(writes(t.sim), []);
    await t.host("it", { name: "fe80::1" }).up();
    await t.stack.assertSettled();
  });
});
