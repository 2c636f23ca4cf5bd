import type { Kind } from "../store/kinds";

/** The paths below an object that its `related` names. */
export const SUB_PATHS: Partial<Record<Kind, readonly string[]>> = {
  organization: [
    "inventories",
    "credentials",
    "projects",
    "job_templates",
    "execution_environments",
    "galaxy_credentials",
    "instance_groups",
  ],
  project: ["playbooks", "update", "scm_inventory_sources"],
  job_template: ["credentials", "labels", "instance_groups", "survey_spec", "webhook_key"],
  inventory: [
    "hosts",
    "groups",
    "root_groups",
    "variable_data",
    "script",
    "inventory_sources",
    "instance_groups",
    "labels",
    "job_templates",
  ],
  host: ["variable_data", "groups", "all_groups", "inventory_sources"],
  group: ["variable_data", "hosts", "children", "all_hosts", "inventory_sources"],
  inventory_source: ["hosts", "groups"],
};

const NOTIFICATIONS = ["started", "success", "error"].map((event) => `notification_templates_${event}`);
const JOB_TRACES = ["job_events", "job_host_summaries", "ad_hoc_commands", "activity_stream"];
const ACCESS = ["access_list", "object_roles", "activity_stream"];

/** Further ones, for things that this server never holds. */
export const EMPTY_SUB_LISTS: Partial<Record<Kind, readonly string[]>> = {
  organization: [
    "teams",
    "applications",
    "notification_templates",
    "workflow_job_templates",
    ...NOTIFICATIONS,
    ...ACCESS,
  ],
  inventory: ["ad_hoc_commands", ...ACCESS],
  job_template: ["schedules", ...NOTIFICATIONS, ...ACCESS],
  host: ["smart_inventories", "ad_hoc_command_events", ...JOB_TRACES],
  group: JOB_TRACES,
  inventory_source: ["inventory_updates", "schedules", "activity_stream", ...NOTIFICATIONS],
};
