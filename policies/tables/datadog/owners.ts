import { advisory, soleWriter } from "../ownership";
import type { Row } from "../rows";
import { page, token } from "./names";

/** A resource that writes the whole of `path` on the object that `keys` name; with no key, on the organisation. */
function whole(name: string, path: string, ...keys: string[]): Row {
  return soleWriter(token(name), path, keys, page(name));
}

export const owners: readonly Row[] = [
  {
    cause: "inline-and-standalone",
    type: [token("User"), token("ServiceAccount")],
    path: "roles",
    with: { type: token("UserRole"), on: [[{ self: true }, "userId"]], unlessSame: ["roles[*]", "roleId"] },
    certain: true,
    source: page("UserRole"),
  },
  {
    cause: "inline-and-standalone",
    type: token("DashboardList"),
    path: "dashItems",
    with: {
      type: [token("Dashboard"), token("DashboardJson"), token("DashboardV2")],
      on: [[{ self: true }, "dashboardLists[*]"]],
    },
    source: page("Dashboard"),
  },
  whole("SecurityFindingsDueDateRulesOrder", "ruleIds"),
  whole("SecurityFindingsMuteRulesOrder", "ruleIds"),
  whole("SecurityFindingsTicketCreationRulesOrder", "ruleIds"),
  whole("TagIndexingRuleOrder", "ruleIds"),
  ...[
    whole("ApmRetentionFilterOrder", "filterIds"),
    whole("LogsArchiveOrder", "archiveIds"),
    whole("LogsIndexOrder", "indexes"),
    whole("LogsPipelineOrder", "pipelines"),
    whole("SensitiveDataScannerGroupOrder", "groupIds"),
    whole("IpAllowlist", "entries"),
    whole("DomainAllowlist", "domains"),
    whole("RumRetentionFiltersOrder", "retentionFilterIds", "applicationId"),
    whole("RestrictionPolicy", "bindings", "resourceId"),
    whole("TeamPermissionSetting", "value", "teamId", "action"),
  ].map(advisory),
];
