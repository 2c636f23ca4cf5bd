import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { Host, Inventory, InventoryContent } from "../../../../providers/awx";
import { TestStack } from "../../../../testing";
import { writesDuring } from "../../../support/scenario";
import { ids, SHOP, stored, withContent } from "./support";

const hosts = (...names) => ({ hosts: Object.fromEntries(names.map((name) => [name, {}])) });

async function writesNothing(sim, stack, options = {}) {
  assert.doesNotMatch((await stack.preview(options)).text, /will fail/);
  assert.deepEqual(await writesDuring(sim, () => stack.up(options)), []);
  await stack.assertSettled();
}

describe("the identity of an awx.InventoryContent's members", () => {
  it(
    "takes over nothing by its name, and its advice works",
    withContent(async ({ sim, stack, content, theirs, fails, holds }) => {
      await theirs("hosts", "b");
      content({ ...hosts("a", "b"), exclusive: ["hosts"] });
      assert.match((await stack.preview()).text, /will fail. hosts.b: the inventory already has that/);
      assert.deepEqual(await writesDuring(sim, () => fails(/hosts.b: .*did not make it.*\{ import: "1" \}/)), []);
      assert.ok(!stack.has("it"));
      content(hosts("a", "b"), { import: "1" });
      await fails(/Nothing was imported[\s\S]*hosts.a/);
      await writesNothing(sim, content(hosts("b"), { import: "1" }));
      await content(hosts("a", "b")).up();

      await theirs("hosts", "c");
      content(hosts("a", "b", "c"));
      await fails(/hosts.c: .*a second content/);
      content(hosts("a", "b"));
      await writesNothing(sim, content(hosts("c"), { import: "prod" }, "second"));
      await writesNothing(sim, content(hosts("a", "b", "c")).remove("second"));
      await stack.destroy();
      holds({});
    }),
  );

  it(
    "neither takes nor deletes a namesake that has replaced its host",
    withContent(async ({ sim, stack, content, theirs, outside, fails }) => {
      await content(hosts("a")).up();
      await outside("DELETE", `hosts/${ids(sim).a}/`);
      const id = await theirs("hosts", "a");
      await fails(/did not make it/, { refresh: true });
      await content({}).up();
      await stack.destroy();
      assert.deepEqual(ids(sim), { a: id });
    }),
  );

  it(
    "refuses what another stack's content has made",
    withContent(async ({ sim, stack, content, fails }) => {
      const other = new TestStack(sim).declare("it", InventoryContent, { inventory: 1, ...hosts("a") });
      await other.up();
      content(hosts("a"));
      await fails(/did not make it/);
      await content(hosts("b")).up();
      await stack.destroy();
      await other.assertSettled();
    }),
  );

  for (const order of [
    ["a", "b"],
    ["b", "a"],
  ]) {
    for (const dependent of [false, true]) {
      it(
        `moves members between contents in one run: ${order}${dependent ? ", one after the other" : ""}`,
        withContent(async ({ sim, stack, content, holds }) => {
          const declare = (args) => {
            for (const name of order)
              content(args[name], dependent && name === order[1] ? { dependsOn: [order[0]] } : {}, name);
            return stack;
          };
          await declare({ a: SHOP, b: hosts("own") }).up();
          await writesNothing(sim, declare({ a: hosts("own"), b: SHOP }));
          await declare({ a: {}, b: SHOP }).up();
          holds(SHOP);
          await stack.remove("b").remove("a").up();
          holds({});
        }),
      );
    }
  }

  it(
    "moves members to a content that is new, whose names come late, or that is constructed late",
    withContent(async ({ sim, stack, content, holds }) => {
      await content(hosts("x", "y", "z")).up();
      await writesNothing(sim, content(hosts("y", "z")) && content({ hosts: pulumi.secret({ x: {} }) }, {}, "b"));
      content(hosts());
      stack.declare("b", InventoryContent, () => ({ inventory: 1, ...hosts("x", "y") }), { dependsOn: ["it"] });
      const { z, ...moved } = ids(sim);
      assert.deepEqual(await writesDuring(sim, () => stack.up()), [`DELETE /api/v2/hosts/${z}/`]);
      assert.deepEqual(ids(sim), moved);
      holds(hosts("x", "y"));
      await stack.assertSettled();
    }),
  );

  it(
    "settles when one content goes while another drops a host",
    withContent(async ({ stack, content, holds }) => {
      content(hosts("kept", "dropped"));
      await content(hosts("x", "y"), {}, "b").up();
      await content(hosts("kept", "x")).remove("b").up();
      holds(hosts("kept", "x"));
      await stack.assertSettled();
    }),
  );

  it(
    "deletes a host whose id is that of the inventory which another content imports",
    withContent(async ({ content, theirs, holds }) => {
      await content(hosts("first")).up();
      await theirs("hosts", "theirs");
      content({});
      await content(hosts("theirs"), { import: "1" }, "b").up();
      holds(hosts("theirs"));
    }),
  );

  it(
    "finishes a move whose second half has failed",
    withContent(async ({ sim, stack, content, fails }) => {
      await content(hosts("x")).up();
      content({});
      content({ ...hosts("x"), inventory: "prod", groups: { g: {} } }, { dependsOn: ["it"] }, "b");
      const { x } = ids(sim);
      sim.intercept(({ path }) =>
        stack.has("it") &&
        path.includes("script") &&
        sim.requests().filter((one) => one.path.includes("script")).length > 4
          ? { status: 400 }
          : undefined,
      );
      await fails(/400/);
      sim.clearFaults();
      await stack.up();
      assert.equal(ids(sim).x, x);
      await stack.assertSettled();
    }),
  );

  it(
    "deletes a host that another inventory's content declares too",
    withContent(async ({ stack, content, holds }) => {
      await content(hosts("x")).up();
      content({});
      await content({ ...hosts("x"), inventory: "stage" }, {}, "b").up();
      holds({});
      holds(hosts("x"), 2);
      await stack.assertSettled();
    }),
  );

  it(
    "takes the place of awx.Host and awx.Group resources with no write, and gives a host back",
    withContent(async ({ sim, stack, content, host, group, holds, fails }) => {
      group("g", { variables: { a: 1 } });
      await host("h", { groups: ["g"], variables: { b: 2 } }, { dependsOn: ["g"] }).up();
      const args = { hosts: { h: { variables: { b: 2 } } }, groups: { g: { hosts: ["h"], variables: { a: 1 } } } };
      content(args);
      await fails(/the resource "h" of this stack declares that too/);
      await writesNothing(sim, stack.remove("h").remove("g"));
      holds(args);

      host("h", {}, { import: String(ids(sim).h) });
      await fails(/"h" imports awx.Host \d+, which this resource declares too/);
      await writesNothing(sim, content({ groups: args.groups }));
      await stack.remove("it").up();
      holds({ hosts: args.hosts });
    }),
  );

  it(
    "keeps an awx.Host's host while the content that was to take it fails",
    withContent(async ({ sim, stack, content, host, theirs, fails }) => {
      await host("h").up();
      await theirs("hosts", "taken");
      stack.remove("h");
      content(hosts("h", "taken"));
      await fails(/was not deleted, because "it" wants its name/, { continueOnError: true });
      await writesNothing(sim, content(hosts("h")));
    }),
  );

  it(
    "keeps a removed content's hosts while the one that was to take them fails",
    withContent(async ({ sim, content, theirs, fails }) => {
      await content(hosts("h")).up();
      await theirs("hosts", "taken");
      content(hosts("h", "taken"), {}, "b").remove("it");
      await fails(/Nothing was deleted.\nhosts.h: "b" wants that/, { continueOnError: true });
      await writesNothing(sim, content(hosts("h"), {}, "b"));
    }),
  );

  it(
    "keeps a host that a resource outside `--target` has taken",
    withContent(async ({ sim, stack, content, host }) => {
      await host("h").up();
      await content(hosts("h"))
        .remove("h")
        .up({ target: ["it"] });
      await host("other").up({ target: ["h", "other"] });
      assert.ok(!stack.has("h") && ids(sim).h);
    }),
  );

  it(
    "refuses one name in two contents",
    withContent(async ({ sim, content, fails }) => {
      content(hosts("x"));
      content(hosts("x"), {}, "b");
      assert.deepEqual(
        await writesDuring(sim, () => fails(/hosts.x: the resource "(it|b)" of this stack declares that too/)),
        [],
      );
    }),
  );

  it(
    "is replaced with no write, but for what the program has dropped",
    withContent(async ({ sim, stack, content }) => {
      await content(SHOP).up();
      for (const _ of [1, 2]) await writesNothing(sim, stack, { replace: ["it"] });
      const before = ids(sim);
      await content(hosts("web-1")).up({ replace: ["it"] });
      assert.deepEqual(ids(sim), { "web-1": before["web-1"] });
    }),
  );

  it(
    "moves to another inventory, with consent once someone else has written to a member",
    withContent(async ({ sim, content, holds, fails, theirs, outside }) => {
      await content(SHOP).up();
      await content({ ...SHOP, inventory: "stage" }).up();
      holds({});
      holds(SHOP, 2);
      await outside("POST", `groups/${await theirs("groups", "theirs", { inventory: 2 })}/hosts/`, {
        id: ids(sim)["web-2"],
      });
      content(SHOP);
      await fails(/what others have written to it \(hosts.web-2.groups/);
      await content({ ...SHOP, allowReplace: true }).up();
      holds(SHOP);
      holds({ groups: { theirs: {} } }, 2);
    }),
  );

  it(
    "follows its inventory through a replacement, and goes before it",
    withContent(async ({ sim, stack }) => {
      stack.program(() => {
        const { id } = new Inventory("inv", { name: "shop", organization: "Default" });
        new InventoryContent("it", { inventory: id, ...SHOP });
      });
      await stack.up();
      await stack.up({ replace: ["inv"] });
      assert.deepEqual(stored(sim, stack.id("inv")), SHOP);
      await stack.assertSettled();
      await stack.destroy();
      assert.deepEqual(ids(sim), {});
    }),
  );

  it(
    "leaves the stack's other hosts alone under `exclusive`, and settles",
    withContent(async ({ stack, content, host, holds, theirs }) => {
      await theirs("hosts", "extra");
      content({ ...hosts("a"), exclusive: ["hosts"] });
      content(hosts("b"), { dependsOn: ["it"] }, "second");
      await host("c").up();
      await stack.assertSettled();
      await host("d").up();
      await stack.up({ refresh: true });
      holds(hosts("a", "b", "c", "d"));
      await stack.assertSettled();
    }),
  );

  it(
    "keeps a dropped host that the stack reads with `get`",
    withContent(async ({ sim, content, holds }) => {
      await content(hosts("a", "b")).up();
      await content({})
        .declare("read", Host, {}, { id: String(ids(sim).a) })
        .up();
      holds(hosts("a"));
    }),
  );
});
