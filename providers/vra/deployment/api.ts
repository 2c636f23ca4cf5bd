import { type Api, SteadyError, UUID } from "../../../kit";
import { demandDeleted, deploymentNamed } from "../client/deployments";
import { idsNamed } from "../client/lookups";
import { deleteDeployment, notOffered, offeredActions } from "../client/requests";
import { isRunning } from "../client/waiting";
import { checkNew } from "./check-new";
import { create, plan } from "./create";
import type { Types } from "./fields";
import { read } from "./read";
import { secretsIn } from "./secret-inputs";
import { update } from "./update";

const DELETE = "Deployment.Delete";

export const deploymentApi: Api<Types> = {
  read,
  create,
  update,
  secretsIn,
  checkNew,
  find: async ({ client, args }) => (await deploymentNamed(client, args.name))?.id,
  validate: async (context) => void (await plan(context)),

  lookUp({ path: [field], name, current, ...context }) {
    const argument = field === "catalogItem" || field === "blueprint" ? field : "project";
    return idsNamed(context, { argument, name, projectId: current.raw.projectId });
  },

  async identify({ client }, given) {
    const id = UUID.test(given) ? given.toLowerCase() : (await deploymentNamed(client, given))?.id;
    if (!id) throw new SteadyError(`There is no deployment named "${given}".`);
    return id;
  },

  /** Only a replacement needs to know beforehand. The actions of a busy or unbuilt deployment say nothing of rights. */
  async checkDelete({ client, id, current, successor }) {
    if (!successor || isRunning(current.raw.lastRequest) || current.failedToBuild) return;
    const offered = await offeredActions(client, id);
    if (!offered.some((action) => action.id === DELETE))
      throw new SteadyError(`A replacement must delete ${id}. ${notOffered(DELETE, offered)}`);
  },

  async delete({ client, id, current }) {
    if (!(await deleteDeployment(client, current.raw))) await demandDeleted(client, id, [current.raw.name]);
  },
};
