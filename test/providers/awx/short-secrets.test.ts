import assert from "node:assert/strict";
import { secret } from "@pulumi/pulumi";
import { Host, Inventory } from "../../../providers/awx";
import { base, withStack } from "./stack";

const args = (pin) => ({ description: "plain", variables: { pin: secret(pin), db: { user: "shop" } } });

describe("a short secret", () => {
  for (const pin of ["4711", "qzx", "k3y9z", "qz"]) {
    const variables = (db) => ({ variables: JSON.stringify({ pin, db }) });
    const edits = {
      "in declared text": { description: `The PIN is ${pin}.` },
      "under another key": variables({ user: pin }),
      ...(pin.length > 2 && {
        "in a name": { name: `orchard_${pin}` },
        "under a new key": variables({ user: "shop", copy: `pin=${pin}` }),
        "as a key": variables({ user: "shop", [pin]: 1 }),
      }),
    };
    for (const [where, edit] of Object.entries(edits)) {
      it(
        `${pin} is hidden when the server has it ${where}`,
        withStack(async ({ sim, stack, declare, outside }) => {
          await declare(args(pin)).up();
          await outside("PATCH", "inventories/1/", edit);
          for (const command of ["refresh", "refresh", "preview", "up"]) {
            const result = await stack[command]();
            const shown = result.text + result.inputsText() + stack.stateText();
            assert.doesNotMatch(shown, new RegExp(`(?<![a-z\\d])${pin}(?![a-z\\d])`, "i"), command);
          }
          const [{ name, description }] = sim.awx.rows("inventory");
          assert.deepEqual([name, description], ["orchard", "plain"]);
          await stack.assertSettled();
        }),
      );
    }
  }

  it(
    "is masked in its own errors and in a neighbour's, unless it is commonplace",
    withStack(async ({ sim, stack }) => {
      const body = { detail: "PINs 4711 and qzx of qzxy are true for 1 host" };
      sim.inject({ method: "POST", path: /hosts\/$/, fault: { status: 400, body } });
      const { text } = await stack
        .program(() => {
          const variables = secret({ a: "4711", b: "qzx", c: "true", d: 1 });
          new Host("one", { name: "one", inventory: new Inventory("it", { ...base, variables }).id });
        })
        .up({ mayFail: true });
      assert.match(text, /PINs \[secret\] and \[secret\] of qzxy are true for 1 host/);
    }),
  );

  for (const pin of ["1", "true", "pla", "hand"]) {
    it(
      `${pin} hides nothing else, and other drift still shows`,
      withStack(async ({ stack, declare, outside }) => {
        const hidden = () => {
          const [{ outputs }] = JSON.parse(stack.stateText());
          return Object.keys(outputs).filter((key) => /secret|ciphertext/.test(JSON.stringify(outputs[key])));
        };
        const more = { preventInstanceGroupFallback: true, description: "plain 1" };
        await declare({ ...args("long-enough"), ...more }).up();
        const usual = hidden();
        assert.ok(usual.includes("variables"));
        await declare({ ...args(pin), ...more }).up();
        assert.deepEqual(hidden(), usual);
        await outside("PATCH", "inventories/1/", { description: "handmade plan 1" });
        assert.match((await stack.preview({ refresh: true })).text, /live "handmade plan 1", declared "plain 1"/);
      }),
    );
  }
});
