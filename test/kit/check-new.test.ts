import assert from "node:assert/strict";
import { defineResource, defineSystem, identifier, SteadyError, TransportError, text } from "../../kit";
import { TestStack } from "../../testing";

function rig({
  connect = () => undefined,
  lookUp = () => undefined,
  checksUnknowns = false,
  respell = undefined,
} = {}) {
  const store = new Map();
  const asked = [];
  const Page = defineResource({
    system: defineSystem({ name: "wiki", settings: {}, server: () => "memory", connect }),
    name: "Page",
    fields: { name: identifier({ required: true, onChange: "replace" }), space: identifier(), body: text() },
    checksNew: () => true,
    checksUnknowns,
    respell,
    api: {
      async checkNew({ args, isChanged, warn }) {
        asked.push(args.name);
        lookUp();
        if (args.body === "bad") throw new SteadyError("body: is refused.");
        if (isChanged("space") && args.space !== "home") warn(`There is no space ${args.space}.`);
      },
      read: async ({ id }) => store.get(id) && { values: store.get(id) },
      create: async ({ args }) => store.set(args.name, args) && args.name,
      update: async ({ id, patch }) => void store.set(id, { ...store.get(id), ...patch }),
      delete: async ({ id }) => void store.delete(id),
    },
  });
  const stack = new TestStack();
  const declare = (args, name = "a", options = {}) =>
    stack.declare(name, Page, typeof args === "function" ? args : { name, space: "home", ...args }, options);
  return { stack, declare, asked };
}

describe("checkNew", () => {
  it("runs for a new or a changed resource, never for an unchanged one, and warns on the row once", async () => {
    const { stack, declare, asked } = rig();
    assert.equal((await declare({ space: "lab" }).preview()).text, "a: warning: There is no space lab.");
    await stack.up();
    asked.length = 0;
    await stack.preview({ refresh: true });
    await stack.up();
    assert.deepEqual(asked, []);
    assert.deepEqual([(await declare({ space: "lab", body: "b" }).preview()).text, asked], ["", ["a"]]);
    assert.equal((await declare({ space: "den" }).preview()).text, "a: warning: There is no space den.");
    const replacing = await declare({ name: "b", space: "den", allowReplace: true }).preview();
    assert.deepEqual([replacing.changes, replacing.text], [{ a: "replace" }, "a: warning: There is no space den."]);
    await assert.rejects(declare({ body: "bad" }).preview(), /body: is refused/);
  });

  it("takes what `respell` equates for no change", async () => {
    const respell = (args, { space }) => (args.space === `wiki/${space}` ? { ...args, space } : args);
    const { declare } = rig({ respell });
    await declare({ space: "lab" }).up();
    assert.equal((await declare({ space: "wiki/lab" }).preview()).text, "");
    assert.equal((await declare({ space: "wiki/den" }).preview()).text, "a: warning: There is no space wiki/den.");
  });

  const fail = (error) => () => {
    throw error;
  };
  for (const [title, options] of Object.entries({
    "no answer": { lookUp: fail(new TransportError("No answer.", "unreachable", false)) },
    "no login": { connect: fail(new SteadyError("No answer.")) },
  })) {
    it(`fails an update but no preview on ${title}, and does not ask again`, async () => {
      const { stack, declare } = rig(options);
      declare({});
      const { changes, text } = await declare({}, "b").preview();
      assert.deepEqual(changes, { a: "create", b: "create" });
      assert.match(text, /^[ab]: info: The arguments could not be checked against the server: No answer\.$/);
      await assert.rejects(stack.up(), /No answer/);
    });
  }

  for (const checksUnknowns of [false, true]) {
    it(`${checksUnknowns ? "sees" : "is spared"} unknown values with checksUnknowns: ${checksUnknowns}`, async () => {
      const { declare, asked } = rig({ checksUnknowns });
      declare({});
      await declare((output) => ({ name: "b", body: output("a", "id") }), "b", { dependsOn: ["a"] }).preview();
      assert.deepEqual(asked, checksUnknowns ? ["a", "b"] : ["a"]);
    });
  }
});
