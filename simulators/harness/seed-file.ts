import { readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parse } from "yaml";
import { isObject } from "./requests";
import { SeedEntry } from "./seed-entry";

const SYSTEMS = ["awx", "cloudavenue", "oci", "vcd", "vra"];
const MOST_MIB = 4;

function readFile(path: string): unknown {
  if (statSync(path).size > MOST_MIB * 2 ** 20) throw new Error(`the file is larger than ${MOST_MIB} MiB`);
  const text = legacyHookDecode(readFileSync(path), "utf-8");
  if (/[\0\ufffd]/.test(text)) throw new Error("the file is not UTF-8, or UTF-16 with a byte order mark");
  return parse(text, { merge: true, logLevel: "error" });
}

function sectionsIn(seed: unknown, systems: readonly string[]): Record<string, unknown> {
  if (!isObject(seed)) throw new Error(`must be a map with a section for each system, such as "${systems[0]}:"`);
  const unknown = Object.keys(seed).find((key) => ![...systems, ...SYSTEMS].includes(key));
  if (unknown !== undefined)
    throw new Error(`${JSON.stringify(unknown)} is no system. The sections are ${SYSTEMS.join(", ")}`);
  if (!systems.some((system) => system in seed)) throw new Error(`has no section for ${systems.join(" or ")}`);
  return seed;
}

export interface Seed {
  has(system: string): boolean;
  apply(system: string, fill: (section: SeedEntry) => void): void;
}

/**
 * @param given the path of a YAML or JSON file, or its content
 * @param systems those that are simulated. A seed for none of them is more likely the wrong file.
 */
export function openSeed(given: string | object, systems: readonly string[]): Seed {
  function named<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      // A syntax error goes on to quote the file, which may hold passwords.
      const [reason] = (error as Error).message.split(":\n");
      throw new Error(`${typeof given === "string" ? given : "seed"}: ${reason}`);
    }
  }
  const sections = named(() =>
    sectionsIn(typeof given === "string" ? readFile(given) : structuredClone(given), systems),
  );
  return {
    has: (system) => system in sections,
    apply: (system, fill) => named(() => SeedEntry.read(structuredClone(sections[system] ?? {}), system, fill)),
  };
}
