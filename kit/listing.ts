import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { SteadyError } from "../core/errors";
import { readSettingFile } from "../core/http/endpoint";
import type { Definition } from "../core/lifecycle/definition";
import { loadModule } from "./load-module";
import { isReserved } from "./reserved";

const HOW_TO_LIST = '"pulumi-steady": { "definitions": ["./the-file.ts"] }';

interface Listing {
  readonly manifest: string;
  readonly modules: readonly string[];
}

function sectionOf(manifest: string): { definitions?: unknown } | undefined {
  if (!existsSync(manifest)) return undefined;
  try {
    return JSON.parse(readSettingFile("definitions", manifest))["pulumi-steady"];
  } catch (error) {
    throw new SteadyError(`${manifest} cannot be read: ${(error as Error).message}`);
  }
}

/** The list in the nearest package.json that has one. */
function listingFor(folder: string): Listing | undefined {
  const manifest = join(folder, "package.json");
  const section = sectionOf(manifest);
  if (section === undefined) return dirname(folder) === folder ? undefined : listingFor(dirname(folder));
  const modules = section?.definitions;
  if (!Array.isArray(modules) || modules.some((module) => typeof module !== "string")) {
    throw new SteadyError(`${manifest} must list its definitions as ${HOW_TO_LIST}.`);
  }
  return { manifest, modules };
}

/** The definitions behind the resource classes that a module exports. */
function definitionsIn(exported: unknown): Definition[] {
  return [exported, ...Object.values(exported ?? {})].flatMap((value) => {
    const definition = (value as { definition?: Definition } | undefined)?.definition;
    return typeof definition?.token === "string" ? [definition] : [];
  });
}

/** Finds a user's definition by its token alone, so that state never holds a path. */
export function listedDefinition(token: string, folder: string): Definition {
  if (isReserved(token)) {
    throw new SteadyError(`This release of pulumi-steady has no resource ${token}. Install the one that created it.`);
  }
  const { manifest = "package.json", modules = [] } = listingFor(resolve(folder)) ?? {};
  const all = modules.flatMap((module) =>
    definitionsIn(loadModule(module, manifest, folder)).map((definition) => ({ module, definition })),
  );
  const [found, ...others] = all.filter(({ definition }) => definition.token === token);
  if (!found) {
    const tokens = [...new Set(all.map(({ definition }) => definition.token))].join(", ") || "no resource class";
    const listed = modules.length === 0 ? "No module is listed" : `The listed modules export ${tokens}`;
    throw new SteadyError(
      `The definition of ${token} was not found. ${listed}. Export its class from a module that creates no ` +
        `resources, and list that in ${manifest}: ${HOW_TO_LIST}. It is needed until the last such resource is deleted.`,
    );
  }
  const rival = others.find(({ definition }) => definition !== found.definition);
  if (rival) throw new SteadyError(`${token} is defined twice, in ${found.module} and in ${rival.module}. Keep one.`);
  return found.definition;
}
