import assert from "node:assert/strict";
import { stringify } from "yaml";
import { Inventory } from "../../../providers/awx";
import { conformanceChecks, startAwx } from "../../../testing";
import { create, inventory, names, read } from "../../simulators/support";

const common = {
  name: { values: ["alpha", "Alpha"], spellings: [" alpha\n"] },
  description: { values: ["first words", "second\nline"], spellings: ["first words \n"] },
  variables: {
    values: [
      { region: "north-1", tls: true, pool: { size: 2 } },
      { region: "south-2", zones: ["a", "b"] },
    ],
    spellings: [
      '{"tls":true,"pool":{"size":2},"region":"north-1"}',
      "---\n# ours\ntls: yes\npool: {size: 0x2}\nregion: 'north-1'\n",
    ],
    foreign: { theirs: { mode: "0644" } },
  },
};

const KINDS = {
  regular: {
    args: {},
    samples: {
      ...common,
      organization: { values: ["Default", "Other"], spellings: [1, "1"] },
      preventInstanceGroupFallback: { values: [true, false], spellings: ["true"] },
      labels: {
        values: [
          ["web", "eu"],
          ["web", "db"],
        ],
        spellings: [["eu", "web", "eu"]],
        foreign: ["theirs"],
      },
      instanceGroups: {
        values: [
          ["controlplane", "default"],
          ["default", "controlplane"],
        ],
        spellings: [[1, "default"]],
      },
    },
  },
  smart: {
    args: { kind: "smart", hostFilter: "name=base" },
    samples: {
      ...common,
      kind: ["smart", ""],
      hostFilter: { values: ["name__icontains=web", "name=db"], spellings: ["name__icontains=web "] },
    },
  },
  constructed: {
    args: { kind: "constructed" },
    samples: {
      description: common.description,
      inputInventories: { values: [["east", "west"], ["west"]], spellings: [[1, 2]] },
      sourceVars: {
        values: [
          { plugin: "constructed", strict: true },
          { plugin: "constructed", groups: { up: "is_running" } },
        ],
        spellings: ["strict: on\nplugin: constructed"],
        foreign: { leading_separator: false },
      },
      limit: ["webservers", "databases"],
      verbosity: { values: [2, 0], spellings: ["2"] },
      updateCacheTimeout: [30, 60],
    },
  },
};

async function patch(sim, id, body) {
  assert.equal((await sim.call("PATCH", `inventories/${id}/`, body)).status, 200);
}
const variablesOf = (sim, id) => read(sim, `inventories/${id}/variable_data/`);

const subjectOf = ({ args, samples }, dialect) => ({
  resource: Inventory,
  args: { name: "prod", organization: "Default", ...args },
  samples,
  async start() {
    const sim = await startAwx({ manual: true, dialect });
    await create(sim, "organizations/", { name: "Other" });
    for (const name of ["east", "west"]) await inventory(sim, name);
    return sim;
  },
  edit: {
    name: (sim, id, name) => patch(sim, id, { name }),
    description: (sim, id, description) => patch(sim, id, { description }),
    hostFilter: (sim, id, filter) => patch(sim, id, { host_filter: filter }),
    variables: (sim, id, value) => patch(sim, id, { variables: stringify(value, { version: "1.1" }) }),
  },
  add: {
    variables: async (sim, id, more) =>
      patch(sim, id, { variables: JSON.stringify({ ...(await variablesOf(sim, id)), ...more }) }),
  },
  async read(sim, id) {
    const { name, description, prevent_instance_group_fallback } = await read(sim, `inventories/${id}/`);
    return {
      name,
      description,
      preventInstanceGroupFallback: prevent_instance_group_fallback,
      variables: await variablesOf(sim, id),
      ...(samples.labels && { labels: await names(sim, `inventories/${id}/labels/`) }),
    };
  },
  async cosmetic(sim, id) {
    const text = stringify(await variablesOf(sim, id), { version: "1.1", sortMapEntries: true });
    await patch(sim, id, { variables: `# saved in the browser\n${text}` });
  },
  delete: (sim, id) => sim.call("DELETE", `inventories/${id}/`),
  count: async (sim) => (await read(sim, "inventories/")).count,
  writes: (sim) => sim.requests().filter(({ method }) => method !== "GET").length,
  seeds: dialect ? [3] : [1, 2],
});

for (const [kind, given] of Object.entries(KINDS)) {
  for (const dialect of [undefined, "gateway,extra-fields"]) {
    describe(`conformance of a ${kind} awx.Inventory${dialect ? " behind the gateway" : ""}`, () => {
      // The gateway changes only the base path, so the two long sweeps are not repeated for it.
      const isRepeat = ({ title }) => dialect && /faults in (create|update)/.test(title);
      for (const check of conformanceChecks(subjectOf(given, dialect)))
        if (!isRepeat(check)) it(check.title, check.run);
    });
  }
}
