// Someone else's provider, as cheap as one can be. It stores each name in lower case, so one with a capital never settles.
const pulumi = require("@pulumi/pulumi");

const LOADER = 'exports.handler = () => require("./bench/baselines/respelling.cjs").provider;';

/** @type {(inputs: { name: string }) => { name: string }} */
const stored = (inputs) => ({ ...inputs, name: inputs.name.toLowerCase() });

/** @type {pulumi.dynamic.ResourceProvider} */
exports.provider = {
  diff: async (_id, olds, news) => ({ changes: olds.name !== news.name }),
  create: async (inputs) => ({ id: inputs.name, outs: stored(inputs) }),
  read: async (id, props) => ({ id, props }),
  update: async (_id, _olds, news) => ({ outs: stored(news) }),
};

exports.Resource = class extends pulumi.CustomResource {
  /**
   * @param {string} name
   * @param {pulumi.Inputs} args
   */
  constructor(name, args) {
    super("pulumi-nodejs:dynamic:Resource", name, { ...args, __provider: LOADER });
  }
};
