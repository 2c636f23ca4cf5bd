import { hasStatus } from "../../../core/http/status";
import type { Change, UpdateContext } from "../../../core/lifecycle/api";
import { memberKey } from "../../../core/schema/entries";
import { type Field, UNREPORTED } from "../../../core/schema/field";
import { parseJson, stringifyJson } from "../../../core/values/json";
import { mapOf } from "../../../core/values/map-of";
import { child, covers, valueAt } from "../../../core/values/path";
import type { Value, ValueMap } from "../../../core/values/value";
import { pathOf } from "../client/client";
import type { OciObject, Reply } from "../client/model";
import { replyWith } from "../client/reads";
import { awaitWorkRequest } from "../client/work-requests";
import type { InstanceTypes } from "./definition";
import { fieldOf } from "./read";

export type Update = UpdateContext<InstanceTypes>;

const ATTEMPTS = 6;

export const changesAt = ({ changes }: Update, ...path: string[]): Change[] =>
  changes.filter((change) => covers(path, change.path));

function mergedMap({ shape }: Field, live: Value | undefined, changes: readonly Change[], depth: number): ValueMap {
  const fold = (key: string): string => (shape.kind === "map" && shape.foldKey?.(key)) || key;
  const entries = new Map(Object.entries(mapOf(live)).map(([key, value]) => [fold(key), [key, value] as const]));
  for (const { path, to } of changes) {
    const key = String(path[depth]);
    if (to === undefined) entries.delete(fold(key));
    else entries.set(fold(key), [entries.get(fold(key))?.[0] ?? key, to]);
  }
  return Object.fromEntries(entries.values());
}

/** Our changes laid over what the server has at this moment, since a write replaces a map or a block whole. */
function laidOver(context: Update, path: readonly string[], field: Field, live: Value | undefined): Value | undefined {
  const { shape } = field;
  const changes = changesAt(context, ...path);
  const patched = valueAt(context.patch as ValueMap, path);
  if (live === UNREPORTED) return patched;
  if (changes.length === 0) return live;
  if (shape.kind === "map") return mergedMap(field, live, changes, path.length);
  if (shape.kind === "object") {
    const inner = Object.entries(shape.fields).map(([name, part]) => [
      name,
      laidOver(context, [...path, name], part, child(live, name)),
    ]);
    return Object.fromEntries(inner.filter(([, value]) => value !== undefined));
  }
  if (shape.kind !== "members" || !Array.isArray(live)) return patched;
  const ours = changes.map((change) => valueAt(context.args as ValueMap, change.path.slice(0, path.length + 1)));
  return [...new Map([...live, ...ours].map((member = null) => [memberKey(shape, member, {}), member])).values()];
}

/** Those of `names` below `prefix` that change, each as it must be afterwards. */
export function merged(context: Update, prefix: readonly string[], names: readonly string[], live: ValueMap): ValueMap {
  const changed = names.filter((name) => changesAt(context, ...prefix, name).length > 0);
  return Object.fromEntries(
    changed.map((name) => [name, laidOver(context, [...prefix, name], fieldOf(...prefix, name), live[name]) ?? null]),
  );
}

/** Reads, merges and writes with `if-match`, and starts again when someone else wrote in between. */
export async function rewrite<T extends OciObject>(
  context: Update,
  collection: string,
  object: T,
  bodyFor: (live: T) => ValueMap,
): Promise<void> {
  const { client, deadline, changes } = context;
  const path = pathOf(collection, object.id);
  // With only the launch tag to move, nothing slow has come between the update's own read and this.
  const recent = changes.length === 0 ? replyWith(object) : undefined;
  for (let attempt = 1; ; attempt++) {
    const { body: live, text, etag } = (attempt === 1 && recent) || (await client.call<T>("GET", path, { deadline }));
    // Others' numbers must go back digit for digit.
    const exact = live.extendedMetadata && { extendedMetadata: valueAt(parseJson(text), "extendedMetadata") };
    const body = stringifyJson(bodyFor({ ...live, ...(exact as object) }));
    let reply: Reply<unknown>;
    try {
      reply = await client.call("PUT", path, { body, etag, deadline });
    } catch (error) {
      if (hasStatus(error, 412) && attempt < ATTEMPTS) continue;
      throw error;
    }
    if (reply.workRequestId) await awaitWorkRequest(client, reply.workRequestId, context);
    return;
  }
}
