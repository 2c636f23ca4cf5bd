import assert from "node:assert/strict";
import { Group, Host, Inventory, InventoryContent } from "../../../../providers/awx";
import { writesDuring } from "../../../support/scenario";
import { atRequest, ids, kill, SHOP, stored, withContent } from "./support";

const hosts = (...names) => ({ hosts: Object.fromEntries(names.map((name) => [name, {}])) });
const make = (name, args, options = {}) => new InventoryContent(name, { inventory: 1, ...args }, options);
const after = (resource, construct) => resource.id.apply(() => void construct());
const other = () => new Inventory("other", { name: "other", organization: 1 });
const refuseOther = (sim) => sim.inject({ method: "POST", path: /inventories\/$/, fault: { status: 400 } });

/** By title: the program before, the program after, and the options of `up`. All of SHOP moves. */
const MOVES = {
  "to a content made in an `apply` of the former one": [
    () => make("a", SHOP),
    () => after(make("a", {}), () => make("b", SHOP)),
  ],
  "out of a content with `exclusive`": [
    () => make("a", { ...SHOP, exclusive: ["hosts", "groups"] }),
    () => after(make("a", { exclusive: ["hosts", "groups"] }), () => make("b", SHOP)),
  ],
  "out of a content that is replaced": [
    () => make("a", SHOP),
    () => after(make("a", {}), () => make("b", SHOP)),
    { replace: ["a"] },
  ],
  "both ways between two contents": [
    () => after(make("a", { hosts: SHOP.hosts }), () => make("b", { groups: SHOP.groups })),
    () => after(make("a", { groups: SHOP.groups }), () => make("b", { hosts: SHOP.hosts })),
  ],
  "with their memberships, to a content that comes first": [
    () => make("a", SHOP),
    () => {
      const moved = Object.entries(SHOP.hosts).map(([name, host]) => [name, { ...host, groups: [name.split("-")[0]] }]);
      const groups = { ...SHOP.groups, web: { variables: SHOP.groups.web.variables }, db: {} };
      make("a", { groups }, { dependsOn: make("b", { hosts: Object.fromEntries(moved) }) });
    },
  ],
  "to a renamed content": [() => make("a", SHOP), () => make("b", SHOP)],
  "to a renamed content with an alias, which passes the groups on": [
    () => make("a", SHOP),
    () =>
      after(make("c", { hosts: SHOP.hosts }, { aliases: [{ name: "a" }] }), () => make("b", { groups: SHOP.groups })),
  ],
};

describe("moving an awx.InventoryContent's members", () => {
  for (const [title, [from, to, options]] of Object.entries(MOVES)) {
    it(
      `writes nothing ${title}, and loses nothing to a kill at any request`,
      withContent(async ({ sim, stack, holds }) => {
        for (let position = 0, more = true; more; position++) {
          await stack.program(() => void from()).up();
          const before = ids(sim);
          stack.program(() => void to());
          const writes = await writesDuring(sim, async () => {
            more = await kill(sim, (killing) => stack.up({ ...options, ...killing }), atRequest(position));
            if (more) await stack.up();
          });
          assert.deepEqual([writes, ids(sim)], [[], before], `At request ${position}`);
          await stack.assertSettled();
          await stack.destroy();
          holds({});
        }
      }),
    );
  }

  it(
    "deletes a host that two contents have dropped in turn, after a run that failed",
    withContent(async ({ sim, stack, holds }) => {
      await stack.program(() => void make("a", hosts("x"))).up();
      await stack.program(() => after(make("a", {}), () => make("b", hosts("x")))).up();
      stack.program(() => after(make("a", {}), () => after(make("b", {}), other)));
      refuseOther(sim);
      await assert.rejects(stack.up(), /HTTP 400/);
      holds(hosts("x"));
      await stack.up();
      holds({});
      await stack.assertSettled();
    }),
  );

  it(
    "deletes a dropped host with one write, and leaves no update to the next run",
    withContent(async ({ sim, stack, content }) => {
      await content(SHOP).up();
      const { "web-2": dropped } = ids(sim);
      const { "web-2": _, ...rest } = SHOP.hosts;
      content({ hosts: rest, groups: { ...SHOP.groups, web: { ...SHOP.groups.web, hosts: ["web-1"] } } });
      assert.deepEqual(await writesDuring(sim, () => stack.up()), [`DELETE /api/v2/hosts/${dropped}/`]);
      assert.deepEqual((await stack.up()).changes, {});
    }),
  );

  it(
    "spares under `exclusive` what a late resource takes or imports",
    withContent(async ({ sim, stack, theirs }) => {
      await stack.program(() => void make("a", hosts("x"))).up();
      const id = String(await theirs("groups", "g"));
      const before = ids(sim);
      await theirs("hosts", "extra");
      stack.program(() => {
        after(make("all", { exclusive: ["hosts", "groups"] }, { dependsOn: make("a", {}) }), () => {
          make("b", hosts("x"));
          new Group("g", { name: "g", inventory: 1 }, { import: id });
        });
      });
      await stack.up();
      assert.deepEqual(ids(sim), before);
    }),
  );

  const FORMER = {
    "a content that drops it": [() => make("a", hosts("x")), () => make("a", {})],
    "a content that is replaced": [() => make("a", hosts("x")), () => make("a", {}), ["a"]],
    "a content that is removed": [() => make("a", hosts("x")), () => {}],
    "an awx.Host that is removed": [() => new Host("a", { name: "x", inventory: 1 }), () => {}],
  };
  const TAKERS = {
    "is never constructed": () => after(other(), () => make("b", hosts("x"))),
    "never learns its names": () => make("b", { hosts: other().id.apply(() => ({ x: {} })) }),
  };
  for (const [former, [from, to, replace]] of Object.entries(FORMER)) {
    for (const [taker, take] of Object.entries(TAKERS)) {
      it(
        `keeps the host of ${former}, while the taker ${taker} after an error`,
        withContent(async ({ sim, stack }) => {
          await stack.program(() => void from()).up();
          const before = ids(sim);
          refuseOther(sim);
          stack.program(() => void [to(), take()]);
          assert.match((await stack.up({ continueOnError: true, mayFail: true, replace })).text, /HTTP 400/);
          assert.deepEqual(ids(sim), before);
          assert.deepEqual(await writesDuring(sim, () => stack.up()), ["POST /api/v2/inventories/"]);
          await stack.assertSettled();
        }),
      );
    }
  }

  for (const replace of [[], ["a"]]) {
    it(
      `keeps a host for a taker that \`--target\` leaves out${replace.length ? ", through a replacement" : ""}`,
      withContent(async ({ sim, stack }) => {
        await stack.program(() => void make("a", hosts("x", "y", "dropped"))).up();
        const { dropped, ...rest } = ids(sim);
        stack.program(() => void [make("a", {}), make("b", hosts("x")), after(other(), () => make("c", hosts("y")))]);
        assert.match((await stack.up({ target: ["a"], replace })).text, /not deleted yet/);
        await stack.up();
        assert.deepEqual(ids(sim), rest);
        await stack.assertSettled();
      }),
    );
  }

  for (const gone of ["a", "b"]) {
    it(
      `keeps a host that two contents track when only ${gone} is destroyed`,
      withContent(async ({ sim, stack, content }) => {
        await content(SHOP, {}, "a").up();
        const before = ids(sim);
        await (content({}, {}, "a") && content(SHOP, {}, "b")).up({ target: ["b"] });
        await stack.destroy({ target: [gone] });
        await stack.up();
        assert.deepEqual([ids(sim), stored(sim)], [before, SHOP]);
        await stack.assertSettled();
      }),
    );
  }

  it(
    "keeps a host that an awx.Host has imported under `--target` when only the content is destroyed",
    withContent(async ({ sim, stack, content, host }) => {
      await content(hosts("x", "y")).up();
      const { x } = ids(sim);
      await (content(hosts("y")) && host("x", {}, { import: String(x) })).up({ target: ["x"] });
      await stack.destroy({ target: ["it"] });
      assert.deepEqual(ids(sim), { x });
    }),
  );

  it(
    "does not delete later what a late taker has retained",
    withContent(async ({ sim, stack }) => {
      await stack.program(() => void make("a", hosts("x"))).up();
      const before = ids(sim);
      for (const retainOnDelete of [false, true])
        await stack.program(() => void after(make("a", {}), () => make("b", hosts("x"), { retainOnDelete }))).up();
      await stack.program(() => void make("a", {})).up();
      await stack.up();
      await stack.destroy();
      assert.deepEqual(ids(sim), before);
    }),
  );
});
