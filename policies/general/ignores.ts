import { child, covers, formatPath, type Path, parsePath, type Segment, valueAt } from "../../core/values/path";
import { UNKNOWN } from "../../core/values/unknown";
import { isMap, type Value, type ValueMap } from "../../core/values/value";
import { type Advice, finding } from "../findings";
import { isOfType, packageOf } from "../match/types";
import type { Finding, Resource } from "../model";
import { isDeclared } from "../own";
import { tableFor } from "../tables";

const SNAKE_CASE = /^[a-z][a-z\d]*(?:_[a-z\d]+)+$/;
/** Maps of text, whose keys are the user's own. */
const LABELS = new Set<Segment | undefined>(["tags", "labels", "annotations"]);

const OUTPUT: Advice = {
  why: "This ignoreChanges entry names an output. Only inputs can be ignored, so it does nothing.",
  fix: "Remove it, and name the input that changes if there is one.",
};

function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** The key that a name in snake case stands for. Pulumi also makes the names of lists plural. */
function counterpart(map: ValueMap, name: string): string | undefined {
  const camel = camelCase(name);
  return [camel, `${camel}s`, `${camel}es`, camel.replace(/y$/, "ies")].find((key) => Object.hasOwn(map, key));
}

/** Whether all of the type's inputs are known to be in camel case. A Kubernetes custom resource may have any. */
function hasCamelInputs(type: string): boolean {
  return packageOf(type) !== "kubernetes" && tableFor(type) !== undefined;
}

/** The path in Pulumi's spelling, as far as the inputs show it. */
function inPulumiSpelling({ type, props }: Resource, path: Path): Path {
  if (path.length === 1 && path[0] === "all" && !Object.hasOwn(props, "all")) return ["*"];
  const result: Segment[] = [];
  let value = props as Value | undefined;
  for (const [index, given] of path.entries()) {
    let segment = given;
    const isIndex = /^\d+$/.test(String(given));
    if (value === UNKNOWN) return [...result, ...path.slice(index)];
    // Terraform's counts of a map and of a list.
    if (index > 0 && index === path.length - 1 && (given === "%" || given === "#")) break;
    if (child(value, given) === undefined) {
      if (LABELS.has(result.at(-1)) && !Array.isArray(value)) {
        // An unquoted key with dots in it reads as a path into text.
        const rest = path.slice(index);
        const isDotted = rest.length > 1 && rest.every((part) => typeof part === "string" && part !== "*");
        return [...result, ...(isDotted ? [rest.join(".")] : rest)];
      }
      // Terraform holds a single block in a list, and Pulumi does not.
      if (isMap(value) && index > 0 && String(given) === "0" && (given === 0 || index < path.length - 1)) continue;
      if (Array.isArray(value) && isIndex) segment = Number(given);
      else if (typeof given === "string" && SNAKE_CASE.test(given) && isMap(value)) {
        segment = counterpart(value, given) ?? (index === 0 && hasCamelInputs(type) ? camelCase(given) : given);
      }
    }
    result.push(segment);
    value = child(value, segment === "*" && Array.isArray(value) ? 0 : segment);
  }
  return result;
}

function isOutput({ type, props }: Resource, path: Path): boolean {
  if (valueAt(props as Value, path) !== undefined) return false;
  return (tableFor(type)?.outputs ?? []).some(
    (row) => isOfType(type, row.type) && row.outputs.some((output) => covers(parsePath(output), path)),
  );
}

export function ignoreFindings(resource: Resource): Finding[] {
  if (isDeclared(resource)) return [];
  return (resource.opts?.ignoreChanges ?? []).flatMap((entry) => {
    const given = parsePath(entry);
    const path = inPulumiSpelling(resource, given);
    if (isOutput(resource, path)) return finding("ineffective-ignore", resource, entry, true, OUTPUT);
    if (path.length === given.length && path.every((segment, i) => segment === given[i])) return [];
    return finding("ineffective-ignore", resource, entry, true, {
      why: "This ignoreChanges entry is not spelled as Pulumi spells the path, so it matches no input and does nothing.",
      fix: `Write it as ${formatPath(path)}.`,
    });
  });
}
