import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cacheEntry, digest, publish } from "./cache";
import { runTool } from "./tool";

/** A program built from one of the small modules under `engine/go`, whose `go.sum` pins every source file. */
export interface GoProgram {
  /** The executable's name. */
  name: string;
  module: string;
  package: string;
  version: string;
  /** The Go variable from which the program learns its version. */
  versionVariable: string;
}

const moduleFolder = (program: GoProgram): string => join(__dirname, "go", program.module);

/** The cache entry of a build, named after all that goes into it. */
export function goEntry(program: GoProgram): string {
  const requirements = readFileSync(join(moduleFolder(program), "go.mod"), "utf8");
  const inputs = digest(requirements, program.package, program.versionVariable);
  return cacheEntry(`go-${program.name}-${program.version}-${inputs}`);
}

/** The path of the program's executable, which is built on first use. */
export async function goExecutable(program: GoProgram, ifGoIsAbsent = "Install Go."): Promise<string> {
  const { name, version, versionVariable } = program;
  const entry = goEntry(program);
  if (!existsSync(entry)) {
    console.error(`Building ${name} ${version} from its Go modules into ${entry}. This takes a few minutes, once.`);
    const flags = ["-trimpath", "-buildvcs=false", "-ldflags", `-s -w -X ${versionVariable}=v${version}`];
    await publish(entry, (root) =>
      runTool("go", ["build", ...flags, "-o", join(root, name), program.package], ifGoIsAbsent, {
        cwd: moduleFolder(program),
        env: { ...process.env, GOWORK: "off" },
      }),
    );
  }
  return join(entry, name);
}
