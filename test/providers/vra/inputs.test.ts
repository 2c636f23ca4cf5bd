import assert from "node:assert/strict";
import { inline, scenario } from "./stack";

describe("vra.Deployment's inputs", () => {
  scenario("are sent and compared as the schema's types", async ({ apply, quiet, live }) => {
    const tags = [{ key: "env", value: "1" }];
    const typed = { numCpu: 4, backup: true, ratio: 0.1, code: "7", site: "true", tags };
    const text = { numCpu: "4", backup: "True", ratio: "0.10", code: 7, site: true };
    await apply({ inputs: { ...text, tags: '[ { "value": 1, "key": "env" } ]' } });
    assert.deepEqual(live().requests[0].inputs, typed);
    await quiet({ inputs: typed });
    assert.deepEqual((await apply({ inputs: { ...typed, code: "007" } })).changes, { it: "update" });
    assert.equal(live().appliedInputs.code, "007");
    assert.deepEqual((await apply({ inputs: typed })).changes, { it: "update" });
  });

  scenario("are refused before any write, at create and later", async ({ apply, refuses }) => {
    const tryAll = async () => {
      for (const [inputs, words] of [
        [{ coress: 2 }, /inputs\.coress: is not an input of the template, which has host, cores, backup/],
        [{ cores: "many" }, /inputs\.cores: must be a whole number/],
        [{ cores: 1.5 }, /inputs\.cores: must be a whole number/],
        [{ cores: 0 }, /inputs\.cores: must be at least 1/],
        [{ backup: "perhaps" }, /inputs\.backup: must be true or false/],
        [{ host: ["a"] }, /inputs\.host: must be text/],
        [{ tags: "[{" }, /inputs\.tags: must be a list, or its JSON text/],
        [{ disks: [{ gb: "big" }] }, /inputs\.disks\[0\]\.gb: must be a whole number/],
        [{ disks: '[{"serial": 12345678901234567891}]' }, /inputs\.disks\[0\]\.serial: .* below 2\^53/],
      ])
        await refuses({ description: "new", inputs }, words);
    };
    await tryAll();
    await apply();
    await tryAll();
  });

  scenario("must include what the template requires", async ({ vra, refuses }) => {
    vra.addItem({ name: "strict", inputs: { host: { type: "string" } }, required: ["host"] });
    await refuses({ catalogItem: "strict" }, /inputs\.host: is required/);
  });

  scenario("of inline content take their types from it", async ({ apply, quiet, live }) => {
    const content = inline("inputs: {n: {type: integer}, on: {type: string, enum: [yes, no]}}");
    await apply({ ...content, inputs: { n: "3", on: "yes" } });
    assert.deepEqual(live().requests[0].inputs, { n: 3, on: "yes" });
    await quiet({ ...content, inputs: { n: 3, on: "yes" } });
    await apply({ ...content, inputs: { n: 4, on: "yes" } });
    assert.equal(live().appliedInputs.n, 4);
  });

  scenario("go as given to an item that publishes no schema", async ({ sim, apply, live }) => {
    sim.inject({ method: "GET", path: "/catalog/api/items/", fault: { status: 200, body: {} }, times: Infinity });
    await apply({ catalogItemVersion: "4", inputs: { cores: 3 } });
    assert.equal(live().appliedInputs.cores, 3);
  });

  scenario("take the types that the server holds when there is no schema", async (t) => {
    const contact = { team: "007", pager: true };
    t.vra.addDeployment({ name: "fern", catalogItem: "firewall-rule", inputs: { ports: [80], contact } });
    t.sim.inject({ method: "GET", path: /items\/|actions\//, fault: { status: 200, body: {} }, times: Infinity });
    const rule = (ports, team) => ({
      catalogItem: "firewall-rule",
      inputs: { ports, contact: { team, pager: "true" } },
    });
    await assert.rejects(t.declare(rule('["80"]', "7"), { import: "fern" }).up(), /inputs\.contact/);
    await t.declare(rule('["80"]', "007"), { import: "fern" }).up();
    await t.quiet(rule([80], "007"));
    await t.apply(rule('["443"]', "007"));
    assert.deepEqual(t.live().appliedInputs, { ports: [443], contact });
  });

  for (const dialect of ["nested-defaults", "update-replaces"]) {
    scenario(
      `return to their default when dropped, and leave others' alone, under ${dialect}`,
      async ({ vra, apply, live }) => {
        const disks = [{ gb: 5 }];
        await apply({ inputs: { cores: 8, disks } });
        vra.editDeployment("fern", { inputs: { site: "theirs", adminPass: "their-password" } });
        await apply({ inputs: { disks } });
        const { cores, site, adminPass } = live().appliedInputs;
        assert.deepEqual({ cores, site, adminPass }, { cores: 2, site: "theirs", adminPass: "their-password" });
      },
      dialect,
    );
  }
});

describe("vra.Deployment's encrypted inputs", () => {
  const hidden = (stack, ...results) =>
    assert.doesNotMatch([stack.stateText(), ...results.map(({ text }) => text)].join("\n"), /Pa55/);

  scenario(
    "compare with what was last applied, and are secret though given in clear",
    async ({ sim, vra, stack, declare, apply, quiet, live }) => {
      const args = (adminPass, cores = 2) => ({ inputs: { adminPass, cores } });
      hidden(stack, await apply(args("first-Pa55")));
      await quiet(args("first-Pa55"));
      hidden(stack, await apply(args("first-Pa55", 3)));
      assert.equal(stack.outputs("it").inputsIncludingDefaults.adminPass, undefined);

      sim.inject({ method: "POST", path: "/requests", fault: "echo" });
      const echoed = await declare(args("second-Pa55", 3)).up({ mayFail: true });
      vra.failNextRequest("second-Pa55 is too weak");
      const failed = await stack.up({ mayFail: true });
      assert.match(echoed.text, /400/);
      assert.match(failed.text, /is too weak/);
      hidden(stack, echoed, failed, await stack.refresh());
      hidden(stack, await apply(args("second-Pa55", 3), { refresh: true }));
      assert.equal(live().appliedInputs.adminPass, "second-Pa55");
    },
    "secret-tokens-refused",
  );

  scenario("stay secret inside an object, through a failed Update", async ({ vra, stack, declare, apply, live }) => {
    const properties = { user: { type: "string" }, password: { type: "string", encrypted: true } };
    vra.addItem({ name: "db", inputs: { login: { type: "object", properties } } });
    const args = (password) => ({ catalogItem: "db", inputs: { login: { user: "app", password } } });
    await apply({ catalogItem: "db" });
    vra.failNextRequest("the database is down");
    hidden(stack, await declare(args("first-Pa55")).up({ mayFail: true }), await stack.refresh());
    hidden(stack, await apply(args("first-Pa55")));
    hidden(stack, await apply(args("second-Pa55")));
    assert.equal(live().appliedInputs.login.password, "second-Pa55");
  });

  scenario("are known by the Update action when the item cannot be read", async ({ sim, stack, apply, live }) => {
    await apply();
    sim.inject({ path: "/catalog/api/", fault: { status: 403 }, times: Infinity });
    hidden(stack, await apply({ inputs: { adminPass: "first-Pa55" } }));
    assert.equal(live().appliedInputs.adminPass, "first-Pa55");
  });

  scenario("are not stored in clear after a failed look at the schema", async ({ sim, stack, declare, apply }) => {
    const args = { inputs: { adminPass: "first-Pa55" } };
    sim.inject({ path: "/catalog/api/", fault: { status: 403 } });
    hidden(stack, await declare(args).up({ mayFail: true }));
    hidden(stack, await apply(args));
  });

  scenario("are no extra entry when they hold their default", async ({ vra, apply, stack }) => {
    const inputs = { pin: { type: "string", encrypted: true, default: "0000" }, site: { type: "string" } };
    vra.addItem({ name: "locked", inputs });
    await apply({ catalogItem: "locked", exclusive: ["inputs"] });
    vra.editDeployment("fern", { inputs: { site: "theirs" } });
    await assert.rejects(stack.assertSettled(), /inputs\.site/);
  });
});
