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

/** Such as `awx:Inventory`, for the type of a dynamic resource. */
export const tokenOf = (type: string): string | undefined =>
  type.startsWith(PREFIX) ? type.slice(PREFIX.length) : undefined;

export const isBuiltIn = (token: string): boolean => Object.hasOwn(definitions, token);

/** A resource made with the kit brings its definition along. */
export interface KitResource extends Resource {
  readonly definition?: Definition | undefined;
}

const definitionOf = ({ type, definition }: KitResource): Definition | undefined =>
  definition ?? own(definitions, tokenOf(type) ?? "")?.();

/** Whether it is this library's or made with its kit, and so is judged by its field declarations. */
export const isDeclared = (resource: Resource): boolean => declaredBy(resource) !== undefined;

const flatten = (node: Node): Node[] => [node, ...(node.children ?? []).flatMap(flatten)];

/** A resource, read through its field declarations. */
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
      if (name === undefined) return definition.delegation !== undefined && !key.startsWith("__");
      return name === key || !Object.hasOwn(resource.props, name);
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
  const definition = read.has(resource) ? undefined : definitionOf(resource);
  if (definition) read.set(resource, new Declared(resource, definition));
  return read.get(resource);
}
