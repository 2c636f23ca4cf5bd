import type { Kind } from "./store/kinds";

/** By kind of object, its roles, each with those that it includes on the same object. */
const INCLUDED = {
  organization: {
    admin: [
      "member",
      "inventory_admin",
      "project_admin",
      "credential_admin",
      "execution_environment_admin",
      "job_template_admin",
    ],
    inventory_admin: ["read"],
    project_admin: ["read"],
    credential_admin: ["read"],
    execution_environment_admin: ["read"],
    job_template_admin: ["read"],
    auditor: ["read"],
    member: ["read"],
    read: [],
  },
  inventory: { admin: ["update", "adhoc"], update: ["read"], adhoc: ["use"], use: ["read"], read: [] },
  project: { admin: ["use", "update"], update: ["read"], use: ["read"], read: [] },
  credential: { admin: ["use"], use: ["read"], read: [] },
  job_template: { admin: ["execute"], execute: ["read"], read: [] },
  instance_group: { admin: ["use"], use: ["read"], read: [] },
} as const;

type WithRoles = keyof typeof INCLUDED;

export type Role = { [K in WithRoles]: keyof (typeof INCLUDED)[K] }[WithRoles];

/** A role on one object. */
export type AwxGrant = {
  [K in WithRoles]: { type: K; id: number | string; role: keyof (typeof INCLUDED)[K] };
}[WithRoles];

type Inclusions = Partial<Record<Role, readonly Role[]>>;

const inclusionsOf = (kind: Kind): Inclusions => (INCLUDED as Partial<Record<Kind, Inclusions>>)[kind] ?? {};

export const rolesOf = (kind: Kind): Role[] => Object.keys(inclusionsOf(kind)) as Role[];

/** The roles that one user was given. */
export class Grants {
  private readonly given = new Set<string>();

  add(kind: Kind, id: unknown, role: Role): void {
    this.given.add(`${kind} ${id} ${role}`);
  }

  delete(kind: Kind, id: unknown, role: Role): void {
    this.given.delete(`${kind} ${id} ${role}`);
  }

  /** Whether the role was given on this very object, or one that includes it. */
  has(kind: Kind, id: unknown, role: Role): boolean {
    const includes = (outer: Role): boolean => inclusionsOf(kind)[outer]?.includes(role) === true;
    return (
      this.given.has(`${kind} ${id} ${role}`) ||
      rolesOf(kind).some((outer) => includes(outer) && this.has(kind, id, outer))
    );
  }
}
