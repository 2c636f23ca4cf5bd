// Who may do what, after the server's own rules.
import { forbidden } from "./errors";
import { type Role, rolesOf } from "./roles";
import { type Actor, isForbidden } from "./server";
import { KINDS, type Kind } from "./store/kinds";
import type { Row, Values } from "./store/table";

/** The role in an organization that makes its holder admin of all its objects of a kind. */
const ORGANIZATION_ADMINS: Partial<Record<Kind, Role>> = {
  inventory: "inventory_admin",
  project: "project_admin",
  credential: "credential_admin",
  execution_environment: "execution_environment_admin",
  job_template: "job_template_admin",
  label: "admin",
};

/** What a template's admin may change without the Use role on its project and its inventory. */
const HARMLESS =
  /^(name|description|forks|limit|verbosity|extra_vars|job_tags|skip_tags|force_handlers|survey_enabled|ask_\w+)$/;

export function demand(isAllowed: boolean): void {
  if (!isAllowed) throw forbidden();
}

/** Hosts, groups and sources have no roles of their own: those on their inventory count. */
export function holds(actor: Actor, role: Role, kind: Kind, id: unknown): boolean {
  const { grants } = actor.user;
  if (!grants) return true;
  const row = actor.server.store.tables[kind].get(id);
  if (KINDS[kind].scope === "inventory") return holds(actor, role, "inventory", row?.inventory);
  const admin = ORGANIZATION_ADMINS[kind];
  const inOrganization = (held: Role): boolean => grants.has("organization", row?.organization, held);
  return (
    grants.has(kind, id, role) ||
    (admin !== undefined && (inOrganization(admin) || (role === "read" && inOrganization("auditor"))))
  );
}

export function maySee(actor: Actor, kind: Kind, id: number): boolean {
  if (isForbidden(actor, kind, id)) return false;
  if (kind === "credential_type") return true;
  if (kind !== "label" && kind !== "execution_environment") return holds(actor, "read", kind, id);
  const organization = actor.server.store.tables[kind].get(id)?.organization;
  return organization === null || holds(actor, "read", "organization", organization);
}

/** Setting a reference takes the role on the new object, and on the one that it leaves. */
function mayRefer(actor: Actor, role: Role, kind: Kind, given: unknown, current?: unknown): boolean {
  const { tables } = actor.server.store;
  if (given === undefined || String(given) === String(current)) return true;
  return [given, current].every((id) => !tables[kind].get(Number(id)) || holds(actor, role, kind, Number(id)));
}

/** Whether the user may use what a template runs with. */
export function mayUseFor(actor: Actor, template: Values): boolean {
  return (["project", "inventory"] as const).every((kind) => mayRefer(actor, "use", kind, template[kind]));
}

export function mayAdd(actor: Actor, kind: Kind, body: Values): boolean {
  if (!actor.user.grants) return true;
  if (KINDS[kind].scope === "inventory") {
    const mayUseProject = kind !== "inventory_source" || mayRefer(actor, "use", "project", body.source_project);
    return mayUseProject && mayRefer(actor, "admin", "inventory", body.inventory);
  }
  if (kind === "job_template") return !!body.project && mayUseFor(actor, body);
  if (kind === "project" && !mayRefer(actor, "use", "credential", body.credential)) return false;
  if (kind === "credential" && body.user) return Number(body.user) === actor.user.id;
  const role = kind === "label" ? "member" : ORGANIZATION_ADMINS[kind];
  return role !== undefined && holds(actor, role, "organization", Number(body.organization));
}

export function mayChange(actor: Actor, kind: Kind, row: Row, body: Values = {}): boolean {
  if (!holds(actor, "admin", kind, row.id)) return false;
  if (kind === "inventory_source") return mayRefer(actor, "use", "project", body.source_project, row.source_project);
  if (kind === "job_template") {
    const isHarmless = Object.keys(body).every((key) => HARMLESS.test(key) || !(key in row) || body[key] === row[key]);
    return isHarmless || (mayUseFor(actor, row) && mayUseFor(actor, body));
  }
  if (kind === "project" && !mayRefer(actor, "use", "credential", body.credential, row.credential)) return false;
  const admin = ORGANIZATION_ADMINS[kind];
  if (admin === undefined) return true;
  const isNewFilter = !!body.host_filter && body.host_filter !== row.host_filter;
  return (
    mayRefer(actor, admin, "organization", body.organization, row.organization) &&
    (!isNewFilter || holds(actor, admin, "organization", row.organization))
  );
}

/** Whoever makes an object that has roles becomes its admin. */
export function rewardCreator({ user }: Actor, kind: Kind, row: Row): void {
  if (rolesOf(kind).includes("admin")) user.grants?.add(kind, row.id, "admin");
}
