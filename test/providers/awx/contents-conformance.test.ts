import { Group, Host, InventorySource } from "../../../providers/awx";
import { conformanceChecks, startAwx } from "../../../testing";
import { create } from "../../simulators/support";
import { hooksFor } from "./conformance";
import { furnish } from "./contents";
import { logInWith } from "./stack";

const base = { name: "it", inventory: "prod" };
const common = {
  name: { values: ["alpha", "Alpha"], spellings: [" alpha\n"] },
  description: ["first words", "second\nline"],
};
const variables = {
  values: [
    { region: "north-1", tls: true },
    { region: "south-2", zones: ["a", "b"] },
  ],
  spellings: ["---\ntls: yes\nregion: 'north-1'\n"],
  foreign: { theirs: { mode: "0644" } },
};
const membersOf = (kind) => ({
  values: [
    [`${kind}1`, `${kind}2`],
    [`${kind}1`, `${kind}3`],
  ],
  spellings: [[2, `${kind}1`]],
  foreign: [`${kind}4`],
});
const reference = { values: ["first", "second"], spellings: [1] };

const KINDS = {
  host: {
    resource: Host,
    args: {},
    samples: { ...common, variables, enabled: [false, true], instanceId: ["i-1", "i-2"], groups: membersOf("groups") },
  },
  group: {
    resource: Group,
    args: {},
    samples: { ...common, variables, hosts: membersOf("hosts"), children: membersOf("groups") },
  },
  inventory_source: {
    resource: InventorySource,
    args: { source: "scm", sourceProject: "first" },
    roles: ["admin inventory 2", "use project 1", "use credential 1", "use credential 2"],
    samples: {
      ...common,
      inventory: { values: ["prod", "stage"], spellings: [1, "prod++Default"] },
      sourceVars: variables,
      credential: reference,
      executionEnvironment: reference,
      sourcePath: ["a.yml", "b.yml"],
      overwrite: [true, false],
      verbosity: { values: [2, 0], spellings: ["2"] },
    },
  },
};

for (const [kind, { resource, args, samples, roles = [] }] of Object.entries(KINDS)) {
  const checks = conformanceChecks({
    resource,
    args: { ...base, ...args },
    samples,
    async start() {
      const sim = await startAwx({ manual: true });
      await furnish(sim);
      for (const collection of ["hosts", "groups"])
        for (const n of [1, 2, 3, 4]) await create(sim, `${collection}/`, { name: collection + n, inventory: 1 });
      logInWith(sim, ["admin inventory 1", ...roles]);
      return sim;
    },
    ...hooksFor(kind, Object.keys({ ...base, ...args, ...samples })),
    seeds: [1],
  });
  describe(`conformance of an AWX ${kind}`, () => {
    // The three share their calls, so one of them takes the long sweeps.
    for (const { title, run } of checks) if (resource === Host || !title.includes("faults in")) it(title, run);
  });
}
