import assert from "node:assert/strict";
import { parse } from "yaml";
import { create } from "../../simulators/support";
import { defined, fromKeys, type Given, type Kind, type KindName, keyOf, keysOf } from "./kind";

const ORGANIZATION = 1;
export const SHARED = ["name", "text", "k1", "k2", "nested", "inner"] as const;

export const POOLS = ["pool-a", "pool-b"];

export async function furnishAwx(sim) {
  await create(sim, "organizations/", { name: "Other" });
  for (const name of POOLS) await create(sim, "instance_groups/", { name });
  await addCredential(sim, ORGANIZATION);
}

/** Every credential is named "cloud". */
export function addCredential(sim, organization) {
  const [known] = sim.awx.rows("credential").filter((row) => row.organization === organization && row.name === "cloud");
  const type = sim.awx.rows("credential_type").find(({ namespace }) => namespace === "aws");
  return known?.id ?? create(sim, "credentials/", { name: "cloud", credential_type: type.id, organization });
}

function variablesOf(text: string) {
  return (text.startsWith("{") ? JSON.parse(text) : parse(text)) ?? {};
}

interface Layout {
  readonly kind: KindName;
  readonly className: string;
  readonly type: string;
  readonly collection: string;
  readonly variables?: [argument: string, column: string];
  args(given: Given): object;
  /** What a row shows beside its name, text and variables. */
  observe(row, awx): { values?: object; theirs?: object; members?: string[] };
  /** What someone else's new object needs beside those. */
  readonly body?: object;
}

export function awxKind(layout: Layout, traits: Pick<Kind, "fields" | "members" | "unreported">): Kind {
  const { kind, className, type, collection, variables: [argument, column] = ["variables", "variables"] } = layout;
  const isContent = kind !== "inventory" && kind !== "template";
  return {
    ...traits,
    system: "awx",
    unique: ["name"],
    isContent,
    classes: [
      {
        name: `awx.${className}`,
        keysPath: [argument],
        textPath: "description",
        args: (given) => ({
          name: given.name,
          description: given.text,
          inventory: given.parent,
          [argument]: keysOf(given),
          ...layout.args(given),
        }),
      },
    ],
    inPath: (id) => `/${collection}/${id}/`,
    list({ awx: { awx } }) {
      const doomed = awx.rows("inventory").flatMap((row) => (row.pending_deletion ? [row.id] : []));
      const rows = awx
        .rows(type as never)
        .filter((row) => !doomed.includes(Number(kind === "inventory" ? row.id : row.inventory)));
      return rows.map((row) => {
        const keys = fromKeys(variablesOf(String(row[column])));
        const own = layout.observe(row, awx);
        return {
          kind,
          id: String(row.id),
          values: defined({
            name: row.name,
            text: String(row.description) || undefined,
            ...keys.values,
            ...own.values,
          }),
          theirs: { ...keys.theirs, ...own.theirs },
          parent: isContent ? keyOf({ kind: "inventory", id: String(row.inventory) }) : undefined,
          members: own.members,
          uses: keys.uses,
          row,
        };
      });
    },
    async create({ awx }, values, parentId) {
      const place = isContent ? { inventory: Number(parentId) } : { organization: ORGANIZATION };
      const body = { name: values.name, description: values.text, [column]: JSON.stringify(keysOf(values)) };
      return String(await create(awx, `${collection}/`, { ...body, ...place, ...layout.body }));
    },
    async edit({ awx }, { id, row }, { name, text, keys }) {
      const merged = keys && JSON.stringify({ ...variablesOf(row[column]), ...keys });
      const answer = await awx.call("PATCH", `${collection}/${id}/`, { name, description: text, [column]: merged });
      assert.equal(answer.status, 200, JSON.stringify(answer.body));
    },
    remove: ({ awx }, { id }) => awx.call("DELETE", `${collection}/${id}/`),
    hide: ({ awx: { awx } }, id, isHidden) => (isHidden ? awx.forbid : awx.allow)(type as never, id),
  };
}

export const inventory = awxKind(
  {
    kind: "inventory",
    className: "Inventory",
    type: "inventory",
    collection: "inventories",
    args: ({ build, pool }) => ({
      organization: "Default",
      kind: build ? "smart" : "",
      hostFilter: build ? "name=none" : undefined,
      instanceGroups: (pool as string)?.split(","),
    }),
    observe(row, awx) {
      const groups = awx.rows("instance_group");
      const names = awx
        .related("inventory", row.id, "instance_groups")
        .map((id) => groups.find((one) => one.id === id).name);
      return { values: { build: Number(row.kind === "smart"), pool: names.join(",") || undefined } };
    },
  },
  { fields: [...SHARED, "build", "pool"] },
);

export const host = awxKind(
  {
    kind: "host",
    className: "Host",
    type: "host",
    collection: "hosts",
    args: ({ members }) => ({ groups: members }),
    observe: (row, awx) => ({
      // No program here declares `enabled`.
      theirs: row.enabled ? {} : { enabled: false },
      members: awx.related("host", row.id, "groups").map((id) => keyOf({ kind: "group", id })),
    }),
  },
  { fields: SHARED, members: "group" },
);

export const group = awxKind(
  {
    kind: "group",
    className: "Group",
    type: "group",
    collection: "groups",
    args: ({ members }) => ({ hosts: members }),
    observe: (row, awx) => ({
      members: awx.related("group", row.id, "hosts").map((id) => keyOf({ kind: "host", id })),
    }),
  },
  { fields: SHARED, members: "host" },
);

export const source = awxKind(
  {
    kind: "source",
    className: "InventorySource",
    type: "inventory_source",
    collection: "inventory_sources",
    variables: ["sourceVars", "source_vars"],
    body: { source: "ec2" },
    args: ({ credential }) => ({ source: "ec2", credential }),
    observe(row, awx) {
      const credential = awx.rows("credential").find(({ id }) => id === row.credential);
      return { values: { credential: credential?.organization === ORGANIZATION ? credential.name : undefined } };
    },
  },
  { fields: [...SHARED, "credential"] },
);
