import { lazy } from "../lazy";
import type { Message } from "./host";

interface LogRequest {
  setSeverity(severity: number): void;
  setMessage(text: string): void;
  setUrn(urn: string): void;
  setEphemeral(ephemeral: boolean): void;
}

interface Engine {
  log(request: LogRequest, done: (error: unknown) => void): void;
}

const SEVERITY = { info: 1, progress: 1, warning: 2 };

/** The dynamic host has no channel for messages about one resource, but its last argument is the engine's address. */
const connect = lazy((): { engine: Engine; newRequest(): LogRequest } => {
  const fromHost = require.main?.require.bind(require.main) ?? require;
  const { EngineClient } = fromHost("../../proto/engine_grpc_pb");
  const { LogRequest } = fromHost("../../proto/engine_pb");
  const { credentials } = fromHost("@grpc/grpc-js");
  return {
    engine: new EngineClient(process.argv.at(-1), credentials.createInsecure()),
    newRequest: () => new LogRequest(),
  };
});

/** Puts a message on the resource's row. The channel is undocumented, so standard error stands in if it fails. */
export async function logToEngine({ urn, level, text }: Message): Promise<void> {
  try {
    const { engine, newRequest } = connect();
    const request = newRequest();
    request.setSeverity(SEVERITY[level]);
    // The engine reads `<{%` as the start of a colour directive.
    request.setMessage(text.replaceAll("<{%", "<{ %"));
    request.setUrn(urn ?? "");
    request.setEphemeral(level === "progress");
    await new Promise<void>((resolve, reject) => engine.log(request, (error) => (error ? reject(error) : resolve())));
  } catch {
    console.error(urn ? `${urn.split("::").at(-1)}: ${text}` : text);
  }
}
