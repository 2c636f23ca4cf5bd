import assert from "node:assert/strict";
import { Group, Host, Inventory } from "../../../providers/awx";
import { create, names, read } from "../../simulators/support";
import { withContents } from "./contents";
import { withStack, writes } from "./stack";

const variablesOf = (sim, path) => read(sim, `${path}/variable_data/`);

describe("what a name in a reference means", () => {
  it(
    "replaces no host when the program follows an inventory that was renamed outside",
    withContents(async ({ sim, stack, host, outside }) => {
      await host("one").up();
      await outside("PATCH", "hosts/1/", { variables: "theirs: 1" });
      await outside("PATCH", "inventories/1/", { name: "live" });
      await stack.assertSettled();
      const before = writes(sim).length;
      assert.deepEqual((await host("one", { inventory: "live" }).up()).changes, { one: "update" });
      assert.equal(writes(sim).length, before);
      await stack.assertSettled();
      await assert.rejects(host("one", { inventory: "stage" }).preview(), /replaces this object/);
    }),
  );

  it(
    "follows a rename that was applied under --target",
    withStack(async ({ sim, stack }) => {
      const program = (name) => () => {
        const inventory = new Inventory("parent", { name, organization: "Default" });
        new Host("one", { name: "one", inventory: inventory.name });
      };
      await stack.program(program("before")).up();
      await stack.program(program("after")).up({ target: ["parent"] });
      await stack.up();
      assert.deepEqual(
        (await read(sim, "hosts/")).results.map(({ id }) => id),
        [1],
      );
      await stack.assertSettled();
    }),
  );

  it(
    "takes a renamed group for the same one until another has its name",
    withContents(async ({ sim, stack, host, theirs, outside }) => {
      const first = await theirs("groups", "web");
      await host("one", { groups: ["web"] }).up();
      await outside("PATCH", `groups/${first}/`, { name: "www" });
      await stack.refresh();
      await stack.assertSettled();
      const second = await theirs("groups", "web");
      assert.deepEqual((await stack.up({ refresh: true })).changes, { one: "update" });
      assert.deepEqual(await names(sim, `groups/${second}/hosts/`), ["one"]);
    }),
  );

  it(
    "leaves a group that was renamed outside, when the program drops it by its old name",
    withContents(async ({ sim, host, theirs, outside }) => {
      const group = await theirs("groups", "web");
      await host("one", { groups: ["web"] }).up();
      await outside("PATCH", `groups/${group}/`, { name: "www" });
      await host("one").up();
      assert.deepEqual(await names(sim, `groups/${group}/hosts/`), []);
    }),
  );

  it(
    "shows another organization's credential of the same name as drift, and repairs it",
    withContents(async ({ sim, stack, source, outside }) => {
      await source("it", { credential: "first" }).up();
      const { credential_type } = await read(sim, "credentials/1/");
      const organization = await create(sim, "organizations/", { name: "Other" });
      const namesake = await create(sim, "credentials/", { name: "first", credential_type, organization });
      await stack.assertSettled();
      await outside("PATCH", "inventory_sources/1/", { credential: namesake });
      await stack.refresh();
      assert.match(
        (await stack.preview({ refresh: true })).text,
        /credential: live "first \(id 3\)", declared "first"/,
      );
      await stack.up();
      assert.equal((await read(sim, "inventory_sources/1/")).credential, 1);
      await stack.assertSettled();
    }),
  );

  it(
    "moves hosts to the inventory that takes the name which theirs gives up",
    withStack(async ({ sim, stack }) => {
      const inventory = (name, objectName, dependsOn = []) =>
        stack.declare(name, Inventory, { name: objectName, organization: "Default" }, { dependsOn });
      inventory("a", "live");
      inventory("b", "next", ["a"]);
      await stack.declare("one", Host, { name: "one", inventory: "live" }, { dependsOn: ["a", "b"] }).up();
      assert.deepEqual((await inventory("a", "former").up()).changes, { a: "update" });
      await inventory("a", "live").up();
      inventory("a", "former");
      assert.equal((await inventory("b", "live", ["a"]).preview()).changes.one, "replace");
      await stack.up();
      assert.deepEqual(await names(sim, `inventories/${stack.id("b")}/hosts/`), ["one"]);
      await stack.assertSettled();
    }),
  );

  it(
    "says how to swap the names of two objects",
    withStack(async ({ stack }) => {
      const named = (a, b) =>
        stack
          .declare("a", Inventory, { name: a, organization: "Default" })
          .declare("b", Inventory, { name: b, organization: "Default" });
      await named("x", "y").up();
      await assert.rejects(
        named("y", "x").up(),
        /of this stack tracks it\. Choose another, or free this one .* a temporary one/,
      );
      await named("temporary", "y").up();
      await named("temporary", "x").up();
      await named("y", "x").up();
      await stack.assertSettled();
    }),
  );
});

describe("replacing a host or a group", () => {
  it(
    "needs consent once someone else has written to it",
    withContents(async ({ sim, host, outside }) => {
      await host("one", { variables: { ours: 1 } }).up();
      assert.deepEqual((await host("one", { variables: { ours: 1 }, inventory: "stage" }).up()).changes, {
        one: "replace",
      });
      await outside("PATCH", "hosts/2/", { enabled: false, variables: "ours: 1\nansible_password: hush-hush" });
      const { text } = await host("one", { variables: { ours: 1 } }).up({ mayFail: true });
      assert.match(text, /destroys what others have written to it \(variables.ansible_password, enabled\)/);
      assert.doesNotMatch(text, /hush/);
      assert.deepEqual(await variablesOf(sim, "hosts/2"), { ours: 1, ansible_password: "hush-hush" });
      await host("one", { allowReplace: true }).up();
      assert.deepEqual(await names(sim, "inventories/1/hosts/"), ["one"]);
    }),
  );

  it(
    "takes a membership for the stack's own only if the other end declares it",
    withContents(async ({ stack, theirs, outside }) => {
      const program = (inventory) => () => {
        const one = new Host("one", { name: "one", inventory });
        new Group("web", { name: "web", inventory, hosts: [one.name] });
      };
      await stack.program(program("stage")).up();
      await stack.program(program("prod")).up();
      await outside("POST", `groups/${await theirs("groups", "db")}/hosts/`, { id: Number(stack.id("one")) });
      await assert.rejects(stack.program(program("stage")).preview(), /others have written to it \(groups\[\d\]\)/);
    }),
  );
});

describe("a deletion that would take what the run needs", () => {
  const continuing = { mayFail: true, continueOnError: true };

  it(
    "fails while a get could not say what it reads",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      stack.remove("it").declare("seen", Inventory, {}, { id: "orchard?" });
      assert.match((await stack.up(continuing)).text, /No inventory that this user can see is named "orchard\?"/);
      assert.deepEqual(await names(sim, "inventories/"), ["orchard"]);
    }),
  );

  it(
    "fails while the replacement is unfinished, in this run and in later ones",
    withStack(async ({ sim, stack, declare }) => {
      await declare({ labels: ["a"] }).up();
      sim.inject({ method: "POST", path: "labels/", times: 2, fault: { status: 400 } });
      for (const replace of [["it"], []]) {
        assert.match((await stack.up({ ...continuing, replace })).text, /1 was not deleted, because its replacement/);
        assert.equal((await read(sim, "inventories/1/")).pending_deletion, false);
      }
      await stack.up();
      assert.deepEqual(
        (await read(sim, "inventories/")).results.map(({ id, name }) => [id, name]),
        [[2, "orchard"]],
      );
    }),
  );

  it(
    "fails while an unfinished replacement is itself replaced in vain",
    withContents(async ({ sim, host }) => {
      await create(sim, "groups/", { name: "web", inventory: 2 });
      await host("one").up();
      sim.inject({ method: "POST", path: "/groups/", fault: { status: 400 } });
      await host("one", { name: "two", inventory: "stage", groups: ["web"] }).up({ mayFail: true });
      sim.inject({ method: "POST", path: /hosts\/$/, fault: { status: 403 } });
      const { text } = await host("one", { name: "three" }).up({ ...continuing, replace: ["one"] });
      assert.match(text, /1 was not deleted, because its replacement, 2, is not finished/);
      assert.deepEqual(await names(sim, "inventories/1/hosts/"), ["one"]);
    }),
  );

  it(
    "takes no forceDestroy from the resource that let go of the object",
    withStack(async ({ sim, stack, declare }) => {
      await declare({}, { retainOnDelete: true }).up();
      await declare({ name: "grove", forceDestroy: true }, { retainOnDelete: true }).up({ replace: ["it"] });
      await stack.declare("old", Inventory, { name: "orchard", organization: "Default" }, { import: "1" }).up();
      await create(sim, "hosts/", { name: "theirs", inventory: 1 });
      await assert.rejects(stack.remove("old").up(), /still holds 1 host/);
    }),
  );

  it(
    "spares the old half of a replacement for its importer, also under --target",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      sim.inject({ method: "DELETE", fault: { status: 400 } });
      await declare({ name: "grove" }).up({ replace: ["it"], mayFail: true });
      stack.declare("old", Inventory, { name: "orchard", organization: "Default" }, { import: "1" });
      await stack.up({ target: ["old"] });
      assert.match((await stack.up({ target: ["it"] })).text, /stays on the server, because "old" tracks it/);
      await stack.assertSettled();
    }),
  );

  it(
    "honours a retainOnDelete that comes with the replacement",
    withStack(async ({ sim, declare }) => {
      await declare().up();
      await declare({}, { retainOnDelete: true }).up({ replace: ["it"] });
      assert.equal((await names(sim, "inventories/")).length, 2);
    }),
  );

  it(
    "lets go of an object that is out of sight only on the user's word",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      sim.awx.forbid("inventory", 1);
      for (const command of ["refresh", "destroy"]) await assert.rejects(stack[command](), /PULUMI_STEADY_GONE=1 /);
      stack.env.PULUMI_STEADY_GONE = "7, 1";
      sim.awx.allow("inventory", 1);
      await stack.refresh();
      assert.ok(stack.has("it"));
      sim.awx.forbid("inventory", 1);
      await stack.destroy();
      assert.deepEqual([stack.has("it"), await names(sim, "inventories/")], [false, ["orchard"]]);
    }),
  );
});

describe("replacing an inventory", () => {
  const smart = { kind: "smart", hostFilter: "name=a", allowReplace: true };

  it(
    "leaves the old one as it was when the creation is refused",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      sim.inject({ method: "POST", path: /inventories\/$/, fault: { status: 403 } });
      await assert.rejects(declare(smart).up(), /403/);
      assert.deepEqual(await names(sim, "inventories/"), ["orchard"]);
      await declare().assertSettled();
      assert.equal(stack.id("it"), "1");
    }),
  );

  it(
    "is refused until a more protective setting has been applied",
    withStack(async ({ sim, declare }) => {
      await declare({ forceDestroy: true }).up();
      await create(sim, "hosts/", { name: "theirs", inventory: 1 });
      await assert.rejects(declare(smart).up(), /old settings, which lack the new forceDestroy/);
      await declare().up();
      await assert.rejects(declare(smart).up(), /still holds 1 host/);
      assert.deepEqual(await names(sim, "hosts/"), ["theirs"]);
    }),
  );

  for (const [title, next, id] of [
    ["is finished by the next up", smart, 2],
    ["is undone from another machine, by a refreshing up", {}, 1],
  ]) {
    it(
      `that was killed ${title}`,
      withStack(async ({ sim, stack, declare }) => {
        await declare().up();
        const posts = () => writes(sim).filter(({ method }) => method === "POST").length;
        sim.inject({ method: "POST", fault: "lostReply" });
        sim.inject({ method: "GET", path: "-new-", skip: 1, times: Infinity, fault: "reset" });
        await declare(smart).up({ mayFail: true, isKilled: () => posts() === 2 });
        sim.clearFaults();
        stack.unfinished.clear();
        await declare(next).up({ refresh: id === 1 });
        assert.deepEqual(
          (await read(sim, "inventories/")).results.map(({ id, name }) => [id, name]),
          [[id, "orchard"]],
        );
      }),
    );
  }

  it(
    "that was killed is named by a destroy",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      sim.inject({ method: "POST", fault: "lostReply" });
      sim.inject({ method: "GET", path: "-new-", skip: 1, times: Infinity, fault: "reset" });
      await declare(smart).up({ mayFail: true, isKilled: () => sim.awx.rows("inventory").length === 2 });
      sim.clearFaults();
      assert.match((await stack.destroy()).text, /awx\.Inventory 2 may have been made to replace this one/);
    }),
  );

  it(
    "takes over nobody's object that got the name while the old one stood aside",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      sim.inject({ method: "GET", path: "-new-", times: Infinity, fault: "reset" });
      sim.inject({ method: "PATCH", skip: 1, times: Infinity, fault: "reset" });
      await stack.up({ replace: ["it"], mayFail: true, isKilled: () => writes(sim).length === 2 });
      sim.clearFaults();
      await create(sim, "inventories/", { name: "orchard", organization: 1 });
      await assert.rejects(stack.up(), /Inventory 2 already has this name/);
      assert.deepEqual([stack.id("it"), (await names(sim, "inventories/")).length], ["1", 2]);
    }),
  );
});
