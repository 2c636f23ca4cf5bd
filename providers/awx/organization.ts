import { integer, list } from "../../kit";
import { customVirtualenv, forceDestroy, instanceGroups, LARGEST } from "./fields";
import { awxName, awxOptionalReference, awxReference, awxText } from "./kinds";
import { awxResource } from "./resource";

const ORPHANED = "left without an organization";

const CONTENTS = [
  { relation: "inventories", kind: "awx:Inventory", noun: "inventory" },
  { relation: "credentials", kind: "awx:Credential", noun: "credential" },
  { relation: "teams", noun: "team" },
  { relation: "notification_templates", noun: "notification template" },
  { relation: "execution_environments", noun: "execution environment" },
  { relation: "applications", noun: "application" },
  { relation: "projects", kind: "awx:Project", noun: "project", consequence: ORPHANED },
  { relation: "job_templates", kind: "awx:JobTemplate", noun: "job template", consequence: ORPHANED },
  { relation: "workflow_job_templates", noun: "workflow", consequence: ORPHANED },
];

const fields = {
  name: awxName({ required: true, doc: "Unique on the server." }),
  description: awxText({ doc: "Free text." }),
  maxHosts: integer({ min: 0, max: LARGEST, doc: "How many hosts it may manage, or 0 for any number." }),
  defaultEnvironment: awxOptionalReference("execution_environments", {
    aliases: ["defaultEnvironmentId"],
    doc: "The image in which its jobs run, unless a project or a template names another.",
  }),
  galaxyCredentials: list(awxReference("credentials"), {
    unique: true,
    aliases: ["galaxyCredentialIds"],
    fits: ({ kind }: Record<string, unknown>) => kind === "galaxy_api_token",
    doc: "Where its projects get collections and roles, in order of preference. They may be another organization's.",
  }),
  instanceGroups,
  customVirtualenv,
  forceDestroy: forceDestroy(
    "Allows deleting the organization while it holds anything. Its inventories, credentials and teams go with it, and its projects and templates lose their organization.",
  ),
};

export const Organization = awxResource({
  name: "Organization",
  doc: "The owner of inventories, credentials, projects and job templates.",
  collection: "organizations",
  noun: "organization",
  fields,
  holds: () => CONTENTS,
});
export type Organization = InstanceType<typeof Organization>;
export type OrganizationArgs = ConstructorParameters<typeof Organization>[1];
