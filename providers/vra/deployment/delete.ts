import { type CheckDeleteContext, type DeleteContext, SteadyError } from "../../../kit";
import { demandDeleted } from "../client/deployments";
import type { Deployment } from "../client/model";
import { deleteDeployment, isRunning, notOffered, offeredActions } from "../client/requests";
import type { DeploymentTypes } from "./definition";

const DELETE = "Deployment.Delete";

/** Only a replacement needs to know beforehand. The actions of a busy or unbuilt deployment say nothing of rights. */
export async function checkDelete({
  client,
  id,
  current,
  successor,
}: CheckDeleteContext<DeploymentTypes>): Promise<void> {
  const { lastRequest, status } = current.raw as Deployment;
  if (!successor || isRunning(lastRequest) || status === "CREATE_FAILED") return;
  const offered = await offeredActions(client, id);
  if (!offered.some((action) => action.id === DELETE))
    throw new SteadyError(`A replacement must delete ${id}. ${notOffered(DELETE, offered)}`);
}

export async function remove(context: DeleteContext<DeploymentTypes>): Promise<void> {
  const { client, id, current } = context;
  const live = current.raw as Deployment;
  if (!(await deleteDeployment(client, live))) await demandDeleted(client, id, [live.name]);
}
