import { mapOf } from "../../core/values/map-of";
import { isMap, own, type Value, type ValueMap } from "../../core/values/value";
import { type Found, SECRET } from "./types";
import { rewrite } from "./values";

const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

function hidden(value: Value): Value | undefined {
  if (!isMap(value) || value[SIGNATURE_KEY] !== SECRET_SIGNATURE) return undefined;
  return ['""', "null"].includes(value.plaintext as string) ? "" : SECRET;
}

const withoutSecrets = (values: Value | undefined): ValueMap => mapOf(rewrite(mapOf(values), hidden));

function unfit({ external, delete: isDoomed, pendingReplacement }: ValueMap): string | undefined {
  if (external) return "the stack only reads it";
  return isDoomed || pendingReplacement ? "its replacement is unfinished; run `pulumi up` there first" : undefined;
}

export function pulumiObjects(resources: readonly ValueMap[]): Found[] {
  return resources.flatMap((resource, index) => {
    const { urn, type, id, custom, provider } = resource;
    if (typeof urn !== "string" || typeof type !== "string")
      throw new Error(`resources[${index}] lacks its urn or type`);
    if (!custom || type.startsWith("pulumi:providers:")) return [];
    const outputs = withoutSecrets(resource.outputs);
    // `additionalSecretOutputs` marks the output alone.
    const inputs = Object.entries(withoutSecrets(resource.inputs)).map(([key, value]) => [
      key,
      own(outputs, key) === SECRET && typeof value === "string" && value !== "" ? SECRET : value,
    ]);
    return {
      address: urn,
      name: urn.split("::").slice(3).join("::"),
      type,
      id,
      // Each version of a package has a default provider of its own, all on one configuration.
      provider: String(provider).replace(/::default(_\w+)?::[^:]*$/, "::default"),
      values: Object.fromEntries(inputs),
      outputs,
      unfit: unfit(resource),
    };
  });
}
