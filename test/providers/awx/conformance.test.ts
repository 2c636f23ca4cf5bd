import { Inventory } from "../../../providers/awx";
import { conformanceChecks, startAwx } from "../../../testing";
import { create, inventory } from "../../simulators/support";
import { hooksFor } from "./conformance";
import { logInWith } from "./stack";

const base = { name: "prod", organization: "Default" };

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

/** The least roles, by the argument that needs them. */
const ROLES = {
  name: ["inventory_admin organization 1"],
  organization: ["inventory_admin organization 2"],
  labels: ["member organization 1", "member organization 2"],
  instanceGroups: ["use instance_group 1", "use instance_group 2"],
};

const subjectOf = ({ args, samples }, dialect) => ({
  resource: Inventory,
  args: { ...base, ...args },
  samples,
  async start() {
    const sim = await startAwx({ manual: true, dialect });
    await create(sim, "organizations/", { name: "Other" });
    for (const name of ["east", "west"]) await inventory(sim, name);
    logInWith(
      sim,
      Object.keys({ name: base.name, ...samples }).flatMap((field) => ROLES[field] ?? []),
    );
    return sim;
  },
  ...hooksFor("inventory", Object.keys({ ...base, ...args, ...samples })),
  seeds: dialect ? [3] : [1, 2],
});

for (const [kind, given] of Object.entries(KINDS)) {
  for (const dialect of [undefined, "gateway,extra-fields"]) {
    describe(`conformance of a ${kind} awx.Inventory${dialect ? " behind the gateway" : ""}`, () => {
      // The gateway changes only the base path, so the long sweeps are not repeated for it.
      const isRepeat = ({ title }) => dialect && /faults in (create|update|a replacement)/.test(title);
      for (const check of conformanceChecks(subjectOf(given, dialect)))
        if (!isRepeat(check)) it(check.title, check.run);
    });
  }
}
