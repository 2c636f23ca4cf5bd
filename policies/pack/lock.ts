// The pack runs in its own folder, so it has to be told where the project's lock file is.
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { ResourceValidationPolicy } from "@pulumi/policy";
import { LOCK_FILE, LOCK_VARIABLE, readLock, SCOPE_VARIABLE, UP_VARIABLE } from "../../core/lock/file";
import type { Context } from "../rules/rule";

export const LOCK_SETTINGS: ResourceValidationPolicy["configSchema"] = { properties: { lockFile: { type: "string" } } };

type Observations = Pick<Context, "lock" | "isRetrying" | "maySkip">;

/** A relative path starts from the folder in whose `node_modules` the pack is installed. */
function pathFrom(setting: string): string {
  if (isAbsolute(setting)) return setting;
  const [project, inside] = process.cwd().split(/[\\/]node_modules[\\/]/);
  if (project !== undefined && inside !== undefined) return resolve(project, setting);
  throw new Error(
    "observed-diff: lockFile must be an absolute path, since the pack is not inside a node_modules folder.",
  );
}

/** In Pulumi's patterns, `**` is any text and `*` any text without a colon. */
function matcherOf(pattern: string): RegExp {
  const literal = pattern.replace(/[^\w*]/g, "\\$&");
  return new RegExp(`^${literal.replace(/\*\*?/g, (stars) => (stars === "*" ? "[^:]*" : ".*"))}$`);
}

function outside(scope = "[]"): (urn: string) => boolean {
  const [targets = [], excluded = []] = (JSON.parse(scope) as string[][]).map((patterns) => patterns.map(matcherOf));
  return (urn) =>
    excluded.some((each) => each.test(urn)) || (targets.length > 0 && !targets.some((each) => each.test(urn)));
}

/** Throws if the file or the settings are malformed. Without a file, `lack` says so in a sentence. */
export function observationsFrom({ lockFile, ...others }: { lockFile?: string }): Observations & { lack?: string } {
  const [unknown] = Object.keys(others);
  if (unknown) throw new Error(`observed-diff: the setting ${JSON.stringify(unknown)} is unknown. Use "lockFile".`);
  const { [LOCK_VARIABLE]: given, [UP_VARIABLE]: underUp, [SCOPE_VARIABLE]: scope } = process.env;
  if (given) return { lock: readLock(given), isRetrying: Boolean(underUp), maySkip: outside(scope) };
  const path = lockFile && pathFrom(lockFile);
  if (path && existsSync(path)) return { lock: readLock(path) };
  const reason = path
    ? `there is none at ${path}`
    : "run pulumi-steady check or pulumi-steady up, or give the rule's setting lockFile";
  return { lack: `pulumi-steady: observed-diff has no lock file (${LOCK_FILE}), so it judges nothing: ${reason}.` };
}
