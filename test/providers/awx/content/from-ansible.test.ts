import assert from "node:assert/strict";
import { fromAnsible } from "../../../../providers/awx";
import { withContent } from "./support";

const LISTING = `{
  "_meta": { "hostvars": { "web-1": { "serial": 12345678901234567890, "ratio": 1.0 } }, "profile": "inventory_legacy" },
  "all": { "children": ["ungrouped", "shop", "spare"], "vars": { "ntp": "time.example" } },
  "shop": { "children": ["web", "empty"] },
  "ungrouped": { "hosts": ["lonely"] },
  "web": { "hosts": ["web-1", "web-2"], "vars": { "key": { "__ansible_vault": "$ANSIBLE_VAULT;1.1;AES256\\n3132" } } }
}`;

describe("awx.fromAnsible", () => {
  it(
    "finds every host and group, and keeps numbers exact",
    withContent(async ({ sim, content }) => {
      const { variables, hosts, groups } = fromAnsible(Buffer.from(`\ufeff${LISTING.replaceAll("\n", "\r\n")}`));
      assert.deepEqual(variables, { ntp: "time.example" });
      await content({ hosts, groups }).up();
      const texts = (kind) => Object.fromEntries(sim.awx.rows(kind).map((row) => [row.name, row.variables]));
      assert.deepEqual(texts("host"), {
        lonely: "",
        "web-1": '{"serial":12345678901234567890,"ratio":1.0}',
        "web-2": "",
      });
      assert.deepEqual(texts("group"), {
        shop: "",
        spare: "",
        empty: "",
        web: '{"key":{"__ansible_vault":"$ANSIBLE_VAULT;1.1;AES256\\n3132"}}',
      });
    }),
  );

  it("keeps `ungrouped` only if it has variables", () => {
    const listing = JSON.parse(LISTING);
    listing.ungrouped.vars = { a: 1 };
    assert.deepEqual(fromAnsible(listing).groups.ungrouped, { hosts: ["lonely"], children: [], variables: { a: 1 } });
  });

  it("refuses anything else, which would empty the inventory", () => {
    const withGroup = (web) => ({ ...JSON.parse(LISTING), web });
    for (const given of [
      "",
      "{}",
      "[WARNING]: No inventory was parsed",
      "all:\n  hosts:",
      undefined,
      { all: { hosts: {} } },
      withGroup({ hosts: "a" }),
    ])
      assert.throws(() => fromAnsible(given), /takes the JSON that `ansible-inventory --list --export` prints, but /);
  });
});
