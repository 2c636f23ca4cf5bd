import type { Condition, Row } from "../rows";
import { docs, gcp, report } from "./tokens";

const projectIdInPath = /^(\/\/[^/]+\/)?projects\/[a-z]/;

/** A place where the service answers with the project's number. */
function wantsNumber(name: string, path: Row["path"], matches: RegExp, source = docs(name)): Row {
  return {
    cause: "reference-alias",
    type: gcp(name),
    path,
    when: [{ matches }],
    why: "The service answers with the project's number, never its id.",
    fix: "Write the project's number.",
    source,
  };
}

/** A value that the service accepts and does not keep. */
function dropped(name: string, path: string, when: Condition, source: string): Row {
  return {
    cause: "empty-value",
    type: gcp(name),
    path,
    when: [when],
    why: "The service does not return this empty value, so it is added again each time.",
    fix: "Leave it out.",
    source,
  };
}

const certain = (row: Row): Row => ({ ...row, certain: true });

export const values: readonly Row[] = [
  certain(
    wantsNumber(
      "billing.Budget",
      "budgetFilter.projects[*]",
      projectIdInPath,
      "https://github.com/terraform-google-modules/terraform-google-project-factory/issues/544",
    ),
  ),
  certain(
    wantsNumber(
      "cloudfunctions.Function",
      ["secretEnvironmentVariables[*].projectId", "secretVolumes[*].projectId"],
      /^[a-z]/,
      report(11383),
    ),
  ),
  wantsNumber("alloydb.Instance", "pscInstanceConfig.allowedConsumerProjects[*]", /^[a-z]/),
  wantsNumber("dataplex.Entry", ["entryType", "parentEntry"], projectIdInPath),
  wantsNumber("compute.Reservation", "shareSettings.projectMaps[*].id", /^[a-z]/),
  wantsNumber("networksecurity.SacRealm", "symantecOptions.secretPath", projectIdInPath),
  {
    cause: "reference-alias",
    type: gcp("compute.SharedVPCServiceProject"),
    path: "serviceProject",
    when: [{ matches: /^\d+$/ }],
    why: "The service answers with the project's id, never its number.",
    fix: "Write the project's id.",
    source: report(13436),
  },
  {
    cause: "reference-alias",
    type: gcp("essentialcontacts.DocumentAiProcessorDefaultVersion"),
    path: "version",
    when: [{ matches: /\/(stable|rc)$/ }],
    certain: true,
    why: "The service resolves the channel and reports the version behind it.",
    fix: "Name a version, or add version to ignoreChanges.",
    source: docs("essentialcontacts.DocumentAiProcessorDefaultVersion"),
  },
  {
    cause: "unit-form",
    type: gcp("container.Cluster"),
    path: ["recurringWindow", "maintenanceExclusions[*]"].flatMap((window) =>
      ["startTime", "endTime"].map((end) => `maintenancePolicy.${window}.${end}`),
    ),
    form: "utc",
    certain: true,
    source: "https://github.com/hashicorp/terraform-provider-google/pull/7406",
  },
  {
    cause: "ignored-field",
    type: gcp("cloudscheduler.Job"),
    path: "attemptDeadline",
    when: [{ path: "pubsubTarget", set: true }, { isNot: ["180s"] }],
    certain: true,
    why: "A job with a Pub/Sub target has no deadline, and none is read back.",
    fix: "Leave it out.",
    source: docs("cloudscheduler.Job"),
  },
  {
    cause: "server-default",
    type: gcp("filestore.Instance"),
    path: "networks[*].modes[*]",
    when: [{ is: ["MODE_IPV6"] }],
    why: "The service has been seen to answer with another address mode.",
    fix: "Use MODE_IPV4, or add the modes to ignoreChanges.",
    source: report(16299),
  },
  {
    cause: "serialized-document",
    type: gcp("monitoring.Dashboard"),
    path: "dashboardJson",
    when: [
      {
        matches:
          /"[xy]Pos"\s*:\s*0\s*[,}]|"perSeriesAligner"\s*:\s*"ALIGN_NONE"|"crossSeriesReducer"\s*:\s*"REDUCE_NONE"|"(breakdowns|dimensions|measures|groupByFields|thresholds)"\s*:\s*\[\s*\]/,
      },
    ],
    why: "The service drops default values from the document, such as a position of 0 or an empty list.",
    fix: "Leave default values out of the document.",
    source: report(16173),
  },
  {
    cause: "server-default",
    type: ["Service", "Job", "WorkerPool"].map((name) => gcp(`cloudrunv2.${name}`)),
    path: "launchStage",
    when: [{ is: ["ALPHA", "BETA"] }],
    why: "Cloud Run reports the stage of the features in use, so this differs unless one of them is at that stage.",
    fix: "Leave it out, or add it to ignoreChanges.",
    source: docs("cloudrunv2.Service"),
  },
  {
    cause: "server-default",
    type: gcp("cloudrun.Service"),
    path: 'metadata.annotations["run.googleapis.com/launch-stage"]',
    why: "Cloud Run removes this annotation unless a preview feature is in use.",
    fix: "Leave it out, or add it to ignoreChanges.",
    source: "https://github.com/garbetjie/terraform-google-cloud-run/pull/12",
  },
  dropped(
    "container.Cluster",
    "monitoringConfig.managedPrometheus.autoMonitoringConfig.scope",
    { is: ["NONE"] },
    report(26839),
  ),
  dropped("pubsub.Subscription", "retryPolicy", { empty: true }, report(18016)),
  certain(dropped("firestore.Document", "fields", { matches: /^\s*\{\s*\}\s*$/ }, report(21512))),
  dropped("kms.CryptoKey", "keyAccessJustificationsPolicy.allowedAccessReasons", { empty: true }, report(19638)),
];
