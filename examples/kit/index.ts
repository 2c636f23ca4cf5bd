import { Note } from "./note";

const note = new Note("shopping", { name: "shopping", body: "Buy milk", colour: "Red", tags: { room: "kitchen" } });

export const link = note.link;
