import { caseless, choice, computed, defineResource, identifier, map, restSystem, text } from "pulumi-steady/kit";

export const Note = defineResource({
  // Reads notes:url and notes:token from stack config, or NOTES_URL and NOTES_TOKEN.
  system: restSystem({ name: "notes" }),
  name: "Note",
  fields: {
    name: identifier({ required: true }),
    body: text(),
    colour: caseless(),
    tags: map(text()),
    shelf: choice(["top", "low"], { onChange: "replace" }),
  },
  outputs: { link: computed<string>({ stable: [] }) },
  unique: { name: "name" },
  api: {
    read: ({ client, id }) => client.read(["notes", id]),
    create: ({ client, args }) => client.create("notes", args),
    update: ({ client, id, patch }) => client.patch(["notes", id], patch),
    delete: ({ client, id }) => client.delete(["notes", id]),
    // Finds the note that a create made if its reply was lost.
    find: async ({ client, args }) => (await client.get<{ id: string }[]>("notes", { name: args.name }))[0]?.id,
  },
});
