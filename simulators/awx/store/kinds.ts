interface KindFacts {
  /** Django's name for it, which error messages use. */
  model: string;
  path: string;
  /** The reference within which names are unique. */
  scope?: "organization" | "inventory";
  order: readonly string[];
}

const FACTS = {
  organization: { model: "Organization", path: "organizations", order: ["name"] },
  instance_group: { model: "InstanceGroup", path: "instance_groups", order: ["id"] },
  label: { model: "Label", path: "labels", scope: "organization", order: ["organization", "name"] },
  inventory: { model: "Inventory", path: "inventories", scope: "organization", order: ["name"] },
  host: { model: "Host", path: "hosts", scope: "inventory", order: ["name"] },
  group: { model: "Group", path: "groups", scope: "inventory", order: ["name"] },
  inventory_source: {
    model: "InventorySource",
    path: "inventory_sources",
    scope: "inventory",
    order: ["inventory", "name"],
  },
  project: { model: "Project", path: "projects", scope: "organization", order: ["id"] },
  credential_type: { model: "CredentialType", path: "credential_types", order: ["id"] },
  credential: { model: "Credential", path: "credentials", scope: "organization", order: ["name"] },
  execution_environment: { model: "ExecutionEnvironment", path: "execution_environments", order: ["-id"] },
  job_template: { model: "JobTemplate", path: "job_templates", scope: "organization", order: ["name"] },
} as const satisfies Record<string, KindFacts>;

/** The `type` of an object in the API. */
export type Kind = keyof typeof FACTS;

export const KINDS: Readonly<Record<Kind, KindFacts>> = FACTS;

/** Fields that hold another object's id, and that object's kind. */
export const REFERENCES: Readonly<Record<string, Kind>> = {
  organization: "organization",
  inventory: "inventory",
  source_project: "project",
  project: "project",
  credential: "credential",
  signature_validation_credential: "credential",
  webhook_credential: "credential",
  default_environment: "execution_environment",
  credential_type: "credential_type",
  execution_environment: "execution_environment",
};
