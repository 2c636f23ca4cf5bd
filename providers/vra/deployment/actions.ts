import { SteadyError, type UpdateContext } from "../../../kit";
import type { Action, Deployment } from "../client/model";
import { notOffered, offeredActions, withSchema } from "../client/requests";
import type { DeploymentTypes } from "./definition";
import { EXTEND, hasExpired } from "./lease";

/**
 * The action that changes a field, with its schema. Throws if it is not to be had.
 * @param otherWay what the user can do without it
 */
export async function demandAction(
  { client, id, current, patch }: UpdateContext<DeploymentTypes>,
  field: string,
  actionId: string,
  otherWay = "",
): Promise<Action> {
  const offered = await offeredActions(client, id);
  const action = offered.find((each) => each.id === actionId);
  if ((!action || action.valid === false) && hasExpired(current.raw as Deployment) && !patch.leaseExpireAt)
    throw new SteadyError(`${field}: the action ${actionId} cannot run, and the deployment's lease ended. ${EXTEND}`);
  if (!action) throw new SteadyError(`${field}: ${notOffered(actionId, offered)} ${otherWay}`.trim());
  return withSchema(client, id, action);
}
