// The API that note.ts wraps, kept in memory. Names are unique, and colours are stored in lower case.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

type Note = { id: string; name?: string; colour?: string; tags?: object; link?: string };
type Answer = [status: number, body: unknown];

export const TOKEN = "example-token";

export function answer(notes: Map<string, Note>, method: string, url: URL, body: string): Answer {
  const [, collection, id] = url.pathname.split("/");
  const named = (name: unknown): Note[] => [...notes.values()].filter((note) => note.name === name);
  const save = (base: Note): Answer => {
    const note: Note = { ...base, ...JSON.parse(body), id: base.id, link: `/notes/${base.id}` };
    if (named(note.name).some((other) => other.id !== note.id)) return [409, { error: "the name is taken" }];
    notes.set(note.id, { ...note, colour: note.colour?.toLowerCase() });
    return [200, notes.get(note.id)];
  };
  if (collection !== "notes") return [404, { error: "no such path" }];
  if (id === undefined) {
    if (method === "POST") return save({ id: crypto.randomUUID() });
    return [200, url.searchParams.has("name") ? named(url.searchParams.get("name")) : [...notes.values()]];
  }
  const note = notes.get(id);
  if (!note) return [404, { error: "no such note" }];
  if (method === "DELETE") notes.delete(id);
  return method === "PATCH" ? save(note) : [200, note];
}

export interface NotesServer {
  env: { NOTES_URL: string; NOTES_TOKEN: string };
  notes: Map<string, Note>;
  close(): void;
}

export async function startServer(): Promise<NotesServer> {
  const notes = new Map<string, Note>();
  const server = createServer(async (request, response) => {
    const { method = "GET", url = "/", headers } = request;
    const [status, body] =
      headers.authorization === `Bearer ${TOKEN}`
        ? await text(request)
            .then((sent) => answer(notes, method, new URL(url, "http://localhost"), sent))
            .catch((): Answer => [400, { error: "the body is not a note" }])
        : [401, { error: "wrong token" }];
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const env = { NOTES_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, NOTES_TOKEN: TOKEN };
  return { env, notes, close: () => server.close().closeAllConnections() };
}

if (require.main === module) {
  void startServer().then(({ env }) => console.log(`export NOTES_URL=${env.NOTES_URL} NOTES_TOKEN=${env.NOTES_TOKEN}`));
}
