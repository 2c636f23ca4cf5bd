import assert from "node:assert/strict";
import { clientOf, inventory, withAwx } from "../support";

describe("overlapping writes on the AWX simulator", () => {
  it(
    "lose one of two changes to different fields, though both were conditional",
    withAwx(async (sim) => {
      await inventory(sim);
      const client = clientOf(sim);
      const params = { modified: sim.awx.rows("inventory")[0].modified };
      const patch = async (body) => (await client.patch("inventories/1/", body, { params })).status;
      sim.awx.overlapWrites(2);
      assert.deepEqual(await Promise.all([patch({ description: "a" }), patch({ variables: "b: 1" })]), [200, 200]);
      const [{ description, variables }] = sim.awx.rows("inventory");
      assert.equal([description, variables].filter(Boolean).length, 1);
      assert.equal(await patch({ description: "late" }), 404);
    }),
  );

  it(
    "refuse the later of two creations in the database's words",
    withAwx(async (sim) => {
      sim.awx.overlapWrites(2);
      const answers = await Promise.all(
        [1, 2].map(() => clientOf(sim).post("labels/", { name: "x", organization: 1 })),
      );
      const [won, lost] = answers.sort((a, b) => a.status - b.status);
      assert.deepEqual([won.status, lost.status], [201, 400]);
      assert.match(lost.data.detail, /^duplicate key value .*main_label_name_organization_id/);
    }),
  );
});
