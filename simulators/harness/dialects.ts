import type { SimulatorOptions } from "./types";

export function dialectNames(option: SimulatorOptions["dialect"] = []): string[] {
  return [option]
    .flat()
    .flatMap((names) => names.split(","))
    .map((name) => name.trim().toLowerCase())
    .filter((name) => name !== "");
}

/** Refuses a name that none of the systems declares, listing what they do declare. */
export function checkDialects(
  names: readonly string[],
  systems: readonly { system: string; dialects: Readonly<Record<string, string>> }[],
): void {
  const unknown = names.find((name) => !systems.some(({ dialects }) => Object.hasOwn(dialects, name)));
  if (unknown === undefined) return;
  const offers = systems.map(({ system, dialects }) => {
    const list = Object.entries(dialects).map(([name, meaning]) => `${name} (${meaning})`);
    return `${system} has ${list.join(", ") || "none"}`;
  });
  throw new Error(`unknown dialect ${JSON.stringify(unknown)}: ${offers.join("; ")}`);
}
