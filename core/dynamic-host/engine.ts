// The provider process's own calls to the engine. The dynamic host makes none for it, and neither is documented.
import { lazy } from "../lazy";
import type { Message } from "../lifecycle/session";
import type { ValueMap } from "../values/value";
import type { StackAccess } from "./request";
import { nameIn, READ_STACK, type StoredResources, storedResourcesIn } from "./stack";

const SEVERITY = { info: 1, progress: 1, warning: 2 };

/** The SDK's generated clients, from the copy that this process already runs. */
const fromSdk: NodeJS.Require = require.main?.require.bind(require.main) as NodeJS.Require;

/** The dynamic host's last argument. Every provider process of one run has the same. */
export const engineAddress = (): string => process.argv.at(-1) ?? "";

const insecure = (): unknown => fromSdk("@grpc/grpc-js").credentials.createInsecure();

const engine = lazy(() => new (fromSdk("../../proto/engine_grpc_pb").EngineClient)(engineAddress(), insecure()));

function call<T>(start: (done: (error: unknown, reply: T) => void) => void): Promise<T> {
  return new Promise((resolve, reject) => start((error, reply) => (error ? reject(error) : resolve(reply))));
}

/** Puts a message on the resource's row. Standard error stands in if that fails. */
export async function logToEngine({ urn, level, text }: Message): Promise<void> {
  try {
    const request = new (fromSdk("../../proto/engine_pb").LogRequest)();
    request.setSeverity(SEVERITY[level]);
    // The engine reads `<{%` as the start of a colour directive.
    request.setMessage(Buffer.from(text).toString().replaceAll("<{%", "<{ %"));
    request.setUrn(urn ?? "");
    request.setEphemeral(level === "progress");
    await call((done) => engine().log(request, done));
  } catch {
    console.error(urn ? `${nameIn(urn)}: ${text}` : text);
  }
}

/** It can be called from `check`, since the program has already had the engine load its built-in provider. */
export async function readStoredResources({ monitor, provider, name }: StackAccess): Promise<StoredResources> {
  const { ResourceMonitorClient } = fromSdk("../../proto/resource_grpc_pb");
  const client = new ResourceMonitorClient(monitor, insecure(), { "grpc.max_receive_message_length": -1 });
  const request = new (fromSdk("../../proto/resource_pb").ResourceInvokeRequest)();
  request.setTok(READ_STACK);
  // Left to find the provider, the engine would queue behind any default provider that waits for this very `check`.
  request.setProvider(provider);
  request.setArgs(fromSdk("google-protobuf/google/protobuf/struct_pb").Struct.fromJavaScript({ stackName: name }));
  try {
    const reply = await call<{ getReturn(): { toJavaScript(): ValueMap } }>((done) => client.invoke(request, done));
    return storedResourcesIn(reply.getReturn().toJavaScript().outputs ?? {});
  } finally {
    client.close();
  }
}
