import { VCD_IDS } from "../../../testing";
import { defined, fromKeys, type Kind, keysOf } from "./kind";

/** Each is a controller, and another one replaces the disk. */
const BUSES = [
  { busType: "SCSI", adapterType: 3 },
  { busType: "SATA", adapterType: 6 },
];

function setMetadata(row, keys = {}) {
  for (const [key, value] of Object.entries(defined(keys))) {
    const others = (row.metadata ?? []).filter((entry) => entry.key !== key);
    row.metadata = [...others, { key, value, type: "MetadataStringValue", domain: "GENERAL", visibility: "READWRITE" }];
  }
}

function liveOf(kind, row, more = {}) {
  const { values, theirs } = fromKeys(Object.fromEntries((row.metadata ?? []).map(({ key, value }) => [key, value])));
  const own = { name: row.name, text: row.description || undefined };
  return { kind, id: row.id, values: defined({ ...values, ...own, ...more }), theirs, unbuilt: row.unbuilt, row };
}

/** What a vApp and an independent disk have in common. Both classes of each work on one server. */
function listed(className, control, more) {
  const edit: Kind["edit"] = ({ vcd: { vcd } }, { id }, { name, text, keys }) =>
    vcd[control](id, (row) => setMetadata(Object.assign(row, defined({ name, description: text })), keys));
  return {
    system: "vcd",
    unique: ["name"],
    classes: ["vcd", "cloudavenue"].map((system) => ({
      name: `${system}.${className}`,
      keysPath: ["metadata"],
      textPath: "description",
      args: (given) => ({ name: given.name, description: given.text, metadata: keysOf(given), ...more(given) }),
    })),
    path: (name, { vcd: { env } }) => `${env.VCD_ORG}.${env.VCD_VDC}.${name}`,
    inPath: (id) => id.slice(-36),
    edit,
  } as const;
}

const vappBase = listed("Vapp", "editVapp", () => ({}));

export const vapp: Kind = {
  ...vappBase,
  fields: ["name", "text", "k1", "k2"],
  list: ({ vcd: { vcd } }) => vcd.vapps().flatMap((row) => (row.id === VCD_IDS.shop ? [] : liveOf("vapp", row))),
  create(servers, values) {
    const id = servers.vcd.vcd.addVapp(values.name);
    vappBase.edit(servers, { id } as never, { text: values.text, keys: keysOf(values) });
    return id;
  },
  remove: ({ vcd: { vcd } }, { id }) => vcd.deleteVapp(id),
  hide({ vcd: { vcd } }, id, isHidden) {
    vcd.hideVapp(id, isHidden);
    if (!isHidden) vcd.setRole("Organization Administrator");
  },
};

const diskBase = listed("IndependentDisk", "editDisk", ({ build }) => ({
  sizeInMb: 1024,
  busType: BUSES[Number(build)].busType,
}));

export const independentDisk: Kind = {
  ...diskBase,
  fields: ["name", "text", "k1", "k2", "build"],
  list: ({ vcd: { vcd } }) =>
    vcd.disks().flatMap((row) => {
      const build = BUSES.findIndex(({ adapterType }) => adapterType === row.adapterType);
      return row.id === VCD_IDS.independentDisk ? [] : liveOf("independentDisk", row, { build });
    }),
  create(servers, values) {
    const id = servers.vcd.vcd.addDisk(values.name);
    servers.vcd.vcd.editDisk(id, (row) => Object.assign(row, { sizeMb: 1024, adapterType: BUSES[0].adapterType }));
    diskBase.edit(servers, { id } as never, { text: values.text, keys: keysOf(values) });
    return id;
  },
  remove: ({ vcd: { vcd } }, { id }) => vcd.deleteDisk(id),
  hide: ({ vcd: { vcd } }, id, hidden) => vcd.editDisk(id, (row) => Object.assign(row, { hidden })),
};
