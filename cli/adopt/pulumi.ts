import { parseJson } from "../../core/values/json";
import { mapOf } from "../../core/values/map-of";
import { hasUnknown } from "../../core/values/unknown";
import { isMap, type Value, type ValueMap } from "../../core/values/value";
import { isBookkeeping } from "./secrets/entries";
import { type Found, SECRET } from "./types";
import { listOf, mapsIn, rewrite } from "./values";

const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

const isSecret = (value: Value | undefined): boolean => isMap(value) && value[SIGNATURE_KEY] === SECRET_SIGNATURE;

function hidden(value: Value): Value | undefined {
  if (!isSecret(value)) return undefined;
  return ['""', "null"].includes(mapOf(value).plaintext as string) ? "" : SECRET;
}

const withoutSecrets = (values: Value | undefined): ValueMap => mapOf(rewrite(mapOf(values), hidden));

const entriesOf = (value: Value | undefined): [string, Value][] =>
  typeof value === "object" && value !== null ? Object.entries(value).filter(([key]) => !isBookkeeping(key)) : [];

/** What the secrets in a value hold, if the stack was exported with `--show-secrets`. */
function plaintexts(value: Value): Value[] {
  if (!isSecret(value)) return entriesOf(value).flatMap(([, inner]) => plaintexts(inner));
  const { plaintext } = mapOf(value);
  if (typeof plaintext !== "string") return [];
  const content = parseJson(plaintext);
  return [rewrite(content, hidden), ...plaintexts(content)];
}

/** The parts of `value` that are in clear although `other` has a secret there, and no secret inside them explains it. */
function clearCopies(value: Value | undefined, other: Value | undefined): Value[] {
  if (value === undefined || other === undefined) return [];
  if (other === SECRET) return hasUnknown(value) ? [] : [value];
  const others = new Map(entriesOf(other));
  return entriesOf(value).flatMap(([key, inner]) => clearCopies(inner, others.get(key)));
}

/** The secrets of every resource, the providers and the stack's outputs included. */
export function pulumiSensitive(stack: ValueMap): Value[] {
  // `additionalSecretOutputs` marks the output alone, and a provider may give a secret input back in clear.
  const copies = mapsIn(stack.resources).flatMap((resource) => {
    const [inputs, outputs] = [withoutSecrets(resource.inputs), withoutSecrets(resource.outputs)];
    return [...clearCopies(inputs, outputs), ...clearCopies(outputs, inputs)];
  });
  return [...plaintexts(stack), ...copies];
}

function unfit({ external, delete: isDoomed, pendingReplacement }: ValueMap): string | undefined {
  if (external) return "the stack only reads it";
  return isDoomed || pendingReplacement ? "its replacement is unfinished; run `pulumi up` there first" : undefined;
}

/** By URN, the resources for whose sake Pulumi refuses to drop that one from the state. */
function dependentsIn(resources: readonly ValueMap[]): Map<Value | undefined, string[]> {
  const dependents = new Map<Value | undefined, string[]>();
  for (const { urn, parent, deletedWith, replaceWith, dependencies, propertyDependencies } of resources) {
    const lists = [replaceWith, dependencies, ...Object.values(mapOf(propertyDependencies))];
    for (const needed of new Set([parent, deletedWith, ...lists.flatMap(listOf)])) {
      if (!dependents.has(needed)) dependents.set(needed, []);
      dependents.get(needed)?.push(String(urn));
    }
  }
  return dependents;
}

export function pulumiObjects(resources: readonly ValueMap[]): Found[] {
  const dependents = dependentsIn(resources);
  return resources.flatMap((resource, index) => {
    const { urn, type, id, custom, provider } = resource;
    if (typeof urn !== "string" || typeof type !== "string")
      throw new Error(`resources[${index}] lacks its urn or type`);
    if (!custom || type.startsWith("pulumi:providers:")) return [];
    return {
      address: urn,
      name: urn.split("::").slice(3).join("::"),
      type,
      id,
      // Each version of a package has a default provider of its own, all on one configuration.
      provider: String(provider).replace(/::default(_\w+)?::[^:]*$/, "::default"),
      values: withoutSecrets(resource.inputs),
      outputs: withoutSecrets(resource.outputs),
      unfit: unfit(resource),
      isRetained: resource.retainOnDelete === true,
      isProtected: resource.protect === true,
      dependents: dependents.get(urn) ?? [],
    };
  });
}
