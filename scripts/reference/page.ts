import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../../engine/checkout";
import { definitions } from "../../providers";
import { simulators } from "../../simulators";
import { codeBlock } from "./markdown";
import { policyRegions } from "./policies";
import { dialectsTable, resourceSection, settingsTable } from "./tables";

const systemOf = (token: string): string => token.slice(0, token.indexOf(":"));

export const SYSTEMS: readonly string[] = [...new Set(Object.keys(definitions).map(systemOf))];

/** The pages of docs/ that have generated regions. */
export const GENERATED: readonly string[] = [...SYSTEMS, "policies"];

const opening = (region: string): string => `<!-- generated: ${region} -->`;
const CLOSING = "<!-- end generated -->";

/** Replaces the text between each pair of markers. Every region must be on the page, and the page may name no other. */
export function fillRegions(page: string, regions: Readonly<Record<string, string>>): string {
  const marked = [...page.matchAll(/<!-- generated: (.*?) -->/g)].map(([, region = ""]) => region);
  const unknown = marked.find((region, index) => !Object.hasOwn(regions, region) || marked.indexOf(region) < index);
  if (unknown !== undefined) {
    throw new Error(`${opening(unknown)} is unknown or repeated; mark once each of ${Object.keys(regions).join(", ")}`);
  }
  const newline = page.includes("\r\n") ? "\r\n" : "\n";
  return Object.entries(regions).reduce((text, [region, content]) => {
    const [before, rest = ""] = text.split(opening(region));
    const end = rest.indexOf(CLOSING);
    if (end < 0 || rest.slice(0, end).includes("<!-- generated:")) {
      throw new Error(`the page needs the line ${opening(region)}, and after it the line ${CLOSING}`);
    }
    return before + opening(region) + `\n\n${content}\n\n`.replace(/\r?\n/g, newline) + rest.slice(end);
  }, page);
}

function regionsOf(system: string): Record<string, string> {
  const resources = Object.entries(definitions).flatMap(([token, load]) => (systemOf(token) === system ? load() : []));
  if (!resources[0]) throw new Error(`no such system; choose from ${GENERATED.join(", ")}`);
  const example = join(CHECKOUT, "examples", system, "index.ts");
  const simulator = simulators[system];
  return {
    settings: settingsTable(resources[0].system),
    resources: resources.map(resourceSection).join("\n\n"),
    ...(existsSync(example) && { example: codeBlock("ts", readFileSync(example, "utf8")) }),
    ...(simulator && { dialects: dialectsTable(simulator.dialects) }),
  };
}

export interface Page {
  readonly name: string;
  readonly path: string;
  readonly stored: string;
  /** The text as the declarations would have it. */
  readonly current: string;
}

export function pageOf(system: string): Page {
  const regions = system === "policies" ? policyRegions() : regionsOf(system);
  const name = `docs/${system}.md`;
  const path = join(CHECKOUT, name);
  if (!existsSync(path)) throw new Error(`${name} is missing; write it with the markers that docs/awx.md has`);
  const stored = readFileSync(path, "utf8");
  return { name, path, stored, current: fillRegions(stored, regions) };
}
