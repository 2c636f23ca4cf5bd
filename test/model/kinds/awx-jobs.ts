import { create } from "../../simulators/support";
import { awxKind, SHARED } from "./awx";
import { defined, fromKeys, type Kind, keysOf } from "./kind";

const TYPE = "Model";
const GIT = "https://git.example/site.git";
/** What the stories refer to, and never touch. */
const FIXTURES = ["Default", "Other", "site"];

const typeId = (sim) => sim.awx.rows("credential_type").find(({ name }) => name === TYPE).id;

export async function furnishJobs(sim) {
  const fields = ["k1", "k2", "injected", "theirs1", "theirs2", "password"].map((id) => ({
    id,
    secret: id === "password",
  }));
  await create(sim, "credential_types/", { name: TYPE, inputs: { fields } });
  await create(sim, "projects/", {
    name: "site",
    organization: 1,
    scm_type: "git",
    scm_url: GIT,
    allow_override: true,
  });
}

/** A kind whose only values are its name and its text. */
function plainKind(
  kind: "organization" | "project" | "credential",
  className: string,
  args: object,
  body: object,
): Kind {
  return {
    system: "awx",
    fields: ["name", "text"],
    unique: ["name"],
    classes: [
      {
        name: `awx.${className}`,
        keysPath: [],
        textPath: "description",
        args: ({ name, text }) => ({ name, description: text, ...args }),
      },
    ],
    path: (name) => name,
    inPath: (id) => `/${kind}s/${id}/`,
    list: ({ awx: { awx } }) =>
      awx
        .rows(kind)
        .filter(({ name }) => !FIXTURES.includes(name))
        .map((row) => {
          const values = defined({ name: row.name, text: String(row.description) || undefined });
          return { kind, id: String(row.id), values, theirs: {}, row };
        }),
    create: async ({ awx }, { name, text }) =>
      String(await create(awx, `${kind}s/`, { name, description: text, ...body })),
    edit: ({ awx }, { id }, { name, text }) => awx.call("PATCH", `${kind}s/${id}/`, { name, description: text }),
    remove({ awx }, { id }) {
      awx.settle();
      return awx.call("DELETE", `${kind}s/${id}/`);
    },
    hide: ({ awx: { awx } }, id, isHidden) => (isHidden ? awx.forbid : awx.allow)(kind, id),
  };
}

export const organization = plainKind("organization", "Organization", {}, {});

export const project = plainKind(
  "project",
  "Project",
  { organization: "Default", scmType: "git", scmUrl: GIT },
  { organization: 1, scm_type: "git", scm_url: GIT },
);

const bare = plainKind("credential", "Credential", { organization: "Default", credentialType: TYPE }, {});

export const credential: Kind = {
  ...bare,
  fields: ["name", "text", "k1", "k2", "password"],
  unreported: ["password"],
  classes: bare.classes.map((one) => ({
    ...one,
    keysPath: ["inputs"],
    args: (given, servers) => ({ ...one.args(given, servers), inputs: { ...keysOf(given), password: given.password } }),
  })),
  list: (servers) =>
    bare.list(servers).flatMap((live) => {
      const { credential_type, inputs } = live.row as Record<string, unknown>;
      const { values, theirs } = fromKeys(inputs);
      return credential_type === typeId(servers.awx)
        ? { ...live, values: defined({ ...live.values, ...values }), theirs }
        : [];
    }),
  async create({ awx }, values) {
    const body = { name: values.name, description: values.text, inputs: keysOf(values) };
    return String(await create(awx, "credentials/", { ...body, organization: 1, credential_type: typeId(awx) }));
  },
  edit({ awx }, { id, row }, { name, text, keys }) {
    const inputs = keys && { ...(row as { inputs: object }).inputs, ...keys };
    return awx.call("PATCH", `credentials/${id}/`, { name, description: text, inputs });
  },
};

export const template = awxKind(
  {
    kind: "template",
    className: "JobTemplate",
    type: "job_template",
    collection: "job_templates",
    variables: ["extraVars", "extra_vars"],
    body: { project: 1, playbook: "site.yml", ask_inventory_on_launch: true },
    args: ({ password }) => ({
      project: "site",
      playbook: "site.yml",
      askInventoryOnLaunch: true,
      survey: password && [{ variable: "pin", questionName: "PIN", type: "password", default: password }],
    }),
    observe: () => ({}),
  },
  { fields: [...SHARED, "password"], unreported: ["password"] },
);
