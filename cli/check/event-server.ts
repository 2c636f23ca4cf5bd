// Pulumi's debug events hold secrets in clear, so they go to no file. The CLI sends them here, as it does to the
// Automation API, and they stay in this process's memory.
import { createRequire } from "node:module";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import type { EngineEvent } from "@pulumi/pulumi/automation";
import type { EventRequest } from "@pulumi/pulumi/proto/events_pb";

export interface EventServer {
  /** The value for `--event-log`. */
  readonly address: string;
  /** The events of the last phase. `up` has two, its preview and its update. */
  events(): EngineEvent[];
  close(): void;
}

function parse(text: string, index: number): EngineEvent {
  try {
    return JSON.parse(text) as EngineEvent;
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    throw new Error(`Pulumi's event ${index + 1} is not JSON.`);
  }
}

export async function startEventServer(): Promise<EventServer> {
  const fromSdk = createRequire(require.resolve("@pulumi/pulumi"));
  const { Server, ServerCredentials } = fromSdk("@grpc/grpc-js");
  const { Empty } = fromSdk("google-protobuf/google/protobuf/empty_pb");
  const server = new Server({ "grpc.max_receive_message_length": -1 });
  let lastPhase: string[] = [];
  server.addService(fromSdk("./proto/events_grpc_pb").EventsService, {
    streamEvents(stream: Readable, reply: (error: null, empty: unknown) => void) {
      const phase: string[] = [];
      lastPhase = phase;
      stream.on("data", (request: EventRequest) => phase.push(request.getEvent()));
      stream.on("end", () => reply(null, new Empty()));
    },
  });
  const port = await promisify(server.bindAsync).call(server, "127.0.0.1:0", ServerCredentials.createInsecure());
  return {
    address: `tcp://127.0.0.1:${port}`,
    events: () => lastPhase.map(parse),
    close: () => server.forceShutdown(),
  };
}
