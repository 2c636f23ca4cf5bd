import assert from "node:assert/strict";
import { Host, Inventory } from "../../../providers/awx";
import { withStack } from "./stack";

describe("a host that names its inventory", () => {
  const program = (stack, name, hostIn) => {
    stack.declare("first", Inventory, { name, organization: "Default" });
    stack.declare("second", Inventory, { name: "other", organization: "Default" });
    return stack.declare("host", Host, { name: "web-1", inventory: hostIn }, { dependsOn: ["first", "second"] });
  };

  it("stays when the program renames that inventory, and is replaced when it names another", () =>
    withStack(async ({ stack }) => {
      await program(stack, "shop", "shop").up();
      const id = stack.id("host");
      assert.deepEqual((await program(stack, "store", "store").up()).changes, { first: "update", host: "update" });
      assert.equal(stack.id("host"), id);
      assert.deepEqual((await stack.preview()).changes, {});
      await stack.assertSettled();
      assert.deepEqual((await program(stack, "store", "other").up()).changes, { host: "replace" });
    }));
});
