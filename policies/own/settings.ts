import { pathsIn } from "../../core/lifecycle/inputs";
import { fieldAt } from "../../core/schema/field";
import { nearest } from "../../core/schema/suggest";
import { formatPath } from "../../core/values/path";
import type { Finding } from "../model";
import type { Declared } from "./declared";

export function dormantSettings(declared: Declared): Finding[] {
  return declared.places.flatMap(({ path, traits, children }) => {
    const reason = children ? undefined : traits.dormant?.(declared.args);
    const text = `${reason} The program says one thing and the server goes on doing another. Remove the setting, or change what holds it back.`;
    return reason ? declared.finding("ignored-field", "mandatory", path, text) : [];
  });
}

export function overwrittenValues(declared: Declared): Finding[] {
  const { places, args, definition } = declared;
  const certain = places.flatMap(({ path, field, desired }) => {
    const reason = field.options.overwritten?.(desired ?? null, args);
    return reason ? declared.finding("controller-owned", "mandatory", path, reason) : [];
  });
  const likely = pathsIn(args, "exclusive").flatMap((path) => {
    const reason = fieldAt(definition.root, path)?.options.shared;
    return reason
      ? declared.finding("controller-owned", "advisory", path, `${reason} Take it out of \`exclusive\`.`)
      : [];
  });
  return [...certain, ...likely];
}

export function emptyIgnores(declared: Declared): Finding[] {
  const { root, outputs } = declared.definition;
  return declared.ignored.flatMap((path) => {
    for (const [depth, segment] of path.entries()) {
      const shape = fieldAt(root, path.slice(0, depth))?.shape;
      // What lies inside a document, or behind a wildcard, is the program's to know.
      if (!shape || shape.kind === "leaf" || segment === "*") return [];
      const isList = shape.kind === "list" || shape.kind === "members";
      if (fieldAt(root, path.slice(0, depth + 1)) && isList === (typeof segment === "number")) continue;
      const why =
        depth === 0 && Object.hasOwn(outputs, segment)
          ? "is an output, which never causes a change. Remove the entry"
          : isList
            ? `needs an index after ${formatPath(path.slice(0, depth))}, such as [0] or [*]`
            : `names no argument${shape.kind === "object" ? nearest(String(segment), Object.keys(shape.fields)) : ""}. Correct or remove the entry`;
      return declared.finding(
        "ineffective-ignore",
        "mandatory",
        path,
        `In ignoreChanges this ignores nothing: it ${why}.`,
      );
    }
    return [];
  });
}
