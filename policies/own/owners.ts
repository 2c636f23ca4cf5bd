import { leafKey } from "../../core/schema/collections";
import { fieldAt } from "../../core/schema/field";
import { parsePath, valueAt } from "../../core/values/path";
import { hasUnknown, UNKNOWN } from "../../core/values/unknown";
import type { Finding } from "../model";
import type { Declared } from "./declared";

/** What stands for one value when resources are matched. An unknown has one only if a single resource supplies it. */
export function identityAt({ args, definition, resource }: Declared, text: string): string | undefined {
  const path = parsePath(text);
  const field = fieldAt(definition.root, path);
  const value = valueAt(args, path);
  if (hasUnknown(value) || path.some((_, depth) => valueAt(args, path.slice(0, depth)) === UNKNOWN)) {
    const names = [String(path[0]), ...(fieldAt(definition.root, path.slice(0, 1))?.options.aliases ?? [])];
    const sources = names.flatMap((name) => resource.propertyDependencies?.[name] ?? []);
    return sources.length === 1 ? `from ${sources[0]}` : undefined;
  }
  return value === undefined ? "" : field?.shape.kind === "leaf" ? leafKey(field.shape, value, {}) : undefined;
}

/** The sets of paths that identify something which only one resource can have. The first of each is the one to change. */
function claimsOf({ definition: { unique, claims = [] } }: Declared): readonly (readonly string[])[] {
  return unique ? [[unique.name, ...(unique.within ?? [])], ...claims] : claims;
}

export function doubleOwners(resources: readonly Declared[]): Finding[] {
  const first = new Map<string, Declared>();
  return resources.flatMap((declared) =>
    claimsOf(declared).flatMap((paths) => {
      const identities = paths.map((path) => identityAt(declared, path));
      // Two names that are made from one resource's output may well differ; two references to it do not.
      if (!identities[0] || identities[0].startsWith("from ") || identities.includes(undefined)) return [];
      const key = JSON.stringify([declared.resource.type, declared.resource.provider, paths, identities]);
      const rival = first.get(key);
      if (!rival) first.set(key, declared);
      const text = `The resource "${rival?.resource.name}" declares the same, and the server allows only one. Give each its own, or keep one resource.`;
      return rival ? declared.finding("double-owner", "mandatory", parsePath(paths[0] ?? ""), text) : [];
    }),
  );
}
