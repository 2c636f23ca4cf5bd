import { randomUUID } from "node:crypto";
import { parse } from "yaml";
import { isObject } from "../harness/requests";
import { invalid } from "./errors";
import { mapValues, type Resource, type ResourceSpec, type Schema, type Template, type Values } from "./model";

const INPUT_REFERENCE = /^\$\{input\.([\w-]+)\}$/;
const MAX_COUNT = 2000;

/** Reads a template's YAML. An input without a default is required. */
export function parseTemplate(content: string): Template {
  let document: unknown;
  try {
    document = parse(content, { logLevel: "error" }) ?? {};
  } catch (error) {
    throw invalid(`Invalid blueprint content: ${(error as Error).message}`);
  }
  if (!isObject(document)) throw invalid("Invalid blueprint content: expected a map");
  const properties = section(document, "inputs") as Record<string, Schema>;
  const resources = section(document, "resources") as Record<string, ResourceSpec>;
  const untyped = Object.keys(resources).find((name) => typeof resources[name]?.type !== "string");
  if (untyped) throw invalid(`Invalid blueprint content: resource ${untyped} has no type`);
  const required = Object.keys(properties).filter((key) => properties[key]?.default === undefined);
  return { content, resources, schema: { type: "object", required, properties } };
}

function section(document: Values, name: string): Values {
  const entries = document[name] ?? {};
  if (isObject(entries) && Object.values(entries).every(isObject)) return entries;
  throw invalid(`Invalid blueprint content: ${name} must be a map of maps`);
}

export const isMachine = (resource: { type: string }): boolean => resource.type.endsWith("Machine");

/** The resources that a template asks for. One that already exists keeps its identity and its other properties. */
export function buildResources(template: Template, inputs: Values, existing: Resource[], now: string): Resource[] {
  const resolve = (value: unknown): unknown => {
    const key = typeof value === "string" ? INPUT_REFERENCE.exec(value)?.[1] : undefined;
    return key === undefined ? value : inputs[key];
  };
  const byName = new Map(existing.map((resource) => [resource.name, resource]));
  return Object.entries(template.resources).flatMap(([base, spec]) => {
    const { count, ...properties } = mapValues(spec.properties ?? {}, resolve);
    const length = Math.min(Number(count ?? 1), MAX_COUNT);
    return Array.from({ length }, (_, index): Resource => {
      const name = count === undefined ? base : `${base}[${index}]`;
      const before = byName.get(name);
      const address = `192.0.2.${10 + (index % 240)}`;
      return {
        id: before?.id ?? randomUUID(),
        name,
        type: spec.type,
        dependsOn: spec.dependsOn ?? [],
        createdAt: before?.createdAt ?? now,
        state: "OK",
        syncStatus: "SUCCESS",
        properties: {
          ...(isMachine(spec) && { address, networks: [{ address }], powerState: "ON" }),
          ...(count !== undefined && { countIndex: String(index) }),
          ...before?.properties,
          ...properties,
          resourceName: properties.resourceName ?? name,
        },
      };
    });
  });
}
