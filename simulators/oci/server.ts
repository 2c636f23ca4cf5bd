import { createHash } from "node:crypto";
import type { Scheduler } from "../harness";
import { Accounts } from "./accounts";
import {
  APPLIANCE_DOMAINS,
  COMPARTMENTS,
  IMAGES,
  NETWORKS,
  NSGS,
  OCI_IDS,
  PUBLIC_DOMAINS,
  SHAPES,
  TAG_NAMESPACES,
} from "./catalog";
import type { Revocation } from "./control-types";
import type { OciDialect } from "./dialects";
import type {
  BootVolume,
  DefinedTags,
  Instance,
  Machine,
  PublicIp,
  SecurityGroup,
  Vnic,
  Volume,
  WorkRequest,
} from "./model";
import { type OciPermission, permissionsOf } from "./permissions";

const SLOW_MS = 300;

/** Everything that one simulated region holds. */
export class Server {
  readonly accounts = new Accounts();
  readonly compartments = new Set(COMPARTMENTS);
  readonly networks = new Map(NETWORKS);
  readonly securityGroups = new Map<string, SecurityGroup>(
    NSGS.map((id) => [id, { id, compartmentId: OCI_IDS.compartment, vcnId: OCI_IDS.vcn, lifecycleState: "AVAILABLE" }]),
  );
  readonly images = new Map(IMAGES);
  readonly shapes = new Map(SHAPES);
  readonly machines = new Map<string, Machine>();
  readonly vnics = new Map<string, Vnic>();
  readonly bootVolumes = new Map<string, BootVolume>();
  readonly volumes = new Map<string, Volume>();
  readonly publicIps = new Map<string, PublicIp>();
  readonly workRequests = new Map<string, WorkRequest>();
  /** The private addresses and host names in use, each as "network name". */
  readonly taken = new Set<string>();
  readonly retries = new Map<string, { request: string; instanceId: string; workRequestId: string | undefined }>();
  readonly tagNamespaces = new Map(Object.entries(TAG_NAMESPACES));
  /** By compartment, in place of the usual ones. */
  readonly tagDefaults = new Map<string, DefinedTags>();
  /** The tags that each object got from defaults, by its id. */
  readonly defaultedTags = new Map<string, DefinedTags>();
  readonly lateFailures: string[] = [];
  readonly isAppliance: boolean;
  domains: readonly [string, ...string[]];
  readonly permissions: Set<OciPermission>;
  revocations: Revocation[] = [];
  clockSkew = 0;
  private readonly counters = new Map<string, number>();

  constructor(
    private readonly scheduler: Scheduler,
    readonly dialects: ReadonlySet<OciDialect>,
  ) {
    this.isAppliance = dialects.has("appliance") || dialects.has("appliance-null");
    this.permissions = permissionsOf(dialects.has("least-rights"));
    this.domains = this.isAppliance ? APPLIANCE_DOMAINS : PUBLIC_DOMAINS;
  }

  next(counter: string): number {
    const count = (this.counters.get(counter) ?? 0) + 1;
    this.counters.set(counter, count);
    return count;
  }

  /** The nth object of a type has the same id on every fresh server. */
  newId(type: string): string {
    const unique = createHash("sha256").update(`${type} ${this.next(type)}`);
    return `ocid1.${type}.oc1.phx.${unique.digest("hex").slice(0, 40)}`;
  }

  clock(): number {
    return Date.now() + this.clockSkew;
  }

  now(): string {
    const time = new Date(this.clock()).toISOString();
    return this.isAppliance ? time.replace("Z", "417+00:00") : time;
  }

  /** Moves an object's etag, although no field of it may have changed. */
  touch(id: string): void {
    this.next(id);
  }

  etag(object: { id: string }): string {
    const hash = createHash("sha256").update(JSON.stringify([object, this.counters.get(object.id)]));
    const hex = hash.digest("hex");
    return this.isAppliance ? hex.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5") : hex;
  }

  later(key: string, work: () => void): void {
    this.scheduler.later(work, { key, delay: this.dialects.has("slow") ? SLOW_MS : undefined });
  }

  /** A poll ends the passing state that it asks about. */
  poll(key: string): void {
    if (!this.dialects.has("slow")) this.scheduler.hurry(key);
  }

  /** Keeps a lagging list at what it showed before a write. */
  lag(machine: Machine, before: Instance | null): void {
    if (!this.dialects.has("lagging-lists") || machine.listed !== undefined) return;
    machine.listed = structuredClone(before);
    this.afterAWhile(() => delete machine.listed);
  }

  /** Work that no poll hurries. */
  afterAWhile(work: () => void): void {
    this.scheduler.later(work, { delay: SLOW_MS });
  }
}
