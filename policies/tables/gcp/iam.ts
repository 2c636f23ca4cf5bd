import type { Key, Other, Row } from "../rows";
import { iamTargets } from "./iam-targets";
import { docs, gcp } from "./tokens";

type On = Other["on"];

function key(input: string): Key {
  if (input.endsWith("?")) return { path: input.slice(0, -1), otherwise: "" };
  if (input === "bucket") return { path: input, extract: /^b\/(.+)$/ };
  return input === "folder" ? { path: input, extract: /^folders\/(.+)$/ } : input;
}

const same = (inputs: string): On => inputs.split(" ").map((input) => [key(input), key(input)]);

/** A role under another condition is another binding. */
const grant = same("role condition.title? condition.expression? condition.description?");

/** Families whose Pulumi page lacks the warning, each with the Terraform page that has it. */
const terraformPages: Readonly<Record<string, string>> = {
  "clouddeploy.CustomTargetTypeIam": "clouddeploy_custom_target_type",
  "clouddeploy.DeliveryPipelineIam": "clouddeploy_delivery_pipeline",
  "clouddeploy.TargetIam": "clouddeploy_target",
  "dataform.RepositoryIam": "dataform_repository",
  "securesourcemanager.InstanceIam": "secure_source_manager_instance",
  "securitycenter.InstanceIam": "data_fusion_instance",
  "securitycenter.SourceIam": "scc_source",
  "vertex.AiEndpointIam": "vertex_ai_endpoint",
  "workbench.InstanceIam": "workbench_instance",
};

function sourceOf(stem: string): string {
  const page = terraformPages[stem];
  if (!page) return docs(`${stem}Binding`);
  return `https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/${page}_iam.html.markdown`;
}

function family(stem: string, target: On): Row[] {
  const [policy, binding, member] = [gcp(`${stem}Policy`), gcp(`${stem}Binding`), gcp(`${stem}Member`)];
  const common = { cause: "double-owner", certain: true, source: sourceOf(stem) } as const;
  const wholeRole = {
    ...common,
    type: binding,
    path: "members",
    why: "A binding sets every member of its role, so it evicts those that the other resource grants.",
    fix: "List all of the role's members in one binding, or use member resources alone.",
  };
  const wholePolicy = {
    ...common,
    type: policy,
    path: "policyData",
    why: "A policy resource replaces the whole IAM policy, so it removes what the other resource grants.",
    fix: "Put every grant in one policy, or use bindings and members alone.",
  };
  return [
    { ...wholeRole, with: { type: binding, on: [...target, ...grant], unlessSame: ["members", "members"] } },
    { ...wholeRole, with: { type: member, on: [...target, ...grant], unlessSame: ["members[*]", "member"] } },
    { ...wholePolicy, with: { type: [binding, member], on: target } },
    { ...wholePolicy, with: { type: policy, on: target, unlessSame: ["policyData", "policyData"] } },
  ];
}

function auditConfig(name: string, policy: string, target: string): Row[] {
  const common = { cause: "double-owner", type: gcp(name), path: "auditLogConfigs", source: docs(name) } as const;
  return [
    { ...common, certain: true, with: { type: gcp(policy), on: same(target) } },
    {
      ...common,
      certain: true,
      with: { type: gcp(name), on: same(`${target} service`), unlessSame: ["auditLogConfigs", "auditLogConfigs"] },
    },
  ];
}

const datasetIam = ["Policy", "Binding", "Member"].map((kind) => gcp(`bigquery.DatasetIam${kind}`));
const datasetId: Key = { path: "datasetId", extract: /\/datasets\/(.+)$/ };

function datasetAccesses(others: string[], page: string): Row {
  return {
    cause: "inline-and-standalone",
    type: gcp("bigquery.Dataset"),
    path: "accesses",
    with: {
      type: others,
      on: [
        [[{ self: true }, "datasetId"], datasetId],
        [
          [{ self: true }, key("project?")],
          ["datasetId", key("project?")],
        ],
      ],
    },
    certain: true,
    source: docs(page),
  };
}

export const iam: readonly Row[] = [
  ...Object.entries(iamTargets).flatMap(([inputs, stems]) => stems.flatMap((stem) => family(stem, same(inputs)))),
  ...auditConfig("projects.IAMAuditConfig", "projects.IAMPolicy", "project"),
  ...auditConfig("folder.IamAuditConfig", "folder.IAMPolicy", "folder"),
  ...auditConfig("organizations.IamAuditConfig", "organizations.IAMPolicy", "orgId"),
  {
    cause: "double-owner",
    type: gcp("projects.IamMemberRemove"),
    path: "member",
    with: {
      type: [gcp("projects.IAMMember"), gcp("projects.IAMBinding")],
      on: [...same("project role"), ["member", ["member", "members[*]"]]],
    },
    certain: true,
    why: "One resource grants the role that the other takes away.",
    fix: "Keep only one of the two.",
    source: docs("projects.IamMemberRemove"),
  },
  datasetAccesses([gcp("bigquery.DatasetAccess")], "bigquery.DatasetAccess"),
  datasetAccesses(datasetIam, "bigquery.DatasetIamBinding"),
  {
    cause: "double-owner",
    type: gcp("bigquery.DatasetAccess"),
    path: ["view", "authorizedDataset", "routine"],
    with: { type: datasetIam, on: same("datasetId project?") },
    why: "Dataset IAM resources drop authorized views, datasets and routines whenever they write the policy.",
    fix: "Grant this dataset's roles with DatasetAccess too.",
    source: docs("bigquery.DatasetIamBinding"),
  },
];
