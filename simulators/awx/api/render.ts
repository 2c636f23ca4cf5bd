import { holds, mayAdd, mayChange } from "../access";
import { COUNTERS } from "../models/inventory";
import { type Model, pathOf } from "../models/model";
import { type Role, rolesOf } from "../roles";
import { KINDS, type Kind, REFERENCES } from "../store/kinds";
import type { Relation } from "../store/store";
import type { Row, Values } from "../store/table";
import type { ApiContext, Call } from "./call";
import { EMPTY_SUB_LISTS, SUB_PATHS } from "./links";
import { namedUrlKey } from "./locate";

/** What a summary tells of a related object, beside its id, name and description. */
const SUMMARIZED: Partial<Record<Kind, readonly string[]>> = {
  inventory: [...Object.keys(COUNTERS), "kind"],
  project: ["status", "scm_type", "allow_override"],
  credential: ["kind", "cloud"],
  execution_environment: ["image"],
};

/** An item of a list. */
export function render(call: Call, model: Model, row: Row): Values & { url: string; related: Values } {
  const { server, base } = call;
  const own = `${base}${KINDS[model.kind].path}/${row.id}/`;
  const fields = {
    ...pick(row, Object.keys({ ...model.fields, ...model.readOnly })),
    ...model.present?.(server, row),
  };
  const related: Values = {};
  const summary = memberSummary(call, model.kind, row);
  for (const name of [SUB_PATHS, EMPTY_SUB_LISTS].flatMap((paths) => paths[model.kind] ?? []))
    related[name] = `${own}${name}/`;
  if (row.kind === "smart") for (const name of ["groups", "root_groups", "inventory_sources"]) delete related[name];
  if (row.kind === "constructed") {
    related.input_inventories = `${own}input_inventories/`;
    related.constructed_url = `${base}constructed_inventories/${row.id}/`;
  }
  for (const [field, kind] of Object.entries(REFERENCES)) {
    const target = server.store.tables[kind].get(fields[field]);
    if (!target) continue;
    related[field] = `${base}${KINDS[kind].path}/${target.id}/`;
    summary[field] = summaryOf(kind, target);
  }
  for (const field of ["created_by", "modified_by"]) {
    const user = server.accounts.user(row[field]);
    summary[field] = user && { id: user.id, username: user.username, first_name: "", last_name: "" };
    related[field] = user && `${base}users/${user.id}/`;
  }
  if (model.kind === "inventory_source") summary.credentials = summary.credential ? [summary.credential] : [];
  summary.object_roles = objectRoles(model.kind, row);
  summary.user_capabilities = capabilities(call, model, row);

  return {
    id: row.id,
    type: model.kind,
    url: `${base}${pathOf(model)}/${row.id}/`,
    related,
    summary_fields: summary,
    ...pick(row, ["created", "modified"]),
    ...fields,
    ...(server.dialects.has("extra-fields") && extraFields(model.kind, row)),
  };
}

export function detail(c: ApiContext, model: Model, row: Row, status: 200 | 201 = 200): Response {
  const { call } = c.var;
  const object = render(call, model, row);
  object.related.named_url = `${call.base}${KINDS[model.kind].path}/${namedUrlKey(call.server, model.kind, row)}/`;
  if (status === 201) c.header("Location", object.url);
  return c.json(object, status);
}

function memberSummary({ server: { store, projectUpdates } }: Call, kind: Kind, row: Row): Values {
  const firstOf = (relation: Relation, limit: number): Values => {
    const members = store.tables[relation.target].some(relation.from(row.id));
    members.sort((a, b) => (kind === "host" ? a.id - b.id : a.name.localeCompare(b.name, "en")));
    return { count: members.length, results: members.slice(0, limit).map(({ id, name }) => ({ id, name })) };
  };
  if (kind === "host") return { groups: firstOf(store.hostGroups, 5), recent_jobs: [] };
  if (kind === "inventory") return { labels: firstOf(store.labels, 10) };
  if (kind === "job_template") {
    const credentials = store.tables.credential.some(store.templateCredentials.from(row.id));
    return {
      labels: firstOf(store.templateLabels, 10),
      credentials: credentials.map((one) => summaryOf("credential", one)),
    };
  }
  if (kind === "project") {
    const updateOf = (id: unknown): Values | undefined => {
      const { status, failed } = projectUpdates.get(Number(id)) ?? {};
      return status ? { id, status, failed } : undefined;
    };
    return { current_update: updateOf(row.current_update), last_update: updateOf(row.last_update) };
  }
  if (kind !== "inventory_source") return {};
  const organization = store.tables.organization.get(store.tables.inventory.get(row.inventory)?.organization);
  return { organization: organization && brief(organization) };
}

/** Anyone who sees the object sees these, whatever they may see of the related one. */
function summaryOf(kind: Kind, row: Row): Values {
  return {
    ...brief(row),
    ...pick(row, SUMMARIZED[kind] ?? []),
    ...(kind === "inventory" && { organization_id: row.organization }),
    ...(kind === "credential" && { credential_type_id: row.credential_type }),
  };
}

function objectRoles(kind: Kind, row: Row): Values | undefined {
  const roles = rolesOf(kind).map((role, index) => {
    const name = role.replace(/(^|_)(.)/g, (_, gap, letter) => `${gap && " "}${letter.toUpperCase()}`);
    const description = `Holds the ${name} role on this ${kind.replace("_", " ")}`;
    return [`${role}_role`, { description, name, id: (row.id * 100 + Object.keys(KINDS).indexOf(kind)) * 100 + index }];
  });
  return roles.length > 0 ? Object.fromEntries(roles) : undefined;
}

function capabilities(call: Call, { kind, remove }: Model, row: Row): Values {
  const edit = mayChange(call, kind, row);
  const may = (role: Role): boolean => holds(call, role, kind, row.id);
  return {
    edit,
    delete: edit && remove !== undefined,
    ...(kind === "inventory" && { copy: mayAdd(call, kind, row), adhoc: may("adhoc") }),
    ...(kind === "group" && { copy: edit }),
    ...(kind === "inventory_source" && { start: may("update"), schedule: may("update") }),
    ...(kind === "credential" && { use: may("use") }),
  };
}

function extraFields(kind: Kind, row: Row): Values {
  return { ...(kind === "inventory" && { opa_query_path: null }), audit: { revision: row.modified, flags: [] } };
}

function brief(row: Row): Values {
  return pick(row, ["id", "name", "description"]);
}

function pick(row: Row, keys: readonly string[]): Values {
  const picked: Values = {};
  for (const key of keys) picked[key] = row[key];
  return picked;
}
