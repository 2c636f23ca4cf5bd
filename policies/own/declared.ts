import { typeTokenFor } from "../../core/dynamic-host/loader";
import type { Definition } from "../../core/lifecycle/definition";
import { compare, type Node } from "../../core/schema/compare";
import { fieldName, ownPath } from "../../core/schema/field";
import { parseArgs } from "../../core/schema/parse";
import { covers, formatPath, type Path, parsePath } from "../../core/values/path";
import { own, type ValueMap } from "../../core/values/value";
import { definitions } from "../../providers";
import type { Finding, Resource } from "../model";
import type { Cause } from "../tables/rows";

const PREFIX = typeTokenFor("");

const loaderOf = (type: string): (() => Definition) | undefined =>
  type.startsWith(PREFIX) ? own(definitions, type.slice(PREFIX.length)) : undefined;

export const isOurs = (type: string): boolean => loaderOf(type) !== undefined;

const flatten = (node: Node): Node[] => [node, ...(node.children ?? []).flatMap(flatten)];

/** One of this library's resources, read through its field declarations. */
export class Declared {
  readonly args: ValueMap;
  readonly ignored: readonly Path[];
  /** Each declared place that `ignoreChanges` does not cover. */
  readonly places: readonly Node[];

  constructor(
    readonly resource: Resource,
    readonly definition: Definition,
  ) {
    const { root, fields } = definition;
    // Checked inputs also hold outputs, such as addresses, and one of those may share its name with an alias.
    const given = Object.entries(resource.props).filter(([key]) => {
      const name = fieldName(fields, key);
      return name !== undefined && (name === key || !Object.hasOwn(resource.props, name));
    });
    this.args = parseArgs(root, Object.fromEntries(given) as ValueMap).args;
    this.ignored = (resource.opts?.ignoreChanges ?? []).map((text) => ownPath(root, parsePath(text)));
    this.places = flatten(compare(root, { desired: this.args, lastApplied: {}, live: {}, names: {} })).filter(
      ({ desired, path }) => desired !== undefined && !this.ignored.some((pattern) => covers(pattern, path)),
    );
  }

  finding(rule: Cause, level: Finding["level"], place: Path, text: string): Finding {
    const { name, urn } = this.resource;
    const path = formatPath(place);
    return { rule, level, resource: name, ...(urn && { urn }), path, message: `${path}: ${text}` };
  }
}

const read = new WeakMap<Resource, Declared>();

export function declaredBy(resource: Resource): Declared | undefined {
  const load = loaderOf(resource.type);
  if (load && !read.has(resource)) read.set(resource, new Declared(resource, load()));
  return read.get(resource);
}
