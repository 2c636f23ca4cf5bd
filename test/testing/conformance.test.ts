import assert from "node:assert/strict";
import { Hono } from "hono";
import { defineSystem } from "../../core/connection/system";
import { HttpClient } from "../../core/http/client";
import { define } from "../../core/lifecycle/definition";
import { map, members } from "../../core/schema/collections";
import { choice, identifier, integer, text } from "../../core/schema/scalars";
import { checkConformance, conformanceChecks, startSimulator } from "../../testing";

const lower = (word) => word.toLowerCase();

/** A REST API for notes. Names are unique, and colours and labels are stored in lower case. */
const notesServer = {
  system: "notes",
  dialects: {},
  create({ url }) {
    const notes = new Map();
    let lastId = 0;
    const stored = (note) => ({ ...note, colour: note.colour?.toLowerCase(), labels: note.labels?.map(lower) });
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

const store = { read: ({ notes }, id) => notes.get(id) };
const exact = { ...store, exact: true };
const addTags = { tags: ({ notes }, id, more) => Object.assign(notes.get(id).tags, more) };
const sampling = (samples) => ({ samples: { ...subject.samples, ...samples } });

/** Calls that write `there(values)`, and whose reads undo that. */
const undoing = (there, back) => ({
  read: readWith(back),
  create: (c) => api.create({ ...c, args: there(c.args) }),
  update: (c) => api.update({ ...c, patch: there(c.patch) }),
});
const scaling = (factor) => (values) => ({ ...values, size: values.size && values.size * factor });
const inWrongUnit = { fields: { size: integer() }, api: undoing(scaling(1024), scaling(1 / 1024)) };
const inWrongPlace = {
  api: undoing(
    ({ body, ...rest }) => ({ ...rest, title: body }),
    ({ title }) => ({ body: title }),
  ),
};
const firstWord = (words) => words.split(" ")[0];
const withLabels = { fields: { labels: members(identifier({ canonical: lower })) } };

/** A server that respells, and a subject that does not say how. */
const respelled = sampling({
  colour: { values: ["Red", "Blue"], spellings: ["RED"] },
  labels: {
    values: [
      ["Home", "Soon"],
      ["Home", "Later"],
    ],
    foreign: ["Theirs"],
  },
});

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
  ...[
    ["no hook", {}],
    ["a read hook", store],
    ["an exact read hook", exact],
  ].flatMap(([hooks, more]) => [
    [
      `an over-eager canonical, with ${hooks}`,
      "guarantee 1",
      { fields: { colour: identifier({ canonical: firstWord }) } },
      /Changing colour.*does not hold what was declared:\n {2}colour: live "dark red", declared "dark blue"/s,
      { ...more, samples: { colour: ["dark red", "dark blue"] } },
    ],
    [
      `an over-eager canonical of members, with ${hooks}`,
      "guarantee 1",
      { fields: { labels: members(identifier({ canonical: firstWord })) } },
      /labels: live \["room one"\], declared "room two"/,
      { ...more, samples: { labels: [["room one"], ["room two"]] } },
    ],
  ]),
  [
    "an over-eager canonical, on a server that respells",
    "guarantee 1",
    { fields: { colour: identifier({ canonical: (colour) => lower(firstWord(colour)) }) } },
    /colour: live "dark red", declared "Dark Blue"/,
    { samples: { colour: ["Dark Red", "Dark Blue"] } },
  ],
  [
    "a value that does not come back as the server first showed it",
    "guarantee 1",
    {
      fields: { colour: identifier({ canonical: (colour) => lower(firstWord(colour)) }) },
      api: { update: (c) => api.update({ ...c, patch: { colour: `${c.patch.colour} again` } }) },
    },
    /Changing back.*colour: live "red again", declared "Red"/s,
    { samples: { colour: ["Red", "Blue"] } },
  ],
  [
    "a unit that read and write both get wrong",
    "guarantee 1",
    inWrongUnit,
    /Creating with every sample.*size: live 2048, declared 2/s,
    { ...store, ...sampling({ size: [2, 3] }) },
  ],
  [
    "a field that read and write both misplace",
    "guarantee 1",
    inWrongPlace,
    /Creating with every sample.*body: live \(absent\), declared "buy milk"/s,
    { read: ({ notes }, id) => ({ body: notes.get(id).body }) },
  ],
  ["a field that an exact read hook does not find", "guarantee 1", inWrongPlace, /body: live \(absent\)/, exact],
  [
    "a value that is not stored as its sample says",
    "guarantee 1",
    { fields: { body: text({ normalize: lower }) } },
    /body: live "buy milk", declared "Buy Milk"/,
    { ...store, samples: { body: { values: ["Buy Milk", "Sell Eggs"], stored: (body) => body } } },
  ],
  [
    "a dropped entry that stays, and that read hides",
    "guarantee 1",
    {
      api: {
        read: readWith(({ tags = {} }) => ({
          tags: Object.fromEntries(Object.entries(tags).filter(([, value]) => value !== "")),
        })),
        update: (c) => api.update({ ...c, patch: { tags: { room: "", ...c.patch.tags } } }),
      },
    },
    /tags.room: live "", after "kitchen" was dropped/,
    { ...store, samples: { tags: subject.samples.tags } },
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
      add: addTags,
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
    "an id that a get spells differently",
    "(becoming a get)",
    {
      api: {
        identify: async (_, id) => `0${id}`,
        read: (context) => api.read({ ...context, id: String(Number(context.id)) }),
      },
    },
    /The server no longer has the object \d/,
  ],
  [
    "a unique name that nothing knows of, under a new logical name",
    "(a new logical name)",
    { unique: undefined, api: { find: undefined } },
    /After the creation failed under --continue-on-error: The server no longer has the object 1/,
  ],
  [
    "a write that is repeated without a new merge",
    "(a write that waits)",
    {
      api: {
        update: ({ client, id, patch }) =>
          client.request({ method: "PATCH", path: `notes/${id}`, json: patch, merged: false }),
      },
    },
    /Their entries were lost.*tags.owner: live \(absent\), declared "someone"/s,
    { add: addTags },
  ],
  [
    "a create that deletes the object which it replaces",
    "(faults in a replacement)",
    {
      api: {
        async create(context) {
          if (context.predecessor) await send(context.client, "DELETE", context.predecessor);
          return api.create(context);
        },
      },
    },
    /With a refusal at request \d+ of \d+: The server no longer has the object/,
  ],
  [
    "a setAside that cannot be undone",
    "(faults in a replacement)",
    { api: { setAside: ({ client, old }) => send(client, "PATCH", old.id, { body: "" }) } },
    /With a refusal at request \d+ of \d+: The object \d+ has lost values:\n {2}body: live "", declared "buy milk"/,
  ],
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

  for (const [hooks, more] of Object.entries({
    "no hook": {},
    "a read hook": store,
    "a partial read hook, and edits that skip the respelling": {
      read: ({ notes }, id) => ({ colour: notes.get(id).colour }),
      edit: { colour: ({ notes }, id, colour) => Object.assign(notes.get(id), { colour }) },
      cosmetic: ({ notes }, id) => Object.assign(notes.get(id), { colour: notes.get(id).colour?.toUpperCase() }),
    },
  })) {
    it(`learns how a server respells, with ${hooks}`, async () => {
      for (const { title, run } of conformanceChecks({ ...subject, ...respelled, ...more, resource: note(withLabels) }))
        if (!title.includes("faults in")) await run();
    });
  }

  it("learns nothing from an exact subject, which must say how values are stored", async () => {
    const settles = (colour) => conformanceChecks({ ...subject, ...exact, samples: { colour } })[0].run();
    await assert.rejects(settles(["Red", "Blue"]), /colour: live "red", declared "Red"/);
    await settles({ values: ["Red", "Blue"], stored: lower });
  });

  it("refuses an exact subject without a read hook", () =>
    assert.rejects(checkConformance({ ...subject, exact: true }), /`exact`, which needs a `read` hook/));

  it("follows the advice to delete first, where a unique name cannot change", async () => {
    const resource = note({ fields: { name: identifier({ required: true, onChange: "replace" }) } });
    for (const { title, run } of conformanceChecks({ ...subject, resource }))
      if (title.includes("replacement")) await run();
  });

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
