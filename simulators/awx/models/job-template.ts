import { randomSecret } from "../accounts";
import { invalid } from "../errors";
import type { Server } from "../server";
import type { Row, Values } from "../store/table";
import {
  boolean,
  choice,
  integer,
  name,
  optionalReference,
  refine,
  refuse,
  refuseNull,
  text,
  variables,
} from "./fields";
import { commit, type Model, namesake, refuseUnless } from "./model";

const MOST_FORKS = 200;
const PROMPTS =
  "scm_branch diff_mode variables limit tags skip_tags job_type verbosity inventory credential execution_environment labels forks job_slice_count timeout instance_groups";
const SWITCHES = [
  ..."force_handlers use_fact_cache become_enabled diff_mode allow_simultaneous survey_enabled".split(" "),
  "prevent_instance_group_fallback",
  ...PROMPTS.split(" ").map((prompt) => `ask_${prompt}_on_launch`),
];

export const jobTemplate: Model = {
  kind: "job_template",
  fields: {
    name,
    description: text(),
    job_type: choice(["run", "check"], "run"),
    inventory: optionalReference("inventory"),
    project: optionalReference("project"),
    playbook: text(1024),
    scm_branch: text(1024),
    forks: refine(integer(0), (forks: number) =>
      forks > MOST_FORKS ? refuse(`Maximum number of forks (${MOST_FORKS}) exceeded.`) : forks,
    ),
    limit: text(),
    verbosity: refuseNull(choice([0, 1, 2, 3, 4, 5], 0)),
    extra_vars: variables,
    job_tags: text(),
    skip_tags: text(1024),
    start_at_task: text(1024),
    timeout: integer(),
    execution_environment: optionalReference("execution_environment"),
    host_config_key: text(1024),
    job_slice_count: { ...integer(0), default: 1 },
    webhook_service: choice(["", "github", "gitlab", "bitbucket_dc"], ""),
    webhook_credential: optionalReference("credential"),
    ...Object.fromEntries(SWITCHES.map((key) => [key, boolean()])),
  },
  readOnly: {
    organization: null,
    status: "never updated",
    custom_virtualenv: null,
    last_job_run: null,
    last_job_failed: false,
    next_job_run: null,
  },

  /** Every save checks the whole template, whatever was sent. */
  save(actor, values, before) {
    const { server } = actor;
    const object = { ...before, ...values };
    const project = server.store.tables.project.get(object.project);
    if (!project) throw invalid({ project: ["Job Templates must have a project assigned."] });
    checkPlaybook(object, project);
    const hasInventory = object.inventory !== null;
    const noCallback = "Cannot enable provisioning callback without an inventory set.";
    refuseUnless(hasInventory || !object.host_config_key, "host_config_key", noCallback);
    const noInventory = "You must either set a default value or ask to prompt on launch.";
    refuseUnless(hasInventory || !!object.ask_inventory_on_launch, "inventory", noInventory);
    const token = server.store.tables.credential.get(object.webhook_credential);
    const isFitting = !token || token.kind === `${object.webhook_service}_token`;
    refuseUnless(isFitting, "webhook_credential", "Must match the selected webhook service.");
    const { organization } = project;
    if (namesake(server, "job_template", { name: object.name, organization }, before)) {
      throw invalid({ __all__: ["JobTemplate with this (organization, name) combination already exists."] });
    }
    const isNewService = object.webhook_service !== before?.webhook_service;
    const key = isNewService && { webhook_key: object.webhook_service ? randomSecret() : "" };
    return commit(actor, jobTemplate, { ...values, organization, ...key }, before);
  },

  present: (_server, row) => (row.project === null ? { playbook: "" } : {}),

  remove(server: Server, row: Row) {
    const { store } = server;
    server.jobs.refuseWhileBusy("job_template", row.id);
    const labels = store.tables.label.some(store.templateLabels.from(row.id));
    store.delete("job_template", row);
    for (const label of labels) if (store.isUnusedLabel(label)) store.delete("label", label);
    return 204;
  },
};

function checkPlaybook(object: Values, project: Row): void {
  const isOverridable = !!project.allow_override;
  const isFound = ((project.playbooks ?? []) as unknown[]).includes(object.playbook);
  refuseUnless(object.playbook !== "", "playbook", "Must select playbook for project.");
  refuseUnless(isFound || (isOverridable && project.scm_type !== ""), "playbook", "Playbook not found for project.");
  for (const key of ["scm_branch", "ask_scm_branch_on_launch"]) {
    refuseUnless(isOverridable || !object[key], key, "Project does not allow overriding branch.");
  }
}
