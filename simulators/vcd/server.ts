import type { Scheduler } from "../harness";
import { Accounts } from "./accounts";
import type { VcdDialect } from "./dialects";
import { demand, found } from "./errors";
import { byReference, fixedId, VCD_IDS } from "./ids";
import {
  type Catalog,
  type CatalogEntry,
  type IndependentDisk,
  type Lease,
  type Named,
  type Network,
  type Policy,
  STATUS,
  shown,
  type Template,
  type Vapp,
  type Vm,
} from "./model";
import { LEAST_RIGHTS } from "./rights";
import { Tasks } from "./tasks";
import { VERSIONS } from "./versions";

export const VDC_NAME = "main";
const QUERY_LAG_MS = 1000;

export interface Settings {
  url: string;
  org: string;
  dialects: ReadonlySet<VcdDialect>;
  scheduler: Scheduler;
}

/** One org with one VDC, and all that is in it. */
export class Server {
  readonly org: Named;
  readonly vdc: Named = { id: VCD_IDS.vdc, name: VDC_NAME };
  /** What hrefs start with. */
  readonly base: string;
  readonly versions: string[];
  readonly scheduler: Scheduler;
  readonly accounts: Accounts;
  readonly tasks: Tasks;
  readonly storageProfiles: Named[] = ["gold", "silver"].map((name, n) => ({
    id: fixedId("vdcstorageProfile", 10 + n),
    name,
  }));
  readonly networks: Network[] = [];
  readonly catalogs: Catalog[] = [];
  readonly media: CatalogEntry[] = [];
  readonly policies: Policy[] = [];
  readonly disks: IndependentDisk[] = [];
  /** The organization's longest leases, which are also those of a new vApp. */
  leaseLimits: Lease = { runtime: 0, storage: 0 };
  templates: Template[] = [];
  vapps: Vapp[] = [];
  vms: Vm[] = [];
  /** What queries see while they lag. */
  staleIndex: { vms: Vm[]; vapps: Vapp[] } | undefined;
  private serial = 0;

  constructor(private readonly settings: Settings) {
    this.org = { id: VCD_IDS.org, name: settings.org };
    this.base = this.has("public-host") ? "https://vcd.public.invalid" : settings.url;
    const newest = this.has("api-36.1") ? "36.1" : this.has("api-37.0") ? "37.0" : undefined;
    this.versions = newest ? VERSIONS.slice(0, VERSIONS.indexOf(newest) + 1) : VERSIONS;
    this.scheduler = settings.scheduler;
    this.accounts = new Accounts(this.has("revoke-on-reuse"));
    if (this.has("least-rights")) this.accounts.setRights(LEAST_RIGHTS);
    this.tasks = new Tasks(this);
  }

  has(dialect: VcdDialect): boolean {
    return this.settings.dialects.has(dialect);
  }

  nextSerial(): number {
    return ++this.serial;
  }

  visibleVms(): Vm[] {
    const unshared = new Set(this.vapps.flatMap(({ id, hidden }) => (hidden ? [id] : [])));
    return this.vms.filter(({ hidden, parentId }) => !hidden && !unshared.has(parentId));
  }

  vm(reference: string): Vm {
    return found(byReference(this.visibleVms(), reference), reference);
  }

  vapp(reference: string): Vapp {
    return found(byReference(shown(this.vapps), reference), reference);
  }

  templateVms(): Vm[] {
    return this.templates.flatMap(({ vms }) => vms);
  }

  childrenOf(vappId: string): Vm[] {
    return this.vms.filter(({ parentId }) => parentId === vappId);
  }

  isDeployed(vapp: Vapp): boolean {
    const vms = this.childrenOf(vapp.id);
    return vms.some(({ deployed }) => deployed || vapp.deployed);
  }

  /** The VMs to which an independent disk is attached. */
  holdersOf(diskId: string): Vm[] {
    return this.vms.filter(({ disks }) => disks.some(({ independent }) => independent === diskId));
  }

  statusOf(vapp: Vapp): number {
    const [first = STATUS.resolved, ...others] = new Set(this.childrenOf(vapp.id).map(({ status }) => status));
    return others.length > 0 ? STATUS.mixed : first;
  }

  storageProfileName(href: string): string {
    const profile = href.includes("/vdcStorageProfile/") ? byReference(this.storageProfiles, href) : undefined;
    demand(profile, `The storage profile ${href} is not available in this VDC.`);
    return profile.name;
  }

  removeVm(vm: Vm): void {
    this.vms = this.vms.filter(({ id }) => id !== vm.id);
    this.vapps = this.vapps.filter(({ id, autoNature }) => !(autoNature && id === vm.parentId));
  }

  removeVapp(vapp: Vapp): void {
    this.vms = this.vms.filter(({ parentId }) => parentId !== vapp.id);
    this.vapps = this.vapps.filter(({ id }) => id !== vapp.id);
  }

  /** Called before a task changes anything. */
  holdIndex(): void {
    if (!this.has("lagging-queries") || this.staleIndex) return;
    this.staleIndex = structuredClone({ vms: this.vms, vapps: this.vapps });
    this.scheduler.later(
      () => {
        this.staleIndex = undefined;
      },
      { delay: QUERY_LAG_MS },
    );
  }
}
