// From what a read gave to what a program should declare.
import { compare, writesIn } from "../../../core/schema/compare";
import { UNREPORTED } from "../../../core/schema/field";
import { brokenRules, type Problem, parseArgs } from "../../../core/schema/parse";
import { formatPath, type Path, withValueAt } from "../../../core/values/path";
import type { ValueMap } from "../../../core/values/value";
import { convert } from "../convert";
import { mappings } from "../mappings";
import { listed } from "../plan";
import { concealArguments } from "../secrets/conceal";
import type { KnownSecrets } from "../secrets/known";
import { type Found, type Mapping, SECRET } from "../types";
import { drop } from "../values";
import { omit, withoutEmptyParts } from "./omit";
import type { Filter, Live, Source } from "./types";

export interface Declaration {
  readonly args: ValueMap;
  readonly remarks: string[];
}

/** A state's mapping knows which values a server fills in. What it says of the other provider's names does not apply. */
export function mappingOf(token: string): Mapping {
  const { filled, defaults, prune } = [...mappings.values()].find((mapping) => mapping.token === token) ?? {};
  return { token, types: [], filled, defaults, prune };
}

/** The values that someone is likely to have chosen, or why the object cannot be declared. */
export function chosenValues(object: Live, found: Found, source: Source, filter: Filter): Declaration | string {
  const { definition, reading } = object;
  const { root, fields, token } = definition;
  if (reading.unsettled) return `${reading.unsettled} The gate would fail on it.`;
  const reported = Object.entries(reading.live).filter(
    ([name]) => fields[name] && !fields[name].options.role && !source.undeclared?.includes(name),
  );
  const mapping = mappingOf(token);
  const { args, filled } = convert(root, mapping, omit(root, Object.fromEntries(reported), UNREPORTED).args, true);
  mapping.prune?.(args, found, true);
  for (const [name, value] of Object.entries(args))
    if (fields[name]?.options.overwritten?.(value, args)) drop(args, name);
  const remarks = listed("Not declared, since the server may have chosen them", filled);
  return source.prune?.(args, object, filter) ?? { args: withoutEmptyParts(root, args), remarks };
}

/** What would make the import fail. */
function problemsIn({ definition: { root, rules }, reading }: Live, given: ValueMap): Problem[] {
  const { args, problems } = parseArgs(root, given);
  if (problems.length > 0) return problems;
  const broken = brokenRules(rules, args);
  if (broken.length > 0) return broken;
  const tree = compare(root, { desired: args, lastApplied: args, live: reading.live, names: reading.names ?? {} });
  return writesIn(tree).flatMap(({ path, verdict }) =>
    verdict === "unknown" ? [] : { path, reason: "cannot be written as the server holds it" },
  );
}

const marked = (args: ValueMap, paths: readonly Path[]): ValueMap =>
  paths.reduce((all, path) => withValueAt(all, path, SECRET), args);

/**
 * Leaves out what may be secret and what would not import. Neither is then owned, so neither is touched. A required
 * argument that is secret stays, to come from config.
 */
export function safeValues(
  object: Live,
  chosen: Declaration,
  secretPaths: Path[],
  secrets: KnownSecrets,
): Declaration | string {
  const { root, fields } = object.definition;
  const shown = (path: Path): string =>
    formatPath(path.map((step) => (secrets.occurIn(String(step)) ? "[secret]" : step)));
  let { args, paths } = omit(root, concealArguments(root, marked(chosen.args, secretPaths), secrets), SECRET);
  const remarks = [...chosen.remarks, ...listed("Not declared, since they may be secret", paths.map(shown))];
  for (let [problem] = problemsIn(object, args); problem; [problem] = problemsIn(object, args)) {
    const told = `${shown(problem.path)}: ${problem.reason}`;
    const before = JSON.stringify(args);
    const smaller = omit(root, marked(args, [problem.path]), SECRET).args;
    // The part that is missing, or that cannot go by itself, takes its whole argument with it.
    args = JSON.stringify(smaller) === before ? withValueAt(args, problem.path.slice(0, 1), undefined) : smaller;
    if (fields[String(problem.path[0])]?.options.required || JSON.stringify(args) === before) return told;
    remarks.push(`Not declared, since this library would refuse it: ${told}.`);
  }
  return { args: withoutEmptyParts(root, args), remarks };
}
