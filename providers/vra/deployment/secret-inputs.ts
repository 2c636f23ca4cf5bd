import { hasUnknown, mapOf, own, type Path, type SecretsContext, same, type ValueMap } from "../../../kit";
import { deploymentNamed } from "../client/deployments";
import { afresh } from "../client/lookups";
import type { Deployment } from "../client/model";
import { type Args, TEMPLATE, type Types } from "./fields";
import { isEncrypted } from "./input-checks";
import { describes, propertyOf } from "./input-types";
import { declaredTemplate, schemaInContent, updateSchema, withIdsOf } from "./template";

type Asking = SecretsContext<Types>;
type Schema = ValueMap | undefined;
type Stored = Partial<Args> | undefined;

/** Whether the arguments name the template that the deployment has. Another's schema says nothing of their secrets. */
function isDeployed(args: Args, stored: Stored, live: Deployment): boolean {
  const spellings = {
    catalogItem: [live.catalogItemId, live.catalog?.name],
    catalogItemVersion: [live.catalogItemVersion],
    blueprint: [live.blueprintId, live.blueprint?.name],
    blueprintVersion: [live.blueprintVersion],
    blueprintContent: [],
  };
  return TEMPLATE.every((field) => [undefined, stored?.[field], ...spellings[field]].includes(args[field]));
}

/** What is deployed may have been renamed, withdrawn or hidden from this user, while its Update still has a schema. */
async function schemaThrough(live: Deployment, { client, args }: Asking, stored: Stored): Promise<Schema> {
  if (isDeployed(args, stored, live)) return updateSchema(client, live.id);
  if (hasUnknown(args.project)) return undefined;
  return (await declaredTemplate(client, withIdsOf(live, args, stored))).schema;
}

async function schemaFor(context: Asking, stored: Stored): Promise<Schema> {
  const { client, args } = context;
  if (TEMPLATE.some((field) => hasUnknown(args[field]))) return undefined;
  if (args.blueprintContent !== undefined) return schemaInContent(args.blueprintContent);
  let failure: unknown;
  try {
    if (!hasUnknown(args.project)) return (await declaredTemplate(client, args)).schema;
  } catch (error) {
    failure = error;
  }
  const name = stored?.name ?? args.name;
  const live = hasUnknown(name) ? undefined : await deploymentNamed(client, name);
  if (!live && failure) throw failure;
  return live && schemaThrough(live, context, stored);
}

/**
 * The encrypted ones among the inputs that have not been asked about. Any new value may be, if there is no schema or
 * it lacks the input, as the newest version's may when an older one is deployed.
 */
export async function secretsIn(context: Asking, stored: Stored): Promise<Path[]> {
  const { args, preview } = context;
  const asked = TEMPLATE.every((field) => args[field] === stored?.[field]) ? stored?.inputs : undefined;
  const keys = Object.keys(mapOf(args.inputs)).filter((key) => own(asked, key) === undefined);
  if (keys.length === 0) return [];
  // The run itself may make the project or the item, and it asks again before it stores anything.
  const ask = (): Promise<Schema> => schemaFor(context, stored);
  const schema = await (preview ? ask().catch(() => undefined) : afresh(context.client, ask));
  const isSecret = (key: string): boolean =>
    schema && describes(schema, key)
      ? isEncrypted(propertyOf(schema, key))
      : !same(own(args.inputs, key), own(stored?.inputs, key));
  return keys.filter(isSecret).map((key) => ["inputs", key]);
}
