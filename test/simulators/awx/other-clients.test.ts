import assert from "node:assert/strict";
import { clientOf, create, inventory, names, read, withAwx } from "../support";

const numbered = (count) => Array.from({ length: count }, (_, i) => i + 1);

describe("bulk calls on the AWX simulator", () => {
  const all = (message) => ({ __all__: [message] });
  for (const [action, body, status, answer] of [
    [
      "create",
      { hosts: numbered(101).map((name) => ({ name })) },
      400,
      all("Number of hosts exceeds system setting BULK_HOST_MAX_CREATE"),
    ],
    ["create", { hosts: [] }, 400, { hosts: ["This list may not be empty."] }],
    [
      "create",
      { hosts: [{ name: "a" }, { name: "e:22" }, { name: "e:23" }] },
      400,
      all("Hostnames must be unique in an inventory. Duplicates found: ['a', 'e']"),
    ],
    [
      "create",
      { hosts: [{ name: "b" }, { name: "c:x" }] },
      400,
      { hosts: { 1: { name: ["Invalid port specification: x"] } } },
    ],
    [
      "create",
      { inventory: 9, hosts: [{ name: "b" }] },
      400,
      { inventory: ['Invalid pk "9" - object does not exist.'] },
    ],
    ["delete", { hosts: [1, 9] }, 400, { hosts: { 9: "Hosts do not exist or you lack permission to delete it" } }],
    ["delete", { hosts: [1, 1] }, 400, { hosts: {} }],
    ["delete", { hosts: ["abc"] }, 500, { detail: "A server error has occurred." }],
    [
      "delete",
      { hosts: numbered(251) },
      400,
      {
        ERROR: ["Number of hosts exceeds system setting BULK_HOST_MAX_DELETE"],
        BULK_HOST_MAX_DELETE: ["250"],
        Hosts_count: ["251"],
      },
    ],
  ]) {
    it(
      `answer ${JSON.stringify(answer)}, and change nothing`,
      withAwx(async (sim) => {
        await create(sim, "hosts/", { name: "a", inventory: await inventory(sim) });
        assert.deepEqual(await sim.call("POST", `bulk/host_${action}/`, { inventory: 1, ...body }), {
          status,
          body: answer,
        });
        assert.deepEqual(await names(sim, "hosts/"), ["a"]);
      }),
    );
  }

  it(
    "ignore the names of groups and running jobs",
    withAwx(async (sim) => {
      await create(sim, "groups/", { name: "web", inventory: await inventory(sim) });
      const { body } = await sim.call("POST", "bulk/host_create/", {
        inventory: 1,
        hosts: [{ name: " web ", groups: [1] }],
      });
      const links = { url: "/api/v2/hosts/1/", inventory: "/api/v2/inventories/1/" };
      assert.deepEqual(body.hosts, [
        { name: "web", enabled: true, instance_id: "", description: "", variables: "", id: 1, ...links },
      ]);
      sim.awx.startJob(1);
      const deletion = await sim.call("POST", "bulk/host_delete/", { hosts: ["1"] });
      assert.deepEqual(deletion, { status: 201, body: { hosts: { 1: "The host web was deleted" } } });
    }),
  );
});

describe("what other clients need of the AWX simulator", () => {
  it(
    "takes a PUT on a source without its inventory, and resets what it leaves out",
    withAwx(async (sim) => {
      await create(sim, "inventory_sources/", {
        name: "a",
        source: "ec2",
        limit: "x",
        inventory: await inventory(sim),
      });
      const { status, body } = await sim.call("PUT", "inventory_sources/1/", { name: "b", source: "ec2" });
      assert.deepEqual([status, body.name, body.limit, body.inventory], [200, "b", "", 1]);
    }),
  );

  it(
    "issues a personal token, as for `awx login`",
    withAwx(async (sim) => {
      const { data } = await clientOf(sim).post("users/admin/personal_tokens/", { application: null, scope: "write" });
      const client = clientOf(sim, { auth: undefined, headers: { Authorization: `Bearer ${data.token}` } });
      assert.equal((await client.get("me/")).data.results[0].username, "admin");
    }),
  );

  it(
    "describes every list that an object links to, as for `awx export`",
    withAwx(async (sim) => {
      await inventory(sim);
      for (const path of ["hosts/", "groups/", "inventory_sources/"])
        await create(sim, path, { name: path[0], inventory: 1, source: "ec2" });
      for (const path of ["", "organizations/1/", "inventories/1/", "hosts/1/", "groups/1/", "inventory_sources/1/"]) {
        const object = await read(sim, path);
        const { created_by: _, modified_by: __, ping: ___, ...links } = object.related ?? object;
        for (const link of Object.values(links)) assert.ok((await sim.call("OPTIONS", link)).body.actions, link);
      }
      assert.ok((await sim.call("OPTIONS", "groups/1/hosts/")).body.actions.POST.id);
    }),
  );
});
