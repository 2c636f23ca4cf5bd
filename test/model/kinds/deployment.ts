import { isDeepStrictEqual } from "node:util";
import { defined, fromKeys, type Kind, keysOf } from "./kind";

const ITEM = "model-vm";
const TEXT_INPUTS = ["k1", "k2", "injected", "theirs1", "theirs2"];

export function furnishVra(sim) {
  sim.vra.addItem({
    name: ITEM,
    versions: ["1", "2"],
    inputs: {
      ...Object.fromEntries(TEXT_INPUTS.map((key) => [key, { type: "string" }])),
      cores: { type: "integer", default: 1 },
      adminPass: { type: "string", encrypted: true },
    },
  });
}

export const deployment: Kind = {
  system: "vra",
  fields: ["name", "text", "k1", "k2", "size", "build", "script", "password"],
  unique: ["name"],
  unreported: ["script", "password"],
  classes: [
    {
      name: "vra.Deployment",
      keysPath: ["inputs"],
      textPath: "description",
      args: (given) => ({
        name: given.name,
        project: "Garden",
        description: given.text,
        reason: given.script,
        catalogItem: ITEM,
        catalogItemVersion: String(Number(given.build) + 1),
        inputs: { ...keysOf(given), cores: given.size, adminPass: given.password },
      }),
    },
  ],
  path: (name) => name,
  inPath: (id) => id,
  // What counts is what the machine was built with, not what the last request asked for.
  list: ({ vra }) =>
    vra.vra.deployments().map((row) => {
      const { values, theirs } = fromKeys(row.appliedInputs);
      return {
        kind: "deployment",
        id: row.id,
        values: defined({
          ...values,
          name: row.name,
          text: row.description || undefined,
          size: row.appliedInputs.cores as number,
          build: Number(row.catalogItemVersion) - 1,
        }),
        theirs,
        unbuilt: row.resources.length === 0,
        misleads: !isDeepStrictEqual(row.inputs, row.appliedInputs),
        row,
      };
    }),
  create: ({ vra: { vra } }, values) =>
    vra.addDeployment({
      name: values.name,
      description: values.text,
      catalogItem: ITEM,
      version: "1",
      inputs: defined(keysOf(values)),
    }),
  edit({ vra: { vra } }, { id }, { name, text, size, keys }) {
    const inputs = keys || size ? defined({ ...keys, cores: size }) : undefined;
    vra.editDeployment(id, { name, description: text, inputs });
  },
  remove: ({ vra: { vra } }, { id }) => vra.runAction(id, "Deployment.Delete"),
  hide: ({ vra: { vra } }, id, isHidden) => vra.hideDeployment(id, isHidden),
};
