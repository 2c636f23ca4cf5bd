import type { dynamic } from "@pulumi/pulumi";
import { SteadyError } from "../errors";
import { compare } from "../schema/compare";
import { publicPath } from "../schema/explain";
import { brokenRules, type Problem, parseArgs } from "../schema/parse";
import { respelledView } from "../schema/views";
import { durationMs } from "../values/duration";
import { covers, valueAt, withValueAt } from "../values/path";
import { same } from "../values/same";
import { hasUnknown, UNKNOWN } from "../values/unknown";
import type { Value, ValueMap } from "../values/value";
import type { Definition } from "./definition";
import type { Host, Plan } from "./host";
import { type Address, type Inputs, packInputs, unpackInputs } from "./inputs";
import { Operation } from "./operation";
import { META, type Request } from "./request";
import { markSecrets, secretPaths } from "./secrets";

/** The program's own arguments. `ignoreChanges` may have copied addresses into them from the stored inputs. */
function programArgs(news: ValueMap, stored: Inputs, { ignoreChanges = [] }: Request): ValueMap {
  const { [META]: _meta, __provider: _provider, ...given } = news;
  const copied = stored.riding.filter((path) => ignoreChanges.some((pattern) => covers(pattern, path)));
  return copied.reduce((args, path) => withValueAt(args, path, undefined), given);
}

function timeoutProblems({ timeouts = {} }: Request): Problem[] {
  return Object.entries(timeouts).flatMap(([operation, text]) =>
    durationMs(text) === undefined
      ? [{ path: ["customTimeouts", operation], reason: 'must be a duration such as "5m" or "1h30m"' }]
      : [],
  );
}

/** A replacement is checked with no old inputs. This is the last moment before the engine may delete the old object. */
async function guardReplacement(
  host: Host,
  definition: Definition,
  plan: Plan,
  earlier: Plan | undefined,
  args: ValueMap,
): Promise<void> {
  if (plan.blind && plan.importId !== undefined) {
    throw new SteadyError(
      "An import needs to see what the stack already tracks, and its state could not be read. Unset PULUMI_SKIP_CHECKPOINTS if it is set.",
    );
  }
  if (!earlier?.exists && !plan.tracked && !plan.blind) return;
  if (plan.importId !== undefined) {
    throw new SteadyError("This resource is to be replaced, but still has the `import` option. Remove `import` first.");
  }
  if (!(plan.deleteBeforeReplace ?? earlier?.deletesFirst) || hasUnknown(args)) return;
  const operation = new Operation(host, definition, { ...plan, args });
  await operation.guard(async () => definition.api().validate?.(await operation.context()));
}

/** Adds what the server treats as secret to the plan, so that the engine never stores it in clear. */
async function withLearnedSecrets(
  host: Host,
  definition: Definition,
  plan: Plan,
  args: ValueMap,
  stored: Inputs,
): Promise<Plan> {
  const isNew = !plan.exists || !same(args, stored.args);
  const operation =
    definition.asksForSecrets && isNew && !plan.preview && new Operation(host, definition, { ...plan, args });
  if (!operation) return plan;
  const found = await operation.guard(async () =>
    definition.api().secretsIn?.(await operation.context(), plan.exists ? stored.args : undefined),
  );
  const learned = secretPaths(definition, {}, [...(plan.learned ?? []), ...(found ?? [])]);
  return { ...plan, learned, secrets: secretPaths(definition, args, [...plan.secrets, ...learned]) };
}

export async function check(
  host: Host,
  definition: Definition,
  olds: ValueMap,
  news: ValueMap,
): Promise<dynamic.CheckResult> {
  const request = JSON.parse(String(news[META])) as Request;
  const stored = unpackInputs(definition, olds);
  const parsed = parseArgs(definition.root, programArgs(news, stored, request));
  const { allowReplace, ...declared } = parsed.args;
  const earlier = host.planFor(request.urn);
  // A replacement is checked again with no old inputs, and a preview would then show what they had kept secret.
  const known = stored.key === undefined ? (earlier?.learned ?? []) : stored.learned;
  const learned = known.filter((path) => hasUnknown(declared) || valueAt(declared, path) !== undefined);
  const secrets = secretPaths(definition, declared, [...(request.secrets ?? []), ...learned]);

  const problems = [...(request.unsendable ?? []), ...parsed.problems, ...timeoutProblems(request)];
  if (problems.length === 0) problems.push(...brokenRules(definition.rules, declared));
  // A failure that names its property makes the engine print the value, secret or not.
  const failures = problems.map(({ path, reason }) => ({
    property: "",
    reason: `${publicPath(path, secrets)}: ${reason}`,
  }));

  const exists = stored.key !== undefined;
  let plan: Plan = { ...request, secrets, learned, exists, allowReplace: allowReplace === true };
  try {
    host.connection(definition.system);
    if (failures.length === 0) plan = await withLearnedSecrets(host, definition, plan, declared, stored);
    if (!exists && failures.length === 0) await guardReplacement(host, definition, plan, earlier, declared);
  } catch (error) {
    if (!(error instanceof SteadyError)) throw error;
    failures.push({ property: "", reason: error.message });
  }
  const key = host.file(plan, stored.key);
  if (failures.length > 0) return { inputs: {}, failures };

  const names = host.names.get(key) ?? {};
  const isAsStored = !exists || same(declared, stored.args);
  const args = isAsStored
    ? declared
    : respelledView(compare(definition.root, { want: declared, had: declared, live: stored.args, names }));
  const addressValue = ({ path, bearing }: Address): Value | undefined => {
    const known = valueAt(olds, path);
    const holds = bearing.every((source) => same(valueAt(args, source), valueAt(stored.args, source)));
    if (known !== undefined && holds) return known;
    // The engine previews a missing output as unknown by itself, but not a missing part of an input.
    return request.preview && (path.length > 1 || known !== undefined) ? UNKNOWN : undefined;
  };
  return {
    inputs: markSecrets(
      definition,
      packInputs(definition, args, { key, learned: plan.learned }, addressValue),
      plan.secrets,
    ),
  };
}
