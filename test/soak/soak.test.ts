import assert from "node:assert/strict";
import { oci } from "../../index";
import { startOci, TestStack } from "../../testing";
import { baseOn } from "../providers/oci/stack";
import { soak, Tally } from "./episode";
import { SUBJECTS } from "./subjects";

describe("the soak", () => {
  for (const subject of SUBJECTS) {
    it(`loses and leaks nothing of ${subject.noun} under faults and kills`, async () => {
      const tally = new Tally();
      assert.deepEqual(await soak(subject, [1, 2], tally), []);
      assert.ok(tally.counts.faulted >= 5, JSON.stringify(tally.counts));
    }).timeout(60_000);
  }

  it("names the instance that a kill left behind after its launch tag was removed", async () => {
    const sim = await startOci({ manual: true });
    try {
      const stack = new TestStack(sim);
      const launch = (ocpus) => stack.declare("it", oci.Instance, { ...baseOn(sim), shapeConfig: { ocpus } });
      await launch(1).up({ mayFail: true, isKilled: () => sim.requests().some(({ method }) => method === "PUT") });
      const [{ id }] = sim.oci.instances();
      assert.equal(stack.has("it"), false);
      assert.ok((await launch(2).up()).text.includes(`already has an instance with this displayName: ${id}`));
      sim.oci.terminate(id);
      assert.doesNotMatch((await stack.up({ replace: ["it"] })).text, /already has/);
    } finally {
      await sim.close();
    }
  });

  it("notices a delete that leaves the object behind", async () => {
    const [subject] = SUBJECTS;
    const { definition } = subject.resource;
    const resource = { ...definition, api: () => ({ ...definition.api(), delete: async () => undefined }) };
    const [failure] = await soak({ ...subject, resource }, [1], new Tally());
    assert.match(failure.message, /dropped from state/);
  });
});
