import { type Api, SteadyError, UUID } from "../../../kit";
import { deploymentNamed } from "../client/deployments";
import { idsNamed } from "../client/lookups";
import { create, plan } from "./create";
import type { DeploymentTypes } from "./definition";
import { checkDelete, remove } from "./delete";
import { read } from "./read";
import { secretsIn } from "./secret-inputs";
import { update } from "./update";

export const deploymentApi: Api<DeploymentTypes> = {
  read,
  create,
  update,
  checkDelete,
  delete: remove,
  lookUp: ({ client, path, name, current, shared }) =>
    idsNamed(client, { argument: String(path[0]), name, projectId: current.raw?.projectId ?? "", shared }),
  find: async ({ client, args }) => (await deploymentNamed(client, args.name))?.id,
  validate: async (context) => void (await plan(context)),

  async identify({ client }, given) {
    const id = UUID.test(given) ? given.toLowerCase() : (await deploymentNamed(client, given))?.id;
    if (!id) throw new SteadyError(`There is no deployment named "${given}".`);
    return id;
  },

  secretsIn,
};
