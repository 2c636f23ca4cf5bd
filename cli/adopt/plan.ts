import { brokenRules, parseArgs } from "../../core/schema/parse";
import { snakeCase } from "../../core/schema/wire";
import { formatPath } from "../../core/values/path";
import { isMap, own, type Value, type ValueMap } from "../../core/values/value";
import { definitions } from "../../providers";
import { withContents } from "./contents";
import { convert } from "./convert";
import { mappings } from "./mappings";
import { awxParts } from "./mappings/awx";
import { concealArguments, concealName } from "./secrets/conceal";
import { KnownSecrets } from "./secrets/known";
import { type Adopted, type Found, type Part, type Plan, SECRET, type State } from "./types";
import { fold, isBlank, listOf } from "./values";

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

export const listed = (words: string, paths: string[]): string[] =>
  paths.length > 0 ? [`${words}: ${paths.join(", ")}.`] : [];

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

const partFor = ({ type, unfit }: Found): Part | undefined =>
  unfit ? undefined : awxParts.find(({ types }) => types.includes(type));

/** Puts a part into its owner's arguments, or says why not. */
function join(
  found: Found,
  part: Part,
  adopted: ReadonlyMap<string, Adopted>,
  secrets: KnownSecrets,
): string | undefined {
  const { field, secretIf } = part;
  const attribute = (...names: string[]): Value | undefined =>
    Object.entries(found.values).find(([key]) => names.map(fold).includes(fold(key)))?.[1];
  const owner = adopted.get(identity(found.provider, part.token, attribute(`${part.owner.replace(" ", "")}Id`)));
  const value = attribute(...part.attributes);
  if (!owner) return `its ${part.owner} is not adopted`;
  if (secretIf && typeof value === "string") {
    owner.args[field] = secretIf.test(value) || secrets.isSecret(value) ? SECRET : value;
  } else if (!secretIf && typeof value === "number" && owner.args[field] !== SECRET) {
    owner.args[field] = [...new Set([...listOf(owner.args[field]), value])];
  } else return `its ${snakeCase(field).replace("_", " ").replace(/s$/, "")} cannot be read`;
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
  for (const found of objects.filter((object) => !partFor(object))) {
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
  for (const found of objects) {
    const part = partFor(found);
    if (part) reasons.set(found, join(found, part, adopted, secrets));
  }

  return {
    tool,
    adopted: withContents([...adopted.values()]),
    leftOut: [...reasons].flatMap(([{ address }, reason]) => (reason ? { address, reason } : [])),
    released: objects.filter((found) => twins.has(found) || !reasons.get(found)),
    warnings: providerWarnings([...adopted.values()]),
  };
}
