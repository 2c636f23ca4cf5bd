import { SteadyError } from "../../../core/errors";
import type { Api } from "../../../core/lifecycle/api";
import { own } from "../../../core/values/value";
import { deploymentNamed } from "../client/deployments";
import { deleteDeployment } from "../client/requests";
import { create, plan } from "./create";
import { type DeploymentTypes, UUID } from "./definition";
import { isEncrypted } from "./input-checks";
import { asSchema, propertiesOf } from "./input-types";
import { read } from "./read";
import { declaredTemplate } from "./template";
import { update } from "./update";

export const deploymentApi: Api<DeploymentTypes> = {
  read,
  create,
  update,
  delete: (context) => deleteDeployment(context.client, context.id, context),
  find: async ({ client, args }) => (await deploymentNamed(client, args.name))?.id,
  validate: async (context) => void (await plan(context)),

  async identify({ client }, given) {
    const id = UUID.test(given) ? given.toLowerCase() : (await deploymentNamed(client, given))?.id;
    if (!id) throw new SteadyError(`There is no deployment named "${given}".`);
    return id;
  },

  async secretsIn({ client, args }, stored) {
    const added = Object.keys(args.inputs ?? {}).filter((key) => own(stored?.inputs, key) === undefined);
    if (added.length === 0) return [];
    // What is deployed may have been withdrawn. If the template is needed, the write says what is wrong with it.
    const template = await declaredTemplate(client, args)
      .catch(() => declaredTemplate(client, { ...args, catalogItemVersion: undefined, blueprintVersion: undefined }))
      .catch(() => undefined);
    const properties = propertiesOf(template?.schema ?? {});
    return added.filter((key) => isEncrypted(asSchema(own(properties, key)))).map((key) => ["inputs", key]);
  },
};
