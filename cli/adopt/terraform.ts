import { mapOf } from "../../core/values/map-of";
import { type Path, valueAt, withValueAt } from "../../core/values/path";
import { isMap, type Value, type ValueMap } from "../../core/values/value";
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

function textsIn(value: Value | undefined): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(textsIn);
  return typeof value === "string" && value !== "" ? [value] : [];
}

/** Terraform marks a sensitive attribute even when it is empty, and does not mark the server's copies of it. */
function withoutSecrets(attributes: ValueMap, marks: Value | undefined): ValueMap {
  const paths = listOf(marks)
    .map(pathOf)
    .filter((path) => path.length > 0 && !isBlank(valueAt(attributes, path)));
  const texts = new Set(paths.flatMap((path) => textsIn(valueAt(attributes, path))));
  const hidden = paths.reduce((values, path) => withValueAt(values, path, SECRET), attributes);
  return mapOf(rewrite(hidden, (value) => (texts.has(value as string) ? SECRET : undefined)));
}

export function terraformObjects(resources: readonly ValueMap[]): Found[] {
  return resources.flatMap(({ module, mode, type, name, provider, instances }, index) => {
    if (typeof type !== "string" || typeof name !== "string" || !Array.isArray(instances)) {
      throw new Error(`resources[${index}] lacks its type, name or instances`);
    }
    const modules = typeof module === "string" && module !== "" ? [module] : [];
    const prefix = modules.map((path) => path.replace(/(^|\.)module\./g, "$1"));
    return mapsIn(instances).map(({ index_key: key, attributes, sensitive_attributes: marks, deposed, status }) => ({
      address: [...modules, ...(mode === "data" ? ["data"] : []), type, name].join(".") + indexText(key),
      name: [...prefix, name].join(".") + (key === undefined || key === null ? "" : `-${key}`),
      type,
      id: mapOf(attributes).id,
      provider: String(provider),
      values: withoutSecrets(mapOf(attributes), marks),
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
