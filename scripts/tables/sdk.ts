import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import type { Path } from "../../core/values/path";
import { Declarations } from "./declarations";

export interface ResourceType {
  readonly token: string;
  hasInput(path: Path): boolean;
  hasOutput(path: Path): boolean;
}

const RESOURCE_CLASS = /^export declare class (\w+) extends pulumi\.(?:Custom|Component)Resource/m;

/** The folder of `name@version` under `cache`, fetched with `npm pack` unless it is there. */
export function fetchSdk(spec: string, cache: string): string {
  const [, name = spec, version] = /^(.+)@([^@]+)$/.exec(spec) ?? [];
  const plain = join(cache, basename(name));
  const manifest = join(plain, "package.json");
  const isOther = existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version !== version;
  const folder = isOther ? `${plain}@${version}` : plain;
  if (existsSync(join(folder, "index.d.ts"))) return folder;

  mkdirSync(cache, { recursive: true });
  const scratch = mkdtempSync(join(cache, ".fetch-"));
  try {
    const run = (command: string, ...args: string[]): string =>
      execFileSync(command, args, { cwd: scratch, encoding: "utf8" }).trim();
    run("tar", "-xzf", run("npm", "pack", "--ignore-scripts", "--loglevel=error", "--", spec), "--exclude=*.map");
    const unpacked = join(scratch, "package");
    renameSync(existsSync(join(unpacked, "index.d.ts")) ? unpacked : join(unpacked, "bin"), folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return folder;
}

/** The token stands in the JavaScript. In a folder of declarations alone, it follows from the file's place. */
function tokenOf(root: string, file: string, name: string): string {
  const script = join(root, file.replace(/\.d\.ts$/, ".js"));
  const stated = existsSync(script) && /__pulumiType = ['"](.+?)['"]/.exec(readFileSync(script, "utf8"))?.[1];
  if (stated) return stated;
  const provider = basename(root).replace(/@.*/, "");
  const module = dirname(file) === "." ? "index" : dirname(file).replaceAll(sep, "/");
  const member = provider.endsWith("-native") ? "" : `/${name.charAt(0).toLowerCase()}${name.slice(1)}`;
  return `${provider}:${module}${member}:${name}`;
}

export function resourceTypes(root: string): ResourceType[] {
  const declarations = new Declarations(root);
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".d.ts") && !["types", "node_modules"].includes(file.split(sep)[0] ?? ""))
    .flatMap((file) => {
      const name = RESOURCE_CLASS.exec(readFileSync(join(root, file), "utf8"))?.[1];
      if (!name) return [];
      const has = (declaration: string) => (path: Path) =>
        declarations.has(declarations.in(join(root, file)).get(declaration), path);
      return { token: tokenOf(root, file, name), hasInput: has(`${name}Args`), hasOutput: has(name) };
    });
}
