import { demand, forbidden } from "./errors";
import { byReference, newId, uuidOf } from "./ids";
import { type Network, STATUS, type Vapp, type Vm } from "./model";
import type { Server } from "./server";
import type { Job } from "./tasks";
import { demandStopped, readNetworks } from "./vapp-networks";
import { emptyVm, sourcedVm } from "./vm/create";
import { awaitLeases, powerOn, undeploy } from "./vm/power";
import { checkName } from "./vm/reconfigure";
import type { Xml } from "./xml";

const SHORTEST_LEASE = 3600;

export const newVapp = (name: string, networks: Network[] = []): Vapp => ({
  id: newId("vapp"),
  name,
  description: "",
  networks,
  autoNature: false,
});

export function hiddenVapp(vmName: string): Vapp {
  const vapp = newVapp(vmName);
  return { ...vapp, name: `${vmName}-${uuidOf(vapp.id)}`, autoNature: true };
}

function demandRemovable(vm: Vm): void {
  demand(!vm.deployed, `The requested operation could not be executed on VM "${vm.name}". Stop the VM and try again.`);
  demand(!vm.disks.some(({ independent }) => independent), `VM "${vm.name}" has an independent disk attached.`);
}

/** A copy keeps the vApp of its source busy. */
function sourceLocks(server: Server, items: Xml[]): string[] {
  return items.flatMap((item) => byReference(server.vms, item.href("Source"))?.parentId ?? []);
}

/** Builds the request's VMs. Each stands in the server for a moment, so that the next sees its name and addresses. */
function planVms(server: Server, request: Xml, vapp: Vapp): () => void {
  const [vms, vapps] = [server.vms, server.vapps];
  const made: Vm[] = [];
  try {
    server.vapps = [vapp, ...vapps];
    for (const item of request.children.filter(({ name }) => /^(Sourced.*Item|CreateItem|CreateVm)$/.test(name))) {
      const vm = (item.name.startsWith("Create") ? emptyVm : sourcedVm)(server, item, request, vapp.id);
      checkName(server.childrenOf(vapp.id), vm.name);
      if (request.is("powerOn")) powerOn(vm);
      made.push(vm);
      server.vms = [...vms, ...made];
    }
  } finally {
    Object.assign(server, { vms, vapps });
  }
  return () => {
    server.vms.push(...made);
    for (const vm of made) awaitLeases(server, vm);
  };
}

export function recompose(server: Server, vapp: Vapp, request: Xml): Job {
  const doomed = request.all("DeleteItem").map((item) => server.vm(item.attribute("href") ?? ""));
  return {
    operation: doomed.length > 0 ? "deleteVm" : "createVm",
    owner: vapp,
    locks: [vapp.id, ...doomed.map(({ id }) => id), ...sourceLocks(server, request.all("SourcedItem"))],
    plan() {
      server.vapp(vapp.id);
      const name = checkName(
        server.vapps.filter(({ id }) => id !== vapp.id),
        request.attribute("name") || vapp.name,
      );
      for (const vm of doomed) {
        if (vm.parentId !== vapp.id) throw forbidden(vm.id);
        demandRemovable(vm);
      }
      const section = request.child("InstantiationParams")?.child("NetworkConfigSection");
      const networks = section ? readNetworks(server, vapp, section) : vapp.networks;
      const addVms = planVms(server, request, { ...vapp, networks });
      return () => {
        Object.assign(vapp, { name, networks, description: request.text("Description") ?? vapp.description });
        addVms();
        for (const vm of doomed) server.removeVm(vm);
      };
    },
  };
}

/** The vApp exists at once, and is busy until its task ends. */
export function compose(server: Server, request: Xml): { vapp: Vapp; job: Job } {
  const vapp = newVapp(checkName(server.vapps, request.attribute("name")));
  return { vapp, job: { ...recompose(server, vapp, request), operation: "composeVapp" } };
}

export function createStandalone(server: Server, request: Xml): Job {
  const vapp = hiddenVapp(checkName([], request.attribute("name")));
  return {
    operation: "createVm",
    owner: vapp,
    locks: [vapp.id, ...sourceLocks(server, request.all("SourcedVmTemplateItem"))],
    plan() {
      const addVms = planVms(server, request, vapp);
      return () => {
        server.vapps.push(vapp);
        addVms();
      };
    },
  };
}

export function deleteVm(server: Server, vm: Vm): Job {
  return {
    operation: "deleteVm",
    owner: vm,
    locks: [vm.parentId, vm.id],
    plan() {
      demandRemovable(vm);
      return () => server.removeVm(vm);
    },
  };
}

export function deleteVapp(server: Server, vapp: Vapp): Job {
  return {
    operation: "deleteVapp",
    owner: vapp,
    locks: allOf(server, vapp),
    plan() {
      demandStopped(server, vapp);
      server.childrenOf(vapp.id).forEach(demandRemovable);
      return () => server.removeVapp(vapp);
    },
  };
}

/** A lease that is longer than the organization allows is cut down without a word. */
export function writeLease(server: Server, vapp: Vapp, section: Xml): Job {
  const granted = (name: string, limit: number): number => {
    const asked = section.integer(name) ?? limit;
    demand(asked === 0 || asked >= SHORTEST_LEASE, `${name} must be 0, or at least ${SHORTEST_LEASE}.`);
    return limit === 0 ? asked : Math.min(asked || limit, limit);
  };
  return {
    operation: "vappLease",
    owner: vapp,
    locks: [vapp.id],
    plan() {
      const runtime = granted("DeploymentLeaseInSeconds", server.leaseLimits.runtime);
      const storage = granted("StorageLeaseInSeconds", server.leaseLimits.storage);
      return () => Object.assign(vapp, { lease: { runtime, storage }, expiredAt: undefined });
    },
  };
}

const allOf = (server: Server, vapp: Vapp): string[] => [vapp.id, ...server.childrenOf(vapp.id).map(({ id }) => id)];

export function startVapp(server: Server, vapp: Vapp): Job {
  return {
    operation: "powerOn",
    owner: vapp,
    locks: allOf(server, vapp),
    plan() {
      const vms = server.childrenOf(vapp.id);
      demand(vms.length > 0, `The requested operation could not be executed since vApp "${vapp.name}" has no VMs.`);
      return () => {
        for (const vm of vms.filter(({ status }) => status !== STATUS.on)) {
          powerOn(vm);
          awaitLeases(server, vm);
        }
        vapp.deployed = true;
      };
    },
  };
}

export function undeployVapp(server: Server, vapp: Vapp, action: string | undefined): Job {
  return {
    operation: "undeploy",
    owner: vapp,
    locks: allOf(server, vapp),
    plan() {
      demand(
        server.isDeployed(vapp),
        `The requested operation could not be executed since vApp "${vapp.name}" is not running.`,
      );
      return () => {
        for (const vm of server.childrenOf(vapp.id)) if (vm.deployed) undeploy(vm, action);
        vapp.deployed = false;
      };
    },
  };
}
