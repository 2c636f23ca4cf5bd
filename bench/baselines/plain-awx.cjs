// An AWX inventory as a competent user writes it without this library: a `pulumi.dynamic.Resource` with a serialized
// provider, variables compared by meaning, and one request per operation. Pulumi's serializer cannot capture the
// libraries, so they are required where they are used. Every helper function would be copied into each resource's
// state, so there is only one: a longer baseline would flatter the library.
const pulumi = require("@pulumi/pulumi");

/** @typedef {{ name: string, organization: number, description: string, variables: string }} Inventory */

/** @type {(method: string, path: string, data?: Inventory) => Promise<{ id: string, props: Inventory } | undefined>} */
const call = async (method, path, data) => {
  const { CONTROLLER_HOST: host, CONTROLLER_USERNAME: username = "", CONTROLLER_PASSWORD: password = "" } = process.env;
  const reply = await require("axios").request({
    method,
    url: `${host}/api/v2/inventories/${path}`,
    data,
    auth: { username, password },
    validateStatus: (status) => status < 300 || (status === 404 && !data),
  });
  const { id, name, organization, description, variables } = reply.data;
  return id && { id: String(id), props: { name, organization, description, variables } };
};

/** @type {pulumi.dynamic.ResourceProvider<Inventory, Inventory>} */
const provider = {
  async diff(_id, olds, news) {
    const [before, after] = [olds, news].map(({ name, organization, description, variables }) => {
      return [name, organization, description, require("yaml").parse(variables) ?? {}];
    });
    return { changes: !require("deep-equal")(before, after, { strict: true }) };
  },
  async create({ name, organization, description, variables }) {
    const made = await call("POST", "", { name, organization, description, variables });
    return { id: made?.id ?? "", outs: made?.props };
  },
  async read(id) {
    return (await call("GET", `${id}/`)) ?? {};
  },
  async update(id, _olds, { name, organization, description, variables }) {
    return { outs: (await call("PATCH", `${id}/`, { name, organization, description, variables }))?.props };
  },
  async delete(id) {
    await call("DELETE", `${id}/`);
  },
};

exports.provider = provider;

exports.Resource = class extends pulumi.dynamic.Resource {
  /**
   * @param {string} name
   * @param {Inventory} args
   */
  constructor(name, args) {
    super(provider, name, args);
  }
};
