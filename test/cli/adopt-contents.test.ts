import assert from "node:assert/strict";
import { planFromServer } from "../../cli/adopt/live/plan";
import { programFor } from "../../cli/adopt/program";
import { definitions } from "../../providers";
import { TestStack } from "../../testing";
import { create, inventory, withAwx } from "../simulators/support";
import { writesDuring } from "../support/scenario";
import { adopted, managed, tfstate } from "./adopt-support";

/** Fills an inventory, and returns what Terraform's state holds of it. */
async function filled(sim, size) {
  const id = await inventory(sim, `of-${size}`);
  const group = await create(sim, "groups/", { name: "web", inventory: id });
  const objects = [
    managed("awx_inventory", `inventory${size}`, { id, name: `of-${size}`, organization: 1 }),
    managed("awx_group", `group${size}`, { id: group, name: "web", inventory: id }),
  ];
  for (let at = 0; at < size; at++) {
    const args = { name: `web-${at}`, inventory: id, enabled: at > 0, variables: at % 2 ? `rack: ${at}` : "" };
    const host = await create(sim, `groups/${group}/hosts/`, args);
    objects.push(managed("awx_host", `host${size}_${at}`, { id: host, ...args }));
    objects.push(managed("awx_host_associate_group", `in${size}_${at}`, { host_id: host, group_id: group }));
  }
  return objects;
}

describe("adopt: a large inventory", () => {
  it(
    "is read from a live server as one content, without what may be secret",
    withAwx(async (sim) => {
      await filled(sim, 100);
      await sim.call("POST", `groups/${await create(sim, "groups/", { name: "top", inventory: 1 })}/children/`, {
        id: 1,
      });
      await sim.call("PATCH", "hosts/4/", { variables: "ansible_password: their-password" });
      const plan = await planFromServer("awx", { inventory: "1" }, async () => ({ get: () => undefined }), sim.env);
      const { text } = programFor(plan);
      assert.match(
        text,
        /web-3: Not declared, since .*ansible_password.*\nnew awx.InventoryContent\("inventory-1", \{\s+inventory: \w+\.id,/s,
      );
      assert.match(text, /top: \{ children: \["web"\] \}/);
      assert.doesNotMatch(text, /their-password|awx.Host|awx.Group/);
      const stack = new TestStack(sim);
      for (const { found, definition, args, id } of plan.adopted)
        stack.declare(found.name, definition, args, { import: id });
      assert.deepEqual(await writesDuring(sim, () => stack.up()), []);
      await stack.assertSettled();
    }),
  );

  it(
    "becomes one content, which imports with no write, while a small one keeps its hosts",
    withAwx(async (sim) => {
      const { declared, report } = adopted(tfstate(...(await filled(sim, 100)), ...(await filled(sim, 2))));
      const tokens = Object.values(declared).map(({ token }) => token.replace("awx:", ""));
      assert.deepEqual(tokens.sort(), ["Group", "Host", "Host", "Inventory", "Inventory", "InventoryContent"]);
      assert.match(report, /100 hosts and 1 group of inventory 1 as awx.InventoryContent/);
      assert.match(report, /state rm awx_host\.host100_99/);
      const stack = new TestStack(sim);
      for (const [name, { token, args, options }] of Object.entries(declared))
        stack.declare(name, definitions[token](), args, options);
      assert.deepEqual(await writesDuring(sim, () => stack.up()), []);
      await stack.assertSettled();
      await sim.call("POST", "groups/1/hosts/", { id: 7, disassociate: true });
      assert.deepEqual((await stack.preview({ refresh: true })).changes, { "inventory-1": "update" });
    }),
  );
});
