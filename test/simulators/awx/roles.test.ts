import assert from "node:assert/strict";
import { clientOf, create, inventory, withAwx } from "../support";

let users = 0;

/** A client of a new user with roles such as `"admin inventory 1"`. */
function userWith(sim, ...roles) {
  const auth = { username: `user${++users}`, password: "secret" };
  const grants = roles.map((text) => text.split(" ")).map(([role, type, id]) => ({ role, type, id }));
  sim.awx.addUser(auth.username, auth.password, grants);
  return clientOf(sim, { auth });
}

const ADMIN = "admin inventory 1";
const MEMBER = "member organization 1";
const INVENTORY_ADMIN = "inventory_admin organization 1";
const scm = { name: "git", inventory: 1, source: "scm", source_project: 1 };

describe("roles on the AWX simulator", () => {
  for (const [method, path, body, enough, tooFew] of [
    ["GET", "inventories/1/", undefined, ["auditor organization 1"], [MEMBER]],
    ["GET", "hosts/1/", undefined, ["use inventory 1"], []],
    ["POST", "inventories/", { name: "new", organization: 1 }, ["admin organization 1"], [ADMIN, MEMBER]],
    ["PATCH", "inventories/1/", { description: "x", organization: 1 }, [ADMIN], ["adhoc inventory 1"]],
    ["PATCH", "inventories/1/", { host_filter: "name=a" }, [INVENTORY_ADMIN], [ADMIN]],
    [
      "PATCH",
      "inventories/1/",
      { organization: 2 },
      [INVENTORY_ADMIN, "admin organization 2"],
      [ADMIN, "admin organization 2"],
    ],
    ["DELETE", "inventories/1/", undefined, [ADMIN], ["update inventory 1"]],
    ["POST", "groups/", { name: "new", inventory: 1 }, [ADMIN], ["read inventory 1"]],
    ["DELETE", "hosts/1/", undefined, [INVENTORY_ADMIN], ["read inventory 1"]],
    ["POST", "inventories/1/labels/", { name: "new", organization: 1 }, [ADMIN, MEMBER], [INVENTORY_ADMIN]],
    [
      "POST",
      "inventories/1/instance_groups/",
      { id: 2 },
      [ADMIN, "use instance_group 2"],
      ["admin organization 1", "read instance_group 2"],
    ],
    ["POST", "inventory_sources/", scm, [ADMIN, "use project 1"], [ADMIN, "update project 1"]],
    ["POST", "bulk/host_delete/", { hosts: [1] }, [ADMIN], ["use inventory 1"]],
  ]) {
    it(
      `allow ${method} ${path} ${Object.keys(body ?? {})} to [${enough}], and not to [${tooFew}]`,
      withAwx(async (sim) => {
        await create(sim, "organizations/", { name: "Other" });
        await create(sim, "hosts/", { name: "web", inventory: await inventory(sim) });
        await create(sim, "projects/", { name: "charts", scm_type: "git", scm_url: "https://git.example/a" });
        const send = async (roles) => (await userWith(sim, ...roles).request({ method, url: path, data: body })).status;
        assert.equal(await send(tooFew), 403);
        assert.ok((await send(enough)) < 300);
      }),
    );
  }

  it(
    "hide labels, instance groups and organizations from lists, but not from summaries",
    withAwx(async (sim) => {
      await inventory(sim);
      await create(sim, "inventories/1/labels/", { name: "web", organization: 1 });
      await sim.call("POST", "inventories/1/instance_groups/", { id: 2 });
      const client = userWith(sim, ADMIN);
      for (const path of ["inventories/1/labels/", "inventories/1/instance_groups/", "organizations/"]) {
        assert.equal((await client.get(path)).data.count, 0);
      }
      const { labels, organization, user_capabilities } = (await client.get("inventories/1/")).data.summary_fields;
      assert.deepEqual([labels.count, organization.name], [1, "Default"]);
      assert.deepEqual(user_capabilities, { edit: true, delete: true, copy: false, adhoc: true });
    }),
  );

  it(
    "are refused by name where they do not exist",
    withAwx(async (sim) => {
      assert.throws(() => userWith(sim, "use organization 1"), /no organization has the role use: use admin, /);
      assert.throws(() => sim.awx.grant("admin", { type: "organization", id: 1, role: "read" }), /superuser/);
    }),
  );
});
