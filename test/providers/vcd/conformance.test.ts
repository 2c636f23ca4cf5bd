import { Vm } from "../../../providers/vcd";
import { startVcd, VCD_IDS } from "../../../testing";
import { customize, describeConformance, setGuestProperties, setting, storedVm } from "./conformance";
import { base, disk, pool } from "./stack";

describeConformance("vcd.Vm", {
  resource: Vm,
  start: startVcd,
  args: base,
  seeds: [1],
  dialects: {
    "store-customization": ["vappTemplateId", "cpus", "customization", "securityTags", "overrideTemplateDisks"],
    "ignore-customization": ["networks", "customization", "guestProperties"],
  },
  swept: ["cpus"],
  samples: {
    vappTemplateId: {
      values: [VCD_IDS.linuxBase, VCD_IDS.linuxNext],
      spellings: [VCD_IDS.linuxBase.toUpperCase()],
      replaces: true,
    },
    cpus: { values: [2, 4], spellings: ["2"] },
    networks: {
      values: [[pool("lan")], [pool("lan"), pool("backup")]],
      spellings: [[pool("lan", { ipAllocationMode: "pool" })]],
      public: true,
    },
    customization: [
      { enabled: true, adminPassword: "first-password" },
      { enabled: true, adminPassword: "second-password" },
    ],
    guestProperties: { values: [{ role: "frontend" }, { zone: "northern" }], foreign: { theirs: "kept" } },
    securityTags: { values: [["web-tier"], ["data-tier"]], spellings: [["WEB-tier"]], foreign: ["theirs"] },
    overrideTemplateDisks: { values: [[disk(20480)], [disk(40960)]], oneWay: true },
  },
  read: storedVm,
  edit: {
    cpus: setting("cpus"),
    securityTags: setting("securityTags"),
    guestProperties: setGuestProperties,
    customization: customize,
  },
  add: {
    securityTags: (sim, id, more) =>
      sim.vcd.editVm(id, { securityTags: [...new Set([...sim.vcd.vm(id).securityTags, ...more])] }),
    guestProperties: (sim, id, more) => setGuestProperties(sim, id, { ...sim.vcd.vm(id).guestProperties, ...more }),
  },
});
