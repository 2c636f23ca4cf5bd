import { SteadyError } from "../../../core/errors";
import type { UpdateContext } from "../../../core/lifecycle/api";
import { mapOf } from "../../../core/values/map-of";
import type { ValueMap } from "../../../core/values/value";
import { deploymentPath } from "../client/client";
import { findProject } from "../client/lookups";
import { getAction, runAction } from "../client/requests";
import type { DeploymentTypes } from "./definition";
import { propertiesOf } from "./input-types";
import { prepareRebuild } from "./rebuild";

type Update = UpdateContext<DeploymentTypes>;
type Step = () => Promise<void>;

const MINUTE_MS = 60_000;
const LEASE_KEY = "Lease Expiration Date";

/** @param inputsFor is given the action's own inputs, whose names differ between releases */
async function action(
  context: Update,
  field: string,
  actionId: string,
  inputsFor: (properties: ValueMap) => ValueMap,
): Promise<Step> {
  const { client, id, args, memo } = context;
  const offered = await getAction(client, id, actionId);
  if (!offered) throw new SteadyError(`${field}: the server does not offer this user the action ${actionId} here.`);
  const inputs = inputsFor(propertiesOf(offered.schema ?? {}));
  return () => {
    if (field === "owner" || field === "project") memo.handedOver = true;
    return runAction(client, id, { actionId, inputs, reason: args.reason }, context);
  };
}

function leaseInputs(date: string, properties: ValueMap): ValueMap {
  const minute = Math.floor(Date.parse(date) / MINUTE_MS) * MINUTE_MS;
  const { formatMaximum } = mapOf(properties[LEASE_KEY]);
  if (minute > Date.parse(String(formatMaximum)))
    throw new SteadyError(`leaseExpireAt: a lease policy allows no date after ${formatMaximum}.`);
  return { [LEASE_KEY]: new Date(minute).toISOString().replace(".000", "") };
}

function ownerInputs(owner: string, ownerType: string, properties: ValueMap): ValueMap {
  if (Object.hasOwn(properties, "newOwner")) return { newOwner: owner, ownerType };
  if (ownerType !== "USER") throw new SteadyError("ownerType: this server's deployments can only be owned by users.");
  return { "New Owner": owner };
}

/** Every step is checked before the first is made. The owner goes last, as that can end this user's access. */
export async function update(context: Update): Promise<void> {
  const { client, id, args, current, deadline } = context;
  if (current.failedToBuild)
    throw new SteadyError(`${current.unsettled} \`pulumi up --replace URN\` requests it anew.`);
  const { name, description, project, leaseExpireAt, owner } = context.patch;
  const targetProjectId = project && (await findProject(client, project)).id;
  const rename: Step = () => client.call("PATCH", deploymentPath(id), { json: { name, description }, deadline });
  const steps = await Promise.all([
    (name !== undefined || description !== undefined) && rename,
    targetProjectId && action(context, "project", "Deployment.ChangeProject", () => ({ targetProjectId })),
    prepareRebuild(context),
    leaseExpireAt &&
      action(context, "leaseExpireAt", "Deployment.ChangeLease", (given) => leaseInputs(leaseExpireAt, given)),
    owner &&
      action(context, "owner", "Deployment.ChangeOwner", (given) =>
        ownerInputs(owner, args.ownerType ?? "USER", given),
      ),
  ]);
  for (const step of steps) if (step) await step();
}
