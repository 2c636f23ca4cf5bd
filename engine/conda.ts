import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheEntry, publish } from "./cache";
import { runTool } from "./tool";

/**
 * The folder in which a conda-forge package is installed, on first use. Its programs are in `bin` there.
 *
 *     const node = join(await condaPackage("nodejs", "24"), "bin", "node");
 */
export async function condaPackage(name: string, version: string): Promise<string> {
  const entry = cacheEntry(`conda-${name}-${version}`);
  const prefix = join(entry, "prefix");
  if (!existsSync(entry)) {
    console.error(`Installing ${name} ${version} from conda-forge into ${prefix}`);
    await publish(entry, (root) => {
      // Packages record where they are installed, which has to be the place that the folder is renamed to.
      const place = ["--prefix", join(root, "prefix"), "--relocate-prefix", prefix];
      const channel = ["--override-channels", "--channel", "conda-forge"];
      const args = ["create", "--yes", "--quiet", ...place, ...channel, `${name}=${version}`];
      return runTool("micromamba", args, `Install micromamba, which gets ${name} from conda-forge.`);
    });
  }
  return prefix;
}
