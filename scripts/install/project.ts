import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { stringify } from "yaml";
import { CHECKOUT } from "../../engine/checkout";
import { createSandbox, type Sandbox } from "../../engine/sandbox";
import { devDependencies, name, exports as subpaths } from "../../package.json";
import { copyExample } from "../../quickstart/example";
import { packInto } from "../../test/support/installed";
import type { Combination } from "./matrix";

const PNPM = "pnpm@12.31.0";

export const MAIN = { ts: "index.ts", esm: "index.js" } as const;

/** Node finds a CommonJS module's names by reading its text, so each name that `require` gives is imported. */
function everyImport(): string {
  const modules = Object.keys(subpaths).filter((path) => !path.endsWith(".json"));
  const lines = modules.map((path) => {
    const specifier = name + path.slice(1);
    return `export { ${Object.keys(require(specifier)).map((each) => `${each} as "${path} ${each}"`)} } from "${specifier}";`;
  });
  return lines.join("\n");
}

const ESM_PROGRAM = `import { awx } from "pulumi-steady";
import { Host } from "pulumi-steady/awx";

const inventory = new awx.Inventory("web", { name: "web", organization: "Default", variables: { ntp: "time.example" } });
new Host("web1", { name: "web1", inventory: inventory.id });

export const inventoryId = inventory.id;
`;

/** Runs with the user's registry settings, but without the checkout's tools, which `npm run` puts on PATH. */
function runIn(cwd: string, command: string, ...args: string[]): string {
  const path = process.env.PATH?.split(delimiter).filter(
    (folder) => !folder.startsWith(join(CHECKOUT, "node_modules")),
  );
  const env = { ...process.env, PATH: path?.join(delimiter) };
  try {
    return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
  } catch (error) {
    // pnpm and tsc give their reasons on standard output.
    throw new Error(`${(error as Error).message}\n${(error as { stdout?: string }).stdout ?? ""}`);
  }
}

/** An empty Pulumi project with none of the sandbox's links to the checkout. */
export async function newProject({ language }: Combination): Promise<Sandbox> {
  const project = await createSandbox({
    project: stringify({ name: "awx-example", runtime: "nodejs", main: MAIN[language] }),
  });
  rmSync(join(project.dir, "node_modules"), { recursive: true });
  return project;
}

/** Writes the program, and installs the package as docs/install.md says. */
export function install(project: Sandbox, { source, manager, language }: Combination): void {
  const { dir } = project;
  project.write("package.json", JSON.stringify({ private: true, type: language === "esm" ? "module" : undefined }));
  if (language === "ts") copyExample("awx", project);
  else project.write(MAIN.esm, ESM_PROGRAM);

  const from =
    source === "tarball"
      ? packInto(dir)
      : `git+${pathToFileURL(CHECKOUT).href.replace(/\/$/, "")}#${runIn(CHECKOUT, "git", "rev-parse", "HEAD")}`;
  if (manager === "npm") {
    runIn(dir, "npm", "install", "--no-audit", "--no-fund", from);
  } else {
    const allowBuilds = { protobufjs: false, ...(source === "git" && { [`${name}@${from}`]: true }) };
    project.write("pnpm-workspace.yaml", stringify({ allowBuilds }));
    // pnpm shows a project only what it names, and the CLI looks for the SDK and the compiler from the project.
    const peers = language === "ts" ? (["@pulumi/pulumi", "typescript"] as const) : (["@pulumi/pulumi"] as const);
    runIn(dir, "npx", "--yes", PNPM, "add", from, ...peers.map((peer) => `${peer}@${devDependencies[peer]}`));
  }

  if (language === "ts") {
    runIn(dir, process.execPath, "node_modules/typescript/bin/tsc", "--noEmit", "--noCheck", "false");
  } else {
    project.write("imports.js", everyImport());
    runIn(dir, process.execPath, "imports.js");
  }
}
