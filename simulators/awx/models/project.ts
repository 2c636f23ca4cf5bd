import { invalid } from "../errors";
import { queueSync } from "../project-sync";
import type { Server } from "../server";
import type { Row, Values } from "../store/table";
import { deleteContent } from "./contents";
import { typeOf } from "./credential";
import { boolean, choice, integer, name, optionalReference, text } from "./fields";
import { commit, type Model, refuseUnless } from "./model";

/** A change to one of these queues a sync. */
const SOURCE = ["scm_type", "scm_url", "scm_branch", "scm_refspec"];
const NOT_FOR_MANUAL = ["scm_update_on_launch", "scm_delete_on_update", "scm_track_submodules", "scm_clean"];
const INSIGHTS_URL = "https://example.org";

export const project: Model = {
  kind: "project",
  fields: {
    name,
    description: text(),
    local_path: text(1024),
    scm_type: choice(["", "git", "svn", "insights", "archive"], ""),
    scm_url: text(1024),
    scm_branch: text(256),
    scm_refspec: text(1024),
    scm_clean: boolean(),
    scm_track_submodules: boolean(),
    scm_delete_on_update: boolean(),
    credential: optionalReference("credential"),
    timeout: integer(),
    organization: optionalReference("organization"),
    scm_update_on_launch: boolean(),
    scm_update_cache_timeout: integer(0),
    allow_override: boolean(),
    default_environment: optionalReference("execution_environment"),
    signature_validation_credential: optionalReference("credential"),
  },
  readOnly: {
    status: "missing",
    scm_revision: "",
    custom_virtualenv: null,
    last_job_run: null,
    last_job_failed: false,
    next_job_run: null,
    last_update_failed: false,
    last_updated: null,
  },

  save(actor, values, before) {
    const { server } = actor;
    const object = { ...before, ...values };
    if (object.scm_type === "") checkManual(values, before);
    else checkSource(server, object, before);
    if (before) checkTemplates(server, object, before);
    const { project: projects } = server.store.tables;
    if (projects.where({ name: object.name, organization: object.organization }).some((row) => row !== before)) {
      throw invalid({ __all__: ["Project with this (name, organization) combination already exists."] });
    }

    if (object.scm_type === "") {
      return commit(actor, project, { ...values, scm_url: "", credential: null, status: "missing" }, before);
    }
    if (object.scm_type === "insights") object.scm_url = INSIGHTS_URL;
    const isNewSource = SOURCE.some((key) => object[key] !== before?.[key]);
    const row = commit(actor, project, { ...values, scm_url: object.scm_url }, before);
    const slug = row.name
      .toLowerCase()
      .replace(/[^\w\s-]/g, "")
      .replace(/[\s-]+/g, "_");
    if (!before?.local_path) projects.update(row, { local_path: `_${row.id}__${slug}` });
    if (isNewSource) queueSync(server, row);
    return row;
  },

  remove(server, row) {
    server.jobs.refuseWhileBusy("project", row.id);
    const sources = server.store.tables.inventory_source.where({ source_project: row.id });
    for (const source of sources) deleteContent(server, "inventory_source", source);
    server.store.delete("project", row);
    return 204;
  },
};

/** This server has no directory that a manual project could use. */
function checkManual(sent: Values, before: Row | undefined): void {
  const isNewPath = !!sent.local_path && sent.local_path !== before?.local_path;
  refuseUnless(!isNewPath, "local_path", "This path is already being used by another manual project.");
  for (const key of "scm_type" in sent ? NOT_FOR_MANUAL : []) {
    refuseUnless(!sent[key], key, "Update options must be set to false for manual projects.");
  }
}

function checkSource(server: Server, object: Values, before: Row | undefined): void {
  const { scm_type: type, scm_url: url } = object;
  const isSamePath = !before || object.local_path === before.local_path;
  refuseUnless(isSamePath, "local_path", `Cannot change local_path for ${type}-based projects`);
  refuseUnless(
    type !== "archive" || !object.scm_branch,
    "scm_branch",
    "SCM branch cannot be used with archive projects.",
  );
  refuseUnless(type === "git" || !object.scm_refspec, "scm_refspec", "SCM refspec can only be used with git projects.");
  const tracks = "SCM track_submodules can only be used with git projects.";
  refuseUnless(type === "git" || !object.scm_track_submodules, "scm_track_submodules", tracks);
  const kind = typeOf(server, server.store.tables.credential.get(object.credential))?.kind;
  const needed = type === "insights" ? "insights" : "scm";
  refuseUnless(kind === undefined || kind === needed, "credential", `Credential kind must be '${needed}'.`);
  refuseUnless(type !== "insights" || !!kind, "credential", "Insights Credential is required for an Insights Project.");
  refuseUnless(type === "insights" || url !== "", "scm_url", "SCM URL is required.");
  const scheme = /^([^:/]+):\/\//.exec(String(url))?.[1]?.toLowerCase() ?? "ssh";
  refuseUnless(/^(https?|ftps?|ssh|git|file|svn|svn\+ssh)$/.test(scheme), "scm_url", `Unsupported ${type} URL`);
}

function checkTemplates({ store }: Server, object: Values, before: Row): void {
  const templates = store.tables.job_template.where({ project: before.id });
  const isMovable = templates.length === 0 || object.organization === before.organization;
  refuseUnless(isMovable, "organization", "Organization cannot be changed when in use by job templates.");
  const ids = templates.filter((row) => row.scm_branch || row.ask_scm_branch_on_launch).map(({ id }) => id);
  const reason = `One or more job templates depend on branch override behavior for this project (ids: ${ids.join(" ")}).`;
  refuseUnless(!!object.allow_override || ids.length === 0, "allow_override", reason);
}
