import assert from "node:assert/strict";
import { setImmediate as turn } from "node:timers/promises";
import { ReadAhead } from "../../../core/http/read-ahead";

const ids = (prefix, count) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);

async function readAll(asked, listed, get = async (id) => id) {
  const requests = [];
  const list = async (cursor = "0") => {
    requests.push("list");
    const end = Number(cursor) + 100;
    return { items: listed.slice(Number(cursor), end), next: end < listed.length ? String(end) : undefined };
  };
  const ahead = new ReadAhead(list, (id) => {
    requests.push(id);
    return get(id);
  });
  const served = [];
  for (const id of asked) {
    const row = await ahead.take(id);
    if (row !== undefined) served.push([id, row]);
    await turn();
  }
  return { requests, served };
}

describe("reading ahead", () => {
  it("serves most reads of a large stack, and fetches nothing that goes unused", async () => {
    const { requests, served } = await readAll(ids("a", 500), ids("a", 500));
    assert.ok(served.length > 450, `${served.length} served`);
    assert.ok(served.every(([id, row]) => id === row));
    assert.equal(requests.length, served.length + 5);
  });

  it("makes no request for a small stack, and few among other people's objects", async () => {
    assert.deepEqual((await readAll(ids("a", 40), ids("a", 40))).requests, []);
    assert.equal((await readAll(ids("a", 500), ids("b", 5000))).requests.length, 41);
  });

  it("leaves a failed read to the caller", async () => {
    const { served } = await readAll(ids("a", 100), ids("a", 100), () => Promise.reject(new Error("refused")));
    assert.deepEqual(served, []);
  });
});
