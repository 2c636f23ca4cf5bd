// Where `steady.lock.json` lies, and how `up` and `check` tell the program and the pack about it.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InvalidValue, SteadyError } from "../errors";
import { Lock } from "./entry";
import { parseLock } from "./format";

export const LOCK_FILE = "steady.lock.json";

/** Holds the file's path. */
export const LOCK_VARIABLE = "PULUMI_STEADY_LOCK";

/** Set under `pulumi-steady up` only. It names a file, to which `settle()` adds the key of each entry that it uses. */
export const UP_VARIABLE = "PULUMI_STEADY_UP";

/** Holds the run's `--target` patterns and then its `--exclude` patterns, as two lists in JSON. */
export const SCOPE_VARIABLE = "PULUMI_STEADY_SCOPE";

const PROJECT_FILES = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];

/** Beside the nearest project file at or above `folder`, which is the one that Pulumi takes. */
export function lockPathFrom(folder: string): string {
  for (let at = resolve(folder); ; at = dirname(at)) {
    if (PROJECT_FILES.some((name) => existsSync(join(at, name)))) return join(at, LOCK_FILE);
    if (at === dirname(at)) return resolve(folder, LOCK_FILE);
  }
}

/** A project that has no file has no entries. */
export function readLock(path: string): Lock {
  if (!existsSync(path)) return new Lock();
  const { legacyHookDecode } =
    require("@exodus/bytes/encoding-lite.js") as typeof import("@exodus/bytes/encoding-lite.js");
  try {
    return parseLock(legacyHookDecode(readFileSync(path), "utf-8"));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!(error instanceof InvalidValue) && code === undefined) throw error;
    throw new SteadyError(`${path}: ${code === undefined ? message : `cannot be read (${code})`}`);
  }
}
