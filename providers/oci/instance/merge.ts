import { HttpError } from "../../../core/http/errors";
import type { Change, UpdateContext } from "../../../core/lifecycle/api";
import type { Field } from "../../../core/schema/field";
import { parseJson, stringifyJson } from "../../../core/values/json";
import { covers, type Path, valueAt } from "../../../core/values/path";
import { isMap, type Value, type ValueMap } from "../../../core/values/value";
import type { Reply } from "../client/model";
import { awaitWorkRequest } from "../client/work-requests";
import type { InstanceTypes } from "./definition";
import { fieldOf } from "./read";

export type Update = UpdateContext<InstanceTypes>;

const ATTEMPTS = 6;

export const changesAt = ({ changes }: Update, ...path: string[]): Change[] =>
  changes.filter((change) => covers(path, change.path));

function mergedMap({ shape }: Field, live: Value | undefined, changes: readonly Change[], depth: number): ValueMap {
  const fold = (key: string): string => (shape.kind === "map" && shape.foldKey?.(key)) || key;
  const entries = new Map(
    Object.entries(isMap(live) ? live : {}).map(([key, value]) => [fold(key), [key, value] as const]),
  );
  for (const { path, to } of changes) {
    const key = String(path[depth]);
    if (to === undefined) entries.delete(fold(key));
    else entries.set(fold(key), [entries.get(fold(key))?.[0] ?? key, to]);
  }
  return Object.fromEntries(entries.values());
}

/**
 * Those of `names` below `prefix` that change, each as it must be afterwards.
 * A write replaces a map whole, so our keys are laid over what `live` has at this moment.
 */
export function merged(context: Update, prefix: readonly string[], names: readonly string[], live: ValueMap): ValueMap {
  const entries = names.flatMap((name) => {
    const path: Path = [...prefix, name];
    const changes = changesAt(context, ...prefix, name);
    if (changes.length === 0) return [];
    const field = fieldOf(...prefix, name);
    const patched = valueAt(context.patch as ValueMap, path);
    const isReported = !(name in live) || isMap(live[name]);
    return [
      [name, field.shape.kind === "map" && isReported ? mergedMap(field, live[name], changes, path.length) : patched],
    ];
  });
  return Object.fromEntries(entries);
}

/** Reads, merges and writes with `if-match`, and starts again when someone else wrote in between. */
export async function rewrite<T extends ValueMap>(
  context: Update,
  path: string,
  bodyFor: (live: T) => ValueMap,
): Promise<void> {
  const { client, deadline } = context;
  for (let attempt = 1; ; attempt++) {
    const { body: live, text, etag } = await client.call<T>("GET", path, { deadline });
    // Others' numbers must go back digit for digit.
    const exact = live.extendedMetadata && { extendedMetadata: valueAt(parseJson(text), "extendedMetadata") };
    const body = stringifyJson(bodyFor({ ...live, ...(exact as object) }));
    let reply: Reply<unknown>;
    try {
      reply = await client.call("PUT", path, { body, etag, deadline });
    } catch (error) {
      if (error instanceof HttpError && error.status === 412 && attempt < ATTEMPTS) continue;
      throw error;
    }
    if (reply.workRequestId) await awaitWorkRequest(client, reply.workRequestId, context);
    return;
  }
}
