// AWX refuses with one sentence whatever is missing, so the role is worked out from the request.
import type { ValueMap } from "../../kit";

export const ADMIN = "the Admin role on the inventory";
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

function rolesToWrite(method: string, path: string, body: ValueMap): (string | false)[] {
  const [collection = "", , relation] = path.split("/");
  if (relation === "instance_groups") return [ADMIN, `the Use role on instance group ${body.id}`];
  if (relation === "input_inventories") return [ADMIN, `the Read role on inventory ${body.id}`];
  if (relation === "labels") return [ADMIN, "the Member role in the label's organization"];
  if (collection.endsWith("inventories") && !relation) {
    if (method === "POST") return [TO_CREATE_INVENTORY];
    const isMoved = "organization" in body;
    const organizations = isMoved ? "both organizations" : "its organization, to change hostFilter";
    return [ADMIN, (isMoved || !!body.host_filter) && `the Inventory Admin role on ${organizations}`];
  }
  const isProjectSet = method === "POST" ? !!body.source_project : "source_project" in body;
  return [
    ADMIN,
    isProjectSet && `the Use role on ${method === "POST" ? "the project" : "the old project and the new one"}`,
    !!body.credential && `the Use role on credential ${body.credential}`,
  ];
}

/** What a request takes, for one that was refused. */
export function rightsFor(method: string, path: string, body: ValueMap): string {
  if (method === "GET") return "This needs the Read role on the inventory.";
  return needs(...rolesToWrite(method, path, body).filter((role) => role !== false));
}

/** What the server says that this user may do with an object. */
export interface Capabilities {
  readonly edit?: boolean;
  readonly delete?: boolean;
  /** For an inventory: whether they may create one in its organization. */
  readonly copy?: boolean;
}

export interface WithCapabilities {
  readonly summary_fields?: { readonly user_capabilities?: Capabilities };
}

/** Only a plain "no" counts, since the write itself will say if the server did not. */
export const mayNot = (action: keyof Capabilities, row: WithCapabilities | undefined): boolean =>
  row?.summary_fields?.user_capabilities?.[action] === false;
