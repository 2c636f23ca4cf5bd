import assert from "node:assert/strict";
import { ARGS, dns, fails, MAY_FAIL, TOKEN } from "./support";

/** Killed once the server has the record: before `create` has returned its id, or in the read-back. */
async function killed(call, change?) {
  const t = dns(change);
  const isKilled = () => t.server.calls.some(([name]) => name === call);
  await t.declare().up({ mayFail: true, isKilled });
  assert.deepEqual([[...t.records.keys()], t.stack.has("www")], [["r1"], false]);
  return t;
}

describe("a wrapped provider's creation that was killed", () => {
  for (const call of ["create", "read"]) {
    it(`stops the next up after a kill in ${call}, and can be imported`, async () => {
      const { stack, declare, records } = await killed(call);
      assert.match((await stack.preview()).text, /warning: An interrupted run .*dns\.Record/);
      const text = await fails(stack.up(MAY_FAIL), call === "read" ? /\{ import: "r1" \}/ : /`import` with its id/);
      assert.ok(!text.includes(TOKEN) && ![...stack.unfinished].join().includes(TOKEN));
      await declare({}, { import: "r1" }).up();
      await stack.assertSettled();
      assert.deepEqual([[...records.keys()], stack.id("www")], [["r1"], "r1"]);
    });
  }

  it("is imported with no stop by a user who has read the preview", async () => {
    const { stack, declare, records } = await killed("create");
    await declare({}, { import: "r1" }).up();
    assert.deepEqual([[...records.keys()], stack.unfinished.size], [["r1"], 0]);
  });

  it("stops the next up under another logical name too, and only that one", async () => {
    const { stack, Record, records } = await killed("create", () => ({ read: undefined }));
    await fails(stack.remove("www").declare("web", Record, ARGS).up(MAY_FAIL), /resource "www"[\s\S]*delete it/);
    assert.equal(records.size, 1);
    records.clear();
    assert.doesNotMatch((await stack.up()).text, /interrupted/);
    assert.deepEqual([...records.keys()], [stack.id("web")]);
  });
});

describe("a wrapped provider's creation that failed", () => {
  it("says to look for the object after a lost reply, and not after a refusal", async () => {
    for (const [message, isInDoubt] of [
      ["socket hang up", true],
      ["400: bad zone", false],
    ]) {
      const { declare } = dns(() => ({ read: undefined, create: () => Promise.reject(new Error(message)) }));
      const { text } = await declare().up(MAY_FAIL);
      assert.equal(/may have been created all the same\. Look for it/.test(text), isInDoubt, text);
    }
  });
});
