import assert from "node:assert/strict";
import { collectPages } from "../../../core/http/paging";

describe("collectPages", () => {
  it("reads past an empty page and a cursor of 0", async () => {
    const pages = new Map([
      [undefined, { items: [[1]], next: 0 }],
      [0, { items: [], next: 1 }],
      [1, { items: [[2], [3]], next: null }],
    ]);
    assert.deepEqual(await collectPages(async (cursor) => pages.get(cursor)), [[1], [2], [3]]);
  });

  it("refuses a loop of cursors, also when they are objects", async () => {
    await assert.rejects(
      collectPages(async (at) => ({ items: [1], next: { page: at?.page === 1 ? 2 : 1 } })),
      /never ends/,
    );
  });

  it("refuses a list without end", async () => {
    await assert.rejects(
      collectPages(async (at = 0) => ({ items: [], next: at + 1 })),
      /did not end/,
    );
  });
});
