import assert from "node:assert/strict";
import { importIn } from "../../model/advice";
import { scenario, vnic } from "./stack";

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
      assert.doesNotMatch(t.stack.stateText(), /steady-launch/);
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

for (const dialect of [undefined, "vnic-inherits-tags", "appliance,retry-tokens-ignored"]) {
  describe(`a kill after the last write of a launch on ${dialect ?? "OCI"}`, () => {
    const killed = async ({ sim, declare }, args, options = {}) => {
      const from = sim.requests().length;
      const isLast = ({ method, path }) => method === "PUT" && path.includes("/instances/");
      const isKilled = () => {
        const sent = sim.requests().slice(from);
        const launch = sent.findIndex(({ method }) => method === "POST");
        return launch >= 0 && sent.slice(launch).some(isLast);
      };
      await declare(args).up({ ...options, mayFail: true, isKilled });
    };
    const bigger = { shapeConfig: { ocpus: 2 } };

    for (const displayName of ["ledger", undefined]) {
      const title = `leaves no second instance ${displayName ? "of that name" : "without a name"}, though arguments change`;
      scenario(
        title,
        async (t) => {
          t.oci.addInstance({ displayName: "ledger" });
          await killed(t, { displayName });
          const [, id] = t.ids();
          assert.equal(t.stack.has("it"), false);
          await t.refuses({ displayName }, new RegExp(`\\{ import: "${id}" \\}`));
          const { text } = await t.declare({ displayName, ...bigger }).up({ mayFail: true });
          assert.deepEqual(importIn(text), { import: id, ignoreChanges: ["shapeConfig"] });
          await t.declare({ displayName, ...bigger }, importIn(text)).up();
          await t.apply({ displayName, ...bigger });
          assert.deepEqual(t.ids().slice(1), [id]);
        },
        dialect,
      );
    }

    scenario(
      "names the new half of a replacement, but not an instance that an earlier one retained",
      async (t) => {
        for (const replace of [[], ["it"], ["it"]]) await t.declare({}, { retainOnDelete: true }).up({ replace });
        assert.equal(t.ids().length, 3);
        await killed(t, {}, { replace: ["it"] });
        await assert.rejects(t.declare(bigger).up({ replace: ["it"] }), new RegExp(`import: "${t.ids()[3]}"`));
        assert.equal(t.ids().length, 4);
      },
      dialect,
    );
  });
}

describe("launches of an oci.Instance", () => {
  scenario("takes twelve requests, beside one list for the run and one look while it provisions", async (t) => {
    await t.declare().up();
    assert.equal(t.sim.requests().length, 12 + 2);
  });

  scenario("ends although this user may not update the VNIC", async (t) => {
    const body = { code: "NotAuthorizedOrNotFound", message: "Authorization failed or requested resource not found." };
    t.sim.inject({ method: "PUT", path: /vnics/, times: Number.POSITIVE_INFINITY, fault: { status: 404, body } });
    await t.apply();
    assert.deepEqual(t.live().freeformTags, {});
    await assert.rejects(t.declare(vnic({ displayName: "front" })).up(), /NotAuthorizedOrNotFound/);
  });

  scenario("keeps all ten tags of a VNIC, and a tag that another writes as the launch ends", async (t) => {
    // The pause after a throttled write is the moment between our read and our write.
    t.sim.inject({ method: "PUT", fault: { status: 429 } });
    t.stack.settle = () => {
      t.sim.settle();
      if (t.sim.faultsMet().length === 0) return;
      t.stack.settle = t.sim.settle;
      const [{ id, freeformTags }] = t.oci.instances();
      t.oci.edit(id, { freeformTags: { ...freeformTags, theirs: "1" } });
    };
    await t.apply(vnic({ freeformTags }));
    assert.deepEqual(t.live().freeformTags, { theirs: "1" });
    assert.deepEqual(t.live().vnic.freeformTags, freeformTags);
  });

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
