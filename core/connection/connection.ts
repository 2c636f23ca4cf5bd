import { SteadyError } from "../errors";
import { lazy } from "../lazy";
import { Lookups } from "../lookups";
import { type Config, resolveSettings } from "./settings";
import { type Environment, type System, waysToSet } from "./system";

/** The config key by which an explicit provider says which system it is for. */
export const PROVIDER_SYSTEM_KEY = "steady:system";

export interface Connection {
  readonly server: string;
  readonly secrets: readonly unknown[];
  client(): Promise<unknown>;
  /** What the resources of this run share. */
  readonly lookups: Lookups;
  /** Whether ids that `issuer` gave out mean the same objects here. */
  serves(issuer: string): boolean;
  assertServes(issuer: string): void;
}

/** Settles which server is meant and how to log in, without a request. */
export function openConnection(system: System, config: Config, env: Environment): Connection {
  const providerSystem = config.get(PROVIDER_SYSTEM_KEY);
  if (providerSystem !== undefined && providerSystem !== system.name) {
    throw new SteadyError(
      `This ${system.name} resource was handed a provider for ${providerSystem}. Give it one for ${system.name} with ` +
        `\`provider:\`, or give its component the providers as a list: \`providers: [a, b]\`.`,
    );
  }
  const { settings, foreign } = resolveSettings(system, config, env);
  const server = system.server(settings, env);
  try {
    system.requireLogin?.(settings, env);
  } catch (error) {
    if (!(error instanceof SteadyError) || foreign.length === 0) throw error;
    throw new SteadyError(
      `${error.message} The environment's login is not used, since ${foreign[0]} names another server.`,
    );
  }
  const formerly = String(settings.movedFrom ?? "").split(",");
  const serves = (issuer: string): boolean =>
    issuer === server || formerly.some((address) => address.trim().replace(/\/+$/, "") === issuer);
  const lookups = new Lookups();
  return {
    server,
    serves,
    secrets: Object.entries(settings).flatMap(([key, value]) => (system.settings[key]?.secret ? [value] : [])),
    client: lazy(async () => system.connect(settings, env, config, lookups)),
    lookups,
    assertServes(issuer) {
      if (serves(issuer)) return;
      throw new SteadyError(
        `This resource lives on ${issuer}, but the settings now name ${server}, where its id may mean another object. ` +
          `Point the settings back. If it is the same server at a new address, set the value ${issuer} with ` +
          `${waysToSet(system, "movedFrom")} and run \`pulumi up\` once.`,
      );
    },
  };
}
