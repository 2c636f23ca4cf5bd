import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Deployment } from "../../../providers/vra";
import { conformanceChecks, startVra, VRA_IDS } from "../../../testing";
import { base, writes } from "./stack";

const year = new Date().getUTCFullYear() + 1;
const minuteOf = (instant) => new Date(instant).toISOString().slice(0, 16);
const setting = (field) => (sim, id, value) => sim.vra.editDeployment(id, { [field]: value });

const samples = {
  description: ["shop front", "back office"],
  project: {
    values: ["Garden", "Orchard"],
    spellings: [VRA_IDS.garden],
    stored: (name) => VRA_IDS[name.toLowerCase()],
  },
  owner: { values: ["gardener", "builder"], spellings: ["Gardener"], public: true },
  leaseExpireAt: {
    values: [`${year}-06-01T12:00:00Z`, `${year}-07-01T12:00:00Z`],
    spellings: [`${year}-06-01T14:00:30+02:00`],
    stored: minuteOf,
  },
  catalogItemVersion: { values: ["1", "2"], spellings: [1] },
  inputs: {
    values: [
      { cores: 4, disks: [{ mount: "/first-mount", gb: 20 }] },
      { backup: true, disks: [{ mount: "/second-mount", gb: 30 }] },
    ],
    spellings: [{ cores: "4", disks: '[ {"gb": "20", "mount": "/first-mount"} ]' }],
    foreign: { site: "their-site" },
  },
};

/** The API cannot take an input away, only return it to its default, so each that the suite drops has one. */
const INPUTS = {
  cores: { type: "integer", default: 2 },
  backup: { type: "boolean", default: false },
  site: { type: "string" },
  disks: {
    type: "array",
    default: [],
    items: { type: "object", properties: { mount: { type: "string" }, gb: { type: "integer", default: 10 } } },
  },
};

async function start(dialect) {
  const sim = await startVra({ manual: true, dialect: ["least-rights", ...(dialect?.split(",") ?? [])] });
  sim.vra.addItem({ name: "shop-vm", projects: ["Garden", "Orchard"], versions: ["1", "2"], inputs: INPUTS });
  if (!dialect?.includes("single-use-tokens")) return sim;
  const directory = mkdtempSync(join(tmpdir(), "steady-token-"));
  const file = join(directory, "token.json");
  writeFileSync(file, JSON.stringify({ refresh_token: sim.env.VRA_REFRESH_TOKEN }));
  return {
    ...sim,
    env: { ...sim.env, VRA_SERVICE_ACCOUNT_TOKEN_FILE: file },
    close: () => sim.close().finally(() => rmSync(directory, { recursive: true })),
  };
}

const subject = (dialect, fields, seeds = []) => ({
  resource: Deployment,
  args: { ...base, catalogItem: "shop-vm" },
  seeds,
  samples: Object.fromEntries(fields.map((field) => [field, samples[field]])),
  start: () => start(dialect),
  exact: true,
  read(sim, id) {
    const deployment = sim.vra.deployments().find((one) => one.id === id);
    if (!deployment) return undefined;
    const { name, description, projectId, ownedBy, leaseExpireAt, catalogItemVersion, appliedInputs } = deployment;
    const chosen = Object.entries(appliedInputs).filter(
      ([key, value]) => !isDeepStrictEqual(value, INPUTS[key].default),
    );
    return {
      ...{ name, description, catalogItemVersion },
      ...(fields.includes("project") && { project: projectId }),
      owner: ownedBy.split("@")[0],
      leaseExpireAt: leaseExpireAt && minuteOf(leaseExpireAt),
      inputs: Object.fromEntries(chosen),
    };
  },
  edit: {
    ...Object.fromEntries(["description", "project", "owner", "leaseExpireAt"].map((field) => [field, setting(field)])),
    inputs: (sim, id, inputs) =>
      sim.vra.editDeployment(id, { inputs: { cores: null, backup: null, site: null, disks: null, ...inputs } }),
  },
  add: { inputs: setting("inputs") },
  delete: (sim, id) => sim.vra.runAction(id, "Deployment.Delete"),
  count: (sim) => sim.vra.deployments().length,
  writes: (sim) => writes(sim).length,
});

const isSweep = ({ title }) => /faults in/.test(title);

/** Between them they have every dialect that bears on this item. The user always has the least rights. */
const SERVERS = {
  "Aria Automation 8 with its oddities": subject(
    "update-replaces,ids-old-version,old-owner-form,owner-domain,nested-defaults,text-kept,nested-ids,name-check-refused,empty-description-absent,object-reply,bare-updates",
    ["inputs", "owner", "description", "catalogItemVersion"],
    [1],
  ),
  "VCF Automation 9 with the other oddities": subject(
    "vcfa,single-use-tokens,template-defaults,ids-ignored,rows-without-inputs,unknown-inputs-kept,secret-tokens-refused,lease-truncated,delete-request-gone,config-redirect,bare-404,late-address,slow-requests",
    ["inputs", "leaseExpireAt", "project"],
  ),
};

for (const [server, given] of Object.entries(SERVERS)) {
  describe(`conformance of vra.Deployment on ${server}`, () => {
    for (const check of conformanceChecks(given)) if (!isSweep(check)) it(check.title, check.run);
  });
}

describe("conformance of vra.Deployment under faults", () => {
  for (const check of conformanceChecks(subject(undefined, ["inputs"])).filter(isSweep))
    it(check.title, check.run).timeout(60_000);
});
