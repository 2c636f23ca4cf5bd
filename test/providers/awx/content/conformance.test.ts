import { stringify } from "yaml";
import { InventoryContent } from "../../../../providers/awx";
import { conformanceChecks, startAwx } from "../../../../testing";
import { create, inventory } from "../../../simulators/support";
import { writes } from "../stack";
import { parsed, stored } from "./support";

const inventoryOf = (id) => Number.parseInt(id, 10);
const rowsOf = (sim, kind, id) => sim.awx.rows(kind).filter((row) => row.inventory === inventoryOf(id));

const HOSTS = [
  {
    alpha: { variables: { region: "north-1", tls: true }, description: "first words", enabled: false },
    beta: { variables: { a: 1 } },
  },
  {
    alpha: { variables: { region: "south-2", zones: ["a"] }, description: "other words", enabled: false },
    beta: { variables: { b: 2 } },
  },
];
const GROUPS = [
  { anchor: { variables: { port: 80 }, hosts: ["alpha"] } },
  { anchor: { variables: { size: 2 }, hosts: ["beta"] } },
];

/** Makes the named members hold just these values. One that is new is made by hand. */
const setting = (kind) => async (sim, id, members) => {
  for (const [name, { variables = {}, hosts, ...columns }] of Object.entries(members)) {
    const body = { ...columns, variables: stringify(variables) };
    const found = rowsOf(sim, kind, id).find((row) => row.name === name)?.id;
    if (!found) await create(sim, `${kind}s/`, { ...body, name, inventory: inventoryOf(id) });
    else await sim.call("PATCH", `${kind}s/${found}/`, body);
    for (const host of hosts ? rowsOf(sim, "host", id) : [])
      await sim.call("POST", `groups/${found}/hosts/`, {
        id: host.id,
        ...(!hosts.includes(host.name) && { disassociate: true }),
      });
  }
};

const hooks = { hosts: setting("host"), groups: setting("group") };

const subject = {
  resource: InventoryContent,
  args: { inventory: "prod", hosts: HOSTS[0], groups: GROUPS[0] },
  samples: {
    inventory: { values: ["prod", "stage"], spellings: ["prod++Default"] },
    hosts: {
      values: HOSTS,
      spellings: [
        {
          " alpha": { variables: "tls: yes\nregion: north-1", description: "first words\n", enabled: "false" },
          beta: { variables: '{"a":1}' },
        },
      ],
      foreign: { theirs: { variables: { mode: "0644" } } },
    },
    groups: {
      values: GROUPS,
      spellings: [{ anchor: { variables: "port: 0x50", hosts: ["alpha", "alpha"], children: [] } }],
      foreign: { others: {} },
    },
  },
  async start() {
    const sim = await startAwx({ manual: true });
    for (const name of ["prod", "stage"]) await inventory(sim, name);
    return sim;
  },
  exact: true,
  read(sim, id) {
    const row = sim.awx.rows("inventory").find((one) => one.id === inventoryOf(id));
    return row && { inventory: row.name, ...stored(sim, row.id) };
  },
  edit: hooks,
  add: hooks,
  async cosmetic(sim, id) {
    for (const kind of ["host", "group"]) {
      for (const row of rowsOf(sim, kind, id))
        await sim.call("PATCH", `${kind}s/${row.id}/`, {
          variables: `# saved in the browser\n${stringify(parsed(row.variables))}`,
        });
    }
  },
  /** A content is gone only with its inventory. */
  async delete(sim, id) {
    const { name } = sim.awx.rows("inventory").find((one) => one.id === inventoryOf(id));
    await sim.call("DELETE", `inventories/${inventoryOf(id)}/`);
    await sim.settle();
    await inventory(sim, name);
  },
  count: (sim) => sim.awx.rows("group").filter(({ name }) => name === "anchor").length,
  writes: (sim) => writes(sim).length,
};

describe("conformance of awx.InventoryContent", () => {
  for (const check of conformanceChecks(subject)) it(check.title, check.run);
});
