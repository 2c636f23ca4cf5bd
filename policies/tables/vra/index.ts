import type { Table } from "../rows";

const REPOSITORY = "https://github.com/vmware/terraform-provider-vra";
const SOURCE_CODE = `${REPOSITORY}/blob/v0.17.3/vra/resource_deployment.go`;
const PULUMIVERSE = "vra:deployment/deployment:Deployment";
const type = [PULUMIVERSE, "vra:index/deployment:Deployment"];

/** The inputs of inline content have no schema, so they are sent and read back as text. */
const typedBySchema = { path: "blueprintContent", set: false };

/** Pulumiverse's package and the one that `pulumi package add terraform-provider` makes. Neither is on npm. */
export const table: Table = {
  sdks: [],
  rows: [
    {
      cause: "serialized-document",
      type,
      path: "inputs.*",
      when: [{ matches: /^\s*[[{]/ }, typedBySchema],
      form: "compactJson",
      why: "If the input is an array or object, it is read back as compact JSON with sorted keys, and compared as text.",
      source: `${REPOSITORY}/issues/451`,
    },
    {
      cause: "unit-form",
      type,
      path: "inputs.*",
      // No form: only the item's schema tells a boolean from text, which must not be rewritten.
      when: [{ is: ["True", "TRUE", "False", "FALSE"] }, typedBySchema],
      why: "If the input is a boolean, it is read back in lower case and compared as text.",
      fix: "Write true or false in lower case.",
      source: SOURCE_CODE,
    },
    {
      cause: "ignored-field",
      type,
      path: "reason",
      when: [
        { empty: false },
        { path: "catalogItemId", set: true },
        { anyOf: [{ path: "description", set: false }, { differsFrom: "description" }] },
      ],
      why: "A catalog request stores its reason as the description, so the next run plans to change that.",
      fix: "Remove the reason, or give description the same text.",
      source: `${REPOSITORY}/issues/433`,
    },
    {
      cause: "ignored-field",
      type,
      path: "owner",
      when: [{ empty: false }],
      why: "The requester owns a new deployment, so another owner takes a second run to apply.",
      fix: "Leave it out if it is the requester; otherwise run the update twice.",
      source: `${REPOSITORY}/issues/290`,
    },
    {
      cause: "ignored-field",
      type: PULUMIVERSE,
      path: "leaseExpireAt",
      why: "It is never sent: the lease comes from the project's policy.",
      fix: "Remove it.",
      source: `${REPOSITORY}/issues/436`,
    },
  ],
  outputs: [
    {
      type,
      outputs: [
        "createdAt",
        "createdBy",
        "expenses",
        "inputsIncludingDefaults",
        "lastRequests",
        "lastUpdatedAt",
        "lastUpdatedBy",
        "orgId",
        "projects",
        "resources",
        "status",
      ],
      source: SOURCE_CODE,
    },
  ],
};
