import assert from "node:assert/strict";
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

  it("notices a delete that leaves the object behind", async () => {
    const [subject] = SUBJECTS;
    const { definition } = subject.resource;
    const resource = { ...definition, api: () => ({ ...definition.api(), delete: async () => undefined }) };
    const [failure] = await soak({ ...subject, resource }, [1], new Tally());
    assert.match(failure.message, /dropped from state/);
  });
});
