import type { Condition, Row } from "../rows";
import { docs, gcp, ran, report } from "./tokens";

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

const mandatory = (row: Row): Row => ({ ...row, ...ran });

export const values: readonly Row[] = [
  mandatory(
    wantsNumber(
      "billing.Budget",
      "budgetFilter.projects[*]",
      projectIdInPath,
      "https://github.com/terraform-google-modules/terraform-google-project-factory/issues/541",
    ),
  ),
  mandatory(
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
    type: gcp("essentialcontacts.DocumentAiProcessorDefaultVersion"),
    path: "version",
    when: [{ matches: /\/(stable|rc)$/ }],
    ...ran,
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
    ...ran,
    source: docs("container.Cluster"),
  },
  {
    cause: "ignored-field",
    type: gcp("cloudscheduler.Job"),
    path: "attemptDeadline",
    when: [{ path: "pubsubTarget", set: true }, { isNot: ["180s"] }],
    ...ran,
    why: "A job with a Pub/Sub target has no deadline, and none is read back.",
    fix: "Leave it out.",
    source: docs("cloudscheduler.Job"),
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
    source: "https://github.com/GoogleCloudPlatform/terraform-splunk-log-export/pull/22",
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
  dropped(
    "container.Cluster",
    "monitoringConfig.managedPrometheus.autoMonitoringConfig.scope",
    { is: ["NONE"] },
    report(26839),
  ),
  mandatory(dropped("firestore.Document", "fields", { matches: /^\s*\{\s*\}\s*$/ }, report(21512))),
];
