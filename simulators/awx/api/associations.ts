import type { Hono } from "hono";
import { demand, holds, mayChange, maySee } from "../access";
import { invalid } from "../errors";
import { MODELS } from "../models";
import { deleteContent, hostIdsOf, mentioned, recountLater } from "../models/contents";
import { integer } from "../models/fields";
import { dissolveGroup } from "../models/group";
import { namesake } from "../models/model";
import type { Server } from "../server";
import { KINDS, type Kind } from "../store/kinds";
import type { Relation, Store } from "../store/store";
import type { Row, Values } from "../store/table";
import { type ApiContext, type ApiEnv, bodyOf, serve } from "./call";
import { list } from "./lists";
import { locate } from "./locate";
import { describe } from "./options";
import { detail } from "./render";
import { create } from "./writes";

const MAX_LABELS = 100;

/** A list under an object, such as `groups/N/hosts/`. Without `attach` it is read-only. */
interface SubList {
  parent: Kind;
  name: string;
  child: Kind;
  ordered?: boolean;
  members(server: Server, parent: Row): Iterable<number>;
  attach?(server: Server, parent: Row, child: Row): void;
  detach?(server: Server, parent: Row, child: Row): void;
  /** A child goes with its last use. Someone who attaches it at that moment loses it. */
  isUnused?(store: Store, child: Row): boolean;
  /** Runs before any POST. It returns true if it has served the request. */
  intercept?(server: Server, parent: Row, body: Values): boolean;
  /** A body without an id names a child, which is attached if it exists. Otherwise such a body always creates. */
  reusesByName?: boolean;
  /** DELETE on the list deletes its members. */
  clearable?: boolean;
}

type Check = (store: Store, parent: Row, child: Row) => void;

function related(relation: (store: Store) => Relation, check?: Check): Pick<SubList, "members" | "attach" | "detach"> {
  return {
    members: ({ store }, parent) => relation(store).from(parent.id),
    attach({ store }, parent, child) {
      check?.(store, parent, child);
      relation(store).add(parent.id, child.id);
    },
    detach: ({ store }, parent, child) => relation(store).delete(parent.id, child.id),
  };
}

/** What an inventory holds. These are no associations: to attach is to move, and to detach is to delete. */
function contents(child: Kind, detach = (server: Server, row: Row) => deleteContent(server, child, row)): SubList {
  return {
    parent: "inventory",
    name: KINDS[child].path,
    child,
    members: (server, parent) =>
      child === "host" ? hostIdsOf(server, parent) : server.store.tables[child].idsWith("inventory", parent.id),
    attach(server, parent, row) {
      for (const id of [row.inventory, parent.id]) recountLater(server, id);
      server.store.tables[child].update(row, { inventory: parent.id });
    },
    detach: (server, _parent, row) => detach(server, row),
  };
}

const sameInventory: Check = (_store, parent, child) => {
  if (parent.inventory === child.inventory) return;
  throw invalid({ detail: "Cannot associate two items from different inventories." });
};

const noCycle: Check = (store, parent, child) => {
  sameInventory(store, parent, child);
  if (store.parents.closure([parent.id]).has(child.id)) throw invalid({ error: "Cyclical Group association." });
};

const notConstructed: Check = (_store, _parent, child) => {
  if (child.kind !== "constructed") return;
  throw invalid({ error: "You cannot add a constructed inventory to another constructed inventory." });
};

const SUB_LISTS: readonly SubList[] = [
  contents("host"),
  contents("group", dissolveGroup),
  contents("inventory_source"),
  {
    parent: "inventory",
    name: "labels",
    child: "label",
    reusesByName: true,
    ...related((store) => store.labels),
    isUnused: (store, label) => store.labels.back(label.id).size === 0,
    intercept({ store }, parent) {
      if (store.labels.from(parent.id).size <= MAX_LABELS) return false;
      throw invalid({ msg: "Maximum number of labels for inventory reached." });
    },
  },
  {
    parent: "inventory",
    name: "instance_groups",
    child: "instance_group",
    ordered: true,
    ...related((store) => store.instanceGroups),
    intercept(_server, _parent, body) {
      if (body.id || "disassociate" in body) return false;
      throw invalid({ msg: "Instance Group 'id' field is missing." });
    },
  },
  {
    parent: "inventory",
    name: "input_inventories",
    child: "inventory",
    ordered: true,
    ...related((store) => store.inputs, notConstructed),
  },
  {
    parent: "group",
    name: "hosts",
    child: "host",
    reusesByName: true,
    ...related((store) => store.groupHosts, sameInventory),
  },
  { parent: "host", name: "groups", child: "group", ...related((store) => store.hostGroups, sameInventory) },
  {
    parent: "group",
    name: "children",
    child: "group",
    ...related((store) => store.children, noCycle),
    intercept(server, parent, body) {
      const deletesItself = "disassociate" in body && !body.id;
      if (deletesItself) dissolveGroup(server, parent);
      return deletesItself;
    },
  },
  {
    parent: "group",
    name: "all_hosts",
    child: "host",
    members: ({ store }, { id }) =>
      new Set([...store.children.closure([id])].flatMap((group) => [...store.groupHosts.from(group)])),
  },
  {
    parent: "host",
    name: "all_groups",
    child: "group",
    members: ({ store }, { id }) => store.parents.closure(store.hostGroups.from(id)),
  },
  {
    parent: "inventory_source",
    name: "hosts",
    child: "host",
    clearable: true,
    members: ({ store }, { id }) => store.sourceHosts.from(id),
  },
  {
    parent: "inventory_source",
    name: "groups",
    child: "group",
    clearable: true,
    members: ({ store }, { id }) => store.sourceGroups.from(id),
  },
  {
    parent: "inventory",
    name: "root_groups",
    child: "group",
    members: ({ store }, { id }) =>
      [...store.tables.group.idsWith("inventory", id)].filter((group) => store.parents.from(group).size === 0),
  },
  {
    parent: "host",
    name: "inventory_sources",
    child: "inventory_source",
    members: ({ store }, { id }) => store.sourceHosts.back(id),
  },
  {
    parent: "group",
    name: "inventory_sources",
    child: "inventory_source",
    members: ({ store }, { id }) => store.sourceGroups.back(id),
  },
  {
    parent: "organization",
    name: "inventories",
    child: "inventory",
    members: ({ store }, { id }) => store.tables.inventory.idsWith("organization", id),
  },
];

export function serveSubLists(routes: Hono<ApiEnv>): void {
  for (const subList of SUB_LISTS) {
    const { parent, child, ordered } = subList;
    const members = (c: ApiContext): Iterable<number> => subList.members(c.var.call.server, locate(c, MODELS[parent]));
    const clear = (c: ApiContext): Response => {
      const { server } = c.var.call;
      demand(mayChange(c.var.call, parent, locate(c, MODELS[parent])));
      for (const row of server.store.tables[child].some(members(c))) deleteContent(server, child, row);
      return c.body(null, 204);
    };
    const { fields } = MODELS[child];
    serve(routes, `/${KINDS[parent].path}/:key/${subList.name}`, {
      GET: (c, call) => c.json(list(call, MODELS[child], { within: members(c), ordered })),
      POST: subList.attach && ((c) => post(c, subList)),
      DELETE: subList.clearable ? clear : undefined,
      OPTIONS: (c) => c.json(describe(subList.name, fields, subList.attach && { id: integer(), ...fields })),
    });
  }
}

async function post(c: ApiContext, subList: SubList): Promise<Response> {
  const { call } = c.var;
  const { server } = call;
  const { child: kind, isUnused } = subList;
  const parent = locate(c, MODELS[subList.parent]);
  const body = bodyOf(c);
  demand(mayChange(call, subList.parent, parent));
  if (subList.intercept?.(server, parent, body)) return c.body(null, 204);

  // The presence of the key decides, whatever its value.
  const detaching = "disassociate" in body;
  if (body.id && !Number.isInteger(body.id)) throw invalid({ msg: '"id" field must be an integer.' });
  if (!body.id && detaching) throw invalid({ msg: '"id" is required to disassociate' });
  const values = { ...body, inventory: subList.parent === "inventory" ? parent.id : parent.inventory };
  const key = { ...values, organization: Number(body.organization) };
  const id = body.id ? Number(body.id) : subList.reusesByName ? namesake(server, kind, key)?.id : undefined;
  if (id === undefined) {
    const created = await create(call, MODELS[kind], values);
    subList.attach?.(server, parent, created);
    return detail(c, MODELS[kind], created, 201);
  }

  const child = mentioned(call, kind, id);
  demand(kind === "instance_group" ? holds(call, "use", kind, id) : maySee(call, kind, id));
  if (detaching) subList.detach?.(server, parent, child);
  const isDoomed = detaching && isUnused?.(server.store, child);
  if (isUnused) await server.overlap.pass(call);
  if (isDoomed) server.store.delete(kind, child);
  if (!detaching) subList.attach?.(server, parent, mentioned(call, kind, id));
  return c.body(null, 204);
}
