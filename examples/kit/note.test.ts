import { checkConformance } from "pulumi-steady/testing";
import { Note } from "./note";
import { answer, type NotesServer, startServer } from "./server";

/** Someone else's edit, which goes straight to the server. */
function patch({ notes }: NotesServer, id: string, values: object): void {
  answer(notes, "PATCH", new URL(`http://localhost/notes/${id}`), JSON.stringify(values));
}

it("Note keeps the seven guarantees", () =>
  checkConformance({
    resource: Note,
    // With `settle`, the suite skips every pause. This server has no background work to finish.
    start: async () => ({ ...(await startServer()), settle: () => undefined }),
    args: { name: "shopping" },
    samples: {
      body: ["buy milk", "Buy Milk"],
      colour: { values: ["Red", "Blue"], spellings: ["RED"], stored: (colour) => String(colour).toLowerCase() },
      tags: { values: [{ room: "kitchen" }, { due: "monday" }], foreign: { owner: "someone" } },
      shelf: ["top", "low"],
    },
    // The server's own store is the judge.
    read: ({ notes }, id) => notes.get(id),
    exact: true,
    edit: {
      body: (server, id, body) => patch(server, id, { body }),
      colour: (server, id, colour) => patch(server, id, { colour }),
      tags: (server, id, tags) => patch(server, id, { tags }),
    },
    add: {
      tags: (server, id, more) => patch(server, id, { tags: { ...server.notes.get(id)?.tags, ...(more as object) } }),
    },
    count: ({ notes }) => notes.size,
  })).timeout(60_000);
