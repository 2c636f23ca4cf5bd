import { hasStatus, mapOf, nearest, SteadyError, UUID, type ValueMap } from "../../../kit";
import type { VraClient } from "./client";
import { MEMBER } from "./roles";

export interface Named {
  readonly id: string;
  readonly name: string;
}

/** A version that never existed, or that was withdrawn while deployments still use it. */
export class UnknownVersion extends SteadyError {}

interface Kind {
  readonly argument: string;
  readonly noun: string;
  readonly path: string;
  /** The parameter that narrows the list by name. It may match more than the exact name. */
  readonly filter?: string;
  /** What it takes to see one. */
  readonly access: string;
}

const ITEM: Kind = {
  argument: "catalogItem",
  noun: "catalog item",
  path: "/catalog/api/items",
  filter: "search",
  access: "It must be shared with the project, and with this user in it.",
};
const BLUEPRINT: Kind = {
  argument: "blueprint",
  noun: "blueprint",
  path: "/blueprint/api/blueprints",
  filter: "name",
  access: `The user must ${MEMBER} that has it.`,
};
const PROJECT: Kind = {
  argument: "project",
  noun: "project",
  path: "/project-service/api/projects",
  access: `The user must ${MEMBER}.`,
};
/** IaaS comes last, since it may answer an expired login with 403, which the other route has by then renewed. */
const PROJECT_ROUTES = [PROJECT.path, "/iaas/api/projects"];

const pathOf = ({ path }: Kind, id: string): string => `${path}/${encodeURIComponent(id)}`;

function matchIn(rows: readonly Named[], { argument, noun }: Kind, given: string): Named | undefined {
  const matches = rows.filter(({ id, name }) => id === given.toLowerCase() || (name === given && !UUID.test(given)));
  if (matches.length > 1) {
    const ids = matches.map(({ id }) => id).join(", ");
    throw new SteadyError(`${argument}: ${matches.length} ${noun}s are named "${given}". Give one of the ids: ${ids}.`);
  }
  return matches[0] && { id: matches[0].id, name: matches[0].name };
}

function missing(
  { argument, noun, access }: Kind,
  given: string,
  rows: readonly Named[] = [],
  where = "",
): SteadyError {
  if (UUID.test(given))
    return new SteadyError(`${argument}: this user sees no ${noun} with the id ${given}. ${access}`);
  const names = rows.map(({ name }) => name);
  return new SteadyError(
    `${argument}: this user sees no ${noun} named "${given}"${where}${nearest(given, names)}. ${access}`,
  );
}

/** A refusal is kept too, so that it is not asked for again. */
const projectsAt = (client: VraClient, path: string): Promise<Named[] | Error> =>
  client.lookups.once([path], () =>
    client.list<Named>(path).catch((error: unknown) => (hasStatus(error, 403, 404) ? error : Promise.reject(error))),
  );

export async function findProject(client: VraClient, nameOrId: string): Promise<Named> {
  const seen: Named[][] = [];
  let refusal: Error | undefined;
  for (const path of PROJECT_ROUTES) {
    const rows = await projectsAt(client, path);
    if (rows instanceof Error) refusal = rows;
    else {
      const found = matchIn(rows, PROJECT, nameOrId);
      if (found) return found;
      seen.push(rows);
    }
  }
  if (seen.length > 0) throw missing(PROJECT, nameOrId, seen.flat());
  // A user may request deployments in a project without the right to read it.
  if (UUID.test(nameOrId)) return { id: nameOrId.toLowerCase(), name: nameOrId };
  throw new SteadyError(`project: projects cannot be listed, so give the id of "${nameOrId}". ${refusal?.message}`);
}

function byId(client: VraClient, kind: Kind, id: string): Promise<Named & { schema?: unknown }> {
  return client.lookups.once([kind.path, id], async () => {
    const found = await client.getIfAny<Named>(pathOf(kind, id));
    if (!found) throw missing(kind, id);
    return found;
  });
}

const listOnce = (client: VraClient, { path }: Kind, query: Record<string, string>): Promise<Named[]> =>
  client.lookups.once([path, query], () => client.list<Named>(path, query));

async function findInProject(client: VraClient, kind: Kind, given: string, projects: string): Promise<Named> {
  if (UUID.test(given)) {
    const { id, name } = await byId(client, kind, given.toLowerCase());
    return { id, name };
  }
  const narrowed = matchIn(await listOnce(client, kind, { projects, [kind.filter ?? "name"]: given }), kind, given);
  if (narrowed) return narrowed;
  const all = await listOnce(client, kind, { projects });
  const found = matchIn(all, kind, given);
  if (!found) throw missing(kind, given, all, " in the project");
  return found;
}

export const findItem = (client: VraClient, nameOrId: string, projectId: string): Promise<Named> =>
  findInProject(client, ITEM, nameOrId, projectId);

export const findBlueprint = (client: VraClient, nameOrId: string, projectId: string): Promise<Named> =>
  findInProject(client, BLUEPRINT, nameOrId, projectId);

interface NameInUse {
  readonly argument: string;
  readonly name: string;
  /** Where an item's or a blueprint's name counts. */
  readonly projectId: string;
  /** Whether a list that was made earlier in the run will do. */
  readonly shared: boolean;
}

/** The ids of what has this name, as far as this user can see. */
export async function idsNamed(client: VraClient, { argument, name, projectId, shared }: NameInUse): Promise<string[]> {
  const idsIn = (rows: readonly Named[]): string[] => rows.flatMap((row) => (row.name === name ? row.id : []));
  const kind = [ITEM, BLUEPRINT].find((one) => one.argument === argument);
  if (kind) {
    const query = { projects: projectId, [kind.filter ?? "name"]: name };
    if (!shared) client.lookups.forget([kind.path, query]);
    return listOnce(client, kind, query).then(idsIn, (error: unknown) =>
      hasStatus(error, 403, 404) ? [] : Promise.reject(error),
    );
  }
  for (const path of PROJECT_ROUTES) {
    if (!shared) client.lookups.forget([path]);
    const rows = await projectsAt(client, path);
    if (!(rows instanceof Error) && idsIn(rows).length > 0) return idsIn(rows);
  }
  return [];
}

function unknownVersion(argument: string, noun: string, version: string, known: readonly string[]): UnknownVersion {
  const offer = known.length > 0 ? `It has ${known.map((label) => `"${label}"`).join(", ")}.` : "It has no versions.";
  return new UnknownVersion(`${argument}: the ${noun} has no version "${version}". ${offer}`);
}

export function itemSchema(client: VraClient, id: string, version?: string): Promise<ValueMap> {
  return client.lookups.once(["item schema", id, version], async () => {
    if (version === undefined) return mapOf((await byId(client, ITEM, id)).schema);
    const versions = `${pathOf(ITEM, id)}/versions`;
    const found = await client.getIfAny<{ schema?: unknown }>(`${versions}/${encodeURIComponent(version)}`);
    if (found) return mapOf(found.schema);
    await byId(client, ITEM, id);
    const labels = (await client.list<{ id: string }>(versions)).map((row) => row.id);
    throw unknownVersion("catalogItemVersion", ITEM.noun, version, labels);
  });
}

export function blueprintSchema(client: VraClient, id: string, version?: string): Promise<ValueMap> {
  return client.lookups.once(["blueprint schema", id, version], async () => {
    const path = pathOf(BLUEPRINT, id);
    const ofVersion = (key: string): Promise<unknown> =>
      client.getIfAny(`${path}/versions/${encodeURIComponent(key)}/inputs-schema`);
    const schema = await (version === undefined ? client.getIfAny(`${path}/inputs-schema`) : ofVersion(version));
    if (schema !== undefined) return mapOf(schema);
    await byId(client, BLUEPRINT, id);
    if (version === undefined) return {};
    const rows = await client.list<{ id: string; version: string }>(`${path}/versions`);
    const row = rows.find((each) => each.version === version);
    if (row) return mapOf(row.id === version ? undefined : await ofVersion(row.id));
    const labels = rows.map((each) => each.version);
    throw unknownVersion("blueprintVersion", BLUEPRINT.noun, version, labels);
  });
}
