// AWX hosts and groups in the manner of plain-awx.cjs, and as short: one request to create, and one for each membership.
const pulumi = require("@pulumi/pulumi");

/** @typedef {{ list: string, name: string, inventory: number, variables?: object, groups?: string[] }} Member */

/** @type {(method: string, path: string, data?: object) => Promise<any>} */
const call = async (method, path, data) => {
  const { CONTROLLER_HOST: host, CONTROLLER_USERNAME: username = "", CONTROLLER_PASSWORD: password = "" } = process.env;
  const reply = await require("axios").request({
    method,
    url: `${host}/api/v2/${path}`,
    data,
    auth: { username, password },
    validateStatus: (status) => status < 300 || (status === 404 && !data),
  });
  return reply.data;
};

/** @type {pulumi.dynamic.ResourceProvider<Member, Member>} */
const provider = {
  async create({ list, name, inventory, variables = {}, groups = [] }) {
    const { id } = await call("POST", `${list}/`, { name, inventory, variables: JSON.stringify(variables) });
    for (const group of groups) await call("POST", `groups/${group}/hosts/`, { id });
    return { id: String(id), outs: { list, name, inventory, variables, groups } };
  },
  async read(id, props) {
    const { name, variables } = await call("GET", `${props?.list}/${id}/`);
    return name ? { id, props: { .../** @type {Member} */ (props), name, variables: JSON.parse(variables) } } : {};
  },
  async update(id, olds, { list, name, inventory, variables = {}, groups = [] }) {
    await call("PATCH", `${list}/${id}/`, { name, variables: JSON.stringify(variables) });
    for (const group of olds.groups ?? []) await call("POST", `groups/${group}/hosts/`, { id: +id, disassociate: 1 });
    for (const group of groups) await call("POST", `groups/${group}/hosts/`, { id: +id });
    return { outs: { list, name, inventory, variables, groups } };
  },
  async delete(id, { list }) {
    await call("DELETE", `${list}/${id}/`);
  },
};

/** @param {string} list */
const classFor = (list) =>
  class extends pulumi.dynamic.Resource {
    /**
     * @param {string} name
     * @param {object} args
     */
    constructor(name, args) {
      super(provider, name, { ...args, list });
    }
  };

exports.Host = classFor("hosts");
exports.Group = classFor("groups");
