import assert from "node:assert/strict";
import { Deployment } from "../../../providers/vra";
import { UNKNOWN, VRA_IDS } from "../../../testing";
import { base, fromBlueprint, inline, scenario, warnings } from "./stack";

const NO_ID = "00000000-0000-4000-8000-000000000000";
const text = { type: "string" };

describe("a preview of a vra.Deployment", () => {
  scenario("names a project, template or version that is not there, in a warning", async ({ declare }) => {
    assert.deepEqual(warnings(await declare().preview()), []);
    for (const [args, words] of [
      [{ project: "Gardn" }, /project: .*"Gardn".*nearest is "Garden"/],
      [{ project: "Meadow", catalogItem: UNKNOWN }, /project: .*"Meadow"/],
      [{ catalogItem: "large-vm", inputs: { any: 1 } }, /catalogItem: .*"large-vm"/],
      [{ catalogItem: NO_ID }, /catalogItem: .*with the id 0{8}/],
      [{ catalogItemVersion: "9" }, /catalogItemVersion: .*no version "9"/],
      [fromBlueprint("three-tier"), /blueprint: .*"three-tier"/],
    ]) {
      const result = await declare(args).preview();
      assert.deepEqual(result.changes, { it: "create" });
      assert.equal(warnings(result).length, 1);
      assert.match(warnings(result)[0], words);
    }
  });

  scenario("names a changed reference, but not a renamed one", async ({ vra, apply, declare }) => {
    const twoTier = (blueprintVersion) => ({ ...fromBlueprint("two-tier"), blueprintVersion });
    await apply(twoTier("1"));
    assert.match(warnings(await declare({ ...twoTier("1"), project: "Meadow" }).preview()).join(), /"Meadow"/);
    vra.rename("projects", VRA_IDS.garden, "Yard");
    vra.rename("blueprints", VRA_IDS.twoTier, "tiers");
    assert.deepEqual(warnings(await declare(twoTier("2")).preview()), []);
    assert.match(warnings(await declare(twoTier("9")).preview()).join(), /no version "9"/);
  });

  scenario("fails on an input outside the schema, new or changed", async ({ apply, declare }) => {
    for (const step of ["create", "update"]) {
      await assert.rejects(declare({ inputs: { coress: UNKNOWN } }).preview(), /inputs\.coress: is not an input/);
      await assert.rejects(
        declare({ inputs: { host: UNKNOWN, cores: 0 } }).preview(),
        /inputs\.cores: must be at least/,
      );
      for (const inputs of [{ cores: 2 }, { cores: UNKNOWN }, UNKNOWN])
        assert.deepEqual((await declare({ inputs }).preview()).changes, { it: step });
      await apply();
    }
  });

  scenario("asks for a required input only where it is known to be absent", async ({ vra, declare }) => {
    vra.addItem({ name: "strict", inputs: { host: text }, required: ["host"] });
    await assert.rejects(declare({ catalogItem: "strict" }).preview(), /inputs\.host: is required/);
    for (const inputs of [{ host: UNKNOWN }, UNKNOWN])
      assert.deepEqual((await declare({ catalogItem: "strict", inputs }).preview()).changes, { it: "create" });
  });

  scenario("judges inputs by the deployed version, not the newest", async ({ vra, apply, declare }) => {
    vra.addItem({ name: "aging", inputs: { old: text } });
    const aging = (inputs, more = {}) => ({ catalogItem: "aging", inputs, ...more });
    await apply(aging({ old: "a" }));
    vra.releaseVersion("aging", "2", { fresh: text });
    assert.deepEqual((await declare(aging({ old: "b" })).preview()).changes, { it: "update" });
    await assert.rejects(declare(aging({ fresh: "b" })).preview(), /inputs\.fresh: is not an input/);
    const replacing = declare(aging({ fresh: "b" }), { replaceOnChanges: ["inputs"] });
    assert.deepEqual((await replacing.preview()).changes, { it: "replace" });
    const newer = { catalogItemVersion: "2", allowReplace: true };
    await assert.rejects(declare(aging({ old: "a" }, newer)).preview(), /inputs\.old: is not an input/);
    assert.deepEqual((await declare(aging({ fresh: "b" }, newer)).preview()).changes, { it: "replace" });
  });

  scenario("judges the inputs that stay by a new template", async ({ apply, declare }) => {
    const inputs = { n: 1 };
    await apply({ ...inline("inputs: {n: {type: integer}}"), inputs });
    for (const template of [inline("inputs: {m: {type: integer}}"), fromBlueprint("two-tier")])
      await assert.rejects(declare({ ...template, inputs }).preview(), /inputs\.n: is not an input/);
  });

  scenario("says nothing of what it cannot learn", async ({ sim, declare }) => {
    const missing = { project: "Meadow", catalogItem: "large-vm" };
    const isQuiet = async (args) => {
      const result = await declare(args).preview();
      assert.deepEqual([result.changes, warnings(result)], [{ it: "create" }, []]);
    };
    await isQuiet({ ...missing, project: UNKNOWN });
    sim.inject({ path: "/catalog/", times: 1000, fault: { status: 403 } });
    await isQuiet({ catalogItem: "large-vm" });
    sim.inject({ path: "/projects", times: 1000, fault: { status: 403 } });
    await isQuiet(missing);
    sim.inject({ times: 1000, fault: "reset" });
    await isQuiet(missing);
  });

  scenario("costs as many requests for 40 deployments as for 4", async ({ sim, stack }) => {
    const kinds = [
      { inputs: { cores: 2 } },
      { catalogItem: NO_ID },
      { catalogItemVersion: "9" },
      { project: "Meadow" },
    ];
    const cost = async (count) => {
      for (let n = 0; n < count; n++) stack.declare(`d${n}`, Deployment, { ...base, name: `d${n}`, ...kinds[n % 4] });
      const before = sim.requests().length;
      assert.equal(warnings(await stack.preview()).length, 0.75 * count);
      return sim.requests().length - before;
    };
    assert.equal(await cost(4), await cost(40));
  });
});
