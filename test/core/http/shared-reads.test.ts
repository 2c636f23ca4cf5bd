import assert from "node:assert/strict";
import { mock } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { RangeReads, ScopeReads } from "../../../core/http/shared-reads";

const series = (count, first = 1, step = 1) => Array.from({ length: count }, (_, index) => first + index * step);
const shuffled = (ids, seed = 1) =>
  fc.sample(fc.shuffledSubarray(ids, { minLength: ids.length }), { seed, numRuns: 1 })[0];

/** A server that holds `ids`, read through `kind` as the engine would: eight at a time, and by id on a miss. */
function world(kind, ids, { cap = 200, after = undefined, pageCost = undefined } = {}) {
  const server = { lists: 0, byId: 0, failing: false };
  const reply = async (rows) => {
    server.lists++;
    await tick();
    if (server.failing) throw new Error("403");
    return rows.slice(0, cap);
  };
  const range = kind === "RangeReads";
  const key = range ? Number : String;
  const reads = range
    ? new RangeReads({ idOf: key, pageSize: 200, pageCost, list: (from) => reply(ids.filter((id) => id >= from)) })
    : new ScopeReads({
        idOf: key,
        after,
        list: async (_scope, cursor = "0") => ({
          items: await reply(ids.slice(Number(cursor))),
          next: Number(cursor) + cap < ids.length ? String(Number(cursor) + cap) : undefined,
        }),
      });
  const take = (id, scope = "all") => reads.take(key(id), scope);

  async function refresh(wanted) {
    const queue = wanted.values();
    const worker = async () => {
      for (const id of queue) {
        const row = await take(id);
        if (row === undefined) server.byId++;
        else assert.equal(row, id);
        await tick();
      }
    };
    await Promise.all(series(8).map(worker));
    return server.lists + server.byId;
  }
  return { server, take, refresh, forget: (id) => reads.forget(key(id)) };
}

for (const kind of ["RangeReads", "ScopeReads"]) {
  describe(kind, () => {
    afterEach(() => mock.restoreAll());
    const warmed = async () => {
      const stack = world(kind, series(150));
      await stack.refresh(series(20));
      return stack;
    };

    it("reads a handful by id", async () => {
      const { server, refresh } = world(kind, series(5000));
      assert.deepEqual([await refresh(series(10)), server.lists], [10, 0]);
    });

    it("reads 1,000 in ascending order with at most 25 requests", async () => {
      assert.ok((await world(kind, series(1000)).refresh(series(1000))) <= 25);
    });

    it("serves a row once", async () => {
      const { take } = await warmed();
      assert.deepEqual([await take(50), await take(50), await take(1)], [50, undefined, undefined]);
    });

    it("leaves an id that the list lacks to be read by id, without listing again", async () => {
      const { server, take } = world(kind, series(75, 1, 2));
      for (const id of series(20, 1, 2)) await take(id);
      assert.deepEqual([await take(50), server.lists], [undefined, 1]);
    });

    it("never serves a forgotten id, even from a list under way or still to come", async () => {
      const { take, forget, refresh } = world(kind, series(150));
      await refresh(series(10));
      forget(40);
      const waiting = [take(11), take(12)];
      forget(12);
      forget(41);
      assert.deepEqual(await Promise.all(waiting), [11, undefined]);
      forget(42);
      assert.deepEqual(await Promise.all([40, 41, 42, 43].map((id) => take(id))), [
        undefined,
        undefined,
        undefined,
        43,
      ]);
    });

    it("lists again rather than serve a row older than two minutes", async () => {
      let now = 0;
      mock.method(Date, "now", () => now);
      const { server, take } = await warmed();
      now += 119_000;
      assert.deepEqual([await take(50), server.lists], [50, 1]);
      now += 1000;
      server.failing = true;
      assert.deepEqual([await take(51), server.lists], [undefined, 2]);
    });

    it("takes a failed list for a miss, and does not keep trying", async () => {
      const { server, refresh } = world(kind, series(500));
      server.failing = true;
      await refresh(series(500));
      assert.deepEqual([server.lists, server.byId], [1, 500]);
    });
  });
}

describe("the cost of RangeReads", () => {
  const cost = (ids, wanted, options = undefined) => world("RangeReads", ids, options).refresh(wanted);

  for (const first of [1, 137, 4199]) {
    it(`is at most 25 requests for 1,000 dense ids from ${first}, in any order`, async () => {
      const ids = series(1000, first);
      for (const order of [ids, ids.toReversed(), ...series(20).map((seed) => shuffled(ids, seed))]) {
        const requests = await cost(series(6000), order);
        assert.ok(requests <= 25, `${requests} requests`);
      }
    });
  }

  it("is at most 25 requests for 1,000 ids with gaps", async () => {
    for (const step of [2, 7, 500]) assert.ok((await cost(series(1000, 5, step), series(1000, 5, step))) <= 25);
  });

  it("includes the next page ahead of its reads, once a quarter of a full page was wanted", async () => {
    for (const [rows, wanted, lists] of [
      [1000, 10 + 49, 1],
      [1000, 10 + 50, 2],
      [1000, 200, 2],
      [199, 199, 1],
    ]) {
      const { server, refresh } = world("RangeReads", series(rows));
      await refresh(series(wanted));
      assert.deepEqual([server.lists, server.byId], [lists, 10], `${wanted} of ${rows}`);
    }
  });

  it("stays low on a server that caps its pages", async () => {
    assert.ok((await cost(series(1000), series(1000), { cap: 50 })) <= 35);
  });

  it("is never more than reading by id", async () => {
    const wanted = fc.uniqueArray(fc.integer({ min: 1, max: 20_000 }), { maxLength: 80, size: "max" });
    const ids = series(20_000);
    await fc.assert(
      fc.asyncProperty(wanted, async (some) => (await cost(ids, some)) <= some.length),
      { seed: 1, numRuns: 40 },
    );
  });

  it("is one request more when everything is gone", async () => {
    assert.equal(await cost([1e6], series(40, 1, 300).reverse()), 41);
  });

  it("includes few pages when ids are scattered", async () => {
    const { server, refresh } = world("RangeReads", series(50_000));
    await refresh(series(100, 1, 450));
    assert.ok(server.lists <= 5, `${server.lists} lists`);
  });
});

describe("the cost of RangeReads where a page costs 34 reads", () => {
  async function cost(wanted) {
    const { server, refresh } = world("RangeReads", series(50_000), { pageCost: 34 });
    await refresh(wanted);
    return server.byId + 34 * server.lists;
  }

  it("is that of reading by id for a few ids, and for scattered ones", async () => {
    for (const ids of [series(30), series(100, 1, 450), series(500, 1, 10)]) assert.equal(await cost(ids), ids.length);
  });

  it("is at most two fifths of that for 1,000 dense ids, in any order", async () => {
    for (const ids of [1, 160, 4199].map((first) => series(1000, first))) {
      for (const order of [ids, ids.toReversed(), shuffled(ids)]) assert.ok((await cost(order)) <= 400);
    }
  });

  it("is at most three pages more, whatever the density", async () => {
    for (const step of series(8)) {
      for (const count of [32, 40, 100, 1000]) assert.ok((await cost(series(count, 1, step))) <= count + 3 * 34);
    }
  });
});

describe("the cost of ScopeReads", () => {
  it("is at most 30 requests for 1,000 in random order", async () => {
    assert.ok((await world("ScopeReads", series(1000)).refresh(shuffled(series(1000)))) <= 30);
  });

  it("includes one wasted page when a small stack lies deep in a long list", async () => {
    const { server, refresh } = world("ScopeReads", series(10_000));
    await refresh(series(30, 9000));
    assert.equal(server.lists, 1);
  });

  it("counts each scope by itself", async () => {
    const { take } = world("ScopeReads", series(9), { after: 1 });
    assert.deepEqual([await take(1, "a"), await take(2, "b"), await take(3, "a")], [undefined, undefined, 3]);
  });

  it("ends when cursors loop", async () => {
    let lists = 0;
    const list = async () => ({ items: series(50).map(String), next: `page${++lists % 2}` });
    const reads = new ScopeReads({ list, idOf: String, after: 0 });
    for (const id of series(50)) {
      await reads.take(String(id), "all");
      await reads.take(`gone${id}`, "all");
    }
    assert.equal(lists, 3);
  });
});
