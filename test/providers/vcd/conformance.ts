import { conformanceChecks } from "../../../testing";
import { writes } from "./stack";

const BUS_TYPES = { 1: "ide", 3: "parallel", 4: "sas", 5: "paravirtual", 6: "sata", 7: "nvme" };

/** A VM from the simulator's store, in the shape of `vcd.Vm`'s arguments. */
export function storedVm(sim, id) {
  const vm = sim.vcd.vms().find((one) => one.id === id);
  if (!vm) return undefined;
  const { name, vappName, description, cpus, guestProperties, securityTags, customization } = vm;
  const { networks } = sim.vcd.vapps().find((vapp) => vapp.id === vm.parentId);
  return {
    ...{ name, vappName, description, cpus, guestProperties, securityTags },
    vappTemplateId: vm.sourceId,
    powerOn: vm.status === 4,
    computerName: customization.ComputerName,
    customization: { enabled: customization.Enabled, adminPassword: customization.AdminPassword },
    networks: vm.nics.map(({ network, mode }) => ({
      type: networks.find((one) => one.name === network).kind,
      name: network,
      ipAllocationMode: mode,
    })),
    overrideTemplateDisks: vm.disks.map(({ adapterType, busNumber, unitNumber, sizeMb }) => ({
      ...{ busType: BUS_TYPES[adapterType], busNumber, unitNumber },
      sizeInMb: sizeMb,
    })),
  };
}

export const setting = (field) => (sim, id, value) => sim.vcd.editVm(id, { [field]: value });

export function setGuestProperties(sim, id, values) {
  const properties = Object.entries(values).map(([key, value]) => ({
    key,
    value,
    type: "string",
    userConfigurable: true,
  }));
  sim.vcd.editVm(id, { productSections: [{ info: "Custom properties", properties }] });
}

export const customize = (sim, id, { enabled, adminPassword, hostname }) =>
  sim.vcd.editVm(id, ({ customization }) =>
    Object.assign(customization, {
      ...{ Enabled: enabled, ComputerName: hostname ?? customization.ComputerName },
      ...{ AdminPasswordEnabled: true, AdminPasswordAuto: false, AdminPassword: adminPassword },
    }),
  );

/** A server whose user has the least rights, and those that the manual lists for the sampled arguments. */
async function withLeastRights(start, dialect, fields) {
  const sim = await start({ manual: true, dialect: ["least-rights", dialect ?? []].flat() });
  if (fields.includes("securityTags")) sim.vcd.setRights([...sim.vcd.rights(), "Security Tag Edit"]);
  return sim;
}

/** A deletion outside Pulumi can be told from a loss of access only with further rights. */
function deleteOutside({ vcd }, id) {
  vcd.setRights([...vcd.rights(), "General: Administrator View", "Right: View"]);
  vcd.deleteVm(id);
}

const isSweep = ({ title }) => /faults in/.test(title);

/**
 * Runs the suite with the samples that `dialects` names for each one. The fault sweeps repeat a command for each of its
 * requests, so they run once, with the samples that `swept` names.
 */
export function describeConformance(noun, { start, samples, dialects, swept, sweeps = /./, seeds, ...subject }) {
  const checks = (dialect, fields, seeds) =>
    conformanceChecks({
      ...subject,
      samples: Object.fromEntries(fields.map((field) => [field, samples[field]])),
      seeds,
      exact: true,
      start: () => withLeastRights(start, dialect, fields),
      delete: deleteOutside,
      count: (sim) => sim.vcd.vms().length,
      writes: (sim) => writes(sim).length,
    });
  for (const [index, [dialect, fields]] of Object.entries(dialects).entries()) {
    describe(`conformance of ${noun} under ${dialect}`, () => {
      for (const check of checks(dialect, fields, index === 0 ? seeds : []))
        if (!isSweep(check)) it(check.title, check.run);
    });
  }
  describe(`conformance of ${noun} under faults`, () => {
    for (const check of checks(undefined, swept, []).filter((one) => isSweep(one) && sweeps.test(one.title)))
      it(check.title, check.run).timeout(60_000);
  });
}
