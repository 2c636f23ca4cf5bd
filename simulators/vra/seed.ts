import type { Scheduler } from "../harness";
import { FIRST_REFRESH_TOKEN, USER } from "./accounts";
import type { VraDialect } from "./dialects";
import type { ResourceSpec, Schema, Template, Version } from "./model";
import { Server } from "./server";
import { parseTemplate } from "./templates";

const seededId = (serial: number): string => `5eed0000-0000-4000-8000-${String(serial).padStart(12, "0")}`;

/** The ids of what a fresh server holds. */
export const VRA_IDS = {
  org: seededId(1),
  garden: seededId(2),
  orchard: seededId(3),
  smallVm: seededId(4),
  orchardSmallVm: seededId(5),
  firewallRule: seededId(6),
  twoTier: seededId(7),
  cluster: seededId(8),
} as const;

export const ICON_ID = seededId(9);

const input = (name: string): string => `\${input.${name}}`;
const text: Schema = { type: "string" };
const listOf = (properties: Record<string, Schema>): Schema => ({
  type: "array",
  items: { type: "object", properties },
});

export const ONE_MACHINE: Record<string, ResourceSpec> = {
  vm: {
    type: "Cloud.vSphere.Machine",
    properties: { resourceName: input("host"), cpuCount: input("cores"), disks: input("disks") },
  },
};

const SMALL_VM: Record<string, Schema> = {
  host: text,
  cores: { type: "integer", default: 2, minimum: 1 },
  backup: { type: "boolean", default: false },
  tier: { type: "string", enum: ["bronze", "silver"] },
  site: text,
  disks: listOf({ mount: text, gb: { type: "integer" }, fs: { type: "string", default: "xfs" } }),
  adminPass: { type: "string", encrypted: true },
  numCpu: { type: "integer" },
  tags: listOf({ key: text, value: text }),
  code: text,
  ratio: { type: "number" },
};

const FIREWALL_RULE: Record<string, Schema> = {
  ports: { type: "array", items: { type: "integer" } },
  contact: { type: "object", properties: { team: text, pager: { type: "boolean" } } },
};

const TWO_TIER = `inputs:
  host: {type: string, default: web}
  cores: {type: integer, default: 2}
resources:
  db: {type: Cloud.Machine}
  web: {type: Cloud.Machine, dependsOn: [db], properties: {resourceName: "${input("host")}", cpuCount: "${input("cores")}"}}
`;

const CLUSTER = `inputs:
  nodes: {type: integer, default: 1, minimum: 1}
resources:
  node: {type: Cloud.Machine, properties: {count: "${input("nodes")}"}}
`;

export function release(server: Server, label: string, template: Template): Version {
  return { ...structuredClone(template), label, released: true, createdAt: server.stamp() };
}

export function freshServer(scheduler: Scheduler, dialects: ReadonlySet<VraDialect>): Server {
  const server = new Server(scheduler, new Set(dialects));
  const { garden, orchard } = VRA_IDS;
  server.accounts.issueRefreshToken(dialects.has("single-use-tokens"), FIRST_REFRESH_TOKEN);
  server.projects.push(
    { id: garden, name: "Garden", members: [USER.username, "gardener"] },
    { id: orchard, name: "Orchard", members: [USER.username, "gardener"] },
  );

  const item = (id: string, name: string, projectId: string, labels: string[], template: Template): void => {
    const versions = labels.map((label) => release(server, label, template));
    const blueprintId = seededId(100 + server.items.length);
    server.items.push({ id, name, description: "", projectIds: [projectId], blueprintId, versions });
  };
  const smallVm = { schema: { type: "object", properties: SMALL_VM }, resources: ONE_MACHINE };
  // Orchard's comes first, for a client that forgets the project to find.
  item(VRA_IDS.orchardSmallVm, "small-vm", orchard, ["1"], smallVm);
  item(VRA_IDS.smallVm, "small-vm", garden, ["1", "2", "3", "4"], smallVm);
  item(VRA_IDS.firewallRule, "firewall-rule", garden, ["1"], {
    schema: { type: "object", properties: FIREWALL_RULE },
    resources: { rule: { type: "Cloud.SecurityGroup", properties: { ports: input("ports") } } },
  });

  const blueprint = (id: string, name: string, content: string): void => {
    const draft = parseTemplate(`${content}  net: {type: Cloud.Network}\n`);
    const versions = [release(server, "1", parseTemplate(content)), release(server, "2", draft)];
    server.blueprints.push({ id, name, projectId: garden, draft: parseTemplate(content), versions });
  };
  blueprint(VRA_IDS.twoTier, "two-tier", TWO_TIER);
  blueprint(VRA_IDS.cluster, "cluster", CLUSTER);
  return server;
}
