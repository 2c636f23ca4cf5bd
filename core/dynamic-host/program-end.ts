// The engine calls a provider when the program has ended only to delete a whole resource. A resource that has dropped
// some of its parts needs that moment too. So the program listens on a loopback port, and tells a provider that has
// connected, just before it tells the engine. Each side then sends one line of JSON.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Peer } from "./request";

const LOOPBACK = "127.0.0.1";

export interface ProgramEnd {
  /** All the others that the program has constructed. */
  readonly peers: readonly Peer[];
  /** The logical name of a resource that failed or was skipped, so that what depends on it may never have been constructed. */
  readonly unfinished: string | undefined;
}

/** Neither process stays alive for the other's sake. A line is `undefined` once the other has gone. */
function linesOf(socket: Socket): () => Promise<string | undefined> {
  const reader = createInterface({ input: socket.unref() }).on("error", () => undefined);
  const lines = reader[Symbol.asyncIterator]();
  socket.on("error", () => undefined).on("close", () => reader.close());
  return () =>
    lines.next().then(
      ({ value }) => value,
      () => undefined,
    );
}

export interface EndListener {
  readonly port: number;
  /** Waits for the provider's work, if it has any. Returns the message of its failure. */
  tell(end: () => Promise<ProgramEnd>): Promise<string | undefined>;
  close(): void;
}

/** The program's side, for one resource. */
export async function listenForProvider(): Promise<EndListener> {
  let provider: { socket: Socket; nextLine: ReturnType<typeof linesOf> } | undefined;
  const server = createServer((socket) => {
    provider = { socket, nextLine: linesOf(socket) };
    server.close();
    socket.write("\n");
  });
  await once(server.listen(0, LOOPBACK), "listening");
  return {
    port: (server.unref().address() as AddressInfo).port,
    async tell(end) {
      if (!provider) return undefined;
      provider.socket.ref().write(`${JSON.stringify(await end())}\n`);
      const answer = await provider.nextLine();
      return answer ? JSON.parse(answer).failure : "The provider ended before its work did. Run `pulumi up` again.";
    },
    close() {
      server.close();
      provider?.socket.destroy();
    },
  };
}

/** The provider's side. It returns once the program knows of the work, which is never done if the program fails. */
export async function atProgramEnd(port: number, work: (end: ProgramEnd) => Promise<void>): Promise<void> {
  const socket = connect(port, LOOPBACK);
  const nextLine = linesOf(socket);
  socket.ref();
  await nextLine();
  socket.unref();
  void nextLine()
    .then(async (line) => line && work(JSON.parse(line)))
    .then(
      () => undefined,
      ({ message }: Error) => message,
    )
    .then((failure) => socket.end(`${JSON.stringify({ failure })}\n`));
}
