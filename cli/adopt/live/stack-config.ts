import { readdirSync, readFileSync } from "node:fs";
import type { Config } from "../../../core/connection/settings";
import { outputOf } from "../../check/pulumi";

const hasSettings = (system: string): boolean =>
  readdirSync(".").some(
    (name) =>
      /^Pulumi(\..+)?\.ya?ml$/.test(name) &&
      new RegExp(`^\\s+["']?${system}:\\w`, "m").test(readFileSync(name, "utf8")),
  );

/**
 * The settings that the program will run with. Pulumi is asked only if a stack is named, or a file here has settings for
 * the system. A failure is then an error, since the environment may name another server, where the same ids mean other objects.
 */
export async function stackConfig(system: string, stack: string | undefined): Promise<Config> {
  if (stack === undefined && !hasSettings(system)) return { get: () => undefined };
  const args = [
    "config",
    "--json",
    "--show-secrets",
    "--non-interactive",
    ...(stack === undefined ? [] : [`--stack=${stack}`]),
  ];
  const text = await outputOf(args, { cwd: process.cwd(), lockPath: "" }).catch(({ message }: Error) => {
    throw new Error(`The stack's config could not be read: ${message}`);
  });
  const settings = new Map(Object.entries(JSON.parse(text) as Record<string, { value?: string }>));
  return { get: (key) => settings.get(key)?.value };
}
