import type { Names } from "../schema/field";
import type { Path } from "../values/path";
import { type Connection, openConnection } from "./connection";
import { shortHash } from "./hash";
import { Renames } from "./renames";
import type { Request } from "./request";
import type { Config } from "./settings";
import type { Environment, System } from "./system";

export interface Message {
  readonly urn: string | undefined;
  /** `progress` is shown while it lasts, and then forgotten. */
  readonly level: "info" | "warning" | "progress";
  readonly text: string;
}

/** What `check` learned of a resource, for the calls that follow it in the same run. */
export interface Plan extends Request {
  readonly secrets: readonly Path[];
  readonly learned?: readonly Path[];
  readonly allowReplace?: boolean;
  /** Whether the engine holds an object for it. */
  readonly exists?: boolean;
  /** Set once `diff` has asked for a replacement that deletes first. */
  deletesFirst?: boolean;
}

/** What the resources of one provider process share. It lasts for one run of the engine. */
export class Host {
  config: Config = { get: () => undefined };
  /** The type and id of each object that `create` returned. */
  readonly created = new Set<string>();
  /** By key: the names that this run's refresh found. */
  readonly names = new Map<string, Names>();
  readonly renames = new Renames();
  private readonly plans = new Map<string, Plan>();
  private readonly plansByUrn = new Map<string, Plan>();
  private readonly connections = new Map<System, Connection>();

  constructor(
    private readonly env: Environment,
    readonly log: (message: Message) => Promise<void>,
  ) {}

  connection(system: System): Connection {
    const connection = this.connections.get(system) ?? openConnection(system, this.config, this.env);
    this.connections.set(system, connection);
    return connection;
  }

  /** Files the plan under a key that stays with the resource through renames, and returns that key. */
  file(plan: Plan, storedKey: string | undefined): string {
    let key = storedKey ?? shortHash(plan.urn);
    while ((this.plans.get(key)?.urn ?? plan.urn) !== plan.urn) key = shortHash(key + plan.urn);
    this.plans.set(key, plan);
    this.plansByUrn.set(plan.urn, plan);
    return key;
  }

  /** Nothing, if the resource has not been checked in this run: a refresh or a deletion does without. */
  plan(key: string | undefined): Plan | undefined {
    return this.plans.get(key ?? "");
  }

  planFor(urn: string): Plan | undefined {
    return this.plansByUrn.get(urn);
  }
}
