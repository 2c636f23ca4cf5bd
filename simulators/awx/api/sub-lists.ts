import { invalid } from "../errors";
import { deleteContent, hostIdsOf, recountLater } from "../models/contents";
import { typeOf } from "../models/credential";
import { dissolveGroup } from "../models/group";
import type { Server } from "../server";
import { KINDS, type Kind } from "../store/kinds";
import type { Relation, Store } from "../store/store";
import type { Row, Values } from "../store/table";

const MAX_LABELS = 100;

/** A list under an object, such as `groups/N/hosts/`. Without `attach` it is read-only. */
export interface SubList {
  parent: Kind;
  name: string;
  child: Kind;
  ordered?: boolean;
  /** It also lists the members that the user may not read. */
  showsAll?: boolean;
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

type Check = (server: Server, parent: Row, child: Row) => void;

function related(relation: (store: Store) => Relation, check?: Check): Pick<SubList, "members" | "attach" | "detach"> {
  return {
    members: ({ store }, parent) => relation(store).from(parent.id),
    attach(server, parent, child) {
      check?.(server, parent, child);
      relation(server.store).add(parent.id, child.id);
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

const sameInventory: Check = (_server, parent, child) => {
  if (parent.inventory === child.inventory) return;
  throw invalid({ detail: "Cannot associate two items from different inventories." });
};

const noCycle: Check = (server, parent, child) => {
  sameInventory(server, parent, child);
  if (server.store.parents.closure([parent.id]).has(child.id)) throw invalid({ error: "Cyclical Group association." });
};

const notConstructed: Check = (_server, _parent, child) => {
  if (child.kind !== "constructed") return;
  throw invalid({ error: "You cannot add a constructed inventory to another constructed inventory." });
};

const forGalaxy: Check = (server, _parent, child) => {
  const type = typeOf(server, child);
  if (type?.kind !== "galaxy") throw invalid({ msg: `Credential must be a Galaxy credential, not ${type?.name}.` });
};

/** The one that is attached already counts too. */
const oneOfEachType: Check = (server, parent, child) => {
  const { store } = server;
  const slotOf = (credential: Row): string => {
    const { vault_id: vault } = credential.inputs as Values;
    return `${typeOf(server, credential)?.name}${vault ? ` (id=${vault})` : ""}`;
  };
  if (store.tables.credential.some(store.templateCredentials.from(parent.id)).map(slotOf).includes(slotOf(child))) {
    throw invalid({ error: `Cannot assign multiple ${slotOf(child)} credentials.` });
  }
  const kind = String(typeOf(server, child)?.kind);
  if (["ssh", "vault", "cloud", "net", "kubernetes"].includes(kind)) return;
  throw invalid({ error: `Cannot assign a Credential of kind \`${kind}\`.` });
};

const labelsOf = (parent: Kind, relation: (store: Store) => Relation): SubList => ({
  parent,
  name: "labels",
  child: "label",
  reusesByName: true,
  ...related(relation),
  isUnused: (store, label) => store.isUnusedLabel(label),
  intercept({ store }, { id }) {
    if (relation(store).from(id).size <= MAX_LABELS) return false;
    throw invalid({ msg: `Maximum number of labels for ${parent} reached.` });
  },
});

const instanceGroupsOf = (parent: Kind, relation: (store: Store) => Relation): SubList => ({
  parent,
  name: "instance_groups",
  child: "instance_group",
  ordered: true,
  showsAll: parent !== "inventory",
  ...related(relation),
  intercept(_server, _parent, body) {
    if (body.id || "disassociate" in body) return false;
    throw invalid({ msg: "Instance Group 'id' field is missing." });
  },
});

/** The objects whose column holds the parent's id. */
const referring = (parent: Kind, child: Kind, column: string = parent): SubList => ({
  parent,
  name: KINDS[child].path,
  child,
  members: ({ store }, { id }) => store.tables[child].idsWith(column, id),
});

export const SUB_LISTS: readonly SubList[] = [
  contents("host"),
  contents("group", dissolveGroup),
  contents("inventory_source"),
  labelsOf("inventory", (store) => store.labels),
  labelsOf("job_template", (store) => store.templateLabels),
  instanceGroupsOf("inventory", (store) => store.instanceGroups),
  instanceGroupsOf("organization", (store) => store.organizationInstanceGroups),
  instanceGroupsOf("job_template", (store) => store.templateInstanceGroups),
  {
    parent: "organization",
    name: "galaxy_credentials",
    child: "credential",
    ordered: true,
    showsAll: true,
    ...related((store) => store.galaxyCredentials, forGalaxy),
  },
  {
    parent: "job_template",
    name: "credentials",
    child: "credential",
    showsAll: true,
    ...related((store) => store.templateCredentials, oneOfEachType),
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
  ...(["inventory", "credential", "project", "job_template", "execution_environment"] as const).map((child) =>
    referring("organization", child),
  ),
  referring("inventory", "job_template"),
  { ...referring("project", "inventory_source", "source_project"), name: "scm_inventory_sources" },
];
