import { child, mapOf, parseYaml, type ValueMap } from "../../../kit";
import type { VraClient } from "../client/client";
import { blueprintSchema, findBlueprint, findItem, findProject, itemSchema } from "../client/lookups";
import type { Deployment } from "../client/model";
import { ignoring } from "../client/refusals";
import { getAction } from "../client/requests";
import type { Args } from "./fields";

export const UPDATE = "Deployment.Update";

export const isInline = ({ catalogItemId, blueprintId }: Partial<Deployment>): boolean =>
  !catalogItemId && (!blueprintId || blueprintId === "inline-blueprint");

/** Inline content has no endpoint for its schema. */
export const schemaInContent = (text: string): ValueMap => ({
  type: "object",
  properties: mapOf(child(parseYaml(text), "inputs")),
});

/** What a request is made from. */
export interface Template {
  readonly projectId: string;
  readonly catalogItemId?: string;
  readonly blueprintId?: string;
  readonly schema: ValueMap;
}

export async function declaredTemplate(client: VraClient, args: Args): Promise<Template> {
  const { id: projectId } = await findProject(client, args.project);
  if (args.catalogItem !== undefined) {
    const { id } = await findItem(client, args.catalogItem, projectId);
    return { projectId, catalogItemId: id, schema: await itemSchema(client, id, args.catalogItemVersion) };
  }
  if (args.blueprint === undefined) return { projectId, schema: schemaInContent(args.blueprintContent ?? "") };
  const { id } = await findBlueprint(client, args.blueprint, projectId);
  return { projectId, blueprintId: id, schema: await blueprintSchema(client, id, args.blueprintVersion) };
}

/** The arguments, with the id of each reference that stays, since that may have been renamed. */
export function withIdsOf(live: Partial<Deployment>, args: Args, stored?: Partial<Args>): Args {
  const project = (args.project === stored?.project && live.projectId) || args.project;
  const blueprint = args.blueprint && ((args.blueprint === stored?.blueprint && live.blueprintId) || args.blueprint);
  return { ...args, project, blueprint };
}

/** The schema of what is deployed. Nothing if it cannot be had: its version may be withdrawn, or hidden from this user. */
export async function deployedSchema(
  client: VraClient,
  live: Partial<Deployment>,
  args: Args,
): Promise<ValueMap | undefined> {
  if (isInline(live)) return args.blueprintContent === undefined ? undefined : schemaInContent(args.blueprintContent);
  const { catalogItemId: item, catalogItemVersion, blueprintId = "", blueprintVersion } = live;
  const load = (): Promise<ValueMap> =>
    item ? itemSchema(client, item, catalogItemVersion) : blueprintSchema(client, blueprintId, blueprintVersion);
  const key = ["deployed schema", item, catalogItemVersion, blueprintId, blueprintVersion];
  return client.lookups.once(key, () => load().catch(() => undefined));
}

/** Its types are right, but its defaults may be the present values. */
export const updateSchema = async (client: VraClient, id: string): Promise<ValueMap | undefined> =>
  (await getAction(client, id, UPDATE).catch(ignoring(403, 404)))?.schema;
