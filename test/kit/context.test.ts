import assert from "node:assert/strict";
import { defineResource, defineSystem, identifier, text } from "../../kit";
import { TestStack } from "../../testing";

function rig(calls = {}, connect = () => undefined) {
  const store = new Map();
  const counts = { byId: 0, lists: 0 };
  const list = async () => {
    counts.lists++;
    return { items: [...store.values()] };
  };
  const Row = defineResource({
    system: defineSystem({ name: "rows", settings: {}, server: () => "memory", connect }),
    name: "Row",
    fields: { name: identifier({ required: true }), body: text() },
    api: {
      async read({ id, fromList }) {
        const listed = await fromList("rows", { list, idOf: (row) => row.name });
        if (!listed) counts.byId++;
        const values = listed ?? store.get(id);
        return values && { values };
      },
      create: async ({ args }) => store.set(args.name, args) && args.name,
      update: async ({ id, patch }) => void store.set(id, { ...store.get(id), ...patch }),
      delete: async ({ id }) => void store.delete(id),
      ...calls,
    },
  });
  const declare = (count, options = {}) => {
    const stack = new TestStack();
    for (let index = 0; index < count; index++)
      stack.declare(`r${index}`, Row, { name: `r${index}`, body: "a" }, options);
    return stack;
  };
  return { store, counts, declare };
}

describe("a call's context", () => {
  it("serves a refresh from one list, and reads a write back by id", async () => {
    const { store, counts, declare } = rig();
    const stack = declare(40);
    await stack.up();
    assert.deepEqual(counts, { byId: 40, lists: 0 });
    store.set("r39", { name: "r39", body: "edited" });
    await stack.refresh();
    assert.deepEqual([counts, stack.outputs("r39").body], [{ byId: 50, lists: 1 }, "edited"]);
  });

  it("shares `once` among resources, and `scratch` within one operation only", async () => {
    let logins = 0;
    const seen = [];
    const { declare } = rig({
      async create({ args, once, scratch }) {
        seen.push(scratch.made);
        scratch.made = { ...args, login: await once(["login"], async () => ++logins) };
        return args.name;
      },
      read: async ({ scratch }) => ({ values: scratch.made }),
    });
    const stack = declare(3);
    await stack.up();
    assert.deepEqual([logins, seen, stack.outputs("r2").name], [1, [undefined, undefined, undefined], "r2"]);
    assert.doesNotMatch(stack.stateText(), /login/);
  });

  it("gives the client the cache that is behind `once`", async () => {
    const create = async ({ client, once }) => {
      await client.once(["id"], async () => "first");
      const kept = await once(["id"], async () => "second");
      client.forget(["id"]);
      return `${kept} ${await once(["id"], async () => "third")}`;
    };
    const read = async ({ args }) => ({ values: args });
    const stack = rig({ create, read }, (...[, , , lookups]) => lookups).declare(1);
    await stack.up();
    assert.equal(stack.id("r0"), "first third");
  });

  it("ends a wait at the resource's timeout, with the last state", async () => {
    const create = ({ wait }) => wait("the row", async (report) => report("queued"));
    await assert.rejects(
      rig({ create })
        .declare(1, { customTimeouts: { create: "100ms" } })
        .up(),
      /Timed out after 100ms waiting for the row: queued\..*customTimeouts/,
    );
  });
});
