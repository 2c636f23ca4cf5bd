import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { startAwx } from "../../../../simulators/awx";

import { opsOf, rowOf, scenarios, urnOf, writesDuring } from "../../../support/scenario";
import { fleet, ids, stored } from "./support";

const scenario = scenarios(startAwx);

const INVENTORY = `const inventory = new awx.Inventory("shop", { name: "shop", organization: "Default" }).id;`;

describe("awx.InventoryContent under the real CLI", () => {
  scenario("refuses an import while another provider would delete one of the hosts", async (stack, sim) => {
    await sim.call("POST", "inventories/", { name: "shop", organization: 1 });
    await sim.call("POST", "hosts/", { name: "web-1", inventory: 1 });
    await stack.program(
      `new pulumi.dynamic.Resource({ create: async (outs) => ({ id: "1", outs }) }, "old", { name: "web-1" });`,
    );
    await stack.ok.up();
    await stack.program(`new awx.InventoryContent("all", { inventory: 1, hosts: { "web-1": {} } }, { import: "1" });`);
    await stack.fails.up(/::old is no longer in the program, and its own provider would delete awx.Host 1/);
  });

  scenario(
    "takes an awx.Host's place, survives a kill, previews in a few lines, and moves and is replaced with no write",
    async (stack, sim) => {
      const all = fleet(300);
      const first = "host-00000";
      const content = (name, args, edit = "") =>
        `{ const args = ${JSON.stringify(args)}; ${edit}; new awx.InventoryContent("${name}", { inventory, ...args }); }`;
      await stack.program(
        `${INVENTORY} new awx.Host("one", { name: "${first}", inventory, ...${JSON.stringify(all.hosts[first])} });`,
      );
      await stack.ok.up();
      const before = ids(sim);

      await stack.program(INVENTORY + content("all", all));
      sim.inject({ path: "bulk/host_create", skip: 1, fault: "hangAfterWrite" });
      const running = stack.start(["up"]);
      while (sim.awx.rows("host").length < 300) await setTimeout(50);
      await running.kill();
      await stack.cancel();
      await stack.ok.up();
      assert.deepEqual(stored(sim), all);
      assert.equal(ids(sim)[first], before[first]);

      const edit = `args.hosts["host-00001"].variables.ansible_host = new awx.Inventory("new", { name: "new", organization: "Default" }).id;
      args.hosts["host-00002"].enabled = false`;
      await stack.program(INVENTORY + content("all", all, edit));
      assert.equal(
        rowOf(await stack.ok.preview(), "all").trim(),
        "To change: hosts.host-00002\nMay change: hosts.host-00001",
      );

      const { [first]: moved, ...rest } = all.hosts;
      await stack.program(
        INVENTORY + content("all", { ...all, hosts: rest }) + content("other", { hosts: { [first]: moved } }),
      );
      const writes = await writesDuring(sim, async () => {
        assert.deepEqual(opsOf(await stack.ok.up()), ["create other", "update all"]);
        await stack.ok.up("--replace", urnOf(stack, "all"));
      });
      assert.deepEqual(writes, []);
      await stack.assertSettled();
      await stack.ok.destroy();
      assert.deepEqual(ids(sim), {});
    },
  );
});
