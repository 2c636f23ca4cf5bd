import assert from "node:assert/strict";
import { Instance } from "../../../providers/oci";
import { TestStack } from "../../../testing";
import { importIn } from "../../model/advice";
import { assertUnmarked, baseOn, scenario, vnic } from "./stack";

const LAUNCH = { method: "POST", path: /instances$/ };
const freeformTags = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`tag${i}`, "x"]));

for (const dialect of ["lagging-lists,terminated-purged", "appliance,retry-tokens-ignored"]) {
  describe(`launches of an oci.Instance on ${dialect}`, () => {
    const test = (title, work) => scenario(title, work, dialect);

    test("makes one instance when the reply is lost, and all ten tags reach its VNIC and its disk", async (t) => {
      t.oci.addInstance({ displayName: "ledger" });
      t.sim.inject({ ...LAUNCH, fault: "lostReply" });
      await t.apply({ freeformTags });
      assert.deepEqual(t.ids().slice(1), [t.stack.id("it")]);
      for (const part of [t.live(), t.live().vnic, t.live().bootVolume])
        assert.deepEqual(part.freeformTags, freeformTags);
      assertUnmarked(t);
      assert.doesNotMatch(t.stack.stateText(), /steady-launch/);
    });

    test("tracks the instance when the read after its launch is refused", async (t) => {
      t.sim.inject({ method: "GET", path: /instances\//, fault: { status: 400 } });
      await assert.rejects(t.declare().up(), /exists and is tracked/);
      await t.apply();
      assert.deepEqual(t.ids(), [t.stack.id("it")]);
      assertUnmarked(t);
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

for (const dialect of [undefined, "appliance,retry-tokens-ignored"]) {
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

describe("a creation of an oci.Instance that is killed after each request in turn", () => {
  for (const dialect of [undefined, "appliance,retry-tokens-ignored"]) {
    for (const [displayName, isElsewhere] of [
      ["ledger", false],
      ["ledger", true],
      [undefined, true],
    ]) {
      const where = `${displayName ? "with" : "without"} a name, on ${dialect ?? "OCI"}, from ${isElsewhere ? "another" : "this"} machine`;
      scenario(
        `leaves no instance unnamed, though arguments change: ${where}`,
        async ({ sim, ids }) => {
          const args = { ...baseOn(sim), displayName };
          for (let count = 1, isDone = false; !isDone; count++) {
            sim.reset();
            const stack = new TestStack(sim).declare("it", Instance, args);
            await stack.up({ mayFail: true, isKilled: () => sim.requests().length >= count });
            const hasEnded = sim.requests().at(-1).method === "PUT";
            isDone = hasEnded;
            const [first] = ids();
            if (isElsewhere) stack.unfinished.clear();
            const { text } = await stack
              .declare("it", Instance, { ...args, shapeConfig: { ocpus: 2 } })
              .up({ mayFail: true });
            if (!hasEnded) {
              assert.deepEqual(ids(), [first ?? stack.id("it")]);
              assert.equal(stack.id("it"), ids()[0]);
              assertUnmarked(sim);
            } else if (isElsewhere && dialect)
              assert.match(text, new RegExp(`warning: This stack does not track ${first}`));
            else assert.deepEqual([ids(), importIn(text).import], [[first], first]);
          }
        },
        dialect,
      );
    }
  }
});

describe("launches of an oci.Instance", () => {
  scenario("takes eight requests, beside the run's list and one look while it provisions", async (t) => {
    for (let i = 0; i < 150; i++) t.oci.addInstance({ displayName: `other-${i}` });
    const { messages } = await t.declare({ displayName: undefined }).up();
    assert.equal(t.sim.requests().length, 8 + 2 + 1);
    assert.deepEqual(
      messages.filter(({ level }) => level === "warning"),
      [],
    );
  });

  scenario("keeps a metadata key that another writes as the launch ends", async (t) => {
    t.sim.intercept(({ method }) => {
      if (method !== "PUT") return;
      t.sim.clearFaults();
      const [{ id, metadata }] = t.oci.instances();
      t.oci.edit(id, { metadata: { ...metadata, theirs: "1" } });
    });
    await t.apply({ metadata: { ours: "2" }, ...vnic({ freeformTags }) });
    assert.deepEqual([t.live().metadata, t.live().vnic.freeformTags], [{ ours: "2", theirs: "1" }, freeformTags]);
  });

  scenario(
    "leaves an instance configuration its metadata, and names the instance when the reply is lost",
    async (t) => {
      t.sim.inject({ ...LAUNCH, fault: "lostReply" });
      const args = { instanceConfigurationId: "ocid1.instanceconfiguration.oc1.phx.web" };
      const { text } = await t.declare(args).up({ mayFail: true });
      assert.deepEqual([t.ids(), t.oci.instances()[0].launchBody.metadata], [[importIn(text).import], undefined]);
    },
    "retry-tokens-ignored",
  );

  scenario("leaves the tag of release 0.1.0 on a VNIC, and takes it off an unfinished instance", async (t) => {
    const tag = { "pulumi-steady-launch": "0123456789abcdefghij" };
    await t.apply();
    t.edit({ vnic: { freeformTags: tag } });
    await t.quiet();
    t.edit({ freeformTags: { ...tag, theirs: "1" } });
    await t.apply({}, { refresh: true });
    assert.deepEqual([t.live().freeformTags, t.live().vnic.freeformTags], [{ theirs: "1" }, tag]);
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
