import { conformanceChecks } from "../../../testing";
import { writes } from "./stack";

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
      start: () => start({ manual: true, dialect }),
      delete: (sim, id) => sim.vcd.deleteVm(id),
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
