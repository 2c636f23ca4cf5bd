import assert from "node:assert/strict";
import { startAwx } from "../../../simulators/awx";
import { names, read } from "../../simulators/support";
import { scenarios } from "../../support/scenario";
import { furnish } from "./contents";

const scenario = scenarios(startAwx);

describe("an inventory's contents under the real CLI", () => {
  scenario("loses a credential given as null, and keeps the host of a deleted group", async (stack, sim) => {
    await furnish(sim);
    const program = (credential, rest = "") => `
      const inventoryId = new awx.Inventory("shop", { name: "shop", organization: "Default" }).id;
      const host = new awx.Host("web-1", { name: "web-1", inventoryId });
      new awx.InventorySource("cloud", { name: "cloud", inventoryId, source: "ec2", credential: ${credential} });
      ${rest}`;
    const group = `new awx.InventoryGroup("web", { name: "web", inventoryId, hostIds: [host.id] });`;
    await stack.program(program('"first"', group));
    await stack.ok.up();
    assert.deepEqual(await names(sim, "groups/1/hosts/"), ["web-1"]);
    assert.equal((await read(sim, "inventory_sources/1/")).credential, 1);

    await stack.program(program("null"));
    await stack.ok.up();
    assert.equal((await read(sim, "inventory_sources/1/")).credential, null);
    assert.deepEqual([await names(sim, "groups/"), await names(sim, "hosts/")], [[], ["web-1"]]);
    await stack.assertSettled();
  });
});
