import type { CheckNewContext, Value, ValueMap } from "../../../kit";
import { hasUnknown, mapOf, own, RequestError, SteadyError, same } from "../../../kit";
import { findProject, NotFound } from "../client/lookups";
import type { Deployment } from "../client/model";
import { BLUEPRINT, TEMPLATE, type Types } from "./fields";
import { checkedInputs } from "./input-checks";
import { declaredTemplate, deployedSchema, schemaInContent, withIdsOf } from "./template";

/** The schema that the inputs must fit, and whether it is that of the deployed template. */
async function schemaToFit(context: CheckNewContext<Types>): Promise<{ schema?: ValueMap; isDeployed?: boolean }> {
  const { client, args, stored } = context;
  const sets = (field: (typeof TEMPLATE)[number]): boolean => args[field] !== undefined && context.isChanged(field);
  if (context.isChanged("project") && !hasUnknown(args.project)) await findProject(client, args.project);
  if (TEMPLATE.some((field) => hasUnknown(args[field]))) return {};
  if (args.blueprintContent)
    return { schema: schemaInContent(args.blueprintContent), isDeployed: !sets("blueprintContent") };
  const live: Partial<Deployment> = (await context.storedOutputs()) ?? {};
  if (stored && !TEMPLATE.some(sets)) return { schema: await deployedSchema(client, live, args), isDeployed: true };
  // Another item or version takes a replacement, which is checked again as a new deployment.
  if (hasUnknown(args.project) || (stored && !(live.projectId && BLUEPRINT.some(sets)))) return {};
  const { schema, blueprintId } = await declaredTemplate(client, withIdsOf(live, args, stored));
  const isRespelled = stored && blueprintId === live.blueprintId && !sets("blueprintVersion");
  return { schema: isRespelled ? await deployedSchema(client, live, args) : schema, isDeployed: isRespelled };
}

/** Only a preview asks. A creation or an update checks the same before its first write. */
export async function checkNew(context: CheckNewContext<Types>): Promise<void> {
  const { args, stored } = context;
  if (!context.preview) return;
  const found = await schemaToFit(context).catch((error: unknown) => {
    if (error instanceof NotFound) context.warn(`${error.message} The update fails unless it is there by then.`);
    else if (error instanceof RequestError || !(error instanceof SteadyError)) throw error;
  });
  const isDue = ([key, value]: [string, Value]): boolean =>
    !found?.isDeployed || !same(value, own(stored?.inputs, key));
  const inputs = Object.fromEntries(Object.entries(mapOf(args.inputs)).filter(isDue));
  // A deployment may already have a required input, and so may inputs that are unknown as a whole.
  if (found?.schema) checkedInputs(inputs, found.schema, () => stored !== undefined || typeof args.inputs === "string");
}
