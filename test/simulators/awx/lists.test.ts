import assert from "node:assert/strict";
import { type AwxSimulator, startAwx } from "../../../simulators/awx";
import { create, inventory, names, read, withAwx } from "../support";

describe("lists of the AWX simulator", () => {
  let sim: AwxSimulator;
  before(async () => {
    sim = await startAwx({ manual: true });
    await inventory(sim);
    await inventory(sim, "stage", { organization: await create(sim, "organizations/", { name: "Acme" }) });
    await create(sim, "inventories/1/groups/", { name: "web" });
    await create(sim, "groups/1/hosts/", { name: "web2" });
    await create(sim, "groups/1/hosts/", { name: "Web1", enabled: false });
    await create(sim, "inventories/1/hosts/", { name: "db", description: "backs the web" });
    await create(sim, "inventories/2/hosts/", { name: "app" });
    await inventory(sim, "smart", { kind: "smart", host_filter: 'name="app" or (enabled=true and groups__name=web)' });
  });
  after(() => sim.close());

  for (const [path, expected] of [
    ["instance_groups/", ["controlplane", "default"]],
    ["hosts/", ["app", "db", "Web1", "web2"]],
    ["hosts/?order_by=-inventory,id", ["app", "web2", "Web1", "db"]],
    ["hosts/?id__gte=2&id__lt=4", ["db", "Web1"]],
    ["hosts/?id__in=4,4,99", ["app"]],
    ["hosts/?name__in=db,app", ["app", "db"]],
    ["hosts/?name=db&name=app", []],
    ["hosts/?or__name=db&or__enabled=false", ["db", "Web1"]],
    ["hosts/?not__inventory=1", ["app"]],
    ["hosts/?name__startswith=web", ["web2"]],
    ["hosts/?name__istartswith=web", ["Web1", "web2"]],
    ["hosts/?name__iexact=WEB1", ["Web1"]],
    ["hosts/?name__regex=%5Cd$", ["Web1", "web2"]],
    ["hosts/?search=web", ["db", "Web1", "web2"]],
    ["hosts/?inventory__organization=2", ["app"]],
    ["hosts/?inventory__organization__name=Acme", ["app"]],
    ["hosts/?groups__id__in=1,7", ["Web1", "web2"]],
    ["hosts/?groups__isnull=true", ["app", "db"]],
    ["inventories/1/hosts/?name=app", []],
    ["inventories/?kind=", ["prod", "stage"]],
    ["inventories/?hosts__name=app", ["stage"]],
    ["inventories/3/hosts/", ["web2"]],
  ]) {
    it(`${path} holds ${expected.join(", ") || "nothing"}`, async () => {
      assert.deepEqual(await names(sim, path), expected);
    });
  }

  for (const query of ["id[]=1", "constructor=1", "order_by=bogus", "id=x", "name__regex=(", "pending_deletion=x"]) {
    it(`refuses ?${query}`, async () => assert.equal((await sim.call("GET", `inventories/?${query}`)).status, 400));
  }

  it(
    "holds 25 items a page by default, and 200 at most",
    withAwx(async (own) => {
      const source = await create(own, `inventories/${await inventory(own)}/inventory_sources/`, {
        name: "cloud",
        source: "ec2",
      });
      own.awx.sync(source, { hosts: Array.from({ length: 201 }, (_, n) => `host${n}`) });
      assert.equal((await names(own, "hosts/?page_size=0")).length, 25);
      const { results, next } = await read(own, "hosts/?page_size=999&order_by=id");
      assert.deepEqual([results.length, await names(own, next)], [200, ["host200"]]);
    }),
  );

  it(
    "truncates labels in the summary, and locks them at 101",
    withAwx(async (own) => {
      const path = `inventories/${await inventory(own)}/`;
      for (let n = 0; n < 101; n++) await create(own, `${path}labels/`, { name: `label${n}`, organization: 1 });
      const { count, results } = (await read(own, path)).summary_fields.labels;
      assert.deepEqual([count, results.length], [101, 10]);
      const { body } = await own.call("POST", `${path}labels/`, { id: 1, disassociate: true });
      assert.deepEqual(body, { msg: "Maximum number of labels for inventory reached." });
    }),
  );
});
