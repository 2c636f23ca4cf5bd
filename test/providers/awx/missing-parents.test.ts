import assert from "node:assert/strict";
import { Host, Inventory } from "../../../providers/awx";
import { inventory } from "../../simulators/support";
import { withContents } from "./contents";
import { base, logInWith } from "./stack";

const check = (title, test) => it(title, withContents(test));
const previewed = async (stack) => (await stack.preview()).text;

describe("a preview of a reference to nothing", () => {
  for (const [kind, field, present, missing, shown] of [
    ["declare", "organization", "Default", "default", 'organizations has the name "default"'],
    ["host", "inventory", "prod++Default", "prod++Other", 'inventories has the name "prod++Other"'],
    ["group", "inventory", 2, 99, "inventories has the id 99"],
    ["source", "sourceProject", "second", "third", 'projects has the name "third"'],
    ["source", "credential", null, "third", 'credentials has the name "third"'],
    ["source", "executionEnvironment", "first", 99, "execution environments has the id 99"],
  ]) {
    check(`warns of the ${field} ${missing}, for a new resource and for a changed one`, async (t) => {
      const declare = (value) => t[kind](...(kind === "declare" ? [] : ["it"]), { [field]: value });
      const warns = async () => {
        const text = await previewed(declare(missing));
        assert.ok(text.includes(`it: warning: ${field}: none of the ${shown}`), text);
      };
      await warns();
      assert.equal(await previewed(declare(present)), "");
      await t.stack.up();
      await warns();
    });
  }

  check("asks nothing for a resource whose references stay", async ({ sim, host }) => {
    await host("it").up();
    const before = sim.requests().length;
    assert.deepEqual((await host("it", { description: "new" }).preview()).changes, { it: "update" });
    assert.equal(sim.requests().length, before);
  });

  check("is silent on what the same run makes, and still checks beside an unknown value", async (t) => {
    t.stack.declare("first", Inventory, { ...base, name: "new" });
    for (const name of ["new", "new++Default"]) t.host(name, { inventory: name }, { dependsOn: ["first"] });
    const declare = (args) => t.stack.declare("it", Host, args, { dependsOn: ["first"] });
    assert.equal(await previewed(declare((output) => ({ name: "a", inventory: output("first", "id") }))), "");
    assert.match(await previewed(declare((output) => ({ name: output("first", "id"), inventory: "old" }))), /"old"/);
  });

  check("is silent on a name that the same run gives to the parent", async ({ stack, host }) => {
    const program = (name) => {
      stack.declare("first", Inventory, { ...base, name });
      return host("it", { inventory: name }, { dependsOn: ["first"] });
    };
    await program("old").up();
    assert.doesNotMatch(await previewed(program("new")), /warning/);
  });

  check("is silent for a user from whom it may be hidden", async ({ sim, stack, host }) => {
    logInWith(sim, ["admin inventory 2"], stack);
    assert.equal(await previewed(host("it")), "");
  });

  check("neither warns nor fails when the server refuses to answer", async ({ sim, host }) => {
    sim.inject({ path: "inventories/", times: Infinity, fault: { status: 401 } });
    const { changes, text } = await host("it", { inventory: "gone" }).preview();
    assert.deepEqual(changes, { it: "create" });
    assert.doesNotMatch(text, /warning/);
  });

  check("costs a few requests, however many parents are named", async ({ sim, stack, host }) => {
    for (let i = 0; i < 30; i++) await inventory(sim, `i${i}`);
    for (let i = 0; i < 200; i++) host(`h${i}`, { inventory: `i${i % 40}` });
    const before = sim.requests().length;
    assert.equal((await previewed(stack)).match(/warning: inventory/g).length, 50);
    assert.ok(sim.requests().length - before <= 13, `${sim.requests().length - before} requests`);
  });
});
