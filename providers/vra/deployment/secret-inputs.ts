import type { Context } from "../../../core/lifecycle/api";
import { mapOf } from "../../../core/values/map-of";
import type { Path } from "../../../core/values/path";
import { own, type ValueMap } from "../../../core/values/value";
import { deploymentNamed } from "../client/deployments";
import { type DeploymentArgs, type DeploymentTypes, TEMPLATE } from "./definition";
import { isEncrypted } from "./input-checks";
import { propertiesOf } from "./input-types";
import { declaredTemplate, updateSchema } from "./template";

type Stored = Partial<DeploymentArgs> | undefined;

/** What is deployed may have been withdrawn or hidden from this user, while its Update still has a schema. */
async function schemaFor({ client, args }: Context<DeploymentTypes>, stored: Stored): Promise<ValueMap | undefined> {
  try {
    return (await declaredTemplate(client, args)).schema;
  } catch (error) {
    const live = await deploymentNamed(client, stored?.name ?? args.name);
    if (!live) throw error;
    return updateSchema(client, live.id);
  }
}

/** The encrypted ones among the inputs that have not been asked about. Without a schema, any may be. */
export async function secretsIn(context: Context<DeploymentTypes>, stored: Stored): Promise<Path[]> {
  const { args } = context;
  const asked = TEMPLATE.every((field) => args[field] === stored?.[field]) ? stored?.inputs : undefined;
  const keys = Object.keys(args.inputs ?? {}).filter((key) => own(asked, key) === undefined);
  if (keys.length === 0) return [];
  const schema = await schemaFor(context, stored);
  return keys
    .filter((key) => !schema || isEncrypted(mapOf(own(propertiesOf(schema), key))))
    .map((key) => ["inputs", key]);
}
