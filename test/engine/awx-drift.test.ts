import assert from "node:assert/strict";
import { startAwx } from "../../simulators/awx";
import { read } from "../simulators/support";
import { idOf, opsOf, rowOf, scenarios, writesDuring } from "../support/scenario";

const scenario = scenarios(startAwx);
const inventory = (name, args = "", opts = "") =>
  `new awx.Inventory("${name}", { name: "${name}", organization: "Default", ${args} }, { ${opts} });`;
const edit = (stack, sim, name, body) => sim.call("PATCH", `inventories/${idOf(stack, name)}/`, body);
const variables = (stack, sim, name) => read(sim, `inventories/${idOf(stack, name)}/variable_data/`);

describe("awx.Inventory under the real CLI", () => {
  scenario("takes a form save for no change, and leaves hand-entered variables alone @both", async (stack, sim) => {
    const program = (description) =>
      inventory("unset", `description: "${description}"`) +
      inventory("empty", `description: "${description}", variables: ""`) +
      inventory("braces", `description: "${description}", variables: "{}"`);
    await stack.program(program("one"));
    await stack.ok.up();
    for (const name of ["unset", "empty", "braces"]) await edit(stack, sim, name, { variables: "---" });
    await stack.assertSettled();

    const byHand = "---\n# by hand\ndb_password: hunter22\nserial: 9007199254740993";
    for (const name of ["unset", "empty", "braces"]) await edit(stack, sim, name, { variables: byHand });
    assert.deepEqual(await writesDuring(sim, () => stack.ok.up("--refresh", "--expect-no-changes")), []);

    await stack.program(program("two"));
    const { output, changes } = await stack.ok.up("--refresh", "--diff");
    assert.equal(changes.length, 3);
    assert.equal((await read(sim, `inventories/${idOf(stack, "empty")}/`)).variables, byHand);
    assert.doesNotMatch(output + stack.stateText(), /hunter22|db_password/);

    for (const { inputs, outputs } of stack.state()) {
      const loader =
        'exports.handler=()=>require("module").createRequire(process.cwd()+"/")("pulumi-steady/host").provider("awx:Inventory")';
      assert.deepEqual([inputs.__provider, outputs.__provider], [loader, loader]);
      assert.ok(loader.length < 200);
    }
    await stack.ok.destroy();
    assert.equal((await read(sim, "inventories/")).count, 0);
  });

  scenario(
    "shows real drift on the row, without the cosmetic edits beside it, and repairs it @both",
    async (stack, sim) => {
      await stack.program(
        inventory("web", `description: "shop", variables: { ntp: "a.example", debug: true, db: { port: 5432 } }`),
      );
      await stack.ok.up();
      await edit(stack, sim, "web", {
        variables: "db: {port: 5433}\ndebug: yes\nntp: 'a.example'\nbig: 9007199254740993",
      });
      await stack.program(`new awx.Inventory("web", { name: " web ", organizationId: 1, description: "shop\\n",
      variables: "ntp: a.example\\r\\ndebug: On\\r\\ndb:\\r\\n  port: 5432" });`);

      const preview = await stack.fails.preview(
        /no changes were expected/,
        "--refresh",
        "--expect-no-changes",
        "--diff",
      );
      assert.equal(
        rowOf(preview, "web").trim(),
        "The server differs from the program:\n  variables.db.port: live 5433, declared 5432",
      );
      assert.deepEqual(
        preview.output.match(/^\s+[~+-] \w+\s*: .*=>.*$/gm).map((line) => line.trim()),
        // The refresh shows what it found, and the update what it will write.
        ["~ port: 5432 => 5433", "~ port: 5433 => 5432"],
      );

      const writes = await writesDuring(sim, () => stack.ok.up("--refresh"));
      assert.match(writes.join("\n"), /^PATCH \/api\/v2\/inventories\/1\/\?modified=\S+$/);
      const { variables: text } = await read(sim, "inventories/1/");
      assert.equal(text, "ntp: 'a.example'\ndebug: yes\ndb: {port: 5432}\nbig: 9007199254740993");
      await stack.assertSettled();
    },
  );

  scenario("lets go of a dropped key, and honours ignoreChanges inside text @both", async (stack, sim) => {
    const program = (dropped, other) =>
      inventory("dropping", `variables: { kept: 1, ${dropped} }`) +
      inventory("ignoring", `variables: "tuned: 1\\nother: ${other}"`, `ignoreChanges: ["variables.tuned"]`) +
      inventory("all", `description: "${other}"`, `ignoreChanges: ["*"]`);
    await stack.program(program("dropped: 1", "a"));
    await stack.ok.up();

    // The key is already gone when the program drops it, so only the state has anything to learn.
    await edit(stack, sim, "dropping", { variables: "kept: 1" });
    await edit(stack, sim, "ignoring", { variables: "tuned: 2\nother: a" });
    await stack.program(program("", "b"));
    assert.deepEqual(opsOf(await stack.ok.up()), ["update dropping", "update ignoring"]);
    assert.deepEqual(await variables(stack, sim, "ignoring"), { tuned: 2, other: "b" });

    await edit(stack, sim, "dropping", { variables: "kept: 1\ndropped: theirs" });
    await stack.ok.preview("--expect-no-changes");
    assert.deepEqual(await writesDuring(sim, () => stack.ok.up("--refresh", "--expect-no-changes")), []);
    await edit(stack, sim, "ignoring", { variables: "other: c" });
    assert.deepEqual(opsOf(await stack.ok.up("--refresh")), ["update ignoring"]);
    assert.deepEqual(await variables(stack, sim, "ignoring"), { other: "b" });
  });

  scenario("previews with unknown inputs", async (stack, sim) => {
    const program = (name) => `const first = new awx.Inventory("${name}", { name: "${name}", organization: "Default" });
      new awx.Inventory("second", { name: first.id.apply((id) => "n" + id), organization: first.organizationId,
        kind: first.id.apply(() => ""), labels: [first.id], instanceGroups: first.id.apply(() => ["default"]),
        variables: first.id.apply((id) => "peer: " + id), preventInstanceGroupFallback: first.id.apply(() => true) });`;
    await stack.program(program("first"));
    assert.deepEqual(await writesDuring(sim, () => stack.ok.preview()), []);
    await stack.ok.up();
    await stack.program(program("other"));
    assert.deepEqual(opsOf(await stack.ok.preview()), ["create other", "delete first", "update second"]);
  });
});
