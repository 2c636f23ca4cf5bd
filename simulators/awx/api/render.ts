import { COUNTERS } from "../models/inventory";
import { type Model, pathOf } from "../models/model";
import { KINDS, type Kind, REFERENCES } from "../store/kinds";
import type { Relation } from "../store/store";
import type { Row, Values } from "../store/table";
import type { ApiContext, Call } from "./call";
import { namedUrlKey } from "./locate";

const SUB_PATHS: Partial<Record<Kind, readonly string[]>> = {
  organization: ["inventories"],
  inventory: ["hosts", "groups", "variable_data", "script", "inventory_sources", "instance_groups", "labels"],
  host: ["variable_data", "groups", "all_groups"],
  group: ["variable_data", "hosts", "children", "all_hosts"],
  inventory_source: ["hosts", "groups"],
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
  for (const name of SUB_PATHS[model.kind] ?? []) related[name] = `${own}${name}/`;
  if (row.kind === "constructed") related.input_inventories = `${own}input_inventories/`;
  for (const [field, kind] of Object.entries(REFERENCES)) {
    const target = server.store.tables[kind].get(fields[field]);
    if (!target) continue;
    related[field] = `${base}${KINDS[kind].path}/${target.id}/`;
    summary[field] = kind === "inventory" ? inventorySummary(target) : brief(target);
  }
  for (const field of ["created_by", "modified_by"]) {
    const user = server.accounts.user(row[field]);
    summary[field] = user && { id: user.id, username: user.username, first_name: "", last_name: "" };
  }
  summary.user_capabilities = { edit: true, delete: model.remove !== undefined };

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

function memberSummary({ server: { store } }: Call, kind: Kind, row: Row): Values {
  const firstOf = (relation: Relation, limit: number): Values => {
    const members = store.tables[relation.target].some(relation.from(row.id));
    return { count: members.length, results: members.slice(0, limit).map(({ id, name }) => ({ id, name })) };
  };
  if (kind === "host") return { groups: firstOf(store.hostGroups, 5) };
  if (kind === "inventory") return { labels: firstOf(store.labels, 10) };
  if (kind !== "inventory_source") return {};
  const organization = store.tables.organization.get(store.tables.inventory.get(row.inventory)?.organization);
  return { organization: organization && brief(organization) };
}

function inventorySummary(inventory: Row): Values {
  const facts = pick(inventory, [...Object.keys(COUNTERS), "kind"]);
  return { ...brief(inventory), ...facts, organization_id: inventory.organization };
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
