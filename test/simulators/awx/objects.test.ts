import assert from "node:assert/strict";
import { clientOf, create, inventory, names, read, withAwx } from "../support";

const source = (sim, id, more = {}) =>
  create(sim, `inventories/${id}/inventory_sources/`, { name: "cloud", source: "ec2", ...more });

describe("objects of the AWX simulator", () => {
  it(
    "counts an inventory's contents only in the background",
    withAwx(async (sim) => {
      const path = `inventories/${await inventory(sim)}/`;
      await create(sim, `${path}hosts/`, { name: "web" });
      assert.equal((await read(sim, path)).total_hosts, 0);
      sim.settle();
      assert.equal((await read(sim, path)).total_hosts, 1);
    }),
  );

  it(
    "moves `modified` on an empty PATCH",
    withAwx(async (sim) => {
      const path = `inventories/${await inventory(sim)}/`;
      const { modified } = await read(sim, path);
      assert.match(modified, /^\d{4}-.*\.\d{6}Z$/);
      assert.ok((await sim.call("PATCH", path, {})).body.modified > modified);
    }),
  );

  it(
    "refuses deletion during a job and just after it, except for groups and idle sources",
    withAwx(async (sim) => {
      const id = await inventory(sim);
      const remove = (path) => sim.call("DELETE", path);
      const host = `hosts/${await create(sim, "hosts/", { name: "web1", inventory: id })}/`;
      const job = sim.awx.startJob(id);
      assert.deepEqual((await remove(`inventories/${id}/`)).body.active_jobs, [{ id: job, type: "job" }]);
      assert.equal((await remove(host)).status, 409);
      assert.equal((await remove(`groups/${await create(sim, "groups/", { name: "g", inventory: id })}/`)).status, 204);
      assert.equal((await remove(`inventory_sources/${await source(sim, id)}/`)).status, 204);
      sim.awx.finishJob(job);
      const detail = `Related job job ${job} (successful) is still processing events.`;
      assert.deepEqual(await remove(host), { status: 403, body: { detail } });
      sim.settle();
      assert.equal((await remove(host)).status, 204);
      const syncing = await source(sim, id);
      sim.awx.startJob(id, syncing);
      assert.equal((await remove(`inventory_sources/${syncing}/`)).status, 409);
    }),
  );

  it(
    "keeps an inventory pending for as long as deletions stall",
    withAwx(async (sim) => {
      sim.awx.stallDeletions(true);
      await sim.call("DELETE", `inventories/${await inventory(sim)}/`);
      sim.settle();
      assert.deepEqual(await names(sim, "inventories/?pending_deletion=true"), ["prod"]);
      sim.awx.stallDeletions(false);
      sim.settle();
      assert.deepEqual(await names(sim, "inventories/"), []);
    }),
  );

  it(
    "follows a renamed instance group, and drops deleted ones and deleted inputs",
    withAwx(async (sim) => {
      const path = `inventories/${await create(sim, "constructed_inventories/", { name: "c", organization: 1 })}/`;
      const [input, group] = [await inventory(sim), await create(sim, "instance_groups/", { name: "east" })];
      await sim.call("POST", `${path}input_inventories/`, { id: input });
      await sim.call("POST", `${path}instance_groups/`, { id: group });
      await sim.call("PATCH", `instance_groups/${group}/`, { name: "west" });
      const members = () =>
        Promise.all([names(sim, `${path}instance_groups/`), names(sim, `${path}input_inventories/`)]);
      assert.deepEqual(await members(), [["west"], ["prod"]]);
      assert.deepEqual(await names(sim, "instance_groups/?name=east"), []);
      await sim.call("DELETE", `instance_groups/${group}/`);
      await sim.call("DELETE", `inventories/${input}/`);
      sim.settle();
      assert.deepEqual(await members(), [[], []]);
    }),
  );

  for (const [filter, status] of [
    ["ansible_facts__os=linux", 201],
    ['name="100%"', 201],
    ["name=a AND name=b", 400],
    ["not name=a", 400],
    ["(name=a", 400],
    ["ansible_facts__os__icontains=x", 400],
    ["bogus=1", 500],
    ["name=a%20b", 500],
  ]) {
    it(
      `answers ${status} to the host filter ${filter}`,
      withAwx(async (sim) => {
        const body = { name: "smart", organization: 1, kind: "smart", host_filter: filter };
        assert.equal((await sim.call("POST", "inventories/", body)).status, status);
        assert.equal((await read(sim, "inventories/")).count, status === 201 ? 1 : 0);
      }),
    );
  }

  it(
    "guards a constructed inventory's source, and makes it anew at the next save",
    withAwx(async (sim) => {
      const id = await create(sim, "constructed_inventories/", { name: "c", organization: 1, limit: "web" });
      assert.deepEqual((await sim.call("PATCH", "inventory_sources/1/", { overwrite: false })).body, {
        error: ["Cannot change field 'overwrite' on a constructed inventory source."],
      });
      await sim.call("DELETE", "inventory_sources/1/");
      assert.equal((await read(sim, `constructed_inventories/${id}/`)).limit, null);
      await sim.call("PATCH", `inventories/${id}/`, {});
      assert.equal((await read(sim, `constructed_inventories/${id}/`)).limit, "");
    }),
  );

  it(
    "checks a source's project, and deletes the source with it",
    withAwx(async (sim) => {
      const project = await create(sim, "projects/", {
        name: "repo",
        organization: 1,
        scm_type: "git",
        scm_url: "https://git.example/a",
      });
      sim.settle();
      const id = await source(sim, await inventory(sim), { source: "scm", source_project: project });
      const patch = async (body) => (await sim.call("PATCH", `inventory_sources/${id}/`, body)).body;
      assert.deepEqual(await patch({ scm_branch: "x" }), { scm_branch: ["Project does not allow overriding branch."] });
      assert.equal((await patch({ source: "file" })).source_project, project);
      await sim.call("DELETE", `projects/${project}/`);
      assert.deepEqual(await names(sim, "inventory_sources/"), []);
    }),
  );

  it(
    "hides a credential that no longer fits, yet keeps it attached",
    withAwx(async (sim) => {
      const [type] = (await read(sim, "credential_types/?namespace=aws")).results;
      const credential = await create(sim, "credentials/", { name: "keys", organization: 1, credential_type: type.id });
      const id = await source(sim, await inventory(sim), { credential });
      const patch = (body) => sim.call("PATCH", `inventory_sources/${id}/`, body);
      assert.equal((await patch({ source: "gce", credential })).status, 400);
      assert.equal((await patch({ source: "gce" })).body.credential, null);
      assert.equal((await patch({ source: "ec2" })).body.credential, credential);
      assert.deepEqual((await patch({ credential: 999 })).body, { credential: ["Credential 999 does not exist"] });
    }),
  );

  it(
    "keeps exact numbers in variable_data, and crashes on what JSON cannot hold",
    withAwx(async (sim) => {
      const path = `inventories/${await inventory(sim, "prod", { variables: "a: .inf" })}/`;
      assert.equal((await sim.call("GET", `${path}variable_data/`)).status, 500);
      await sim.call("PUT", `${path}variable_data/`, '{"big":9007199254740993,"one":1.0}');
      assert.equal((await read(sim, path)).variables, '{"big": 9007199254740993, "one": 1.0}');
      const { data } = await clientOf(sim).get(`${path}variable_data/`, { responseType: "text" });
      assert.equal(data, '{"big":9007199254740993,"one":1.0}');
    }),
  );

  it(
    "creates hosts in bulk, all or none",
    withAwx(async (sim) => {
      const id = await inventory(sim);
      const bulk = (...list) => sim.call("POST", "bulk/host_create/", { inventory: id, hosts: list });
      assert.equal((await bulk({ name: "a" }, { name: "" })).status, 400);
      assert.equal((await bulk({ name: "a" }, { name: "b" })).status, 201);
      await sim.call("POST", "bulk/host_delete/", { hosts: [1] });
      assert.deepEqual(await names(sim, "hosts/"), ["b"]);
    }),
  );

  it(
    "merges a sync into what is there, and rewrites text only when its value changes",
    withAwx(async (sim) => {
      const id = await inventory(sim, "prod", { variables: "a: yes # ours" });
      await create(sim, "hosts/", { name: "web", inventory: id, variables: "own: 1" });
      const cloud = await source(sim, id);
      sim.awx.sync(cloud, { vars: { a: true } });
      assert.equal((await read(sim, `inventories/${id}/`)).variables, "a: yes # ours");
      sim.awx.sync(cloud, { vars: { b: 2 }, hosts: { web: { ip: "x" }, db: {} } });
      sim.awx.sync(cloud, { hosts: [{ name: "web", groups: ["front"] }] });
      assert.equal((await read(sim, `inventories/${id}/`)).variables, '{"a": true, "b": 2}');
      assert.deepEqual(await read(sim, `inventories/${id}/script/?hostvars=1&all=1`), {
        all: { vars: { a: true, b: 2 }, hosts: ["db"], children: ["front"] },
        front: { hosts: ["web"] },
        _meta: { hostvars: { web: { own: 1, ip: "x" }, db: {} } },
      });
      assert.deepEqual(await names(sim, "hosts/?description=imported"), ["db"]);
    }),
  );

  it(
    "lets an overwriting sync replace and delete only what it once matched",
    withAwx(
      async (sim) => {
        const id = await inventory(sim);
        for (const name of ["mine", "web"]) await create(sim, "hosts/", { name, inventory: id, variables: "own: 1" });
        const cloud = await source(sim, id, { overwrite: true, overwrite_vars: true });
        sim.awx.sync(cloud, { hosts: { web: { ip: "x" } }, vars: { a: 1 } });
        const web = await read(sim, "hosts/2/");
        assert.deepEqual([web.variables, web.has_inventory_sources], ['{"ip": "x"}', true]);
        sim.awx.sync(cloud, {});
        assert.deepEqual(await names(sim, "hosts/"), ["mine"]);
        assert.equal((await read(sim, `inventories/${id}/`)).variables, "{}");
      },
      { dialect: "pruning-sync" },
    ),
  );
});
