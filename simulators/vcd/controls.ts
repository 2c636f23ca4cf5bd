import { ADMINISTRATOR, TENANT } from "./accounts";
import { removeDisk } from "./disks";
import { newId, VCD_IDS } from "./ids";
import type { IndependentDisk, Lease, Named, Network, Template, Vapp, Vm } from "./model";
import { type Right, ROLES, type Role } from "./rights";
import type { Server } from "./server";
import { makeSetup, type VcdSetup } from "./setup";
import type { Operation, TaskFailure } from "./tasks";
import { attachmentIdOf } from "./vapp-networks";
import { hiddenVapp, newVapp } from "./vapps";
import { cloneVm } from "./vm/create";
import { type NicRequest, setNics } from "./vm/nics";
import { awaitLeases, powerOn, undeploy } from "./vm/power";
import { checkName } from "./vm/reconfigure";

/** A copy of a VM as the server holds it, passwords included. */
export interface VmView extends Vm {
  vappName: string;
  standalone: boolean;
  /** The properties that have a value set, from all sections. */
  guestProperties: Record<string, string>;
}

/** Fields to overwrite, or a function that changes the VM in place. Nothing is validated. */
export type VmEdit = Partial<Vm> | ((vm: Vm) => void);

export interface NewVm extends Partial<Omit<Vm, "nics">> {
  name: string;
  /** "shop" by default, and null for a standalone VM. */
  vapp?: string | null;
  /** "debian-12" of the catalog "base" by default. */
  template?: string;
  /** By default one NIC on "lan". The index defaults to the position, and the mode to POOL. */
  nics?: (Partial<NicRequest> & { network: string })[];
  /** True by default. */
  powerOn?: boolean;
}

/** What a test can do behind the client's back. VMs, vApps and templates are given by URN or by name. */
export interface VcdControls extends VcdSetup {
  /** The ids of what a fresh server holds. */
  readonly ids: typeof VCD_IDS;
  /** Every VM outside templates, hidden ones too, oldest first. */
  vms(): VmView[];
  /** Throws unless exactly one VM matches. */
  vm(vm: string): VmView;
  vapps(): Vapp[];
  /** Every independent disk. */
  disks(): IndependentDisk[];
  /** The networks of every vApp, each with the id that it has there. */
  vappNetworks(): (Network & { vappId: string })[];
  /** Changes a vApp in place. Nothing is validated. */
  editVapp(vapp: string, edit: (vapp: Vapp) => void): void;
  /** Changes an independent disk in place. Nothing is validated. */
  editDisk(disk: string, edit: (disk: IndependentDisk) => void): void;
  deleteDisk(disk: string): void;
  /** Sets the organization's longest leases, in seconds. A longer one is cut down without a word. */
  limitLeases(limits: Lease): void;
  /** Every task so far, oldest first. */
  tasks(): { operation: Operation; owner: string; status: string }[];
  addVm(vm: NewVm): VmView;
  editVm(vm: string, edit: VmEdit): void;
  deleteVm(vm: string): void;
  /** It keeps its id and its NICs. */
  moveVm(vm: string, vapp: string): void;
  /** The VM answers 403 and leaves the queries, but its vApp still lists it. */
  hideVm(vm: string, hidden?: boolean): void;
  /** A graceful stop then fails its task, or with "hang" runs until the task is cancelled. "stop" undoes this. */
  ignoreShutdown(vm: string, how?: Vm["onShutdown"]): void;
  /** Republishes a template: the edit applies to each of its VMs. */
  editTemplate(template: string, edit: VmEdit): void;
  /** The template can then be used only with AllEULAsAccepted. */
  requireEula(template: string): void;
  deleteTemplate(template: string): void;
  renameTemplate(template: string, name: string): void;
  renameCatalog(catalog: string, name: string): void;
  renameVdc(name: string): void;
  renamePolicy(policy: string, name: string): void;
  /** Adds a placement policy, and returns its id. */
  addPolicy(name: string): string;
  /** Adds an independent disk, and returns its id. */
  addDisk(name: string): string;
  /** Attaches the named org networks, by default all of them. Returns the vApp's id. */
  addVapp(name: string, networks?: string[]): string;
  renameVapp(vapp: string, name: string): void;
  /**
   * The vApp is no longer shared with the user, who becomes a vApp Author, since an administrator sees them all.
   * It and its VMs then answer 403 and leave every list, exactly as if they had been deleted.
   */
  hideVapp(vapp: string, hidden?: boolean): void;
  /** Only decides whether the user sees every vApp, as the Organization Administrator that it is at first does. */
  setRole(role: "Organization Administrator" | "vApp Author"): void;
  /** The user's rights. */
  rights(): Right[];
  /** Gives the user a predefined role with just its rights, or a role of its own with these. */
  setRights(rights: Role | readonly Right[]): void;
  /** The vApp's storage lease runs out. Its VMs are stopped, and no longer link to it. */
  expireLease(vapp: string): void;
  /** A write is refused while this many tasks run. Without a number there is no limit. */
  limitOperations(most?: number): void;
  /** The user may then read a VM's metadata, but not write it. */
  denyMetadata(denied?: boolean): void;
  /** Its VMs go with it. */
  deleteVapp(vapp: string): void;
  failNextTask(operation: Operation, failure?: TaskFailure): void;
  /** Withdraws the failures that no task has met. */
  clearFailures(): void;
  /** A token that can be exchanged again and again. */
  issueApiToken(org?: "System"): string;
  issueBearerToken(org?: "System"): string;
  /** A token that each exchange spends and replaces. */
  issueServiceAccountToken(): string;
  /** Ends every session. API and service account tokens stay good. */
  expireLogins(): void;
}

function one<T extends Named>(list: T[], key: string, kind: string): T {
  const [match, ...others] = list.filter(({ id, name }) => id === key || name === key);
  if (!match || others.length > 0) throw new Error(`${match ? "more than one" : "no"} ${kind} ${JSON.stringify(key)}`);
  return match;
}

function applyEdit(vm: Vm, edit: VmEdit): void {
  if (typeof edit === "function") edit(vm);
  else Object.assign(vm, structuredClone(edit));
}

function viewOf(server: Server, vm: Vm): VmView {
  const { name, autoNature } = one(server.vapps, vm.parentId, "vApp");
  const set = vm.productSections
    .flatMap(({ properties }) => properties)
    .flatMap(({ key, value }) => (value === undefined ? [] : [[key, value]]));
  return { ...structuredClone(vm), vappName: name, standalone: autoNature, guestProperties: Object.fromEntries(set) };
}

function addVm(server: Server, given: NewVm): Vm {
  const {
    vapp: vappKey = "shop",
    template = VCD_IDS.debian,
    nics = [{ network: "lan" }],
    powerOn: on = true,
    ...fields
  } = given;
  const vapp = vappKey === null ? hiddenVapp(given.name) : one(server.vapps, vappKey, "vApp");
  const [source] = one(server.templates, template, "template").vms as [Vm];
  const vm = cloneVm(server, source, checkName(server.childrenOf(vapp.id), given.name), vapp.id);
  setNics(
    server,
    vm,
    nics.map((nic, index) => ({ index, mode: "POOL", adapterType: "VMXNET3", ...nic })),
    0,
  );
  if (on) powerOn(vm);
  applyEdit(vm, fields);
  if (vappKey === null) server.vapps.push(vapp);
  server.vms.push(vm);
  awaitLeases(server, vm);
  return vm;
}

export function makeControls(server: () => Server): VcdControls {
  const vm = (key: string): Vm => one(server().vms, key, "VM");
  const vapp = (key: string): Vapp => one(server().vapps, key, "vApp");
  const template = (key: string): Template => one(server().templates, key, "template");
  return {
    ...makeSetup(server),
    ids: VCD_IDS,
    vms: () => server().vms.map((each) => viewOf(server(), each)),
    vm: (key) => viewOf(server(), vm(key)),
    vapps: () => structuredClone(server().vapps),
    disks: () => structuredClone(server().disks),
    vappNetworks: () =>
      server().vapps.flatMap((each) =>
        each.networks.map((network) => ({
          ...structuredClone(network),
          id: attachmentIdOf(each, network),
          vappId: each.id,
        })),
      ),
    editVapp: (key, edit) => edit(vapp(key)),
    editDisk: (key, edit) => edit(one(server().disks, key, "disk")),
    deleteDisk: (key) => removeDisk(server(), one(server().disks, key, "disk")),
    limitLeases(limits) {
      server().leaseLimits = { ...limits };
    },
    tasks: () =>
      server()
        .tasks.history()
        .map(({ operation, owner, status }) => ({ operation, owner: owner.name, status })),
    addVm: (given) => viewOf(server(), addVm(server(), given)),
    editVm: (key, edit) => applyEdit(vm(key), edit),
    deleteVm: (key) => server().removeVm(vm(key)),
    moveVm: (key, to) => applyEdit(vm(key), { parentId: vapp(to).id }),
    hideVm: (key, hidden = true) => applyEdit(vm(key), { hidden }),
    ignoreShutdown: (key, onShutdown = "fail") => applyEdit(vm(key), { onShutdown }),
    editTemplate(key, edit) {
      for (const each of template(key).vms) applyEdit(each, edit);
    },
    requireEula(key) {
      template(key).hasEula = true;
    },
    deleteTemplate(key) {
      server().templates.splice(server().templates.indexOf(template(key)), 1);
    },
    renameTemplate(key, name) {
      template(key).name = name;
    },
    renameCatalog(key, name) {
      one(server().catalogs, key, "catalog").name = name;
    },
    renameVdc(name) {
      server().vdc.name = name;
    },
    renamePolicy(key, name) {
      one(server().policies, key, "policy").name = name;
    },
    addPolicy(name) {
      const id = newId("vdcComputePolicy");
      server().policies.push({ id, name, isSizingOnly: false, cpuCount: null, coresPerSocket: null, memory: null });
      return id;
    },
    addDisk(name) {
      const id = newId("disk");
      server().disks.push({ id, name, sizeMb: 10_240, adapterType: 5 });
      return id;
    },
    addVapp(name, networks) {
      const all = server().networks;
      const made = newVapp(
        checkName(server().vapps, name),
        networks?.map((key) => one(all, key, "network")) ?? [...all],
      );
      server().vapps.push(made);
      return made.id;
    },
    renameVapp(key, name) {
      vapp(key).name = name;
    },
    hideVapp(key, hidden = true) {
      vapp(key).hidden = hidden;
      if (hidden) server().accounts.setRole("vApp Author");
    },
    setRole: (role) => server().accounts.setRole(role),
    rights: () => [...server().accounts.rights],
    setRights(rights) {
      if (typeof rights !== "string") return server().accounts.setRights(rights);
      if (!Object.hasOwn(ROLES, rights))
        throw new Error(`unknown role ${JSON.stringify(rights)}: choose from ${Object.keys(ROLES).join(", ")}`);
      server().accounts.setRights(ROLES[rights], rights);
    },
    expireLease(key) {
      vapp(key).deployed = false;
      vapp(key).expiredAt = new Date(Date.now() - 60_000).toISOString();
      for (const each of server().childrenOf(vapp(key).id)) if (each.deployed) undeploy(each);
    },
    limitOperations(most = Number.POSITIVE_INFINITY) {
      server().tasks.limit = most;
    },
    denyMetadata(denied = true) {
      server().accounts.mayWriteMetadata = !denied;
    },
    deleteVapp: (key) => server().removeVapp(vapp(key)),
    failNextTask: (operation, failure = {}) => server().tasks.failNext(operation, failure),
    clearFailures: () => server().tasks.clearFailures(),
    issueApiToken: (org) => server().accounts.issueApiToken(org ? ADMINISTRATOR : TENANT),
    issueBearerToken: (org) => server().accounts.openSession(org ? ADMINISTRATOR : TENANT),
    issueServiceAccountToken: () => server().accounts.issueServiceAccountToken(),
    expireLogins: () => server().accounts.expire(),
  };
}
