import assert from "node:assert/strict";
import { startAwx } from "../../simulators/awx";
import { create, inventory, names, read, until } from "../simulators/support";
import { assertNoTrace, idOf, opsOf, scenarios, urnOf, writesDuring } from "../support/scenario";

const scenario = scenarios(startAwx);
const web = (args = "", opts = "") =>
  `exports.web = new awx.Inventory("web", { name: "web", organization: "Default", ${args} }, { ${opts} }).id;`;
const SMART = `kind: "smart", hostFilter: "name=a"`;

describe("nothing is lost under the real CLI", () => {
  scenario("keeps a half-made inventory tracked, through a refresh too, and finishes it @both", async (stack, sim) => {
    await stack.program(web(`labels: ["a", "b"], instanceGroups: ["default"]`));
    sim.inject({ method: "POST", path: "labels/", skip: 1, fault: { status: 400, body: { msg: "no room" } } });
    assertNoTrace(await stack.fails.up(/no room[\s\S]*is tracked/));
    await stack.ok.refresh();
    assert.deepEqual(opsOf(await stack.ok.up()), ["update web"]);
    assert.deepEqual(await names(sim, "inventories/"), ["web"]);
    assert.deepEqual(await names(sim, "inventories/1/labels/"), ["a", "b"]);
    await stack.assertSettled();
  });

  scenario("says how to import after a kill during create, and that import works", async (stack, sim) => {
    await stack.program(web(`labels: ["a"]`));
    sim.inject({ method: "POST", path: /inventories\/$/, fault: "hangAfterWrite" });
    const running = stack.start(["up"]);
    await until(() => sim.requests().some(({ method }) => method === "POST"));
    await running.kill();
    await stack.cancel();

    const { output } = await stack.fails.up(/already has this name/);
    await stack.program(web(`labels: ["a"]`, /options \{ (.*) \}/.exec(output)[1]));
    assert.deepEqual(await writesDuring(sim, () => stack.ok.up()), []);
    await stack.program(web(`labels: ["a"]`));
    await stack.ok.up();
    assert.deepEqual(await names(sim, "inventories/"), ["web"]);
    assert.deepEqual(await names(sim, "inventories/1/labels/"), ["a"]);
  });

  scenario("imports without a write, and never deletes what it imported in a replacement @both", async (stack, sim) => {
    const id = await inventory(sim, "web", { description: "theirs" });
    const writes = await writesDuring(sim, async () => {
      await stack.program(web(`description: "ours"`, `import: "${id}"`));
      await stack.fails.up(/description: live "theirs", declared "ours"/);
      assert.deepEqual(stack.state(), []);
      await stack.program(
        `${web(`description: "theirs"`, `import: "${id}"`)} exports.got = awx.Inventory.get("got", ${id}).description;`,
      );
      await stack.ok.up();
      await stack.assertSettled();
      await stack.fails.up(/Remove `import` first/, "--replace", urnOf(stack, "web"));
      await stack.program(
        web(`description: "theirs"`, `import: "${id}"`).replace('Inventory("web"', 'Inventory("renamed"'),
      );
      await stack.fails.up(/already tracks/);
    });
    assert.deepEqual(writes, []);
    assert.equal((await stack.outputs()).got, "theirs");
    assert.equal(idOf(stack, "web"), String(id));
  });

  scenario("replaces only with consent, and validates before it deletes", async (stack, sim) => {
    await stack.program(web());
    await stack.ok.up();
    await stack.program(web(SMART));
    assertNoTrace(await stack.fails.preview(/Changing kind replaces[\s\S]*allowReplace: true/));
    await stack.program(web(`${SMART}, allowReplace: true, instanceGroups: ["defualt"]`));
    assert.deepEqual(await writesDuring(sim, () => stack.fails.up(/instanceGroups: none of .*"defualt"/)), []);
    await stack.program(web(SMART, `replaceOnChanges: ["kind"]`));
    await stack.ok.up();
    assert.equal(idOf(stack, "web"), "2");

    await stack.program(web());
    await stack.ok.up("--replace", urnOf(stack, "web"));
    const { results } = await read(sim, "inventories/");
    assert.deepEqual(
      results.map(({ id, name, kind }) => [String(id), name, kind]),
      [[idOf(stack, "web"), "web", ""]],
    );
    await stack.assertSettled();
  });

  scenario("refuses to delete others' hosts, and follows aliases, protect and retainOnDelete", async (stack, sim) => {
    const kept = (name, opts) =>
      `new awx.Inventory("${name}", { name: "kept", organization: "Default" }, { ${opts} });`;
    await stack.program(web() + kept("before", "protect: true"));
    await stack.ok.up();
    await create(sim, "hosts/", { name: "theirs", inventory: Number(idOf(stack, "web")) });
    await stack.fails.destroy(/protect/);

    const renamed = kept("after", `aliases: [{ name: "before" }], retainOnDelete: true`);
    await stack.program(renamed);
    const refused = await stack.fails.up(/still holds 1 host\b[\s\S]*forceDestroy/);
    assertNoTrace(refused);
    assert.deepEqual(opsOf(refused), ["delete web"]);

    await stack.program(web("forceDestroy: true") + renamed);
    assert.deepEqual(await writesDuring(sim, () => stack.ok.up()), []);
    await stack.ok.destroy();
    assert.deepEqual(await names(sim, "inventories/"), ["kept"]);
  });

  scenario("runs on a stack that has no checkpoint yet @both", async (stack, sim) => {
    await sim.call("POST", "inventories/", { name: "old", organization: 1 });
    await stack.program(`new awx.Inventory("old", { name: "old", organization: "Default" }, { import: "1" });`);
    assert.deepEqual(opsOf(await stack.ok.preview()), ["create old"]);
    await stack.runFails(/Unset PULUMI_SKIP_CHECKPOINTS/, ["up"], { env: { PULUMI_SKIP_CHECKPOINTS: "true" } });
  });

  scenario("keeps secrets out of state, output and quoted errors @both", async (stack, sim) => {
    const program = (round) => `
      new awx.Inventory("whole", { name: "whole", organization: "Default", description: pulumi.secret("s3cret-a${round}"),
        variables: pulumi.secret("s3cret_key: s3cret-b${round}"), labels: [pulumi.secret("s3cret-c")] });
      new awx.Inventory("part", { name: "part", organization: "Default",
        variables: { user: "plain${round}", db: { password: pulumi.secret('s3cret "d${round}"') } } });`;
    await stack.program(program(1));
    const results = [await stack.ok.up("--diff")];
    await sim.call("PATCH", `inventories/${idOf(stack, "part")}/`, {
      variables: "user: x\ndb: {password: s3cret-e}\nothers: s3cret-f",
    });
    results.push(await stack.ok.refresh("--diff"));
    await stack.program(program(2));
    sim.inject({ method: "PATCH", times: 2, fault: "echo" });
    results.push(await stack.fails.up(/plain2/, "--diff", "--continue-on-error"));
    results.push(await stack.ok.up("--diff"), await stack.assertSettled());
    await stack.program(
      `new awx.Inventory("whole", { name: "whole", organization: "Default", variables: pulumi.secret("s3cret_key: 2031-05-06") });`,
    );
    results.push(await stack.fails.preview(/variables: line 1/));

    for (const { output, events } of results) {
      // At debug level Pulumi's own SDK logs every reply of the engine, secrets included.
      const shown = events.filter((event) => event.diagnosticEvent?.severity !== "debug");
      assert.equal((output + JSON.stringify(shown)).match(/.{0,200}s3cret.{0,200}/)?.[0], undefined);
    }
    assert.doesNotMatch(stack.stateText(), /.*s3cret.*/);
    assert.match(stack.stateText(), /plain2/);
    assert.equal((await read(sim, `inventories/${idOf(stack, "part")}/variable_data/`)).db.password, 's3cret "d2"');
  });
});
