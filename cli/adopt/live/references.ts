import { fieldAt } from "../../../core/schema/field";
import { formatPath, type Path } from "../../../core/values/path";
import { isMap, own, type Value, type ValueMap } from "../../../core/values/value";
import type { Link } from "../types";
import type { Live, Source } from "./types";

/** Finds the places in an object's arguments that mean another adopted object. */
export class References {
  private readonly targets = new Map<string, Link & { readonly owner?: Value | undefined }>();

  constructor(
    objects: readonly Live[],
    private readonly source: Source,
  ) {
    for (const { definition, id, handle, reading } of objects) {
      const { token, referencedAs, unique, fields } = definition;
      const [parent = ""] = unique?.within ?? [];
      const shape = fields[parent]?.shape;
      const owner = shape?.kind === "leaf" ? `${shape.target?.kind} ${reading.live[parent]}` : undefined;
      if (referencedAs) this.targets.set(`${referencedAs} ${id}`, { token, id, output: "id", owner });
      if (handle) this.targets.set(handle.key, { token, id, output: handle.output });
    }
  }

  /** The links by path, and the arguments with names for the other objects, where a name is safe. */
  in(object: Live, args: ValueMap, isSecret: (name: string) => boolean): { args: ValueMap; links: Map<string, Link> } {
    const { definition, reading } = object;
    const links = new Map<string, Link>();
    const visit = (value: Value, path: Path): Value => {
      if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index]));
      if (isMap(value))
        return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, visit(inner, [...path, key])]));
      if (typeof value !== "string") return value;
      // A list of references may be one leaf.
      const shape = (
        fieldAt(definition.root, path) ??
        (typeof path.at(-1) === "number" ? fieldAt(definition.root, path.slice(0, -1)) : undefined)
      )?.shape;
      const target = shape?.kind === "leaf" ? shape.target : undefined;
      const names = (target && own(reading.names, target.kind)) ?? {};
      const id = target?.id.test(value) ? value : Object.keys(names).find((key) => names[key] === value);
      const link = this.targets.get(
        target ? `${target.kind} ${id}` : (shape && this.source.handleAt?.(path, value, object)) || "",
      );
      // An organization may use a credential of its own, which must still come after it.
      if (link && link.owner !== `${definition.referencedAs} ${object.id}`) links.set(formatPath(path), link);
      const name = target && this.source.namedKinds?.includes(target.kind) ? own(names, value) : undefined;
      return link || name === undefined || target?.id.test(name) || isSecret(name) ? value : name;
    };
    return { args: visit(args, []) as ValueMap, links };
  }
}
