import { type Config, defineSystem, type System } from "../../core/connection/system";
import { SteadyError } from "../../core/errors";
import { namesCredential } from "../../core/values/credential-names";
import { call } from "./failure";
import type { Provider } from "./types";

/** A provider that has been configured, with what the resources of one run share. */
export class Client {
  /** The credentials that resources of this run have changed, for the deletions that still hold the former ones. */
  readonly rotations = new Map<string, string>();
  /** What the provider has been given of credentials in config. */
  readonly credentials = new Set<string>();
  private readonly servers: Record<string, string> = {};

  constructor(
    readonly provider: Provider,
    private readonly config: Config,
    private readonly movedFrom: readonly string[],
  ) {}

  async configure(): Promise<this> {
    const get = (key: string): string | undefined => {
      const value = this.config.get(key);
      const origin = originOf(value);
      if (value && namesCredential(key)) this.credentials.add(value);
      else if (origin) this.servers[key] = origin;
      return value;
    };
    const require = (key: string): string => get(key) ?? missing(key);
    await call("configure", () => this.provider.configure?.({ config: { get, require } }));
    return this;
  }

  /** Throws if config now names another server than the one that issued the object's id, and records the present ones. */
  keepToServers(memo: { servers?: Record<string, string> }): void {
    for (const [key, former] of Object.entries(memo.servers ?? {})) {
      const present = originOf(this.config.get(key)) ?? former;
      if (present === former || this.movedFrom.includes(former)) continue;
      throw new SteadyError(
        `This resource lives on ${former}, but the config ${key} now names ${present}, where its id may mean another ` +
          "object. Point the config back. If it is the same server at a new address, run `pulumi up` and then " +
          `\`pulumi refresh\` with PULUMI_STEADY_MOVED_FROM=${former}.`,
      );
    }
    if (Object.keys(this.servers).length > 0) memo.servers = { ...this.servers };
  }
}

const originOf = (text = ""): string | undefined =>
  /^https?:/i.test(text) && URL.canParse(text) ? new URL(text).origin : undefined;

function missing(key: string): never {
  throw new Error(`Missing required configuration key: ${key}`);
}

export function systemFor(name: string, provider: Provider): System<Client> {
  return defineSystem({
    name,
    settings: {},
    server: () => "its provider's server",
    connect: (_, env, config) => {
      const movedFrom = (env.PULUMI_STEADY_MOVED_FROM ?? "").split(",").flatMap((one) => originOf(one.trim()) ?? []);
      return new Client(provider, config, movedFrom).configure();
    },
  });
}
