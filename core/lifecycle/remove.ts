import type { ValueMap } from "../values/value";
import type { Definition } from "./definition";
import type { Host } from "./host";
import { Operation } from "./operation";
import { unpackState } from "./state";

export async function remove(host: Host, definition: Definition, olds: ValueMap): Promise<void> {
  const old = unpackState(olds);
  // Some other resource of the stack has just taken this object on; the engine is only tidying up after the former one.
  if (host.created.has(`${definition.token} ${old.id}`)) return;
  const { applied: args, secrets, deleteTimeout: timeout } = old;
  const operation = new Operation(host, definition, { args, old, secrets, timeout, urn: host.plan(old.key)?.urn });
  await operation.guard(async () => definition.api().delete({ ...(await operation.context()), id: old.id }));
}
