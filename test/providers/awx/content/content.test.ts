import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { Inventory, InventoryContent } from "../../../../providers/awx";
import { create } from "../../../simulators/support";
import { writesDuring } from "../../../support/scenario";
import { logInWith, repairs } from "../stack";
import { fleet, ids, SHOP, stored, withContent } from "./support";

const withHost = (name, host) => ({ ...SHOP, hosts: { ...SHOP.hosts, [name]: host } });
const rowOf = (sim, name) => sim.awx.rows("host").find((row) => row.name === name);

describe("awx.InventoryContent", () => {
  it(
    "creates, changes and deletes members, and settles, with only Admin on the inventory",
    withContent(async ({ sim, stack, content, holds }) => {
      logInWith(sim, ["admin inventory 1"], stack);
      await content(SHOP).up();
      holds(SHOP);
      await stack.assertSettled();
      const next = {
        hosts: { "web-1": { variables: { other: [1] }, instanceId: "i-1" }, "db-1": { enabled: false }, db: {} },
        groups: { web: { hosts: ["db", "web-1"], children: ["shop"] }, shop: { description: "all of it" } },
      };
      const before = ids(sim);
      await content(next).up();
      holds(next);
      assert.equal(ids(sim)["web-1"], before["web-1"]);
      await stack.assertSettled();
      await stack.destroy();
      holds({});
    }),
  );

  it(
    "takes a membership from either end, and moving it is no write",
    withContent(async ({ sim, stack, content, holds, theirs }) => {
      await theirs("groups", "shared");
      await content({ hosts: { a: { groups: ["g", "shared"] } }, groups: { g: null } }).up();
      holds({ hosts: { a: {} }, groups: { g: { hosts: ["a"] }, shared: { hosts: ["a"] } } });
      content({ hosts: { a: { groups: ["shared"] } }, groups: { g: { hosts: ["a"] } } });
      assert.deepEqual(await writesDuring(sim, () => stack.up()), []);
      await stack.assertSettled();
      await content({ hosts: { a: null }, groups: { g: {} } }).up();
      holds({ hosts: { a: {} }, groups: { g: {}, shared: {} } });
    }),
  );

  it(
    "keeps others' hosts, keys, comments and memberships, and stores none of them",
    withContent(async ({ sim, stack, content, theirs, outside }) => {
      await content(SHOP).up();
      const id = await theirs("hosts", "by-hand", { variables: "password: their-password" });
      await outside("POST", `groups/${ids(sim).web}/hosts/`, { id });
      await outside("PATCH", `hosts/${ids(sim)["web-1"]}/`, { variables: "# why\nremote_host_id: their-key\nport: 1" });
      await stack.assertSettled();
      await content(withHost("web-1", { variables: { port: 2 } })).up({ refresh: true });
      assert.equal(rowOf(sim, "web-1").variables, "# why\nremote_host_id: their-key\nport: 2");
      assert.doesNotMatch(stack.stateText(), /their-|by-hand/);
      await stack.destroy();
      assert.deepEqual(stored(sim), {
        hosts: { "by-hand": { variables: { password: "their-password" } } },
        groups: {},
      });
    }),
  );

  it(
    "hands a deleted group's members to nobody",
    withContent(async ({ sim, content, holds, theirs, outside }) => {
      await content({ groups: { mid: {} } }).up();
      const [top, low, id] = [await theirs("groups", "top"), await theirs("groups", "low"), await theirs("hosts", "h")];
      await outside("POST", `groups/${top}/children/`, { id: ids(sim).mid });
      await outside("POST", `groups/${ids(sim).mid}/children/`, { id: low });
      await outside("POST", `groups/${ids(sim).mid}/hosts/`, { id });
      await content({}).up();
      holds({ hosts: { h: {} }, groups: { top: {}, low: {} } });
    }),
  );

  it(
    "shows and repairs each kind of drift",
    withContent(async ({ sim, stack, content, outside }) => {
      await content(SHOP).up();
      const drifts = [
        [
          () => ["PATCH", `hosts/${ids(sim)["web-1"]}/`, { variables: "port: 9" }],
          /hosts.web-1.variables.port: live 9, declared 1/,
        ],
        [() => ["PATCH", `hosts/${ids(sim)["db-1"]}/`, { enabled: true }], /hosts.db-1.enabled: live true/],
        [() => ["PATCH", `hosts/${ids(sim)["db-1"]}/`, { description: "" }], /hosts.db-1.description: live ""/],
        [() => ["PATCH", `groups/${ids(sim).web}/`, { variables: "tls: on" }], /groups.web.variables.tls: live true/],
        [() => ["DELETE", `hosts/${ids(sim)["web-2"]}/`], /hosts.web-2: live \(absent\)/],
        [
          () => ["POST", "inventories/1/groups/", { id: ids(sim).db, disassociate: true }],
          /groups.db: live \(absent\)/,
        ],
        [
          () => ["POST", `groups/${ids(sim).web}/hosts/`, { id: ids(sim)["web-1"], disassociate: true }],
          /groups.web.hosts/,
        ],
      ];
      for (const [request, shown] of drifts) {
        await outside(...request());
        await repairs(stack, shown);
        const { shop, ...groups } = stored(sim).groups;
        // AWX gave the deleted group's host to its parent.
        assert.deepEqual({ hosts: stored(sim).hosts, groups: { ...groups, shop: { children: shop.children } } }, SHOP);
      }
    }),
  );

  it(
    "knows a renamed member by its id",
    withContent(async ({ sim, stack, content, holds, outside }) => {
      await content(SHOP).up();
      const before = ids(sim);
      for (const [id, name] of [
        [before["web-1"], "x"],
        [before["web-2"], "web-1"],
        [before["web-1"], "web-2"],
      ])
        await outside("PATCH", `hosts/${id}/`, { name });
      await outside("PATCH", `groups/${before.db}/`, { name: "databases" });
      await repairs(stack, /Renamed on the server: .*groups.db \(live "databases"\)/);
      holds(SHOP);
      assert.deepEqual(ids(sim), before);
      await outside("PATCH", `hosts/${before["web-1"]}/`, { name: "followed" });
      await outside("PATCH", `hosts/${before["web-2"]}/`, { name: "dropped" });
      await content({ hosts: { followed: {} } }).up();
      assert.deepEqual(ids(sim), { followed: before["web-1"] });
      await stack.assertSettled();
    }),
  );

  it(
    "compares a host's own variables under the names that the listing adds",
    withContent(async ({ sim, stack, content, outside }) => {
      await content({ hosts: { a: { variables: { remote_tower_id: 77 } } } }).up();
      await stack.assertSettled();
      await outside("PATCH", `hosts/${ids(sim).a}/`, { variables: "remote_tower_id: 78" });
      await repairs(stack, /live 78, declared 77/);
    }),
  );

  it(
    "goes on when someone's `.inf` breaks the listing",
    withContent(async ({ sim, stack, content, theirs, outside }) => {
      await theirs("hosts", "odd", { variables: "limit: .inf" });
      await content(SHOP).up();
      await stack.assertSettled();
      await outside("POST", `groups/${ids(sim).shop}/children/`, { id: ids(sim).db, disassociate: true });
      await repairs(stack, /groups.shop.children/);
    }),
  );

  it(
    "deletes others' members, keys and memberships where `exclusive` claims them",
    withContent(async ({ sim, stack, content, holds, theirs, outside }) => {
      await theirs("hosts", "early");
      content({ ...SHOP, exclusive: ["hosts", "groups", "hosts.*.variables", "groups.*.hosts"] });
      assert.match((await stack.preview()).text, /`exclusive` deletes .*: hosts.early/);
      await stack.up();
      holds(SHOP);
      await theirs("hosts", "late", { variables: "password: their-password" });
      await theirs("groups", "theirs");
      await outside("PATCH", `hosts/${ids(sim)["web-2"]}/`, { variables: "remote_host_id: their-password" });
      await outside("POST", `groups/${ids(sim).db}/hosts/`, { id: ids(sim)["web-1"] });
      assert.doesNotMatch((await stack.refresh()).text + stack.stateText(), /their-password/);
      await repairs(stack, /hosts.late: on the server, but not declared/);
      holds(SHOP);
    }),
  );

  it(
    "waits for a running job before it deletes, which the bulk call would not",
    withContent(async ({ sim, stack, content, holds }) => {
      await content(SHOP).up();
      const job = sim.awx.startJob(1);
      stack.settle = () => {
        if (sim.awx.rows("host").length < 3) assert.fail("a host was deleted while the job ran");
        stack.settle = () => sim.settle();
        sim.awx.finishJob(job);
        return sim.settle();
      };
      await stack.destroy();
      holds({});
      assert.ok(sim.requests().some(({ status }) => status === 409));
    }),
  );

  it(
    "keeps within bulk limits that an administrator has lowered",
    withContent(
      async ({ stack, content, holds }) => {
        await content(fleet(40)).up();
        holds(fleet(40));
        await stack.destroy();
        holds({});
      },
      { dialect: "small-bulk,small-pages,gateway" },
    ),
  );

  it(
    "refuses bad members before any write, each by its path",
    withContent(async ({ sim, content, fails, theirs }) => {
      await theirs("groups", "taken");
      const cases = [
        [{ hosts: { "db:22": {} } }, /hosts\["db:22"\]: its name must not hold a single colon/],
        [{ hosts: { a: {}, " a": {} } }, /is the same key/],
        [{ hosts: { a: {} }, groups: { a: {} } }, /hosts.a: a group has the same name/],
        [{ hosts: { taken: {} } }, /hosts.taken: hosts and groups share their names/],
        [{ hosts: { a: { variables: "x: .inf" } } }, /hosts.a.variables.x: is infinite/],
        [{ hosts: { a: { varaibles: {} } } }, /hosts.a.varaibles: is not a known argument/],
        [{ groups: { all: {} } }, /groups.all: its name is reserved/],
        [
          { groups: { a: { children: ["b"] }, b: { children: ["a"] } } },
          /children: makes a group one of its own descendants/,
        ],
        [{ groups: { a: { hosts: ["typo"] } } }, /inventory lacks, or is about to lose: hosts.typo/],
      ];
      for (const [args, expected] of cases) {
        content(args);
        assert.deepEqual(await writesDuring(sim, () => fails(expected)), []);
      }
    }),
  );

  it(
    "keeps a secret inside a member, and a secret member, out of state and output",
    withContent(async ({ sim, stack, content, outside }) => {
      const declare = (word) =>
        content({
          hosts: { a: { variables: { password: pulumi.secret(word), user: "shop" } } },
          groups: pulumi.secret({ "hidden-group": { variables: { token: word } } }),
        });
      let text = (await declare("first-secret").preview()).text + (await stack.up()).text;
      await outside("PATCH", `hosts/${ids(sim).a}/`, { variables: "{password: drifted-secret, user: shop}" });
      text += (await stack.preview({ refresh: true })).text + (await stack.refresh()).text;
      sim.inject({ method: "PATCH", fault: "echo" });
      text += (await declare("second-secret").up({ mayFail: true })).text + (await stack.up()).text;
      assert.doesNotMatch(text + stack.stateText(), /-secret|hidden-group/);
      assert.equal(stored(sim).hosts.a.variables.password, "second-secret");
    }),
  );

  it(
    "honours `ignoreChanges` on one key of one host",
    withContent(async ({ sim, content, outside }) => {
      const options = { ignoreChanges: ["hosts.a.variables.theirs"] };
      await content({ hosts: { a: { variables: { theirs: 1, ours: 1 } } } }, options).up();
      await outside("PATCH", `hosts/${ids(sim).a}/`, { variables: "{theirs: 5, ours: 1}" });
      await content({ hosts: { a: { variables: { theirs: 1, ours: 2 } } } }, options).up({ refresh: true });
      assert.deepEqual(stored(sim).hosts.a.variables, { theirs: 5, ours: 2 });
    }),
  );

  it(
    "names what changes in a few lines, though one address is unknown",
    withContent(async ({ stack }) => {
      const program = (edit) =>
        stack.program(() => new InventoryContent("it", { inventory: "prod", ...edit(fleet(400)) }));
      assert.match((await program((all) => all).preview()).text, /To add: hosts.host-00000, .*, and 400 more/);
      await stack.up();
      const { text, changes } = await program(({ hosts, groups }) => {
        const { id } = new Inventory("new", { name: "new", organization: "Default" });
        hosts["host-00001"].variables.ansible_host = id;
        hosts["host-00002"].variables.ansible_host = "192.0.2.2";
        delete groups.group_3;
        return { hosts: { ...hosts, added: { variables: { ansible_host: id } } }, groups };
      }).preview();
      assert.deepEqual(changes, { new: "create", it: "update" });
      assert.match(
        text,
        /To add: hosts.added\nTo change: hosts.host-00002\nMay change: hosts.host-00001\nTo remove: groups.group_3$/,
      );
    }),
  );

  it(
    "takes a number of requests that does not grow with what stays the same",
    withContent(async ({ sim, stack, content, holds }) => {
      const all = fleet(600);
      const created = await writesDuring(sim, async () => {
        const { messages } = await content(all).up();
        assert.ok(messages.some(({ level, text }) => level === "progress" && /Creating hosts: \d+ of 600/.test(text)));
      });
      holds(all);
      // The mark and its removal, the groups, six batches, and the memberships.
      assert.equal(created.length, 2 + 10 + 6 + 600);
      const before = sim.requests().length;
      await stack.assertSettled();
      assert.equal(sim.requests().length - before, 4);
      const writesFor = (edit) => writesDuring(sim, () => content(edit(all) && all).up());
      assert.equal(
        (await writesFor(({ hosts }) => Object.assign(hosts["host-00007"], { variables: { a: 1 }, enabled: false })))
          .length,
        1,
      );
      assert.equal((await writesFor(({ hosts }) => Object.assign(hosts, { added: {} }))).length, 3);
      assert.equal((await writesFor(({ hosts, groups }) => delete hosts[groups.group_1.hosts.pop()])).length, 1);
      holds(all);
      assert.equal((await writesDuring(sim, () => stack.destroy())).length, 3 * 2 + 10);
    }),
  );

  it(
    "leaves alone what a sync adds to the inventory and to its hosts",
    withContent(async ({ sim, stack, content }) => {
      await content(SHOP).up();
      const source = await create(sim, "inventory_sources/", { name: "s", inventory: 1, source: "ec2" });
      sim.awx.sync(source, { hosts: { "web-1": { variables: { zone: "a" } }, synced: {} } });
      await stack.assertSettled();
      await stack.destroy();
      assert.deepEqual(Object.keys(stored(sim).hosts), ["synced"]);
    }),
  );
});
