import { KINDS, type Kind, REFERENCES } from "./kinds";
import { IdSets, type Row, Table, type Values } from "./table";

/** A way from objects of one kind to those of another, and back. */
export interface Link {
  target: Kind;
  from(id: number): ReadonlySet<number>;
  back(id: number): ReadonlySet<number>;
}

/** One direction of a many-to-many relation. Members keep the order in which they were attached. */
export class Relation implements Link {
  constructor(
    readonly source: Kind,
    readonly target: Kind,
    private readonly forward = new IdSets<number>(),
    private readonly backward = new IdSets<number>(),
  ) {}

  from(id: number): ReadonlySet<number> {
    return this.forward.get(id);
  }

  back(id: number): ReadonlySet<number> {
    return this.backward.get(id);
  }

  add(id: number, member: number): void {
    this.forward.add(id, member);
    this.backward.add(member, id);
  }

  delete(id: number, member: number): void {
    this.forward.delete(id, member);
    this.backward.delete(member, id);
  }

  reversed(): Relation {
    return new Relation(this.target, this.source, this.backward, this.forward);
  }

  /** These ids, and every id that the relation leads to from them. */
  closure(ids: Iterable<number>): Set<number> {
    const reached = new Set(ids);
    for (const id of reached) for (const member of this.from(id)) reached.add(member);
    return reached;
  }
}

/** For each kind, the fields that filters may name, each with a value of its type. */
export type Columns = Readonly<Record<Kind, Values>>;

/** The names that filters have for the objects which refer to one, where that is not their owner. */
const REFERRERS: Readonly<Record<string, readonly [Kind, column: string]>> = {
  "project.scm_inventory_sources": ["inventory_source", "source_project"],
  "project.jobtemplates": ["job_template", "project"],
};

export class Store {
  readonly tables = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, new Table()])) as Record<Kind, Table>;
  readonly groupHosts = new Relation("group", "host");
  readonly hostGroups = this.groupHosts.reversed();
  readonly children = new Relation("group", "group");
  readonly parents = this.children.reversed();
  readonly labels = new Relation("inventory", "label");
  readonly instanceGroups = new Relation("inventory", "instance_group");
  readonly inputs = new Relation("inventory", "inventory");
  readonly sourceHosts = new Relation("inventory_source", "host");
  readonly sourceGroups = new Relation("inventory_source", "group");
  readonly galaxyCredentials = new Relation("organization", "credential");
  readonly organizationInstanceGroups = new Relation("organization", "instance_group");
  readonly templateCredentials = new Relation("job_template", "credential");
  readonly templateLabels = new Relation("job_template", "label");
  readonly templateInstanceGroups = new Relation("job_template", "instance_group");

  private readonly relations: Record<string, Relation> = {
    "group.hosts": this.groupHosts,
    "host.groups": this.hostGroups,
    "group.children": this.children,
    "group.parents": this.parents,
    "inventory.labels": this.labels,
    "label.inventory_labels": this.labels.reversed(),
    "inventory.instance_groups": this.instanceGroups,
    "instance_group.inventory_instance_groups": this.instanceGroups.reversed(),
    "inventory.input_inventories": this.inputs,
    "inventory.destination_inventories": this.inputs.reversed(),
    "inventory_source.hosts": this.sourceHosts,
    "host.inventory_sources": this.sourceHosts.reversed(),
    "inventory_source.groups": this.sourceGroups,
    "group.inventory_sources": this.sourceGroups.reversed(),
    "organization.galaxy_credentials": this.galaxyCredentials,
    "credential.organization_galaxy_credentials": this.galaxyCredentials.reversed(),
    "organization.instance_groups": this.organizationInstanceGroups,
    "instance_group.organization": this.organizationInstanceGroups.reversed(),
    "job_template.credentials": this.templateCredentials,
    "credential.unifiedjobtemplates": this.templateCredentials.reversed(),
    "job_template.labels": this.templateLabels,
    "label.unifiedjobtemplate_labels": this.templateLabels.reversed(),
    "job_template.instance_groups": this.templateInstanceGroups,
    "instance_group.unifiedjobtemplate": this.templateInstanceGroups.reversed(),
  };

  constructor(readonly columns: Columns) {}

  /** The objects that belong to one of this kind, or that it is related to, under the name that filters use. */
  members(kind: Kind, name: string): Link | undefined {
    const owned = (Object.keys(KINDS) as Kind[]).find((own) => KINDS[own].scope === kind && KINDS[own].path === name);
    const [target, column] = REFERRERS[`${kind}.${name}`] ?? [owned, kind];
    if (!target) return this.relations[`${kind}.${name}`];
    const owner = this.reference(target, column);
    return owner && { target, from: owner.back, back: owner.from };
  }

  reference(kind: Kind, field: string): Link | undefined {
    const target = REFERENCES[field];
    const table = this.tables[kind];
    const from = (id: number): Set<number> => new Set([table.get(id)?.[field]].filter((to) => typeof to === "number"));
    return target && { target, from, back: (id) => table.idsWith(field, id) };
  }

  isUnusedLabel({ id }: Row): boolean {
    return this.labels.back(id).size + this.templateLabels.back(id).size === 0;
  }

  /** Deletes the row with its memberships. Whatever still refers to it then reads null. */
  delete(kind: Kind, row: Row): void {
    for (const relation of Object.values(this.relations)) {
      if (relation.source === kind) for (const member of relation.from(row.id)) relation.delete(row.id, member);
    }
    for (const [field, target] of Object.entries(REFERENCES)) {
      if (target !== kind) continue;
      for (const table of Object.values(this.tables)) {
        for (const user of table.some(table.idsWith(field, row.id))) table.update(user, { [field]: null });
      }
    }
    this.tables[kind].delete(row);
  }
}
