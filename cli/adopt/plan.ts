import { brokenRules, parseArgs } from "../../core/schema/parse";
import { formatPath } from "../../core/values/path";
import { isMap, own, type Value, type ValueMap } from "../../core/values/value";
import { definitions } from "../../providers";
import { convert } from "./convert";
import { mappings } from "./mappings";
import { HOST, MEMBERSHIP_TYPES } from "./mappings/awx";
import { concealArguments, concealName } from "./secrets/conceal";
import { KnownSecrets } from "./secrets/known";
import { type Adopted, type Found, type Plan, SECRET, type State } from "./types";
import { isBlank, listOf } from "./values";

/** Ids are unique only on one server. */
export const identity = (provider: string, token: string, id: Value | undefined): string =>
  JSON.stringify([provider, token, String(id)]);

/** Pruning may leave a block or a map with nothing in it. */
const withoutEmptyMaps = (args: ValueMap): ValueMap =>
  Object.fromEntries(
    Object.entries(args)
      .map(([key, value]): [string, Value] => [key, isMap(value) ? withoutEmptyMaps(value) : value])
      .filter(([, value]) => !(isMap(value) && isBlank(value))),
  );

/** The object as one of ours, or why it cannot be. */
function adoptOne(found: Found, isMixed: boolean, secrets: KnownSecrets): Adopted | string {
  const mapping = mappings.get(found.type);
  const definition = mapping && own(definitions, mapping.token)?.();
  if (found.unfit) return found.unfit;
  if (!mapping || !definition) return `there is no resource for ${found.type}`;
  if (!["string", "number"].includes(typeof found.id) || found.id === "") return "the state holds no id for it";

  // A bridged provider makes up a name when the program gives none.
  const name = found.outputs?.name;
  const values = name === undefined || !definition.fields.name ? found.values : { name, ...found.values };
  const converted = convert(definition.root, mapping, values, isMixed);
  mapping.prune?.(converted.args, found, isMixed);
  const args = concealArguments(definition.root, withoutEmptyMaps(converted.args), secrets);

  const parsed = parseArgs(definition.root, args);
  const problems = parsed.problems.length > 0 ? parsed.problems : brokenRules(definition.rules, parsed.args);
  if (problems.length > 0) return problems.map(({ path, reason }) => `${formatPath(path)}: ${reason}`).join("; ");

  const listed = (words: string, paths: string[]): string[] =>
    paths.length > 0 ? [`${words}: ${paths.join(", ")}.`] : [];
  const unmatched = converted.unmatched.map((path) => (secrets.occurIn(path) ? "[secret]" : path));
  const remarks = [
    ...(found.caveat ? [found.caveat] : []),
    ...listed("Not declared, since the server may have chosen them", converted.filled),
    ...listed("Not carried over, for lack of such an argument", isMixed ? [] : unmatched),
  ];
  const id = String(found.id);
  const provider = secrets.occurIn(found.provider) ? undefined : found.provider;
  return { found, mapping, definition, id, hasSecretId: secrets.occurIn(id), provider, args, remarks };
}

/** Makes a membership one of its host's `groups`, or says why not. */
function join({ provider, values }: Found, adopted: ReadonlyMap<string, Adopted>): string | undefined {
  const host = adopted.get(identity(provider, HOST, values.host_id ?? values.hostId));
  const group = values.group_id ?? values.groupId;
  if (!host) return "its host is not adopted";
  if (typeof group !== "number" || host.args.groups === SECRET) return "its group cannot be read";
  host.args.groups = [...new Set([...listOf(host.args.groups), group])];
  return undefined;
}

function providerWarnings(adopted: readonly Adopted[]): string[] {
  const bySystem = new Map<string, Set<string>>();
  for (const { definition, found } of adopted) {
    const { name } = definition.system;
    bySystem.set(name, (bySystem.get(name) ?? new Set<string>()).add(found.provider));
  }
  return [...bySystem]
    .filter(([, providers]) => providers.size > 1)
    .map(
      ([system, { size }]) =>
        `The ${system} objects come from ${size} provider configurations. If those are different servers or regions, give each object its own ${system}.Provider before you import.`,
    );
}

export function planFor(state: State): Plan {
  const { tool } = state;
  const secrets = new KnownSecrets(state);
  const objects = state.objects.map((found, index) => concealName(found, index, secrets));
  const adopted = new Map<string, Adopted>();
  const reasons = new Map<Found, string | undefined>();
  const twins = new Set<Found>();
  const isMembership = ({ type, unfit }: Found): boolean => !unfit && MEMBERSHIP_TYPES.includes(type);
  for (const found of objects.filter((object) => !isMembership(object))) {
    const result = adoptOne(found, tool === "terraform", secrets);
    if (typeof result === "string") {
      reasons.set(found, result);
      continue;
    }
    const key = identity(found.provider, result.mapping.token, result.id);
    const first = adopted.get(key);
    if (first) {
      twins.add(found);
      reasons.set(found, `it is the same object as ${first.found.address}`);
    } else adopted.set(key, result);
  }
  for (const found of objects.filter(isMembership)) reasons.set(found, join(found, adopted));

  return {
    tool,
    adopted: [...adopted.values()],
    leftOut: [...reasons].flatMap(([{ address }, reason]) => (reason ? { address, reason } : [])),
    released: objects.filter((found) => twins.has(found) || !reasons.get(found)),
    warnings: providerWarnings([...adopted.values()]),
  };
}
