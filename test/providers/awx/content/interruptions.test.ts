import assert from "node:assert/strict";
import { InventoryContent } from "../../../../providers/awx";
import { TestStack } from "../../../../testing";
import { atRequest, fleet, ids, kill, SHOP, stored, withContent } from "./support";

const NEXT = {
  hosts: { "web-1": { variables: { port: 2 } }, "web-3": {}, "web-4": { variables: { a: 1 } } },
  groups: { web: { hosts: ["web-1", "web-3"] }, edge: { hosts: ["web-4"] }, shop: { children: ["edge", "web"] } },
};
const NOTHING = { hosts: {}, groups: {} };

const isUnmarking = ({ method, path }) => method === "POST" && path.endsWith("inventories/1/groups/");

const WAYS = {
  "a kill": (sim, command, position) => kill(sim, command, atRequest(position)),
  "a kill, on another machine": async (sim, command, position, stack) => {
    const wasKilled = await kill(sim, command, atRequest(position), false);
    stack.unfinished.clear();
    return wasKilled;
  },
  "a refusal": async (sim, command, position) => {
    const before = sim.requests().length;
    sim.inject({ skip: position, fault: { status: 400 } });
    await command({ mayFail: true });
    sim.clearFaults();
    return sim.requests().length - before > position;
  },
};

const STORIES = {
  "a creation": { from: undefined, to: SHOP, next: SHOP },
  "a creation, after which the program changes": { from: undefined, to: SHOP, next: NEXT },
  "an update": { from: SHOP, to: NEXT, next: NEXT },
  "an update, which is then taken back": {
    from: { hosts: { kept: {} }, groups: {} },
    to: { ...NEXT, hosts: { ...NEXT.hosts, kept: {} } },
    next: { hosts: { kept: {} }, groups: {} },
  },
  "a replacement": { from: SHOP, to: NEXT, next: NEXT, replace: ["it"] },
  "a deletion": { from: SHOP, to: undefined, next: undefined },
};

describe("an interrupted awx.InventoryContent", () => {
  for (const [story, { from, to, next, replace }] of Object.entries(STORIES)) {
    for (const [way, interrupt] of Object.entries(WAYS)) {
      // Another machine differs only in what it knows of a killed creation or update.
      if (way.includes("another") && !(to === next && to && !replace)) continue;
      it(
        `finishes ${story}, after ${way} at each request`,
        withContent(async ({ sim, stack, content }) => {
          const declare = (args) => (args ? content(args) : content({}).remove("it"));
          for (let position = 0, more = true; more; position++) {
            if (from) await declare(from).up();
            const before = ids(sim);
            declare(to);
            more = await interrupt(sim, (options) => stack.up({ ...options, replace }), position, stack);
            const { errors, text } = await declare(next).up({ mayFail: true, refresh: way.includes("another") });
            assert.deepEqual(errors, [], `At request ${position}: ${text}`);
            const { hosts, groups } = stored(sim);
            const expected = next ?? NOTHING;
            // What a killed write added to a member, no state has heard of.
            const view = (all) => (next === to ? all : Object.keys(all).sort());
            assert.deepEqual(
              [view(hosts), view(groups)],
              [view(expected.hosts), view(expected.groups)],
              `At request ${position}`,
            );
            for (const [name, id] of Object.entries(ids(sim))) assert.equal(id, before[name] ?? id, name);
            await stack.assertSettled();
            await stack.destroy();
            assert.deepEqual(stored(sim), NOTHING);
          }
        }),
      ).timeout(120_000);
    }
  }

  it(
    "claims no host that someone has made by hand while the mark stood",
    withContent(async ({ sim, stack, content, theirs, fails }) => {
      content({ hosts: { a: {}, b: {} } });
      await kill(
        sim,
        (options) => stack.up(options),
        ({ path }) => path.includes("bulk"),
        false,
      );
      const id = await theirs("hosts", "a");
      await fails(/hosts.a: .*did not make it/);
      await content({ hosts: { b: {} } }).up();
      await stack.destroy();
      assert.deepEqual(ids(sim), { a: id });
    }),
  );

  it(
    "keeps another content off the names in its mark",
    withContent(async ({ sim, stack, content }) => {
      content({ hosts: { a: {} } });
      await kill(
        sim,
        (options) => stack.up(options),
        ({ path }) => path.includes("bulk"),
        false,
      );
      const other = new TestStack(sim).declare("other", InventoryContent, { inventory: 1, hosts: { a: {} } });
      await assert.rejects(other.up(), /another resource is creating that.*delete the group pulumi_steady_writing_/);
    }),
  );

  it(
    "does not claim the host of a writer that was faster",
    withContent(async ({ sim, stack, content, fails, outside }) => {
      content({ hosts: { a: {} } });
      sim.intercept(async ({ path }) => {
        if (!path.includes("bulk")) return;
        sim.clearFaults();
        await outside("POST", "bulk/host_create/", { inventory: 1, hosts: [{ name: "a" }] });
      });
      await fails(/Duplicates found/);
      await fails(/did not make it/);
      await stack.destroy();
      assert.deepEqual(Object.keys(ids(sim)), ["a"]);
    }),
  );

  it(
    "knows on this machine what it made, though the kill came after the mark had gone",
    withContent(async ({ sim, stack, content, theirs, holds }) => {
      content({ hosts: fleet(200).hosts });
      await kill(sim, (options) => stack.up(options), isUnmarking);
      assert.ok(stack.unfinished.size < 100);
      await theirs("hosts", "theirs");
      await content({ hosts: fleet(150).hosts }).up();
      holds({ hosts: { ...fleet(150).hosts, theirs: {} } });
    }),
  );

  it(
    "claims nothing on another machine once the mark is gone, and says how to import",
    withContent(async ({ sim, stack, content, fails }) => {
      content(SHOP);
      await kill(sim, (options) => stack.up(options), isUnmarking);
      stack.unfinished.clear();
      await fails(/\{ import: "1" \}/);
      await content(SHOP, { import: "1" }).up();
      await stack.assertSettled();
    }),
  );
});
