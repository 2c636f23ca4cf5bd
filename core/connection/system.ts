import type { Lookups } from "../lookups";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Config {
  get(key: string): string | undefined;
}

export interface Setting {
  readonly doc: string;
  /** The vendor's variables, best first. A leading `!` marks a flag of the opposite sense. */
  readonly env?: readonly string[];
  /** Other names in stack config and on the provider. A leading `!` marks a flag of the opposite sense. */
  readonly aliases?: readonly string[];
  readonly type?: "boolean" | "number";
  readonly secret?: boolean;
  /** The way of logging in that it belongs to. A login chosen in config is never outranked by one from the environment. */
  readonly login?: string;
  /** A setting that it would outrank. While config holds that one, this is not taken from the environment. */
  readonly yieldsTo?: string;
  /** Whether it names the server. */
  readonly address?: boolean;
  /** An address that wins over the others. In config it does not change which server their variables name. */
  readonly overridesAddress?: boolean;
}

export type Settings = Readonly<Record<string, Setting>>;

export type SettingValues<S extends Settings> = {
  readonly [K in keyof S]?: S[K] extends { type: "boolean" }
    ? boolean
    : S[K] extends { type: "number" }
      ? number
      : string;
};

/** A kind of server: how to find one and log in to it. */
export interface System<Client = unknown, S extends Settings = Settings> {
  /** The config namespace, and the module in type tokens. */
  readonly name: string;
  readonly settings: S;
  /** Set by this library's own systems, whose names `defineResource` otherwise refuses. */
  readonly isBuiltIn?: boolean;
  /** Prefixes of variables that one tool reads together, where the first word does not tell. */
  readonly families?: readonly string[];
  /**
   * What tells this server from others, usually its address. State records it, so it must hold no secret.
   * It makes no request, and throws if the settings name no server.
   */
  server(settings: SettingValues<S>, env: Environment): string;
  /** Throws if the settings hold no usable login. It makes no request. */
  requireLogin?(settings: SettingValues<S>, env: Environment): void;
  /**
   * Called once, before the first request.
   * @param lookups what the calls reach through `once`, for a client that makes look-ups of its own
   */
  connect(settings: SettingValues<S>, env: Environment, config: Config, lookups: Lookups): Client | Promise<Client>;
}

const MOVED_FROM = {
  doc: "The server's former address, to accept that it has moved with all its objects and ids.",
  env: ["PULUMI_STEADY_MOVED_FROM"],
} as const satisfies Setting;

export function defineSystem<Client, const S extends Settings>(
  system: System<Client, S>,
): System<Client, S & { movedFrom: typeof MOVED_FROM }> {
  return { ...system, settings: { ...system.settings, movedFrom: MOVED_FROM } };
}

/** How to give a setting, for a message that asks for it. */
export function waysToSet({ name, settings }: Pick<System, "name" | "settings">, key: string): string {
  const { env = [], secret } = settings[key] ?? {};
  const command = `\`pulumi config set ${secret ? "--secret " : ""}${name}:${key}\``;
  return env[0] === undefined ? command : `${command} or ${env[0]}`;
}
