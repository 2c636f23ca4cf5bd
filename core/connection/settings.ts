import { SteadyError } from "../errors";
import type { Config, Environment, Setting, Settings, SettingValues, System } from "./system";

export type { Config };

interface Found {
  readonly source: string;
  readonly value: string | number | boolean;
}

const FLAGS: Record<string, boolean> = {
  true: true,
  yes: true,
  on: true,
  1: true,
  false: false,
  no: false,
  off: false,
  0: false,
};

/** The first of `names` that `lookUp` finds, as the setting's type. */
function first(
  setting: Setting,
  names: readonly string[],
  lookUp: (name: string) => string | undefined,
): Found | undefined {
  for (const name of names) {
    const source = name.replace("!", "");
    const raw = String(lookUp(source) ?? "");
    // Spaces may be part of a password; a final line break comes from the file that held it.
    const text = setting.secret ? raw.replace(/[\r\n]+$/, "") : raw.trim();
    if (text === "") continue;
    if (setting.type === undefined) return { source, value: text };
    if (setting.type === "number") {
      if (!(Number(text) > 0)) throw new SteadyError(`${source} must be a positive number.`);
      return { source, value: Number(text) };
    }
    const flag = FLAGS[text.toLowerCase()];
    if (typeof flag !== "boolean") throw new SteadyError(`${source} must be true or false.`);
    return { source, value: flag !== name.includes("!") };
  }
  return undefined;
}

/** Variables that one tool reads together share their first word. */
function familyOf({ families = [] }: System, variable: string): string {
  const name = variable.replace("!", "");
  return families.find((prefix) => name.startsWith(prefix)) ?? name.split("_")[0] ?? "";
}

type Resolved = Record<string, Found["value"]>;

export interface Resolution {
  readonly settings: SettingValues<Settings>;
  /** Variables that name another server, and so kept their family's settings out. */
  readonly foreign: readonly string[];
}

/** Config, else the environment. What the environment holds for one server is never used for another. */
export function resolveSettings(system: System, config: Config, env: Environment): Resolution {
  const settings = Object.entries(system.settings);
  const configured: Resolved = {};
  for (const [key, setting] of settings) {
    const names = [key, ...(setting.aliases ?? [])].map((name) => name.replace(/^!?/, `$&${system.name}:`));
    const found = first(setting, names, (name) => config.get(name));
    if (found) configured[key] = found.value;
  }
  const logins = new Set(settings.filter(([key]) => key in configured).flatMap(([, { login }]) => login ?? []));

  const withEnvironment = (without: ReadonlySet<string>): Resolved => {
    const resolved = { ...configured };
    for (const [key, setting] of settings) {
      if (key in configured || (setting.login && logins.size > 0 && !logins.has(setting.login))) continue;
      if (setting.yieldsTo !== undefined && setting.yieldsTo in configured) continue;
      const variables = (setting.env ?? []).filter((variable) => !without.has(familyOf(system, variable)));
      const found = first(setting, variables, (name) => env[name]);
      if (found) resolved[key] = found.value;
    }
    return resolved;
  };
  const serverOf = (values: Resolved): string | undefined => {
    try {
      return system.server(values as SettingValues<Settings>, env);
    } catch {
      return undefined;
    }
  };

  const everything = withEnvironment(new Set());
  const server = serverOf(everything);
  const overrides = settings.filter(([, { overridesAddress }]) => overridesAddress);
  const asInEnvironment: Resolved = { ...everything };
  for (const [key, setting] of overrides) {
    const named = first(setting, setting.env ?? [], (name) => env[name]);
    if (named) asInEnvironment[key] = named.value;
    else delete asInEnvironment[key];
  }
  const foreign = settings.flatMap(([key, setting]) =>
    (setting.address ? (setting.env ?? []) : []).filter((variable) => {
      const named = first(setting, [variable], (name) => env[name]);
      return named !== undefined && serverOf({ ...asInEnvironment, [key]: named.value }) !== server;
    }),
  );
  const families = new Set(foreign.map((variable) => familyOf(system, variable)));
  return { settings: withEnvironment(families) as SettingValues<Settings>, foreign };
}
