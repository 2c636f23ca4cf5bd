import type { Scheduler } from "../harness";
import { Accounts, type User } from "./accounts";
import type { AwxDialect } from "./dialects";
import { Jobs } from "./jobs";
import { Overlap } from "./overlap";
import type { Kind } from "./store/kinds";
import { type Columns, Store } from "./store/store";
import { IdSets, type Values } from "./store/table";

/** What a sync finds at an address. */
export interface Repository {
  /** By default `deploy/web.yml` and `site.yml`. */
  playbooks?: readonly string[];
  /** Every sync fails, and prints this. */
  failure?: string;
  /** A sync fails unless the project's credential has this password. */
  password?: string;
}

/** Everything that a reset throws away. */
export class Server {
  readonly store: Store;
  readonly accounts = new Accounts();
  readonly jobs: Jobs;
  readonly forbidden = new IdSets<Kind>();
  readonly overlap = new Overlap();
  /** The inventories whose deletion a user who is no superuser is watching. That user's next look overlaps its end. */
  readonly watchedDeletions = new Set<number>();
  /** The `all` variables that each source gave at its last sync. */
  readonly syncedKeys = new Map<number, string[]>();
  /** By address, what a test has put there. */
  readonly repositories = new Map<string, Repository>();
  readonly projectUpdates = new Map<number, Values>();
  /** Set while deletions are stalled: the inventories whose deletion task was lost. */
  stalled: number[] | undefined;
  /** A malformed named URL makes the real server miss the next valid one. */
  namedUrlsConfused = false;

  constructor(
    readonly scheduler: Scheduler,
    readonly dialects: ReadonlySet<AwxDialect>,
    columns: Columns,
  ) {
    this.store = new Store(columns);
    this.jobs = new Jobs(scheduler);
  }
}

/** Someone at work on the server. */
export interface Actor {
  server: Server;
  user: User;
  /** Forbidden objects are not hidden from them. */
  seesAll: boolean;
}

export function isForbidden(actor: Actor, kind: Kind, id: number): boolean {
  return !actor.seesAll && actor.server.forbidden.get(kind).has(id);
}
