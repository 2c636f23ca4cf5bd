// The controls that add what an administrator provides.
import { newId } from "./ids";
import type { Catalog, Named, Policy, Vm } from "./model";
import { templateVm } from "./seed";
import type { Server } from "./server";

export interface NewTemplate extends Partial<Pick<Vm, "cpus" | "memory" | "osType">> {
  name: string;
  id?: string;
  /** The names of its VMs. By default it has one, of its own name. */
  vms?: string[];
  diskSizeInMb?: number;
}

/** Each takes the place of what has the same name. A catalog is made when it is first named. */
export interface VcdSetup {
  renameOrg(name: string): void;
  addStorageProfile(name: string): void;
  /** An org network, by default with a /24 of its own. */
  addNetwork(name: string, subnets?: string[]): void;
  addComputePolicy(policy: Pick<Policy, "name" | "isSizingOnly"> & Partial<Policy>): void;
  addTemplate(catalog: string, template: NewTemplate): void;
  addMedia(catalog: string, name: string, id?: string): void;
}

/** A namesake is changed in place, since others may refer to it. */
function put<T extends Named>(list: T[], entry: T, isSame = (other: T): boolean => other.name === entry.name): void {
  const namesake = list.find(isSame);
  if (list.some((other) => other !== namesake && other.id === entry.id)) throw new Error(`the id ${entry.id} is taken`);
  if (namesake) Object.assign(namesake, entry);
  else list.push(entry);
}

export function makeSetup(server: () => Server): VcdSetup {
  const idIn = (list: readonly Named[], name: string, kind: string): string =>
    list.find((each) => each.name === name)?.id ?? newId(kind);
  const catalogNamed = (name: string): Catalog => {
    const { catalogs, org } = server();
    if (!catalogs.some((each) => each.name === name)) catalogs.push({ id: newId("catalog"), name, org: org.name });
    return catalogs.find((each) => each.name === name) as Catalog;
  };
  return {
    renameOrg(name) {
      const { org, catalogs } = server();
      for (const catalog of catalogs) if (catalog.org === org.name) catalog.org = name;
      org.name = name;
    },
    addStorageProfile(name) {
      const { storageProfiles } = server();
      put(storageProfiles, { id: idIn(storageProfiles, name, "vdcstorageProfile"), name });
    },
    addNetwork(name, given) {
      const { networks } = server();
      const own = `10.${200 + (networks.length >> 8)}.${networks.length & 255}.0/24`;
      const subnets = given ?? networks.find((each) => each.name === name)?.subnets ?? [own];
      put(networks, { id: idIn(networks, name, "network"), name, kind: "org", subnets });
    },
    addComputePolicy(policy) {
      const { policies } = server();
      const id = idIn(policies, policy.name, "vdcComputePolicy");
      put(policies, { id, cpuCount: null, coresPerSocket: null, memory: null, ...policy });
    },
    addTemplate(catalogName, { name, id = newId("vapptemplate"), vms: names = [name], diskSizeInMb, ...size }) {
      const catalog = catalogNamed(catalogName);
      if (names.length === 0) throw new Error("a template needs a VM");
      const vms = names.map((vmName) => ({ ...templateVm(vmName, id), ...size }));
      for (const disk of vms.flatMap(({ disks }) => disks)) disk.sizeMb = diskSizeInMb ?? disk.sizeMb;
      const template = { id, name, catalog, itemId: newId("catalogitem"), vms, hasEula: false };
      put(server().templates, template, (other) => other.name === name && other.catalog === catalog);
    },
    addMedia(catalogName, name, id = newId("media")) {
      const catalog = catalogNamed(catalogName);
      const image = { id, name, catalog, itemId: newId("catalogitem") };
      put(server().media, image, (other) => other.name === name && other.catalog === catalog);
    },
  };
}
