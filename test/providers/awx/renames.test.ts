import assert from "node:assert/strict";
import { Group, Host, Inventory } from "../../../providers/awx";
import { withStack } from "./stack";

describe("a host that names its inventory", () => {
  const program = (stack, name, hostIn) => {
    stack.declare("first", Inventory, { name, organization: "Default" });
    stack.declare("second", Inventory, { name: "other", organization: "Default" });
    return stack.declare("host", Host, { name: "web-1", inventory: hostIn }, { dependsOn: ["first", "second"] });
  };

  it(
    "stays when the program renames that inventory, and is replaced when it names another",
    withStack(async ({ stack }) => {
      await program(stack, "shop", "shop").up();
      const id = stack.id("host");
      assert.deepEqual((await program(stack, "store", "store").up()).changes, { first: "update", host: "update" });
      assert.equal(stack.id("host"), id);
      assert.deepEqual((await stack.preview()).changes, {});
      await stack.assertSettled();
      assert.deepEqual((await program(stack, "store", "other").up()).changes, { host: "replace" });
    }),
  );
});

describe("a host that others wrote to, whose inventory's name passes to another", () => {
  const program = (stack, first, second) =>
    stack
      .declare("first", Inventory, { name: first, organization: "Default" })
      .declare("second", Inventory, { name: second, organization: "Default" }, { dependsOn: ["first"] })
      .declare("host", Host, { name: "web-1", inventory: "live" }, { dependsOn: ["second"] });

  it(
    "is given advice that still works once the name has passed",
    withStack(async ({ sim, stack, outside }) => {
      await program(stack, "live", "next").up();
      await outside("PATCH", `hosts/${stack.id("host")}/`, { enabled: false });
      await assert.rejects(program(stack, "former", "live").preview(), /set `allowReplace: true`/);
      await assert.rejects(stack.up(), /already given that name .* run `pulumi up --replace urn:pulumi:\S+::host`/);
      await stack.up({ replace: ["host"] });
      assert.deepEqual(
        sim.awx.rows("host").map(({ inventory }) => String(inventory)),
        [stack.id("second")],
      );
      await stack.assertSettled();
    }),
  );
});

describe("a group whose member gives its name to another host in the same up", () => {
  const program = (stack, names, hosts) => {
    stack.declare("shop", Inventory, { name: "shop", organization: "Default" });
    stack.declare("a", Host, { name: names.a, inventory: "shop" }, { dependsOn: ["shop"] });
    stack.declare("b", Host, { name: names.b, inventory: "shop" }, { dependsOn: ["a"] });
    return stack.declare("web", Group, { name: "web", inventory: "shop", hosts }, { dependsOn: ["a", "b"] });
  };
  const cases = [
    ["keeps it by id", (a) => [a], ["retired"]],
    ["keeps it by id, and gains the other by the name", (a) => [a, "live"], ["live", "retired"]],
    ["follows the name", () => ["live"], ["live"]],
  ] as const;

  for (const [title, hostsFor, expected] of cases) {
    it(
      title,
      withStack(async ({ sim, stack }) => {
        await program(stack, { a: "live", b: "spare" }, ["live"]).up();
        await program(stack, { a: "retired", b: "live" }, hostsFor(stack.id("a"))).up({ refresh: true });
        const { body } = await sim.call("GET", `groups/${stack.id("web")}/hosts/`);
        assert.deepEqual(body.results.map(({ name }) => name).sort(), expected);
        await stack.assertSettled();
      }),
    );
  }
});

describe("a group whose member was renamed, and whose former name passes to someone else's member", () => {
  const program = (stack, name, hosts) =>
    stack
      .declare("shop", Inventory, { name: "shop", organization: "Default" })
      .declare("host", Host, { name, inventory: "shop" }, { dependsOn: ["shop"] })
      .declare("web", Group, { name: "web", inventory: "shop", hosts }, { dependsOn: ["host"] });

  for (const by of ["name", "id"]) {
    it(
      `leaves that member alone, once it declares its own by ${by}`,
      withStack(async ({ sim, stack, outside }) => {
        await program(stack, "live", ["live"]).up();
        program(stack, "retired", [by === "id" ? stack.id("host") : "retired"]);
        const { changes } = await stack.preview();
        assert.deepEqual((await stack.up()).changes, changes);
        const members = `groups/${stack.id("web")}/hosts/`;
        await outside("POST", members, { name: "live" });
        assert.deepEqual((await stack.up({ refresh: true })).changes, {});
        const { body } = await sim.call("GET", members);
        assert.deepEqual(body.results.map(({ name }) => name).sort(), ["live", "retired"]);
      }),
    );
  }
});
