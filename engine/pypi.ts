import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheEntry, publish } from "./cache";
import { runTool } from "./tool";

/**
 * The Python of a virtual environment that has this package from PyPI, which is installed on first use. The environment
 * is moved after that, so run the package with `-m`, not through its scripts.
 */
export async function pythonWith(name: string, version: string, extra?: string): Promise<string> {
  const entry = cacheEntry(`pypi-${name}-${version}`);
  const pythonIn = (folder: string): string => join(folder, "bin", "python");
  if (!existsSync(entry)) {
    console.error(`Installing ${name} ${version} from PyPI into ${entry}`);
    await publish(entry, async (root) => {
      const ifAbsent = `Install Python 3 with its venv module, which gets ${name} from PyPI.`;
      await runTool("python3", ["-m", "venv", root], ifAbsent);
      const requirement = `${name}${extra ? `[${extra}]` : ""}==${version}`;
      await runTool(pythonIn(root), ["-m", "pip", "install", "--quiet", "--no-compile", requirement], ifAbsent);
    });
  }
  return pythonIn(entry);
}
