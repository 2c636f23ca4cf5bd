import { demand, holds } from "../access";
import { invalid } from "../errors";
import type { Server } from "../server";
import type { Row, Values } from "../store/table";
import { commitContent, deleteContent, inventoryOf } from "./contents";
import {
  boolean,
  choice,
  integer,
  name,
  optionalReference,
  readVariables,
  refine,
  refuse,
  refuseNull,
  text,
} from "./fields";
import { type Model, namesake } from "./model";

/** Each source that needs a cloud credential, and the kind that it needs. */
const CLOUD_CREDENTIALS: Readonly<Record<string, string>> = {
  ec2: "aws",
  gce: "gce",
  azure_rm: "azure_rm",
  vmware: "vmware",
  satellite6: "satellite6",
  openstack: "openstack",
  rhv: "rhv",
  controller: "controller",
  insights: "insights",
  terraform: "terraform",
  openshift_virtualization: "kubernetes_bearer_token",
};
const CREDENTIAL_OPTIONAL = ["file", "scm", "constructed", "ec2", "openshift_virtualization"];
const PROHIBITED_VARIABLES = ["HOME", "USER", "_", "TERM", "PATH"];
const PLACEHOLDER_NAME = /__replace_|^inventory_source \d{4}-\d\d-\d\d \d\d:\d\d:\d\d/;

/** The fields of its automatic source that a constructed inventory shows as its own. */
export const CONSTRUCTED_FIELDS = ["source_vars", "update_cache_timeout", "limit", "verbosity"];

export const source: Model = {
  kind: "inventory_source",
  fields: {
    name,
    description: text(),
    source: choice(["file", "constructed", "scm", ...Object.keys(CLOUD_CREDENTIALS)]),
    source_path: text(1024),
    source_vars: refine(text(), checkSourceVars),
    scm_branch: text(1024),
    credential: {
      type: "integer",
      default: null,
      parse(value, actor) {
        if (value === null || value === "") return null;
        const id = integer().parse(value, actor);
        return actor.server.store.tables.credential.get(id) ? id : refuse(`Credential ${id} does not exist`);
      },
    },
    enabled_var: text(),
    enabled_value: text(),
    host_filter: text(),
    overwrite: boolean(),
    overwrite_vars: boolean(),
    timeout: integer(),
    verbosity: refuseNull(choice([0, 1, 2], 1)),
    limit: text(),
    execution_environment: optionalReference("execution_environment"),
    inventory: inventoryOf("Inventory Source"),
    update_on_launch: boolean(),
    update_cache_timeout: integer(0),
    source_project: optionalReference("project"),
  },
  readOnly: {
    custom_virtualenv: null,
    last_job_run: null,
    last_job_failed: false,
    next_job_run: null,
    status: "never updated",
    last_update_failed: false,
    last_updated: null,
  },

  admit(_actor, body, before) {
    // The server fills in an omitted type as blank, and then finds that it is no choice.
    if (!before && !("source" in body)) body.source = "";
  },

  save(actor, values, before) {
    const { server } = actor;
    const object = { ...before, ...values };
    checkConstructed(values, before);
    checkScm(server, object, values);
    // Also for the one that is attached already.
    if (values.credential) demand(holds(actor, "use", "credential", values.credential));
    if ("credential" in values) checkCredential(server, object);
    if (namesake(server, "inventory_source", object, before)) {
      throw invalid({ __all__: ["InventorySource with this (name, inventory) combination already exists."] });
    }
    const row = commitContent(actor, source, values, before);
    if (!PLACEHOLDER_NAME.test(row.name)) return row;
    const { inventory, inventory_source: sources } = server.store.tables;
    return sources.update(row, { name: ` (${inventory.get(row.inventory)?.name} - ${row.id})` });
  },

  present: (server, row) => ({ credential: credentialProblem(server, row) ? null : row.credential }),

  remove(server, row) {
    server.jobs.refuseWhileBusy("source", row.id);
    deleteContent(server, "inventory_source", row);
    return 204;
  },
};

function checkSourceVars(sourceVars: string): string {
  const parsed = readVariables(sourceVars);
  const prohibited = PROHIBITED_VARIABLES.find((key) => parsed.has(key));
  return prohibited ? refuse(`\`${prohibited}\` is a prohibited environment variable`) : sourceVars;
}

function checkConstructed(values: Values, before: Row | undefined): void {
  if (before?.source === "constructed") {
    const fixed = Object.keys(values).find((key) => values[key] !== before[key] && !CONSTRUCTED_FIELDS.includes(key));
    if (fixed) throw invalid({ error: [`Cannot change field '${fixed}' on a constructed inventory source.`] });
  } else if (values.source === "constructed") {
    throw invalid({ error: ["constructed not a valid source for inventory"] });
  }
}

function checkScm(server: Server, object: Values, sent: Values): void {
  if (object.source !== "scm") {
    const stray = ["source_project", "source_path", "scm_branch"].filter((key) => sent[key]);
    if (stray.length > 0) throw invalid({ detail: [`Cannot set ${stray.join(" ")} if not SCM type.`] });
    return;
  }
  const project = server.store.tables.project.get(object.source_project);
  if (!project) throw invalid({ source_project: ["Project required for scm type sources."] });
  if (project.scm_type === "") {
    throw invalid({ source_project: ["Cannot use manual project for SCM-based inventory."] });
  }
  if (object.scm_branch && !project.allow_override) {
    throw invalid({ scm_branch: ["Project does not allow overriding branch."] });
  }
}

function checkCredential(server: Server, object: Values): void {
  const problem = credentialProblem(server, object);
  if (problem) throw invalid({ credential: [problem] });
}

function credentialProblem(server: Server, object: Values): string | undefined {
  const type = String(object.source);
  const credential = server.store.tables.credential.get(object.credential);
  const kind = credential?.kind;
  if (!credential) return CREDENTIAL_OPTIONAL.includes(type) ? undefined : "Credential is required for a cloud source.";
  if (type in CLOUD_CREDENTIALS && CLOUD_CREDENTIALS[type] !== kind) {
    return `Cloud-based inventory sources (such as ${type}) require credentials for the matching cloud service.`;
  }
  const unusable = type === "scm" && (kind === "vault" || kind === "insights");
  return unusable ? "Credentials of type insights and vault are disallowed for scm inventory sources." : undefined;
}
