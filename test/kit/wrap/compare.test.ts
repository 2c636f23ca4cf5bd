import assert from "node:assert/strict";
import { map, text } from "../../../kit";
import { ARGS, dns, fails, MAY_FAIL } from "./support";

describe("a wrapped provider's comparison", () => {
  it("settles on the server's spelling and extra fields, and shows and repairs real drift", async () => {
    const { server, stack, declare, records } = dns();
    await declare().up();
    await stack.assertSettled();
    assert.deepEqual((await declare({ host: "www.example.com." }).up({ refresh: true })).changes, {});
    assert.doesNotMatch(stack.stateText(), /own note/);

    records.get("r1").ttl = 5;
    const { changes, text } = await stack.up({ refresh: true });
    assert.deepEqual(changes, { www: "update" });
    assert.match(text, /ttl: live 5, declared 60/);
    assert.equal(server.last("update")[1].ttl, 5);
    assert.equal(records.get("r1").ttl, 60);
    assert.deepEqual(server.writes(), ["create", "update"]);
  });

  it("gives each call what Pulumi would, and keeps the outputs that only create returns", async () => {
    const { server, stack, declare } = dns();
    const args = { ...ARGS, big: 2 ** 60, none: null, nested: { list: [1, { a: "" }] } };
    await declare({ ...args, allowReplace: true }).up();
    const outs = { ...args, link: "/records/r1" };
    assert.deepEqual(server.last("create"), [args]);
    assert.deepEqual(server.last("read"), ["r1", outs]);
    await declare({ ...args, ttl: 90 }).up();
    assert.deepEqual(server.last("diff"), ["r1", outs, { ...args, ttl: 90 }]);
    assert.deepEqual(server.last("update"), ["r1", outs, { ...args, ttl: 90 }]);
    await stack.refresh();
    assert.equal(stack.outputs("www").link, "/records/r1");
    await stack.destroy();
    assert.deepEqual(server.last("delete"), ["r1", { ...outs, ttl: 90, note: "the server's own note" }]);
  });

  it("calls update without an argument that the program drops, and settles though the server keeps it", async () => {
    const { server, stack, declare } = dns(() => ({ diff: undefined }));
    await declare().up();
    await declare({ ttl: undefined, host: undefined }).up();
    assert.deepEqual(Object.keys(server.last("update")[2]), ["token", "zone"]);
    await stack.assertSettled();
  });

  it("shows a value that has vanished from the server, and takes an empty one for absent", async () => {
    const { stack, declare, records } = dns();
    await declare({ comment: "ours", labels: [] }).up();
    delete records.get("r1").labels;
    await stack.assertSettled();
    delete records.get("r1").comment;
    assert.match((await stack.up({ refresh: true })).text, /comment: live \(absent\), declared "ours"/);
    assert.equal(records.get("r1").comment, "ours");
  });

  it("leaves alone what the server fills in inside a value, but not what is added later", async () => {
    const { stack, declare, records } = dns((usual, server) => ({
      async create(inputs) {
        const result = await usual.create(inputs);
        server.records.get("r1").probe = { ...inputs.probe, port: 80 };
        return result;
      },
    }));
    await declare({ probe: { path: "/" } }).up();
    await stack.assertSettled();
    records.get("r1").probe.insecure = true;
    assert.match((await stack.preview({ refresh: true })).text, /probe\.insecure: live true/);
  });

  it("hands the provider others' entries of a map, so that they survive its write", async () => {
    const { declare, records } = dns(undefined, { fields: { tags: map(text()) } });
    const host = "www";
    await declare({ host, tags: { a: "1" } }).up();
    records.get("r1").tags = { a: "1", theirs: "x" };
    await declare({ host, ttl: 1, tags: { a: "1" } }).up();
    assert.deepEqual(records.get("r1").tags, { a: "1", theirs: "x" });
    await declare({ host, ttl: 1 }).up();
    assert.deepEqual(records.get("r1").tags, { theirs: "x" });
  });

  it("fails when the server does not take a value, calls no update after create, and tracks the object", async () => {
    const { server, stack, declare } = dns(undefined, { fields: {} });
    await fails(declare().up(MAY_FAIL), /host: live "www.example.com", declared "WWW.Example.com"/);
    assert.deepEqual([server.writes(), stack.id("www")], [["create"], "r1"]);
    await declare({ host: "www.example.com" }).up();
    server.ignored = ["ttl"];
    await fails(declare({ host: "www.example.com", ttl: 1 }).up(MAY_FAIL), /ttl: live 60, declared 1/);
  });

  for (const gone of [undefined, null, {}, { id: "" }, { props: {} }]) {
    it(`takes ${JSON.stringify(gone)} from read for a gone object`, async () => {
      const { stack, declare, records } = dns((usual, server) => ({
        read: async (id, props) => (server.records.has(id) ? usual.read(id, props) : gone),
      }));
      await declare().up();
      records.clear();
      assert.deepEqual((await stack.up({ refresh: true })).changes, { www: "create" });
    });
  }

  it("compares with the inputs that read returns, and hands it the arguments that the outputs lack", async () => {
    const { stack, declare, records } = dns((usual, server) => ({
      create: async (inputs) => ({ id: (await usual.create(inputs)).id }),
      async read(id, { zone }) {
        const record = zone && server.records.get(id);
        return record && { id, props: { ttl: `${record.ttl}s` }, inputs: { ttl: record.ttl } };
      },
    }));
    await declare().up();
    await stack.refresh();
    await stack.assertSettled();
    records.get("r1").ttl = 5;
    assert.match((await stack.preview({ refresh: true })).text, /ttl: live 5, declared 60/);
  });

  it("shows that a secret which read used to report has been cleared, and keeps a key that it now masks", async () => {
    const { stack, declare, records } = dns((usual, server) => ({
      async create(inputs) {
        const { id, outs } = await usual.create(inputs);
        server.records.get(id).apiKey = "****1234";
        return { id, outs: { ...outs, apiKey: "shown-once-1234" } };
      },
    }));
    await declare({ password: "a-password" }).up();
    records.get("r1").password = "";
    assert.match((await stack.up({ refresh: true })).text, /password: live \[secret\], declared \[secret\]/);
    assert.deepEqual([records.get("r1").password, stack.outputs("www").apiKey], ["a-password", "shown-once-1234"]);
  });

  it("without read, compares with what was applied and says so once", async () => {
    const { server, stack, declare, records } = dns(() => ({ read: undefined }));
    assert.match((await declare().up()).text, /Unverifiable: the server does not report host, token, ttl, zone/);
    await declare({ host: "www.example.com" }).assertSettled();
    assert.doesNotMatch((await declare({ ttl: 1 }).up()).text, /Unverifiable/);
    assert.equal(records.get("r1").ttl, 1);
    await stack.destroy();
    assert.deepEqual(server.writes(), ["create", "update", "delete"]);
    await fails(declare({}, { import: "r1" }).up(MAY_FAIL), /has no `read`/);
  });

  it("writes a change that read only echoes, after an update that returns nothing", async () => {
    const { server, stack, declare } = dns(() => ({ read: async (id, props) => ({ id, props }), async update() {} }));
    await declare().up();
    await declare({ ttl: 1 }).up();
    await declare({ ttl: 2 }).up();
    assert.deepEqual([server.writes().length, server.last("update")[1].ttl], [3, 1]);
    await stack.assertSettled();
  });

  it("goes on with what check returns, and reports its failures", async () => {
    const { server, stack, declare, records } = dns(() => ({
      async check(olds, news) {
        news.suffix = olds.suffix ?? String(Math.random());
        return news.ttl < 0 ? { failures: [{ property: "ttl", reason: "is negative" }] } : {};
      },
    }));
    await declare().up();
    assert.deepEqual(server.last("check"), [{}, ARGS]);
    assert.equal(stack.outputs("www").suffix, records.get("r1").suffix);
    await stack.assertSettled();
    await fails(declare({ ttl: -1 }).preview(MAY_FAIL), /ttl: is negative/);
  });

  it("follows ignoreChanges on an argument that fields does not name", async () => {
    const { stack, declare, records } = dns();
    await declare({}, { ignoreChanges: ["*"] }).up();
    records.get("r1").ttl = 5;
    await declare({ zone: "other" }, { ignoreChanges: ["*"] }).assertSettled();
    assert.deepEqual((await declare().preview({ refresh: true })).changes, { www: "update" });
    assert.equal(stack.id("www"), "r1");
  });
});
