import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { Host, Inventory } from "../../providers/awx";
import { TestStack, UNKNOWN } from "../../testing";
import { inventory, names, read, withAwx } from "../simulators/support";

const base = { name: "prod", organization: "Default" };
const withStack = (test) => withAwx((sim) => test(new TestStack(sim), sim));

describe("TestStack", () => {
  it(
    "creates, previews without saving, repairs drift and deletes",
    withStack(async (stack, sim) => {
      stack.declare("a", Inventory, { ...base, description: "ours" });
      assert.deepEqual((await stack.preview()).ops, { a: "create" });
      assert.equal(stack.has("a"), false);
      await stack.up();
      await stack.assertSettled();
      await sim.call("PATCH", `inventories/${stack.id("a")}/`, { description: "theirs" });
      await assert.rejects(stack.assertSettled(), /update a.*description: live "theirs", declared "ours"/s);
      assert.equal(stack.outputs("a").description, "ours");
      assert.deepEqual((await stack.refresh()).ops, { a: "update" });
      assert.equal(stack.inputs("a").description, "theirs");
      assert.deepEqual((await stack.up()).changes, { a: "update" });
      assert.deepEqual((await stack.remove("a").up()).ops, { a: "delete" });
      assert.deepEqual(await names(sim, "inventories/"), []);
    }),
  );

  it(
    "hands secrets over in clear and stores them sealed",
    withStack(async (stack, sim) => {
      stack.declare("a", Inventory, { ...base, variables: { open: "plain", key: pulumi.secret("hunter22") } });
      await stack.up();
      await stack.refresh();
      assert.match((await read(sim, `inventories/${stack.id("a")}/`)).variables, /hunter22/);
      assert.deepEqual(stack.outputs("a").variables, { key: "hunter22", open: "plain" });
      assert.match(stack.stateText(), /"key": \{\s+"ciphertext".*"open": "plain"/s);
      assert.doesNotMatch(stack.stateText(), /hunter22/);
    }),
  );

  it(
    "takes ignored paths from the stored inputs",
    withStack(async (stack) => {
      const declare = (variables) =>
        stack.declare("a", Inventory, { ...base, variables }, { ignoreChanges: ["variables.x"] });
      await declare({ x: 1, y: 1 }).up();
      assert.deepEqual((await declare({ x: 2, y: 1 }).up()).ops, { a: "same" });
      await declare({ x: 2, y: 2 }).up();
      assert.deepEqual(stack.outputs("a").variables, { x: 1, y: 2 });
    }),
  );

  it(
    "keeps a resource whose creation failed half way",
    withStack(async (stack, sim) => {
      sim.inject({ method: "POST", path: "/labels/", fault: { status: 503 }, times: Infinity });
      stack.declare("a", Inventory, { ...base, labels: ["web"] });
      await assert.rejects(stack.up(), /up failed.*503/s);
      assert.match(stack.stateText(), /initErrors/);
      sim.clearFaults();
      assert.deepEqual((await stack.up()).ops, { a: "update" });
      assert.deepEqual(await names(sim, `inventories/${stack.id("a")}/labels/`), ["web"]);
    }),
  );

  it(
    "replaces when diff asks for it, and when told to",
    withStack(async (stack, sim) => {
      await stack.declare("a", Inventory, base).up();
      const first = stack.id("a");
      assert.deepEqual((await stack.up({ replace: ["a"] })).ops, { a: "replace" });
      assert.notEqual(stack.id("a"), first);
      const smart = { ...base, kind: "smart", hostFilter: "name=x" };
      const { errors } = await stack.declare("a", Inventory, smart).up({ mayFail: true });
      assert.match(errors[0].text, /allowReplace/);
      assert.deepEqual((await stack.declare("a", Inventory, { ...smart, allowReplace: true }).up()).ops, {
        a: "replace",
      });
      assert.deepEqual(await names(sim, "inventories/"), ["prod"]);
    }),
  );

  it(
    "orders dependents, whose inputs a preview may not know",
    withStack(async (stack, sim) => {
      stack.declare("a", Inventory, base);
      const args = (output) => ({ ...base, name: "built", kind: "constructed", inputInventories: [output("a", "id")] });
      stack.declare("b", Inventory, args, { dependsOn: ["a"] });
      assert.deepEqual((await stack.preview()).checked.b.inputInventories, [UNKNOWN]);
      await stack.up();
      await stack.assertSettled();
      const order = ["b", "a"].map((name) => `/api/v2/inventories/${stack.id(name)}/`);
      await stack.destroy();
      assert.deepEqual(
        sim.requests().flatMap(({ method, path }) => (method === "DELETE" ? path : [])),
        order,
      );
    }),
  );

  it(
    "looks at an object without ever deleting it",
    withStack(async (stack, sim) => {
      const id = String(await inventory(sim));
      assert.deepEqual((await stack.declare("a", Inventory, {}, { id }).up()).ops, { a: "read" });
      assert.equal(stack.outputs("a").name, "prod");
      await stack.destroy();
      sim.settle();
      assert.deepEqual(await names(sim, "inventories/"), ["prod"]);
    }),
  );

  it(
    "goes through the resource's constructor, with its transformations and aliases",
    withStack(async (stack, sim) => {
      const transformations = [({ props, opts }) => ({ props: { ...props, description: "added" }, opts })];
      await stack.declare("a", Inventory, base, { transformations }).up();
      const id = stack.id("a");
      assert.equal((await read(sim, `inventories/${id}/`)).description, "added");
      stack.remove("a").program(() => {
        const { name } = new Inventory("b", { ...base, description: "added" }, { aliases: [{ name: "a" }] });
        new Host("web", { name: "web", inventory: name });
      });
      assert.deepEqual((await stack.up()).changes, { web: "create" });
      assert.equal(stack.id("b"), id);
    }),
  );

  it(
    "hands a function of outputs plain values, and records which arguments hold them",
    withStack(async (stack) => {
      const args = (output) => ({
        name: "web",
        inventory: output("a", "id"),
        description: `in ${output("a", "name")}`,
      });
      await stack
        .declare("a", Inventory, base)
        .declare("b", Host, args, { dependsOn: ["a"] })
        .up();
      assert.equal(stack.outputs("b").description, "in prod");
      const { propertyDependencies } = JSON.parse(stack.stateText()).find(({ urn }) => urn.endsWith("::b"));
      assert.deepEqual(Object.keys(propertyDependencies), ["description", "inventory"]);
    }),
  );
});
