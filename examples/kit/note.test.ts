import { checkConformance } from "pulumi-steady/testing";
import { Note } from "./note";
import { startServer } from "./server";

it("Note keeps the seven guarantees", () =>
  checkConformance({
    resource: Note,
    // With `settle`, the suite skips every pause. This server has no background work to finish.
    start: async () => ({ ...(await startServer()), settle: () => undefined }),
    args: { name: "shopping" },
    samples: {
      body: ["buy milk", "Buy Milk"],
      colour: { values: ["red", "blue"], spellings: ["RED"] },
      tags: { values: [{ room: "kitchen" }, { due: "monday" }], foreign: { owner: "someone" } },
      shelf: ["top", "low"],
    },
    count: ({ notes }) => notes.size,
  })).timeout(60_000);
