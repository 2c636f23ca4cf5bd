import assert from "node:assert/strict";
import { scenario } from "./stack";

const LAUNCH = { method: "POST", path: /instances$/ };
const freeformTags = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`tag${i}`, "x"]));

for (const dialect of ["lagging-lists,vnic-inherits-tags,terminated-purged", "appliance,retry-tokens-ignored"]) {
  describe(`launches of an oci.Instance on ${dialect}`, () => {
    const test = (title, work) => scenario(title, work, dialect);

    test("makes one instance when the reply is lost, even with no tag to spare", async (t) => {
      t.oci.addInstance({ displayName: "ledger" });
      t.sim.inject({ ...LAUNCH, fault: "lostReply" });
      await t.apply({ freeformTags });
      assert.deepEqual(t.ids().slice(1), [t.stack.id("it")]);
      assert.deepEqual(t.live().freeformTags, freeformTags);
      assert.doesNotMatch(JSON.stringify(t.live().vnic), /steady/);
    });

    test("finds in the next run a launch that it lost sight of", async ({ sim, declare, apply, ids, stack }) => {
      sim.inject({ ...LAUNCH, fault: "lostReply" });
      sim.inject({ method: "GET", skip: 1, times: Number.POSITIVE_INFINITY, fault: { status: 403 } });
      await assert.rejects(declare().up(), /may have been created/);
      sim.clearFaults();
      await apply();
      assert.deepEqual(ids(), [stack.id("it")]);
    });

    test("makes a new instance for each --replace, and after each destroy", async ({ apply, stack, ids, oci }) => {
      const seen = new Set();
      for (const step of ["up", "replace", "replace", "destroy", "replace", "destroy"]) {
        if (step === "destroy") await stack.destroy();
        await apply({}, { replace: step === "replace" ? ["it"] : [] });
        assert.deepEqual(ids(), [stack.id("it")]);
        seen.add(oci.instances()[0].id);
      }
      assert.equal(seen.size, 6);
    });

    test("tries afresh after a late failure", async ({ oci, declare, apply, ids, stack }) => {
      oci.failNextLaunch("the host caught a cold");
      await assert.rejects(declare().up(), /launch failed: .*caught a cold/);
      await apply();
      assert.deepEqual(ids(), [stack.id("it")]);
    });
  });
}

describe("launches of an oci.Instance", () => {
  scenario("never takes over the finished instance that a retry token brings back", async (t) => {
    await t.apply();
    const id = t.stack.id("it");
    t.stack.forget("it");
    await assert.rejects(t.stack.up(), new RegExp(`import: "${id}"`));
    await t.apply({ displayName: "another" });
    assert.deepEqual(t.ids(), [id, t.stack.id("it")]);
  });

  scenario("passes over the ended instances that retry tokens bring back", async (t) => {
    await t.apply();
    await t.stack.destroy();
    t.oci.failNextLaunch("the host caught a cold");
    await assert.rejects(t.stack.up(), /caught a cold/);
    await t.apply();
    assert.deepEqual([t.ids(), t.oci.instances({ all: true }).length], [[t.stack.id("it")], 3]);
  });

  scenario("does not repeat a launch for which there is no capacity", async ({ sim, declare }) => {
    sim.inject({
      ...LAUNCH,
      fault: { status: 500, body: { code: "InternalError", message: "Out of host capacity." } },
    });
    await assert.rejects(declare().up(), /Out of host capacity/);
    assert.equal(sim.requests().filter(({ method }) => method === "POST").length, 1);
  });
});
