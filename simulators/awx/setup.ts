// The controls that add objects by name, as an administrator would.
import { ADMIN } from "./accounts";
import { MODELS } from "./models";
import { constructedInventory } from "./models/inventory";
import { write } from "./models/model";
import type { Server } from "./server";
import { KINDS, type Kind, REFERENCES } from "./store/kinds";
import type { Relation } from "./store/store";
import type { Row, Values } from "./store/table";

export interface AwxSetup {
  /**
   * Creates an object from the API's fields, which the server checks, and returns its id. A reference may be a name, and
   * variables a map. A name that exists, given with nothing else, means that object.
   */
  add(type: Kind, fields: Values): number;
  /** Adds objects, by name, to a relation such as a host's `groups`. A label is created if need be. */
  relate(type: Kind, id: number, relation: string, names: readonly string[]): void;
}

export function makeSetup(current: () => Server): AwxSetup {
  /** Of several with that name, the one in the same inventory or organization as `near`. */
  function named(kind: Kind, name: string, near: Values): Row {
    const { scope = "" } = KINDS[kind];
    const all = current().store.tables[kind].where({ name });
    const close = all.filter((row) => row[scope] === near[scope]);
    const [row, other] = close.length > 0 || scope === "inventory" ? close : all;
    if (row && !other) return row;
    throw new Error(`there is ${row ? "more than one" : "no"} ${kind.replaceAll("_", " ")} ${JSON.stringify(name)}`);
  }

  function add(type: Kind, fields: Values): number {
    const server = current();
    const model = type === "inventory" && fields.kind === "constructed" ? constructedInventory : MODELS[type];
    const [existing] = Object.keys(fields).length === 1 ? server.store.tables[type].where({ name: fields.name }) : [];
    if (existing) return existing.id;
    const body: Values = {};
    const isOwned = KINDS[type].scope === "organization" && "organization" in model.fields;
    for (const [key, value] of Object.entries({ ...(isOwned && { organization: "Default" }), ...fields })) {
      if (key === "kind" && model === constructedInventory) continue;
      const field = Object.hasOwn(model.fields, key) ? model.fields[key] : undefined;
      if (!field) throw new Error(`${key} is not known here. The fields are ${Object.keys(model.fields).join(", ")}`);
      const target = REFERENCES[key];
      const isDocument = typeof field.default === "string" && typeof value === "object" && value !== null;
      if (target && typeof value === "string") body[key] = named(target, value, body).id;
      else body[key] = isDocument ? JSON.stringify(value) : value;
    }
    return write({ server, user: ADMIN, seesAll: true }, model, body).id;
  }

  return {
    add,
    relate(type, id, relation, names) {
      const { store } = current();
      const [row, link] = [store.tables[type].get(id), store.members(type, relation)];
      if (!row || !link || !("add" in link)) throw new Error(`no ${type} ${id} has the relation ${relation}`);
      const { organization } = row;
      for (const name of names) {
        const isNew = link.target === "label" && store.tables.label.where({ name, organization }).length === 0;
        (link as Relation).add(id, isNew ? add("label", { name, organization }) : named(link.target, name, row).id);
      }
    },
  };
}
