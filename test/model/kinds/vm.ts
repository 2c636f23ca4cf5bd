import { VCD_IDS } from "../../../testing";
import { defined, fromKeys, type Given, type Kind, keysOf } from "./kind";

const TEMPLATES = [VCD_IDS.linuxBase, VCD_IDS.linuxNext];
const RUNNING = 4;
const FAILED = -1;

const networksOf = ({ address }: Given) => [
  { type: "org", name: "lan", ipAllocationMode: address ? "MANUAL" : "POOL", ip: address },
];

function setProperties({ productSections: [section] }, keys = {}) {
  for (const [key, value] of Object.entries(defined(keys))) {
    const others = section.properties.filter((property) => property.key !== key);
    section.properties = [...others, { key, type: "string", userConfigurable: true, value }];
  }
}

/** Both classes work on one server. */
export const vm: Kind = {
  system: "vcd",
  fields: ["name", "text", "k1", "k2", "size", "build", "script", "address"],
  unique: ["name", "address"],
  classes: [
    {
      name: "vcd.Vm",
      keysPath: ["guestProperties"],
      textPath: "description",
      args: (given) => ({
        name: given.name,
        vappName: "shop",
        description: given.text,
        vappTemplateId: TEMPLATES[Number(given.build)],
        cpus: given.size,
        networks: networksOf(given),
        guestProperties: keysOf(given),
        customization: { enabled: Boolean(given.script), initscript: given.script },
      }),
    },
    {
      name: "cloudavenue.Vm",
      keysPath: ["settings", "guestProperties"],
      textPath: "description",
      args: (given) => ({
        name: given.name,
        vappName: "shop",
        description: given.text,
        deployOs: { vappTemplateId: TEMPLATES[Number(given.build)] },
        resource: { cpus: given.size, networks: networksOf(given) },
        settings: {
          guestProperties: keysOf(given),
          customization: { enabled: Boolean(given.script), initScript: given.script },
        },
      }),
    },
  ],
  path: (name, { vcd: { env } }) => `${env.VCD_ORG}.${env.VCD_VDC}.shop.${name}`,
  inPath: (id) => id.replace("urn:vcloud:vm:", "/vm-"),
  list: ({ vcd }) =>
    vcd.vcd.vms().map((row) => {
      const { values, theirs } = fromKeys(row.guestProperties);
      const [nic] = row.nics;
      const { Enabled, CustomizationScript } = row.customization;
      return {
        kind: "vm",
        id: row.id,
        values: defined({
          ...values,
          name: row.name,
          text: row.description || undefined,
          size: row.cpus,
          build: TEMPLATES.indexOf(row.sourceId as never),
          script: (Enabled && CustomizationScript) || undefined,
          address: nic?.mode === "MANUAL" ? nic.ip : undefined,
        }),
        theirs,
        ip: nic?.ip,
        running: row.status === RUNNING,
        unbuilt: row.status === FAILED,
        row,
      };
    }),
  create({ vcd: { vcd } }, values) {
    const { id } = vcd.addVm({ name: values.name, description: values.text ?? "", template: TEMPLATES[0] });
    vcd.editVm(id, (made) => setProperties(made, keysOf(values)));
    return id;
  },
  edit: ({ vcd: { vcd } }, { id }, { name, text, size, keys }) =>
    vcd.editVm(id, (row) => setProperties(Object.assign(row, defined({ name, description: text, cpus: size })), keys)),
  remove: ({ vcd: { vcd } }, { id }) => vcd.deleteVm(id),
  hide: ({ vcd: { vcd } }, id, isHidden) => vcd.hideVm(id, isHidden),
};
