import { hasUnknown, mapOf, own, type Path, type SecretsContext, same, type ValueMap } from "../../../kit";
import { deploymentNamed } from "../client/deployments";
import type { Deployment } from "../client/model";
import { schemaInContent } from "./content";
import { type DeploymentArgs, type DeploymentTypes, TEMPLATE } from "./definition";
import { isEncrypted } from "./input-checks";
import { propertiesOf } from "./input-types";
import { declaredTemplate, updateSchema } from "./template";

type Asking = SecretsContext<DeploymentTypes>;
type Stored = Partial<DeploymentArgs> | undefined;

/** Whether the arguments name the template that the deployment has. Another's schema says nothing of their secrets. */
function isDeployed(args: DeploymentArgs, stored: Stored, live: Deployment): boolean {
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
async function schemaThrough(
  live: Deployment,
  { client, args }: Asking,
  stored: Stored,
): Promise<ValueMap | undefined> {
  if (isDeployed(args, stored, live)) return updateSchema(client, live.id);
  if (hasUnknown(args.project)) return undefined;
  const project = (args.project === stored?.project && live.projectId) || args.project;
  const blueprint = args.blueprint && ((args.blueprint === stored?.blueprint && live.blueprintId) || args.blueprint);
  return (await declaredTemplate(client, { ...args, project, blueprint })).schema;
}

async function schemaFor(context: Asking, stored: Stored): Promise<ValueMap | undefined> {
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
  const schema = await schemaFor(context, stored).catch((error: unknown) =>
    preview ? undefined : Promise.reject(error),
  );
  return keys
    .filter((key) =>
      schema && Object.hasOwn(propertiesOf(schema), key)
        ? isEncrypted(mapOf(own(propertiesOf(schema), key)))
        : !same(own(args.inputs, key), own(stored?.inputs, key)),
    )
    .map((key) => ["inputs", key]);
}
