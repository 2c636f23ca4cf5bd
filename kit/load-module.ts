import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { SteadyError } from "../core/errors";

/** The SDK ships these without their types. */
interface TypeScriptTools {
  typeScriptRequireStrings(): { tsnodeRequire: string; typescriptRequire: string };
  loadTypeScriptCompilerOptions(path: string): Record<string, unknown>;
}

/** The project's options that change what the code does. The rest are about types, or about another module system. */
const BEHAVIOUR = /^(target|esModuleInterop|experimentalDecorators|useDefineForClassFields|ignoreDeprecations)$/;

let compiles = false;

/** The provider process is plain Node. This gives it the ts-node and the compiler that the SDK gives the program. */
function compileTypeScript(folder: string): void {
  if (compiles) return;
  const fromSdk = createRequire(require.resolve("@pulumi/pulumi"));
  const tools: TypeScriptTools = fromSdk("./tsutils");
  const { tsnodeRequire, typescriptRequire } = tools.typeScriptRequireStrings();
  const project = tools.loadTypeScriptCompilerOptions(resolve(folder, "tsconfig.json"));
  const chosen = Object.fromEntries(Object.entries(project).filter(([key]) => BEHAVIOUR.test(key)));
  fromSdk(tsnodeRequire).register({
    compiler: fromSdk.resolve(typescriptRequire),
    // The program checks the types, and a type error must not stand in the way of a destroy.
    transpileOnly: true,
    skipProject: true,
    // The engine asks for the provider synchronously, so whatever the project emits, this has to be CommonJS.
    compilerOptions: { target: "es2020", esModuleInterop: true, ...chosen, module: "commonjs" },
  });
  compiles = true;
}

/** Outside a program the SDK lets a resource be constructed, and fails later and obscurely. */
function refusingResources<T>(load: () => T): T {
  const runtime = require("@pulumi/pulumi/runtime/resource");
  const { registerResource, readResource } = runtime;
  const refuse = (): never => {
    throw new SteadyError(
      "it creates a resource. Keep definitions in a module of their own, which the program imports.",
    );
  };
  Object.assign(runtime, { registerResource: refuse, readResource: refuse });
  try {
    return load();
  } finally {
    Object.assign(runtime, { registerResource, readResource });
  }
}

/**
 * The exports of a listed module.
 * @param name a path from the manifest's folder, or a package's name
 * @param folder the program's folder, which holds its tsconfig.json
 */
export function loadModule(name: string, manifest: string, folder: string): unknown {
  const path = resolve(dirname(manifest), name);
  const file = [path, `${path}.ts`].findLast((candidate) => existsSync(candidate));
  try {
    if (file === undefined && /^\.|\.ts$/.test(name) && !existsSync(`${path}.js`)) {
      throw new SteadyError("there is no such file. If it has moved, list its new path.");
    }
    if (file?.endsWith(".ts") || existsSync(resolve(path, "index.ts"))) compileTypeScript(folder);
    return refusingResources(() => createRequire(manifest)(file ?? name));
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw new SteadyError(`Cannot load ${name}, which ${manifest} lists among the definitions: ${reason}`);
  }
}
