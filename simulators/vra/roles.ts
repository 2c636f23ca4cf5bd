import { USER } from "./accounts";
import type { VraDialect } from "./dialects";
import type { Project } from "./model";

/** What rights depend on. */
interface Server {
  readonly dialects: ReadonlySet<VraDialect>;
  project(id: string): Project | undefined;
}

export type ServiceRole = "administrator" | "user" | "viewer" | "none";
export type ProjectRole = "administrator" | "member" | "viewer" | "none";

export interface Roles {
  /** Opens the catalog. */
  serviceBroker: ServiceRole;
  /** Opens blueprints and the IaaS API. */
  assembler: ServiceRole;
  /** By the project's name. The user is a member of those that are left out. */
  projects?: Record<string, ProjectRole>;
}

const ALL_RIGHTS: Roles = { serviceBroker: "administrator", assembler: "administrator" };
const LEAST_RIGHTS: Roles = { serviceBroker: "user", assembler: "none" };

/** What the user may do, by the roles in each service and each project. */
export class Rights {
  given: Roles | undefined;

  constructor(private readonly server: Server) {}

  private get roles(): Roles {
    const { dialects } = this.server;
    const roles = this.given ?? (dialects.has("least-rights") ? LEAST_RIGHTS : ALL_RIGHTS);
    return dialects.has("catalog-only") ? { ...roles, assembler: "none" } : roles;
  }

  /** @param service the first part of a path */
  mayCall(service: string): boolean {
    const { serviceBroker, assembler } = this.roles;
    if (service === "catalog") return serviceBroker !== "none";
    if (service === "blueprint" || service === "iaas") return assembler !== "none";
    return serviceBroker !== "none" || assembler !== "none";
  }

  maySee(projectId: string): boolean {
    return this.has("administrator") || this.has("viewer") || this.roleIn(projectId) !== "none";
  }

  mayChange(projectId: string): boolean {
    return this.has("administrator") || ["administrator", "member"].includes(this.roleIn(projectId));
  }

  private has(role: ServiceRole): boolean {
    return [this.roles.serviceBroker, this.roles.assembler].includes(role);
  }

  private roleIn(projectId: string): ProjectRole {
    const project = this.server.project(projectId);
    if (!project) return "none";
    return this.roles.projects?.[project.name] ?? (project.members.includes(USER.username) ? "member" : "none");
  }
}
