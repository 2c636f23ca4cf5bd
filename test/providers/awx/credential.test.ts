import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { create } from "../../simulators/support";
import { credentialIn, withJobs } from "./jobs";
import { logInWith, repairs, writes } from "./stack";

const inputs = { username: "deployer", password: "first-password" };

describe("awx.Credential", () => {
  for (const [form, given] of Object.entries({ object: inputs, text: JSON.stringify(inputs) })) {
    it(
      `settles, and hides a password that is given in clear as ${form}`,
      withJobs(async ({ stack, credential, stored }) => {
        const preview = await credential({ inputs: given }).preview();
        const result = await stack.up();
        assert.deepEqual(stored("credential").inputs, inputs);
        assert.match(result.text, /Unverifiable: the server does not report inputs.password/);
        await stack.assertSettled();
        assert.doesNotMatch(preview.inputsText() + result.text + stack.stateText(), /first-password/);
        assert.match(stack.stateText(), /deployer/);
      }),
    );
  }

  it(
    "writes a changed secret, removes a dropped one, and keeps every other",
    withJobs(async ({ stack, credential, stored, outside }) => {
      await credential({ inputs }).up();
      const theirs = { ...inputs, password: "rotated", become_password: "their-password" };
      await outside("PATCH", `credentials/${stack.id("it")}/`, { inputs: theirs });
      await credential({ inputs: { ...inputs, username: "other" } }).up();
      assert.deepEqual(stored("credential").inputs, { ...theirs, username: "other" });
      await credential({ inputs: { ...inputs, password: "second-password" } }).up();
      assert.deepEqual(stored("credential").inputs, { ...theirs, password: "second-password" });
      await credential({ inputs: { username: "deployer" } }).up();
      assert.deepEqual(stored("credential").inputs, { username: "deployer", become_password: "their-password" });
      await credential({ inputs: { username: "deployer" }, exclusive: ["inputs"] }).up();
      assert.deepEqual(stored("credential").inputs, { username: "deployer" });
      await stack.assertSettled();
    }),
  );

  for (const [declared, live] of [
    ["first-password", undefined],
    ["first-password", "ASK"],
    ["ASK", "theirs"],
    ["", "theirs"],
  ]) {
    it(
      `sees that the password "${declared}" has become ${live}`,
      withJobs(async ({ stack, credential, stored, outside }) => {
        await credential({ inputs: { password: declared } }).up();
        await stack.assertSettled();
        await outside("PATCH", `credentials/${stack.id("it")}/`, { inputs: { password: live } });
        await repairs(stack, /inputs.password/);
        assert.equal(stored("credential").inputs.password, declared || undefined);
      }),
    );
  }

  it(
    "imports with no write, with the secret or with its mask",
    withJobs(async ({ sim, stack, credential, stored }) => {
      await credentialIn(sim, "ours", "Machine", { inputs });
      for (const password of ["first-password", "$encrypted$"]) {
        await credential({ inputs: { ...inputs, password } }, { import: "ours" }).up();
        await stack.assertSettled();
        assert.deepEqual([writes(sim), stored("credential").inputs], [[], inputs]);
        stack.forget("it");
      }
    }),
  );

  it(
    "refuses an input that its type would not take, and quotes no key",
    withJobs(async ({ sim, credential, fails }) => {
      for (const [given, message] of [
        [{ sshKeyData: "x" }, /inputs.sshKeyData: is not an input of this type; the nearest is "ssh_key_data"/],
        ["password: 010", /inputs.password: must be text; put it in quotes/],
        [{ password: "$encrypted$" }, /AWX holds none/],
        [{ ssh_key_data: "0123456789abcdef".repeat(9) }, /ssh_key_data: Invalid certificate or key\./],
      ]) {
        const text = await fails(credential({ inputs: given }));
        assert.match(text, message as RegExp);
        assert.doesNotMatch(text, /0123456789/);
      }
      assert.deepEqual(sim.awx.rows("credential"), []);
    }),
  );

  it(
    "leaves no secret in a trace, nor the start of a refused key",
    withJobs(async ({ stack, credential, fails }) => {
      const dir = mkdtempSync(join(tmpdir(), "trace-"));
      const file = join(dir, "trace.jsonl");
      Object.assign(stack.env, { PULUMI_STEADY_TRACE: file });
      await credential({ inputs }).up();
      await fails(credential({ inputs: { ssh_key_data: "0123456789abcdef".repeat(9) } }));
      const trace = readFileSync(file, "utf8");
      rmSync(dir, { recursive: true });
      assert.match(trace, /"status":400/);
      assert.doesNotMatch(trace, /first-password|0123456789abcdef/);
    }),
  );

  it(
    "learns the secrets of a custom type, and takes a boolean as text",
    withJobs(async ({ sim, stack, credential, stored }) => {
      const fields = [
        { id: "pin", secret: true },
        { id: "verify", type: "boolean" },
      ];
      const credentialTypeId = await create(sim, "credential_types/", { name: "Door", inputs: { fields } });
      await credential({
        credentialType: undefined,
        credentialTypeId,
        inputs: { pin: "open-sesame", verify: "true" },
      }).up();
      assert.deepEqual(stored("credential").inputs, { pin: "open-sesame", verify: true });
      assert.doesNotMatch(stack.stateText(), /open-sesame/);
      await stack.assertSettled();
    }),
  );

  it(
    "needs consent for another vault id, and then replaces the credential",
    withJobs(async ({ sim, credential, fails }) => {
      const vault = (vault_id, more = {}) =>
        credential({ credentialType: "Vault", inputs: { vault_password: "first-password", vault_id }, ...more });
      await vault("dev").up();
      assert.match(await fails(vault("prod")), /inputs.vault_id replaces this object/);
      await vault("prod", { allowReplace: true }).up();
      const left = sim.awx.rows("credential").map(({ name, inputs }) => [name, inputs]);
      assert.deepEqual(left, [["ours", { vault_password: "first-password", vault_id: "prod" }]]);
    }),
  );

  it(
    "makes no second personal credential of one name",
    withJobs(async ({ sim, stack, credential, fails }) => {
      await credential({ organization: undefined, user: 1 }).up();
      await stack.assertSettled();
      stack.forget("it");
      assert.match(await fails(stack), /import: "1"/);
      assert.equal(sim.awx.rows("credential").length, 1);
    }),
  );

  it(
    "says what loses it when it is deleted",
    withJobs(async ({ stack, credential, outside }) => {
      await credential({ credentialType: "Source Control" }).up();
      await outside("PATCH", "projects/1/", { credential: stack.id("it") });
      assert.match((await stack.destroy()).text, /1 of the projects still used this credential/);
    }),
  );

  it(
    "names the role that it takes",
    withJobs(async ({ sim, stack, credential, fails }) => {
      logInWith(sim, ["member organization 1"], stack);
      assert.match(await fails(credential()), /the Credential Admin role on the organization/);
    }),
  );
});
