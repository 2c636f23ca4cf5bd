import assert from "node:assert/strict";
import { read } from "../../simulators/support";
import { repairs, withStack } from "./stack";

const text = "password: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  30303030\nraw: !unsafe '{{ x }}'\n";

describe("Ansible's tags in variables", () => {
  it(
    "reach the server in their JSON form, which it takes though it refuses the tags",
    withStack(async ({ sim, stack, declare, path, outside }) => {
      const stored = {
        password: { __ansible_vault: "$ANSIBLE_VAULT;1.1;AES256\n30303030\n" },
        raw: { __ansible_unsafe: "{{ x }}" },
      };
      await declare({ variables: text }).up();
      assert.deepEqual(await read(sim, path("variable_data/")), stored);
      assert.equal((await sim.call("PATCH", path(), { variables: text })).status, 400);
      await stack.assertSettled();
      await declare({ variables: stored }).assertSettled();
      await outside("PATCH", path(), { variables: JSON.stringify({ ...stored, raw: "{{ x }}" }) });
      await repairs(stack, /variables\.raw/);
    }),
  );
});
