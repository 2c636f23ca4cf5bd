// AWX refuses with one sentence whatever is missing, so the role is worked out from the request.
import type { ValueMap } from "../../kit";
import type { Row } from "./objects";

const WRITING = "A token also needs the write scope.";

const FOR_LABEL = "the Member role in the label's organization";

export const TO_CREATE_INVENTORY = "the Inventory Admin role on the organization";

/** By collection, what a user needs in order to refer to one of its objects. */
export const TO_REFER: Readonly<Record<string, string>> = {
  organizations: `${TO_CREATE_INVENTORY}, or Project Admin or Credential Admin for those`,
  inventories: "the Read role on the inventory, and Admin to write to it",
  instance_groups: "the Use role on the instance group",
  projects: "the Use role on the project",
  credentials: "the Use role on the credential",
  execution_environments: "a role in the execution environment's organization",
};

export const needs = (...roles: readonly string[]): string => `This needs ${roles.join(", and ")}. ${WRITING}`;

/** A role on an object of the collection. Hosts, groups and sources have no roles of their own. */
export function roleOn(collection: string, role = "Admin"): string {
  const holder = /inventor|^hosts$|^groups$/.test(collection)
    ? "inventory"
    : collection.slice(0, -1).replaceAll("_", " ");
  return `the ${role} role on the ${holder}`;
}

function rolesForTemplate(method: string, relation: string | undefined, body: ValueMap): (string | false)[] {
  const use = "the Use role on the project and on the inventory";
  const admin = roleOn("job_templates");
  if (!relation) return method === "POST" ? [use] : [admin, method === "PATCH" && `for most settings ${use}`];
  if (body.disassociate) return [admin, use];
  return [
    admin,
    relation === "credentials" && `the Use role on credential ${body.id}`,
    relation === "labels" && FOR_LABEL,
  ];
}

/** For a project or a credential, which its organization's admins of that kind make and move. */
function rolesForOwned(method: string, collection: string, body: ValueMap): (string | false)[] {
  const creator = `the ${collection === "projects" ? "Project" : "Credential"} Admin role on`;
  return [
    method === "POST" ? `${creator} the organization` : roleOn(collection),
    method === "PATCH" && "organization" in body && `${creator} both organizations`,
    !!body.credential && `the Use role on credential ${body.credential}`,
  ];
}

function rolesToWrite(method: string, path: string, body: ValueMap): (string | false)[] {
  const [collection = "", , relation] = path.split("/");
  const admin = roleOn(collection);
  if (relation === "instance_groups") return [admin, `the Use role on instance group ${body.id}`];
  if (relation === "input_inventories") return [admin, `the Read role on inventory ${body.id}`];
  if (relation === "galaxy_credentials") return [admin, `the Read role on credential ${body.id}`];
  if (relation === "update") return [roleOn(collection, "Update")];
  if (collection === "job_templates") return rolesForTemplate(method, relation, body);
  if (relation === "labels") return [admin, FOR_LABEL];
  if (collection === "organizations") return [method === "POST" || "max_hosts" in body ? "a superuser" : admin];
  if (collection === "projects" || collection === "credentials") return rolesForOwned(method, collection, body);
  if (collection.endsWith("inventories") && !relation) {
    if (method === "POST") return [TO_CREATE_INVENTORY];
    const isMoved = "organization" in body;
    const organizations = isMoved ? "both organizations" : "its organization, to change hostFilter";
    return [admin, (isMoved || !!body.host_filter) && `the Inventory Admin role on ${organizations}`];
  }
  const isProjectSet = method === "POST" ? !!body.source_project : "source_project" in body;
  return [
    admin,
    isProjectSet && `the Use role on ${method === "POST" ? "the project" : "the old project and the new one"}`,
    !!body.credential && `the Use role on credential ${body.credential}`,
  ];
}

/** What a request takes, for one that was refused. */
export function rightsFor(method: string, path: string, body: ValueMap): string {
  if (method === "GET") return `This needs ${roleOn(path.replace(/\/.*/, ""), "Read")}.`;
  return needs(...rolesToWrite(method, path, body).filter((role) => role !== false));
}

/** Only a plain "no" counts, since the write itself will say if the server did not. */
export const mayNot = (action: "edit" | "delete" | "copy" | "use", row: Row | undefined): boolean =>
  row?.summary_fields?.user_capabilities?.[action] === false;
