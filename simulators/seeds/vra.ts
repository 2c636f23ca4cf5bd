import { isObject } from "../harness/requests";
import { ANY, type Kind, listOf, mapOf, type SeedEntry, TEXT, textLike } from "../harness/seed-entry";
import type { VraControls } from "../vra/control-types";
import type { Schema } from "../vra/model";

const UUID = textLike("a UUID", (id) => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(id));
const YAML: Kind<string> = {
  words: "a template's YAML, as text",
  read: (value) => (typeof value === "string" ? value : undefined),
};
const SCHEMA: Kind<Schema> = {
  words: "an input's definition, such as { type: string }",
  read: (value) => (isObject(value) ? value : undefined),
};

export function seedVra(seed: SeedEntry, { vra }: { vra: VraControls }): void {
  seed.each("projects", (entry) => {
    vra.addProject(entry.require("name", TEXT), entry.get("members", listOf(TEXT)), entry.get("id", UUID));
  });
  seed.each("propertyGroups", (entry) =>
    vra.addPropertyGroup(entry.require("name", TEXT), entry.require("inputs", mapOf(SCHEMA))),
  );
  seed.each("catalogItems", (entry) => {
    const lists = entry.pick({ projects: listOf(TEXT), versions: listOf(TEXT), required: listOf(TEXT) });
    vra.addItem({ name: entry.require("name", TEXT), ...lists, ...entry.pick({ id: UUID, inputs: mapOf(SCHEMA) }) });
  });
  seed.each("blueprints", (entry) => {
    const more = entry.pick({ id: UUID, project: TEXT, versions: mapOf(YAML) });
    vra.addBlueprint({ name: entry.require("name", TEXT), content: entry.require("content", YAML), ...more });
  });
  seed.each("deployments", (entry) => {
    const source = entry.pick({ project: TEXT, catalogItem: TEXT, blueprint: TEXT, version: TEXT });
    const more = entry.pick({ description: TEXT, owner: TEXT, inputs: mapOf(ANY) });
    vra.addDeployment({ name: entry.require("name", TEXT), ...source, ...more });
  });
}
