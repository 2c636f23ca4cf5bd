import assert from "node:assert/strict";
import { secret } from "@pulumi/pulumi";
import { Group, Host, Inventory } from "../../../providers/awx";
import { read } from "../../simulators/support";
import { withStack } from "./stack";

/** Refreshes, previews and repairs, and demands that no text with "hush" in it is ever in clear. */
async function assertHidden(stack) {
  for (const command of ["refresh", "preview", "up"]) {
    const result = await stack[command]({ mayFail: true });
    assert.doesNotMatch(result.text + result.inputsText() + stack.stateText(), /hush/);
  }
}

describe("secrecy follows the value", () => {
  const db = (password) => ({ variables: { db: { user: "shop", password } } });
  const edits = {
    "under a renamed nested key": { variables: JSON.stringify({ db: { user: "shop", pass: "first-hush" } }) },
    "rotated under a renamed nested key": { variables: JSON.stringify({ db: { user: "shop", pass: "other-hush" } }) },
    "in a declared sibling": { variables: JSON.stringify({ db: { user: "first-hush", password: "first-hush" } }) },
    "as a key": { variables: JSON.stringify({ db: { user: "shop", password: "first-hush", "first-hush": 1 } }) },
    "inside declared text": { description: "The password is first-hush." },
    "in the name": { name: "first-hush" },
  };
  for (const [where, edit] of Object.entries(edits)) {
    it(
      `when the server has it ${where}`,
      withStack(async ({ sim, stack, declare, outside }) => {
        await declare({ ...db(secret("first-hush")), description: "plain" }).up();
        await outside("PATCH", "inventories/1/", edit);
        await assertHidden(stack);
        assert.deepEqual(await read(sim, "inventories/1/variable_data/"), db("first-hush").variables);
        await stack.assertSettled();
      }),
    );
  }

  it(
    "when the program repeats it in clear",
    withStack(async ({ stack, declare }) => {
      await declare({ ...db(secret("first-hush")), description: "The password is first-hush." }).up();
      await assertHidden(stack);
    }),
  );

  it(
    "when it is dropped under ignoreChanges, and rotated",
    withStack(async ({ stack, declare, outside }) => {
      await declare({ variables: { a: 1, password: secret("first-hush") } }).up();
      assert.deepEqual(
        (await declare({ variables: { a: 1 } }, { ignoreChanges: ["variables.password"] }).up()).changes,
        {},
      );
      await outside("PATCH", "inventories/1/", { variables: '{"a": 2, "password": "second-hush"}' });
      await assertHidden(stack);
      await assertHidden(stack);
    }),
  );

  it(
    "in a neighbour's names and undeclared text",
    withStack(async ({ stack, outside }) => {
      await stack
        .program(() => {
          const { id } = new Inventory("parent", {
            name: secret("name-hush"),
            organization: "Default",
            description: secret("text-hush"),
          });
          new Group("web", { name: secret("group-hush"), inventory: id });
          new Host("one", { name: "one", inventory: id, exclusive: ["groups"] });
          Inventory.get("seen", id);
        })
        .up();
      await outside("PATCH", "hosts/1/", { description: "text-hush" });
      await outside("POST", "hosts/1/groups/", { id: 1 });
      assert.doesNotMatch((await stack.preview({ refresh: true })).text, /hush/);
      await stack.refresh();
      assert.doesNotMatch(stack.stateText(), /hush/);
    }),
  );

  it(
    "and leaves the rest in clear, also a value that stops being secret",
    withStack(async ({ stack, declare, outside }) => {
      await declare(db(secret("first-hush"))).up();
      await outside("PATCH", "inventories/1/", {
        variables: JSON.stringify({ db: { user: "root", password: "first-hush" } }),
      });
      assert.match((await stack.up({ refresh: true })).text, /db.user: live "root", declared "shop"/);
      assert.deepEqual((await declare(db("first-hush")).up()).changes, { it: "update" });
      assert.equal(stack.stateText().match(/first-hush/g).length, 2);
    }),
  );

  it(
    "and takes a transform's value for secret with no update",
    withStack(async ({ stack, declare }) => {
      await declare({ description: "from-hush" }).up();
      const transformations = [({ props, opts }) => ({ props: { ...props, description: "from-hush" }, opts })];
      assert.deepEqual((await declare({}, { transformations }).up()).changes, {});
      await declare({ labels: ["a"] }, { transformations }).up();
      await assertHidden(stack);
      assert.match(stack.stateText(), /"orchard"/);
    }),
  );
});
