import * as pulumi from "@pulumi/pulumi";
import { isSecretMark } from "../dynamic-host/wire";
import type { Path } from "../values/path";
import { own, type Value } from "../values/value";
import { type Entry, isRecordedValue, isRespelling, type Lock, pathOf } from "./entry";

const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !pulumi.isUnknown(value);

const hasOutput = (value: unknown): boolean =>
  pulumi.Output.isInstance(value) || (isContainer(value) && Object.values(value).some(hasOutput));

/** The inputs with the server's spelling at `path`. Secrets, unknowns and dependencies arrive as outputs, and stay so. */
function respelled(value: unknown, path: Path, entry: Entry, onUse: (entry: Entry) => void): unknown {
  const again = (inner: unknown, rest = path): unknown => respelled(inner, rest, entry, onUse);
  const [key, ...rest] = path;
  if (pulumi.Output.isInstance(value)) return value.apply((inner) => again(inner));
  if (isSecretMark(value)) return { ...value, value: again(value.value) };
  if (key === undefined) {
    if (hasOutput(value)) return again(pulumi.output(value));
    if (!isRecordedValue(entry, value as Value)) return value;
    onUse(entry);
    return entry.live;
  }
  if (Array.isArray(value)) return value.map((item, index) => (index === key ? again(item, rest) : item));
  if (!isContainer(value) || typeof key === "number") return value;
  const [before, after] = [own(value, key), again(own(value, key), rest)];
  return before === after ? value : { ...value, [key]: after };
}

/** The types above a child of this resource, as the child's URN has them. */
async function typesUnder(parent: pulumi.Resource | undefined): Promise<string | undefined> {
  const urn = parent && (await new Promise<string>((resolve) => parent.urn.apply(resolve)));
  const qualified = urn?.split("::")[2];
  return qualified === "pulumi:pulumi:Stack" ? undefined : qualified;
}

/** Rewrites the respellings that were recorded in this stack, each on its own resource. */
export function settling(lock: Lock, stack: string, onUse: (entry: Entry) => void): pulumi.ResourceTransform {
  return async ({ type, name, props, opts }) => {
    if (lock.ofType(type).length === 0) return undefined;
    const edited = lock
      .of({ stack, resource: name, type, parent: await typesUnder(opts.parent) })
      .filter(isRespelling)
      .reduce((inputs, entry) => respelled(inputs, pathOf(entry), entry, onUse) as pulumi.Inputs, props);
    // Given no options, the SDK hands back the engine's own. Its copy of them lacks some, such as `hideDiffs`.
    return edited === props ? undefined : ({ props: edited } as pulumi.ResourceTransformResult);
  };
}
