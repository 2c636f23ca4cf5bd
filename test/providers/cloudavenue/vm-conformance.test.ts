import { Vm } from "../../../providers/cloudavenue";
import { startCloudAvenue, VCD_IDS } from "../../../testing";
import { customize, describeConformance, setGuestProperties, setting, storedVm } from "../vcd/conformance";
import { pool } from "../vcd/stack";

const settings = (word) => ({
  guestProperties: { role: `${word}-role` },
  customization: { enabled: true, hostname: `${word}-host`, adminPassword: `${word}-password` },
});

describeConformance("cloudavenue.Vm", {
  resource: Vm,
  start: startCloudAvenue,
  args: { name: "web1", state: { powerOn: false }, vappName: "shop", deployOs: { vappTemplateId: VCD_IDS.linuxBase } },
  seeds: [],
  dialects: { "ignore-customization": ["deployOs", "resource", "settings"], "store-customization": ["settings"] },
  // Creation, replacement and deletion send the very requests that are swept for vcd.Vm.
  sweeps: /update|refresh/,
  swept: ["description"],
  samples: {
    description: ["first words", "second\nline"],
    deployOs: {
      values: [{ vappTemplateId: VCD_IDS.linuxBase }, { vappTemplateId: VCD_IDS.linuxNext }],
      spellings: [{ vappTemplateId: VCD_IDS.linuxBase.toUpperCase() }],
      replaces: true,
    },
    resource: {
      values: [
        { cpus: 2, networks: [pool("lan")] },
        { cpus: 4, networks: [pool("lan"), pool("backup")] },
      ],
      public: true,
    },
    settings: [settings("first"), settings("second")],
  },
  read(sim, id) {
    const vm = storedVm(sim, id);
    if (!vm) return undefined;
    const { name, vappName, description, vappTemplateId, powerOn, cpus, networks, guestProperties } = vm;
    return {
      ...{ name, vappName, description },
      deployOs: { vappTemplateId },
      state: { powerOn },
      resource: { cpus, networks },
      settings: { guestProperties, customization: { ...vm.customization, hostname: vm.computerName } },
    };
  },
  edit: {
    description: setting("description"),
    settings(sim, id, { guestProperties, customization }) {
      setGuestProperties(sim, id, guestProperties);
      customize(sim, id, customization);
    },
  },
});
