import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Environment, isMap, own, readSettingFile, SteadyError } from "../../../kit";

/** Keys are in lower case, and empty values are left out. */
export type Profile = Readonly<Record<string, string | undefined>>;

export interface ProfileChoice {
  readonly configFile?: string;
  readonly configFileProfile?: string;
  readonly rcFile?: string;
}

export function expandHome(path: string, env: Environment): string {
  return /^~[/\\]/.test(path) ? join(env.HOME || env.USERPROFILE || homedir(), path.slice(2)) : path;
}

function readSections(setting: string, path: string): Record<string, Profile> {
  const { parse } = require("js-ini") as typeof import("js-ini");
  const text = readSettingFile(setting, path);
  if (text.includes("\0")) throw new SteadyError(`${setting}: ${path} is not UTF-8 text. Save it as UTF-8.`);
  // Only whole lines are comments, since a passphrase may hold either mark. The parser's errors would quote secrets.
  const sections = Object.entries(parse(text, { comment: ["#", ";"], autoTyping: false, nothrow: true }));
  const tidy = (section: object): Profile =>
    Object.fromEntries(Object.entries(section).flatMap(([key, value]) => (value ? [[key.toLowerCase(), value]] : [])));
  return Object.fromEntries(sections.flatMap(([name, section]) => (isMap(section) ? [[name, tidy(section)]] : [])));
}

/** The chosen profile over `DEFAULT`. A file or profile that was not asked for may be missing. */
export function readProfile({ configFile, configFileProfile: name }: ProfileChoice, env: Environment): Profile {
  const path = expandHome(configFile ?? "~/.oci/config", env);
  if (configFile === undefined && (name ?? "DEFAULT") === "DEFAULT" && !existsSync(path)) return {};
  const sections = readSections("configFile", path);
  const chosen = own(sections, name ?? "DEFAULT");
  if (!chosen && name !== undefined) {
    const names = Object.keys(sections).join(", ") || "none";
    throw new SteadyError(`configFileProfile: ${path} has no profile [${name}]. It has: ${names}.`);
  }
  // A session's profile must not become an API key's by inheriting a user.
  return { ...sections.DEFAULT, ...(chosen?.security_token_file ? { user: undefined } : {}), ...chosen };
}

/** The CA file that Oracle's CLI uses with the chosen profile. */
export function cliCertBundle({ rcFile, configFileProfile }: ProfileChoice, env: Environment): string | undefined {
  const path = expandHome(rcFile ?? "~/.oci/oci_cli_rc", env);
  if (rcFile === undefined && !existsSync(path)) return undefined;
  const sections = readSections("rcFile", path);
  return own(sections, configFileProfile ?? "DEFAULT")?.["cert-bundle"] ?? sections.DEFAULT?.["cert-bundle"];
}
