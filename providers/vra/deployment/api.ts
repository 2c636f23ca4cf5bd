import { SteadyError } from "../../../core/errors";
import type { Api } from "../../../core/lifecycle/api";
import { UUID } from "../../../core/values/uuid";
import { deploymentNamed } from "../client/deployments";
import { deleteDeployment } from "../client/requests";
import { create, plan } from "./create";
import type { DeploymentTypes } from "./definition";
import { read } from "./read";
import { secretsIn } from "./secret-inputs";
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

  secretsIn,
};
