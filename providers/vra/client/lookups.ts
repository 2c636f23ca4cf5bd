import { type HttpError, hasStatus, mapOf, nearest, SteadyError, UUID, type ValueMap } from "../../../kit";
import type { VraClient } from "./client";
import { MEMBER } from "./refusals";

type Named = Readonly<Record<"id" | "name", string>>;
type List = readonly [path: string, query?: Record<string, string>];

/** The server has answered, and shows no such project, template or version. */
export class NotFound extends SteadyError {}

/** Looks a second time for what is not found, since another provider may have made it after the run's first look. */
export const afresh = <T>(client: VraClient, find: () => Promise<T>): Promise<T> =>
  find().catch((error: unknown) => {
    if (!(error instanceof NotFound)) throw error;
    client.lookups.forgetAll();
    return find();
  });

/** What each argument refers to, and what it takes to see one. */
const KINDS = {
  project: { noun: "project", path: "/project-service/api/projects", access: `The user must ${MEMBER}.` },
  catalogItem: {
    noun: "catalog item",
    path: "/catalog/api/items",
    access: "It must be shared with the project, and with this user in it.",
  },
  blueprint: { noun: "blueprint", path: "/blueprint/api/blueprints", access: `The user must ${MEMBER} that has it.` },
};
type Argument = keyof typeof KINDS;

const pathOf = (argument: Argument, id: string): string => `${KINDS[argument].path}/${encodeURIComponent(id)}`;

/** The lists that would hold a name. A filter may match more than the exact name. */
function listsFor(argument: Argument, name: string, projects: string): List[] {
  const { path } = KINDS[argument];
  // IaaS comes last, since it may answer an expired login with 403, which the other route has by then renewed.
  if (argument === "project") return [[path], ["/iaas/api/projects"]];
  return [[path, { projects, [argument === "blueprint" ? "name" : "search"]: name }]];
}

/** A refusal is kept too, so that it is not asked for again. */
const rowsOf = (client: VraClient, list: List): Promise<Named[] | HttpError> =>
  client.lookups.once(list, () =>
    client.list<Named>(...list).catch((error: unknown) => (hasStatus(error, 403, 404) ? error : Promise.reject(error))),
  );

function notFound(argument: Argument, given: string, rows: readonly Named[] = []): NotFound {
  const { noun, access } = KINDS[argument];
  const names = rows.map(({ name }) => name);
  const where = argument === "project" ? "" : " in the project";
  const which = UUID.test(given) ? `with the id ${given}` : `named "${given}"${where}${nearest(given, names)}`;
  return new NotFound(`${argument}: this user sees no ${noun} ${which}. ${access}`);
}

/** Gives the refusal if no list can be had. */
async function search(client: VraClient, argument: Argument, given: string, lists: List[]): Promise<Named | Error> {
  const isIt = ({ id, name }: Named): boolean => id === given.toLowerCase() || (name === given && !UUID.test(given));
  let seen: Named[] | undefined;
  let refusal: Error | undefined;
  for (const list of lists) {
    const rows = await rowsOf(client, list);
    if (rows instanceof Error) refusal = rows;
    else seen = (seen ?? []).concat(rows);
    const matches = seen?.filter(isIt) ?? [];
    if (matches.length > 1) {
      const ids = matches.map(({ id }) => id).join(", ");
      const several = `${matches.length} ${KINDS[argument].noun}s`;
      throw new SteadyError(`${argument}: ${several} are named "${given}". Give one of the ids: ${ids}.`);
    }
    if (matches[0]) return { id: matches[0].id, name: matches[0].name };
  }
  if (refusal && !seen) return refusal;
  throw notFound(argument, given, seen);
}

export async function findProject(client: VraClient, nameOrId: string): Promise<Named> {
  const found = await search(client, "project", nameOrId, listsFor("project", nameOrId, ""));
  if (!(found instanceof Error)) return found;
  // A user may request deployments in a project without the right to read it.
  if (UUID.test(nameOrId)) return { id: nameOrId.toLowerCase(), name: nameOrId };
  throw new SteadyError(`project: projects cannot be listed, so give the id of "${nameOrId}". ${found.message}`);
}

/** That there is none is kept too. */
const getOnce = <T>(client: VraClient, path: string): Promise<T | undefined> =>
  client.lookups.once([path], () => client.getIfAny<T>(path));

const byId = async (client: VraClient, argument: Argument, id: string): Promise<Named & { schema?: unknown }> =>
  (await getOnce<Named>(client, pathOf(argument, id))) ?? Promise.reject(notFound(argument, id));

const findInProject =
  (argument: Argument) =>
  async (client: VraClient, given: string, projects: string): Promise<Named> => {
    if (UUID.test(given)) return byId(client, argument, given.toLowerCase());
    const all: List = [KINDS[argument].path, { projects }];
    const found = await search(client, argument, given, [...listsFor(argument, given, projects), all]);
    return found instanceof Error ? Promise.reject(found) : found;
  };

export const findItem = findInProject("catalogItem");
export const findBlueprint = findInProject("blueprint");

/** The ids of what has this name, as far as this user can see. With `shared`, a list from earlier in the run will do. */
export async function idsNamed(
  { client, shared }: { client: VraClient; shared: boolean },
  { argument, name, projectId = "" }: { argument: Argument; name: string; projectId?: string },
): Promise<string[]> {
  for (const list of listsFor(argument, name, projectId)) {
    if (!shared) client.lookups.forget(list);
    const rows = await rowsOf(client, list);
    const ids = rows instanceof Error ? [] : rows.flatMap((row) => (row.name === name ? row.id : []));
    if (ids.length > 0) return ids;
  }
  return [];
}

/** A version that never existed, or that was withdrawn while deployments still use it. */
function unknownVersion(argument: Argument, version: string, known: readonly string[]): NotFound {
  const offer = known.length > 0 ? `It has ${known.map((label) => `"${label}"`).join(", ")}.` : "It has no versions.";
  return new NotFound(`${argument}Version: the ${KINDS[argument].noun} has no version "${version}". ${offer}`);
}

const versionsAt = (client: VraClient, path: string): Promise<{ id: string; version: string }[]> =>
  client.lookups.once([path], () => client.list(path));

export async function itemSchema(client: VraClient, id: string, version?: string): Promise<ValueMap> {
  if (version === undefined) return mapOf((await byId(client, "catalogItem", id)).schema);
  const versions = `${pathOf("catalogItem", id)}/versions`;
  const found = await getOnce<ValueMap>(client, `${versions}/${encodeURIComponent(version)}`);
  if (found) return mapOf(found.schema);
  await byId(client, "catalogItem", id);
  const labels = (await versionsAt(client, versions)).map((row) => row.id);
  throw unknownVersion("catalogItem", version, labels);
}

export async function blueprintSchema(client: VraClient, id: string, version?: string): Promise<ValueMap> {
  const path = pathOf("blueprint", id);
  const schemaOf = (key?: string): Promise<unknown> =>
    getOnce(client, `${path}${key === undefined ? "" : `/versions/${encodeURIComponent(key)}`}/inputs-schema`);
  const schema = await schemaOf(version);
  if (schema !== undefined) return mapOf(schema);
  await byId(client, "blueprint", id);
  if (version === undefined) return {};
  const rows = await versionsAt(client, `${path}/versions`);
  const row = rows.find((each) => each.version === version);
  if (row) return mapOf(await schemaOf(row.id));
  const labels = rows.map((each) => each.version);
  throw unknownVersion("blueprint", version, labels);
}
