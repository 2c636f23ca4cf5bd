// AWX refuses with one sentence whatever is missing, so the role is worked out from the request.
import type { ValueMap } from "../../kit";
import type { Row } from "./objects";

const WRITING = "A token also needs the write scope.";

export const TO_CREATE_INVENTORY = "the Inventory Admin role on the organization";

/** By collection, what a user needs in order to refer to one of its objects. */
export const TO_REFER: Readonly<Record<string, string>> = {
  organizations: TO_CREATE_INVENTORY,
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

function rolesToWrite(method: string, path: string, body: ValueMap): (string | false)[] {
  const [collection = "", , relation] = path.split("/");
  const admin = roleOn(collection);
  if (relation === "instance_groups") return [admin, `the Use role on instance group ${body.id}`];
  if (relation === "input_inventories") return [admin, `the Read role on inventory ${body.id}`];
  if (relation === "labels") return [admin, "the Member role in the label's organization"];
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
export const mayNot = (action: "edit" | "delete" | "copy", row: Row | undefined): boolean =>
  row?.summary_fields?.user_capabilities?.[action] === false;
