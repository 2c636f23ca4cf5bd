import { OCI_IDS } from "./catalog";
import type { InstanceView, OciControls } from "./control-types";
import { launch } from "./launch";
import { finishPending, terminate } from "./lifecycle";
import { isGone, type Json, type Machine } from "./model";
import { connect, createPublicIp, makeVnic, releasePublicIp } from "./network";
import { known } from "./permissions";
import type { Server } from "./server";

export function makeControls(current: () => Server): OciControls {
  const find = (name: string): Machine => findMachine(current(), name);
  const defineTags: OciControls["defineTags"] = (namespace, keys) => {
    const { tagNamespaces } = current();
    tagNamespaces.set(namespace, [...(tagNamespaces.get(namespace) ?? []), ...keys]);
  };
  return {
    instances: ({ all } = {}) =>
      [...current().machines.values()].filter((each) => all || !isGone(each.instance)).map(view),
    instance: (name) => view(find(name)),
    addInstance: (given) => view(add(current(), given)),
    edit(name, edit) {
      const machine = settled(current(), find(name));
      const { vnic, bootVolume, ...instance } = structuredClone(edit);
      if (vnic?.publicIp === null) releasePublicIp(current(), machine.vnic);
      Object.assign(machine.instance, instance);
      Object.assign(machine.vnic, vnic);
      Object.assign(machine.bootVolume, bootVolume);
      machine.bootVolume.sizeInMBs = machine.bootVolume.sizeInGBs * 1024;
    },
    terminate: (name, { preserveBootVolume = false } = {}) => end(current(), find(name), preserveBootVolume),
    purge(name) {
      const machine = find(name);
      end(current(), machine, false);
      current().machines.delete(machine.instance.id);
    },
    attachVnic(name) {
      const { instance, secondaryVnics } = find(name);
      const vnic = makeVnic(current(), instance, { subnetId: OCI_IDS.privateSubnet }, false);
      connect(current(), vnic);
      secondaryVnics.push(vnic);
      return structuredClone(vnic);
    },
    reservePublicIp(name) {
      const { vnic } = find(name);
      releasePublicIp(current(), vnic);
      return { ...createPublicIp(current(), vnic.compartmentId, "RESERVED", vnic) };
    },
    publicIps: () => structuredClone([...current().publicIps.values()]),
    volumes: () =>
      structuredClone(
        [...current().bootVolumes.values(), ...current().volumes.values()].filter((each) => !isGone(each)),
      ),
    revokePermission: (revocation = {}) => void current().revocations.push(revocation),
    restorePermission() {
      current().revocations = [];
    },
    grant(...permissions) {
      for (const each of permissions.map(known)) current().permissions.add(each);
    },
    deny(...permissions) {
      for (const each of permissions.map(known)) current().permissions.delete(each);
    },
    failNextLaunch: (reason) => void current().lateFailures.push(reason),
    clearFailures: () => void current().lateFailures.splice(0),
    addCompartment: (id) => void current().compartments.add(id),
    addSubnet: (id, subnet) => void current().networks.set(id, { ...subnet }),
    addSecurityGroup(id) {
      const group = { id, compartmentId: OCI_IDS.compartment, vcnId: OCI_IDS.vcn, lifecycleState: "AVAILABLE" };
      current().securityGroups.set(id, group);
    },
    addImage: (id, image) => void current().images.set(id, { sizeInGBs: 47, timeCreated: current().now(), ...image }),
    addShape: (name, shape) => void current().shapes.set(name, { ...shape }),
    setAvailabilityDomains(names) {
      current().domains = [...names];
    },
    defineTags,
    setTagDefaults(tags, compartmentId = OCI_IDS.compartment) {
      for (const [namespace, values] of Object.entries(tags)) defineTags(namespace, Object.keys(values));
      current().tagDefaults.set(compartmentId, structuredClone(tags));
    },
    addApiKey: (pem) => current().accounts.addKey(pem),
    issueSecurityToken: (pem) => current().accounts.issueToken(pem),
    skewClock(milliseconds) {
      current().clockSkew = milliseconds;
    },
  };
}

function findMachine({ machines }: Server, name: string): Machine {
  const byId = machines.get(name);
  if (byId) return byId;
  const named = [...machines.values()].filter(({ instance }) => instance.displayName === name && !isGone(instance));
  if (named[0] && named.length === 1) return named[0];
  throw new Error(`${named.length} instances are called ${JSON.stringify(name)}`);
}

function view({ instance, vnic, bootVolume, power, launchBody }: Machine): InstanceView {
  return structuredClone({ ...instance, vnic, bootVolume, power, launchBody });
}

function settled(server: Server, machine: Machine): Machine {
  while (machine.pending) finishPending(server, machine);
  if (!isGone(machine.instance)) machine.attachment = "ATTACHED";
  machine.listed = undefined;
  return machine;
}

function end(server: Server, machine: Machine, preserveBootVolume: boolean): void {
  terminate(server, settled(server, machine), preserveBootVolume);
  settled(server, machine);
}

function add(server: Server, given: Json = {}): Machine {
  const details = given.createVnicDetails as Json | undefined;
  const { machine } = launch(server, {
    availabilityDomain: server.domains[0],
    compartmentId: OCI_IDS.compartment,
    shape: server.isAppliance ? OCI_IDS.applianceFlexShape : OCI_IDS.flexShape,
    shapeConfig: { ocpus: 1 },
    sourceDetails: { sourceType: "image", imageId: OCI_IDS.linuxImage },
    ...given,
    createVnicDetails: { ...(!details?.vlanId && { subnetId: OCI_IDS.publicSubnet }), ...details },
  });
  return settled(server, machine);
}
