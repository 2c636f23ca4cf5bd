import { mapOf } from "../../core/values/map-of";
import { type Path, valueAt, withValueAt } from "../../core/values/path";
import { isMap, own, type Value, type ValueMap } from "../../core/values/value";
import { type Found, SECRET } from "./types";
import { isBlank, listOf, mapsIn, printable, rewrite } from "./values";

/** An instance key as Terraform's commands read it, where `${` would start a template. */
function indexText(key: Value | undefined): string {
  if (typeof key !== "string") return typeof key === "number" ? `[${key}]` : "";
  const escaped = key.replace(/["\\\n\r\t]/g, (char) => JSON.stringify(char).slice(1, -1));
  return `["${printable(escaped).replace(/([$%])\{/g, "$1$1{")}"]`;
}

const pathOf = (steps: Value): Path =>
  mapsIn(steps).map(({ value }) => (isMap(value) ? value.value : value) as string | number);

/** Older states do not mark what only a provider's schema calls sensitive. These have no telling name either. */
const UNMARKED: Readonly<Record<string, readonly string[]>> = {
  random_password: ["result"],
  aws_ssm_parameter: ["value"],
  azurerm_key_vault_secret: ["value"],
  vault_generic_secret: ["data", "data_json"],
  vault_kv_secret_v2: ["data", "data_json"],
  kubernetes_secret: ["data"],
};

/** Terraform marks a sensitive attribute even when it is empty. */
function markedPaths({ attributes, sensitive_attributes: marks }: ValueMap): Path[] {
  return listOf(marks)
    .map(pathOf)
    .filter((path) => path.length > 0 && !isBlank(valueAt(attributes, path)));
}

const withoutSecrets = (instance: ValueMap): ValueMap =>
  markedPaths(instance).reduce((values, path) => withValueAt(values, path, SECRET), mapOf(instance.attributes));

/** The values of sensitive attributes, of resources and data sources of any type, and of sensitive outputs. */
export function terraformSensitive({ resources, outputs }: ValueMap): Value[] {
  const byId = new Map<Value | undefined, ValueMap>();
  const attributes = mapsIn(resources).flatMap(({ type, instances }) =>
    mapsIn(instances).flatMap((instance) => {
      byId.set(mapOf(instance.attributes).id, mapOf(instance.attributes));
      const paths = [...markedPaths(instance), ...(own(UNMARKED, String(type)) ?? [])];
      return paths.map((path) => valueAt(instance.attributes, path) ?? null);
    }),
  );
  // An output that holds a whole resource has to be sensitive if one attribute is. The resource says which.
  const keysOf = (value: Value | undefined): string => Object.keys(mapOf(value)).sort().join();
  const isResource = (value: Value): boolean =>
    isMap(value) && "id" in value && keysOf(value) === keysOf(byId.get(value.id));
  const marked = mapsIn(Object.values(mapOf(outputs))).filter(({ sensitive }) => sensitive === true);
  return [
    ...attributes,
    ...marked.map(({ value = null }) => rewrite(value, (inner) => (isResource(inner) ? null : undefined))),
  ];
}

export function terraformObjects(resources: readonly ValueMap[]): Found[] {
  return resources.flatMap(({ module, mode, type, name, provider, instances }, index) => {
    if (typeof type !== "string" || typeof name !== "string" || !Array.isArray(instances)) {
      throw new Error(`resources[${index}] lacks its type, name or instances`);
    }
    const modules = typeof module === "string" && module !== "" ? [module] : [];
    const prefix = modules.map((path) => path.replace(/(^|\.)module\./g, "$1"));
    return mapsIn(instances).map(({ index_key: key, deposed, status, ...instance }) => ({
      address: [...modules, ...(mode === "data" ? ["data"] : []), type, name].join(".") + indexText(key),
      name: [...prefix, name].join(".") + (key === undefined || key === null ? "" : `-${key}`),
      type,
      id: mapOf(instance.attributes).id,
      provider: String(provider),
      values: withoutSecrets(instance),
      unfit:
        mode === "data"
          ? "a data source manages nothing"
          : deposed
            ? "a deposed object, which Terraform has yet to delete; apply there first"
            : undefined,
      caveat: status === "tainted" ? "Terraform had marked it as tainted, and would have replaced it." : undefined,
    }));
  });
}
