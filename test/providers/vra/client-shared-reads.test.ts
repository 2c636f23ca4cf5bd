import assert from "node:assert/strict";
import { skippingPauses } from "../../../core/http/clock";
import { SharedDeployments } from "../../../providers/vra/client/shared-reads";

/** Refreshes the oldest `ours` deployments of a server, and counts the requests. */
async function refresh({ ours, others = 0, ids = "honoured", atOnce = 8, inputs = true, lists = true }) {
  const all = Array.from({ length: others + ours }, (_, n) => ({
    id: `d${n}`,
    name: "",
    ...(inputs && { inputs: {} }),
  }));
  let requests = 0;
  const reads = new SharedDeployments(async (query) => {
    requests++;
    if (!lists) throw new Error("refused");
    const filters = query.ids && (ids === "honoured" || (ids === "old version" && query.apiVersion));
    const wanted = new Set(String(query.ids).split(","));
    const rows = filters ? all.filter(({ id }) => wanted.has(id)) : all;
    const from = Number(query.$skip ?? 0);
    return { content: rows.slice(from, from + 200), totalElements: rows.length, last: from + 200 >= rows.length };
  });
  const queue = all.slice(others);
  const work = async () => {
    for (let next = queue.pop(); next; next = queue.pop()) {
      const row = await reads.take(next.id);
      if (row) assert.equal(row, next);
      else requests++;
    }
  };
  await skippingPauses(
    () => undefined,
    () => Promise.all(Array.from({ length: atOnce }, work)),
  );
  return requests;
}

describe("shared reads of deployments", () => {
  for (const ids of ["honoured", "old version", "ignored"]) {
    it(`take at most 0.3 requests each for 500, with ids= ${ids}`, async () => {
      for (const atOnce of [1, 8]) {
        for (const others of [0, 3000, 10_000]) {
          const requests = await refresh({ ours: 500, others, ids, atOnce });
          assert.ok(requests <= 150, `${requests} among ${others}, ${atOnce} at once`);
        }
      }
    });

    it(`cost a small stack no more than reads by id, with ids= ${ids}`, async () => {
      for (const ours of [1, 10, 11, 12, 24]) assert.ok((await refresh({ ours, ids })) <= ours, `${ours} alone`);
      assert.equal(await refresh({ ours: 10, others: 5000, ids }), 10);
      assert.ok((await refresh({ ours: 24, others: 5000, ids })) <= (ids === "ignored" ? 26 : 24));
    });
  }

  it("stay with batches on a huge server", async () => {
    assert.ok((await refresh({ ours: 500, others: 50_000 })) <= 100);
  });

  it("soon give up on lists that are refused, or whose rows lack inputs", async () => {
    assert.ok((await refresh({ ours: 500, lists: false })) <= 503);
    assert.equal(await refresh({ ours: 500, inputs: false }), 501);
  });
});
