import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { ARGS, dns, fails, MAY_FAIL, ROTATED } from "./support";

const FORMER = "pulumi-nodejs:dynamic:Resource";

/** A stack that holds the record as a hand-written resource, and no longer declares that. */
async function handWritten(change?, options = { formerType: FORMER }, args = {}, opts = {}) {
  const made = dns(
    (usual, server) => ({
      create: async (inputs) => {
        const { id, outs } = await usual.create(inputs);
        return { id, outs: JSON.parse(JSON.stringify({ ...outs, seed: "made-by-the-server" })) };
      },
      ...change?.(usual, server),
    }),
    options,
  );
  globalThis.handWrittenProvider = made.provider;
  const __provider = "exports.handler = () => globalThis.handWrittenProvider";
  await made.stack
    .program(() => void new pulumi.CustomResource(FORMER, "www", { ...ARGS, ...args, __provider }, opts))
    .up();
  made.stack.program(() => undefined);
  made.server.calls.length = 0;
  return made;
}

describe("the takeover of a hand-written resource", () => {
  after(() => delete globalThis.handWrittenProvider);

  for (const lack of ["nothing", "read", "update", "diff"]) {
    it(`writes nothing, and keeps the id and the outputs, when the provider lacks ${lack}`, async () => {
      const { server, stack, declare, records } = await handWritten(() => ({ [lack]: undefined }), undefined, {
        link: null,
      });
      assert.match((await declare().preview()).text, /Taking r1 over .* Nothing is written/);
      assert.deepEqual((await stack.up()).changes, { www: "update" });
      await stack.assertSettled();
      assert.deepEqual([server.writes(), stack.id("www"), stack.outputs("www").link], [[], "r1", "/records/r1"]);
      assert.doesNotMatch(stack.stateText(), /token-000|handWrittenProvider/);
      await stack.destroy();
      assert.equal(records.size, 0);
    });
  }

  it("never happens without formerType", async () => {
    const { server, stack, declare } = await handWritten(undefined, {});
    await declare().up();
    assert.deepEqual([server.writes(), stack.id("www")], [["create", "delete"], "r2"]);
  });

  it("leaves drift for the next run, which shows it", async () => {
    const { server, stack, declare, records } = await handWritten();
    records.get("r1").ttl = 5;
    await declare().up();
    assert.deepEqual(server.writes(), []);
    assert.match((await stack.up()).text, /ttl: live 5, declared 60/);
    assert.equal(records.get("r1").ttl, 60);
  });

  it("loses no change that the program makes at the same time, a rotated credential included", async () => {
    for (const change of [undefined, () => ({ read: undefined })]) {
      const { server, stack, declare, records } = await handWritten(change);
      await fails(declare({ zone: "other" }).up(MAY_FAIL), /Changing zone replaces/);
      server.token = ROTATED;
      await declare({ ttl: 1, token: ROTATED }).up();
      assert.deepEqual([server.writes(), records.get("r1").ttl], [["update"], 1]);
      await stack.assertSettled();
    }
  });

  it("keeps secret what the former class had marked", async () => {
    const marked = { phrase: pulumi.secret("said-in-confidence") };
    const { stack, declare } = await handWritten(undefined, undefined, marked, { additionalSecretOutputs: ["seed"] });
    await declare({ phrase: "said-in-confidence" }).up();
    await stack.up({ refresh: true });
    assert.doesNotMatch(stack.stateText(), /made-by-the-server|in-confidence/);
    await stack.assertSettled();
  });

  it("works after a refresh that dropped the credential from the former outputs", async () => {
    const { server, stack, declare, records } = await handWritten();
    await declare().up({ refresh: true });
    await stack.assertSettled();
    await stack.destroy();
    assert.deepEqual([server.writes().filter((name) => name !== "delete"), records.size], [[], 0]);
  });

  it("replaces with consent, and the former provider deletes the old object", async () => {
    const { declare, records, stack } = await handWritten();
    await declare({ zone: "other", allowReplace: true }).up();
    assert.deepEqual([...records.keys()], ["r2"]);
    await stack.assertSettled();
  });

  it("changes nothing if the object is gone", async () => {
    const { stack, declare, records } = await handWritten();
    records.clear();
    await fails(declare().up(MAY_FAIL), /no longer exists. Run `pulumi up --refresh`/);
    assert.deepEqual((await stack.up({ refresh: true })).changes, { www: "create" });
  });
});
