import type { Hono } from "hono";
import { invalid } from "../errors";
import { MODELS } from "../models";
import { deleteContent, hostIdsOf, mentioned, recountLater } from "../models/contents";
import { dissolveGroup } from "../models/group";
import { namesake, write } from "../models/model";
import type { Server } from "../server";
import { KINDS, type Kind } from "../store/kinds";
import type { Relation, Store } from "../store/store";
import type { Row, Values } from "../store/table";
import { type ApiContext, type ApiEnv, bodyOf, serve } from "./call";
import { list } from "./lists";
import { locate } from "./locate";
import { detail } from "./render";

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
    detach({ store }, parent, label) {
      store.labels.delete(parent.id, label.id);
      if (store.labels.back(label.id).size === 0) store.delete("label", label);
    },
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
      for (const row of server.store.tables[child].some(members(c))) deleteContent(server, child, row);
      return c.body(null, 204);
    };
    serve(routes, `/${KINDS[parent].path}/:key/${subList.name}`, {
      GET: (c, call) => c.json(list(call, MODELS[child], { within: members(c), ordered })),
      POST: subList.attach && ((c) => post(c, subList)),
      DELETE: subList.clearable ? clear : undefined,
    });
  }
}

function post(c: ApiContext, subList: SubList): Response {
  const { call } = c.var;
  const { server } = call;
  const parent = locate(c, MODELS[subList.parent]);
  const body = bodyOf(c);
  if (subList.intercept?.(server, parent, body)) return c.body(null, 204);

  // The presence of the key decides, whatever its value.
  const detaching = "disassociate" in body;
  if (body.id) {
    if (!Number.isInteger(body.id)) throw invalid({ msg: '"id" field must be an integer.' });
    subList[detaching ? "detach" : "attach"]?.(server, parent, mentioned(call, subList.child, Number(body.id)));
    return c.body(null, 204);
  }
  if (detaching) throw invalid({ msg: '"id" is required to disassociate' });

  const model = MODELS[subList.child];
  const values = { ...body, inventory: subList.parent === "inventory" ? parent.id : parent.inventory };
  const key = { ...values, organization: Number(body.organization) };
  const existing = subList.reusesByName ? namesake(server, subList.child, key) : undefined;
  const child = existing ? mentioned(call, subList.child, existing.id) : write(call, model, values);
  subList.attach?.(server, parent, child);
  return existing ? c.body(null, 204) : detail(c, model, child, 201);
}
