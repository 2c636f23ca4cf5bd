import { SteadyError } from "../../../kit";
import type { Action } from "../client/model";
import { notOffered, offeredActions, withSchema } from "../client/requests";
import type { Update } from "./fields";
import { EXTEND, hasExpired } from "./lease";

/**
 * The action that changes a field, with its schema. Throws if it is not to be had.
 * @param otherWay what the user can do without it
 */
export async function demandAction(context: Update, field: string, actionId: string, otherWay = ""): Promise<Action> {
  const { client, id, current, patch } = context;
  const offered = await offeredActions(client, id);
  const action = offered.find((each) => each.id === actionId);
  if ((!action || action.valid === false) && hasExpired(current.raw) && !patch.leaseExpireAt)
    throw new SteadyError(`${field}: the action ${actionId} cannot run, and the deployment's lease ended. ${EXTEND}`);
  if (!action) throw new SteadyError(`${field}: ${notOffered(actionId, offered)} ${otherWay}`.trim());
  return withSchema(client, id, action);
}
