import assert from "node:assert/strict";
import { Hono } from "hono";
import { defineSystem } from "../../core/connection/system";
import { HttpClient } from "../../core/http/client";
import { define } from "../../core/lifecycle/definition";
import { map } from "../../core/schema/collections";
import { choice, identifier, text } from "../../core/schema/scalars";
import { checkConformance, conformanceChecks, startSimulator } from "../../testing";

/** A REST API for notes. Names are unique, and colours are stored in lower case. */
const notesServer = {
  system: "notes",
  dialects: {},
  create({ url }) {
    const notes = new Map();
    let lastId = 0;
    const stored = (note) => ({ ...note, colour: note.colour?.toLowerCase() });
    const app = new Hono()
      .get("/notes", (c) => c.json([...notes.values()].filter(({ name }) => name === c.req.query("name"))))
      .post("/notes", (c) => {
        const note = stored({ ...JSON.parse(c.env.raw.body), id: String(++lastId) });
        if ([...notes.values()].some(({ name }) => name === note.name)) return c.json({ error: "taken" }, 409);
        notes.set(note.id, note);
        return c.json(note);
      })
      .all("/notes/:id", (c) => {
        const note = notes.get(c.req.param("id"));
        if (!note) return c.json({ error: "no such note" }, 404);
        if (c.req.method === "PATCH") notes.set(note.id, stored({ ...note, ...JSON.parse(c.env.raw.body) }));
        if (c.req.method === "DELETE") notes.delete(note.id);
        return c.json(note);
      });
    const badRequest = (error) => Response.json({ error }, { status: 400 });
    return { fetch: app.fetch, apiBase: "/", env: { NOTES_URL: url }, controls: { notes }, badRequest };
  },
};

const system = defineSystem({
  name: "notes",
  settings: { url: { doc: "The server.", env: ["NOTES_URL"] } },
  server: ({ url }) => url,
  connect: ({ url }, env) => new HttpClient({ baseUrl: url, env }),
});

const fields = {
  name: identifier({ required: true }),
  body: text(),
  colour: identifier({ canonical: (colour) => colour.toLowerCase() }),
  tags: map(text()),
  shelf: choice(["top", "low"], { onChange: "replace" }),
};

async function send(client, method, id, json?) {
  try {
    return (await client.request({ method, path: `notes/${id}`, json })).json();
  } catch (error) {
    if (error.response?.text.includes("no such note")) return undefined;
    throw error;
  }
}

const api = {
  async read({ client, id }) {
    const values = await send(client, "GET", id);
    return values && { values };
  },
  create: async ({ client, args }) => (await client.request({ method: "POST", path: "notes", json: args })).json().id,
  update: ({ client, id, patch }) => send(client, "PATCH", id, patch),
  delete: ({ client, id }) => send(client, "DELETE", id),
  find: async ({ client, args }) =>
    (await client.request({ method: "GET", path: "notes", query: { name: args.name } })).json()[0]?.id,
};

const note = (changed = {}) =>
  define({
    system,
    name: "Note",
    unique: { name: "name" },
    ...changed,
    fields: { ...fields, ...changed.fields },
    api: { ...api, ...changed.api },
  });

const subject = {
  resource: note(),
  start: () => startSimulator(notesServer),
  args: { name: "shopping" },
  samples: {
    body: ["buy milk", "Buy Milk"],
    colour: { values: ["red", "blue"], spellings: ["RED"] },
    tags: { values: [{ room: "kitchen" }, { due: "monday" }], foreign: { owner: "someone" } },
    shelf: ["top", "low"],
  },
};

const readWith = (change) => async (context) => {
  const snapshot = await api.read(context);
  return snapshot && { values: { ...snapshot.values, ...change(snapshot.values, context) } };
};

let reads = 0;

/** What is wrong, the check that must catch it, the definition, the message, and anything more for the subject. */
const BROKEN = [
  [
    "a refresh that reads differently from a write",
    "guarantee 1",
    { api: { read: readWith(({ body }, { shared }) => ({ body: shared ? `${body} (${++reads})` : body })) } },
    /Creating with every sample: A refreshing preview plans to update.*body: live "buy milk \(\d+\)"/s,
  ],
  [
    "an update that leaves a field out",
    "guarantee 1",
    { api: { update: (context) => api.update({ ...context, patch: { ...context.patch, colour: undefined } }) } },
    /Changing colour from "red" to "blue".*colour: live "red", declared "blue"/s,
  ],
  [
    "a field that minds letter case when the server does not",
    "guarantee 2",
    { fields: { colour: identifier() } },
    /Writing colour as "RED" in place of "red": A preview plans a change/,
  ],
  [
    "an update that resets undeclared fields",
    "guarantee 3",
    { api: { update: (c) => api.update({ ...c, patch: { body: c.args.body ?? "", ...c.patch } }) } },
    /With body undeclared.*overwrote their value.*body: live "", declared "Buy Milk"/s,
  ],
  [
    "an update that writes only its own keys",
    "guarantee 3",
    {
      api: {
        update: (c) => api.update({ ...c, patch: { ...c.patch, ...(c.patch.tags && { tags: c.args.tags ?? {} }) } }),
      },
    },
    /someone else's \{"owner":"someone"\} in tags.*lost their entries.*tags.owner/s,
    {
      add: { tags: ({ notes }, id, more) => Object.assign(notes.get(id).tags, more) },
      edit: { tags: ({ notes }, id, tags) => Object.assign(notes.get(id), { tags: { ...tags } }) },
    },
  ],
  [
    "a field that folds letter case when the server does not",
    "guarantee 4",
    { fields: { body: text({ canonical: (body) => body.toLowerCase() }) } },
    /changed body from "Buy Milk" to "buy milk": A refreshing preview plans "same"/,
  ],
  [
    "a read that echoes the arguments",
    "guarantee 5",
    { api: { read: readWith((_, { args }) => args) } },
    /accepts a write of body and ignores it: up succeeded/,
  ],
  [
    "a release that needs a memo that older state lacks",
    "guarantee 6",
    { api: { read: readWith(({ body }, { memo }) => ({ body: memo.format === 2 ? body : undefined })) } },
    /With state from the earlier release.*body: live \(absent\)/s,
    { earlier: note() },
  ],
  [
    "an id that holds a secret",
    "(secrets)",
    {
      api: {
        create: async (context) => `${await api.create(context)}/${context.args.body}`,
        ...Object.fromEntries(
          ["read", "update", "delete"].map((call) => [
            call,
            (context) => api[call]({ ...context, id: context.id.split("/")[0] }),
          ]),
        ),
      },
    },
    /holds "buy milk", from the secret body, in clear/,
  ],
  [
    "a create that adopts a namesake",
    "(others' objects)",
    { api: { create: async (context) => (await api.find(context)) ?? api.create(context) } },
    /up took over their object 1/,
  ],
  ["a unique name that is not declared", "(replacement)", { unique: undefined }, /With --replace: up failed.*409/s],
  [
    "a system that cannot tell servers apart",
    "(another server)",
    { system: { ...system, server: () => "notes" } },
    /(up ran against|Pointing the stack at) another server/,
  ],
  [
    "a create that cannot find its earlier attempt",
    "(faults in create)",
    { api: { find: undefined } },
    /With a lost reply, at request 1 of \d+: The next up neither finishes nor says how to import/,
  ],
  [
    "a read that takes any failure for absence",
    "(faults in refresh)",
    { api: { read: (context) => api.read(context).catch(() => undefined) } },
    /With HTTP 503 from then on, at request 1 of 1: The refresh dropped a live object/,
  ],
  [
    "a delete that swallows failures",
    "(faults in delete)",
    { api: { delete: (context) => api.delete(context).catch(() => undefined) } },
    /destroy dropped the resource from state: The server holds 1 of these objects/,
  ],
];

describe("the conformance suite", () => {
  it("passes a sound definition, with no hooks", () => checkConformance(subject));

  it("works on a server that it did not start, and leaves it as it was", async () => {
    const sim = await subject.start();
    try {
      await sim.call("POST", "notes", { name: "someone's" });
      await checkConformance({ ...subject, start: undefined, env: sim.env });
      assert.deepEqual(
        [...sim.notes.values()].map(({ name }) => name),
        ["someone's"],
      );
    } finally {
      await sim.close();
    }
  });

  it("rejects in one call, naming the resource and the guarantee", () =>
    assert.rejects(
      checkConformance({ ...subject, resource: note({ fields: { colour: identifier() } }) }),
      /notes.Note fails guarantee 2, spelling is not change/,
    ));

  it("names a sample that fits no argument", () =>
    assert.rejects(
      checkConformance({ ...subject, samples: { size: [1, 2] } }),
      /size, which is not an argument of Note/,
    ));

  it("finds a fault with random sequences, and again with the seed that it names", async () => {
    const update = (c) =>
      api.update({ ...c, patch: { body: c.args.body ?? "", colour: c.args.colour ?? "grey", ...c.patch } });
    const failures = (seeds) =>
      Promise.all(
        conformanceChecks({ ...subject, resource: note({ api: { update } }), seeds })
          .filter(({ title }) => title.includes("random"))
          .map(({ run }) => run().catch(({ message }) => message)),
      );
    const message = (await failures(undefined)).find(Boolean);
    const [, seed] = /does not hold what it should.*pass `seeds: \[(\d+)\]`. The steps were:\n {2}1\. /s.exec(message);
    assert.deepEqual(await failures([Number(seed)]), [message]);
  });

  for (const [fault, check, changed, message, more] of BROKEN) {
    it(`catches ${fault}`, async () => {
      const { title, run } = conformanceChecks({ ...subject, ...more, resource: note(changed) }).find((one) =>
        one.title.includes(check),
      );
      await assert.rejects(run(), (error) => {
        assert.ok(error.message.startsWith(`notes.Note fails ${title}: `), error.message);
        assert.match(error.message, message);
        return true;
      });
    });
  }
});
