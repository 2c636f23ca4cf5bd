import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { answer, startServer, TOKEN } from "../../examples/kit/server";
import { choice, computed, defineResource, identifier, RestClient, restSystem, text } from "../../kit";
import { listedDefinition } from "../../kit/listing";
import { checkConformance, startSimulator, TestStack } from "../../testing";

const api = {
  read: ({ client, id }) => client.read(["notes", id]),
  create: ({ client, args }) => client.create("notes", args),
  update: ({ client, id, patch }) => client.patch(["notes", id], patch),
  delete: ({ client, id }) => client.delete(["notes", id]),
  find: async ({ client, args }) => (await client.get("notes", { name: args.name }))[0]?.id,
};

const note = (changed = {}) =>
  defineResource({
    system: restSystem({ name: "notes" }),
    name: "Note",
    fields: { name: identifier({ required: true }), body: text(), shelf: choice(["a", "b"], { onChange: "replace" }) },
    unique: { name: "name" },
    api,
    ...changed,
  });

describe("defineResource", () => {
  for (const [changed, message] of [
    [{ system: restSystem({ name: "awx" }), name: "Inventory" }, /awx:Inventory: .* belongs to pulumi-steady/],
    [{ system: restSystem({ name: "OCI" }) }, /belongs to pulumi-steady/],
    [{ system: restSystem({ name: "my:notes" }) }, /the system's name must be/],
    [{ name: 'A")' }, /its name must be/],
    [{ fields: { id: text() } }, /the name id is taken/],
    [{ fields: { name: text } }, /the field name must be made by calling/],
    [{ outputs: { body: computed() } }, /body is both a field and an output/],
    [{ unique: { name: "title" } }, /names title, which is not a field/],
    [{ api: { ...api, update: undefined } }, /has no update/],
  ]) {
    it(`refuses with ${message}`, () => assert.throws(() => note(changed), message));
  }

  it("takes the calls, optional ones too, from an instance of a class", async () => {
    class Base {
      #notes = new Map();
      read = async ({ id }) => this.#notes.get(id) && { values: this.#notes.get(id) };
      async create({ args }) {
        return this.#notes.set(args.name, args) && args.name;
      }
      async checkDelete() {
        throw new Error(`The server has ${this.#notes.size} note.`);
      }
    }
    class Calls extends Base {
      async update() {}
      async delete() {}
    }
    const stack = new TestStack({ env: { NOTES_URL: "http://127.0.0.1:1", NOTES_TOKEN: TOKEN } }).declare(
      "a",
      note({ api: new Calls() }),
      { name: "a" },
    );
    await stack.up();
    await assert.rejects(stack.destroy(), /The server has 1 note/);
  });
});

describe("restSystem", () => {
  let server: Awaited<ReturnType<typeof startServer>>;
  beforeEach(async () => {
    server = await startServer();
  });
  afterEach(() => server.close());

  const up = (env, config = {}) =>
    new TestStack({ env, config }).declare("a", note(), { name: "a", allowReplace: true }).up();
  const client = (path = "", options = {}) =>
    new RestClient({
      baseUrl: server.env.NOTES_URL + path,
      env: {},
      headers: { authorization: `Bearer ${TOKEN}` },
      ...options,
    });

  it("takes stack config, and sends only the definition's own fields", async () => {
    await up({}, { "notes:url": server.env.NOTES_URL, "notes:token": TOKEN });
    const [{ name, allowReplace }] = server.notes.values();
    assert.deepEqual([name, allowReplace], ["a", undefined]);
  });

  it("says how to set what is missing", async () => {
    await assert.rejects(up({}), /pulumi config set notes:url` or NOTES_URL/);
    await assert.rejects(up({ NOTES_URL: server.env.NOTES_URL }), /--secret notes:token` or NOTES_TOKEN/);
  });

  it("believes a 404 only while the collection answers, or as `gone` says", async () => {
    assert.equal(await client().read(["notes", "1"]), undefined);
    await assert.rejects(client("/wrong").read(["notes", "1"]), /does not prove the object gone/);
    await assert.rejects(client("/wrong").delete(["notes", "1"]), /does not prove the object gone/);
    const gone = (response) => response.json().error === "no such note";
    assert.equal(await client("", { gone }).read(["notes", "1"]), undefined);
    await assert.rejects(client("/wrong", { gone }).read(["notes", "1"]), /HTTP 404: no such path/);
  });

  it("never lets an id address something else", async () => {
    const id = await client().create("notes", { name: "a" });
    await client().delete(["notes", `${id}?x`]);
    await assert.rejects(client().delete(["notes", ""]), /lacks a name or an id/);
    assert.equal(server.notes.size, 1);
  });

  it("keeps the guarantees with faults in each request", () => {
    const create = ({ url }) => {
      const notes = new Map();
      const fetch = (request, { raw }) => {
        const [status, body] = answer(notes, request.method, new URL(request.url), String(raw.body));
        return Response.json(body, { status });
      };
      const badRequest = (error) => Response.json({ error }, { status: 400 });
      return { fetch, badRequest, apiBase: "/", env: { NOTES_URL: url, NOTES_TOKEN: TOKEN }, controls: { notes } };
    };
    return checkConformance({
      resource: note(),
      start: () => startSimulator({ system: "notes", dialects: {}, create }),
      args: { name: "a" },
      samples: { body: ["one", "two"], shelf: ["a", "b"] },
      count: ({ notes }) => notes.size,
    });
  });
});

describe("the list of definitions", () => {
  let root: string;
  beforeEach(() => {
    root = mkdtempSync(join(tmpdir(), "pulumi-steady-"));
  });
  afterEach(() => rmSync(root, { recursive: true }));

  const exporting = (token) => `exports.A = { definition: { token: "${token}" } };`;
  const listing = (definitions) => JSON.stringify({ "pulumi-steady": { definitions } });
  function find(files, token = "my:A", folder = ".") {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), content);
    }
    return listedDefinition(token, join(root, folder));
  }

  it("is found above the program's folder, with a BOM, and takes paths and packages", () => {
    const files = {
      "package.json": `\ufeff${listing(["a.js", "./again", "shared"])}\r\n`,
      "infra/package.json": "{}",
      "a.js": exporting("my:A"),
      "again.js": 'module.exports = require("./a.js");',
      "node_modules/shared/index.js": exporting("my:B"),
    };
    for (const token of ["my:A", "my:B"]) assert.equal(find(files, token, "infra").token, token);
  });

  for (const [files, message, token] of [
    [{ "package.json": listing("a.js") }, /must list its definitions as/],
    [{ "package.json": "{" }, /package.json cannot be read/],
    [{ "package.json": listing(["a.js"]), "a.js": exporting("my:B") }, /my:A was not found.* export my:B/],
    [{ "package.json": listing(["a.js"]), "a.js": "throw new Error('oops')" }, /Cannot load a.js, .*: oops/],
    [
      { "package.json": listing(["a.js", "b.js"]), "a.js": exporting("my:A"), "b.js": exporting("my:A") },
      /defined twice, in a.js and in b.js/,
    ],
    [{}, /This release of pulumi-steady has no resource awx:Later/, "awx:Later"],
  ]) {
    it(`fails with ${message}`, () => assert.throws(() => find(files, token), message));
  }
});
