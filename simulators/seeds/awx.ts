import type { AwxControls } from "../awx/controls";
import { KINDS, type Kind } from "../awx/store/kinds";
import type { Simulator } from "../harness";
import { ANY, listOf, type SeedEntry, TEXT } from "../harness/seed-entry";

/** In an order in which each refers only to those before it, with the lists of names that it may have. */
const SECTIONS: readonly (readonly [Kind, ...relations: string[]])[] = [
  ["organization", "instanceGroups", "galaxyCredentials"],
  ["instance_group"],
  ["label"],
  ["execution_environment"],
  ["credential_type"],
  ["credential"],
  ["project"],
  ["inventory", "labels", "instanceGroups", "inputInventories"],
  ["group", "children", "hosts"],
  ["host", "groups"],
  ["inventory_source"],
  ["job_template", "credentials", "labels", "instanceGroups"],
];

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

export function seedAwx(seed: SeedEntry, { awx, settle }: Simulator & { awx: AwxControls }): void {
  seed.each(
    "repositories",
    (entry) => awx.setRepository(entry.require("url", TEXT), entry.pick({ playbooks: listOf(TEXT) })),
    "url",
  );
  const relations: (() => void)[] = [];
  for (const [kind, ...lists] of SECTIONS) {
    seed.each(camelCase(KINDS[kind].path), (entry) => {
      const name = entry.require("name", TEXT);
      const members = lists.map((list) => [snakeCase(list), entry.get(list, listOf(TEXT))] as const);
      const fields = entry.unasked().map((key) => [snakeCase(key), entry.get(key, ANY) ?? null]);
      const id = awx.add(kind, { name, ...Object.fromEntries(fields) });
      for (const [list, names] of members)
        if (names) relations.push(entry.later(() => awx.relate(kind, id, list, names)));
    });
    // A job template needs its project to have synced.
    settle();
  }
  for (const relate of relations) relate();
  settle();
}
