// The engine's own cost: a constant loader, and a provider that does nothing but remember its inputs.
const pulumi = require("@pulumi/pulumi");

const LOADER = 'exports.handler = () => require("./bench/baselines/floor.cjs").provider;';

let created = 0;

/** @type {pulumi.dynamic.ResourceProvider} */
exports.provider = {
  create: async (inputs) => ({ id: `${process.pid}-${created++}`, outs: inputs }),
  read: async (id, props) => ({ id, props }),
  update: async (_id, _olds, news) => ({ outs: news }),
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
