import { SteadyError, type ValueMap } from "../../../kit";
import { deploymentPath } from "../client/client";
import { afresh, findProject } from "../client/lookups";
import { runAction } from "../client/requests";
import { demandAction } from "./actions";
import type { Update } from "./fields";
import { propertiesOf } from "./input-types";
import { hasExpired, leaseInputs } from "./lease";
import { prepareRebuild } from "./rebuild";

type Step = () => Promise<void>;
/** Is given the action's own inputs, whose names differ between releases. */
type InputsFor = (properties: ValueMap) => ValueMap;

/** The action that changes each field. */
const ACTIONS = { leaseExpireAt: "ChangeLease", project: "ChangeProject", owner: "ChangeOwner" };

async function action(context: Update, field: keyof typeof ACTIONS, inputsFor: InputsFor): Promise<Step> {
  const { client, id, args, memo } = context;
  const actionId = `Deployment.${ACTIONS[field]}`;
  const offered = await demandAction(context, field, actionId);
  const inputs = inputsFor(propertiesOf(offered.schema ?? {}));
  return () => {
    if (field !== "leaseExpireAt") memo.handedOver = true;
    return runAction(client, id, { actionId, inputs, reason: args.reason });
  };
}

function ownerInputs(owner: string, ownerType: string, properties: ValueMap): ValueMap {
  if (Object.hasOwn(properties, "newOwner")) return { newOwner: owner, ownerType };
  if (ownerType !== "USER") throw new SteadyError("ownerType: this server's deployments can only be owned by users.");
  return { "New Owner": owner };
}

/** Every step is checked before the first is made. The owner goes last, as that can end this user's access. */
export async function update(context: Update): Promise<void> {
  const { client, id, args, current } = context;
  if (current.failedToBuild)
    throw new SteadyError(`${current.unsettled} \`pulumi up --replace URN\` requests it anew.`);
  const { name, description, project, leaseExpireAt, owner } = context.patch;
  const lease = leaseExpireAt && (await action(context, "leaseExpireAt", (given) => leaseInputs(leaseExpireAt, given)));
  // An expired deployment allows no other action, so those cannot even be checked until it is extended.
  const isLeaseFirst = hasExpired(current.raw);
  if (lease && isLeaseFirst) await lease();
  const targetProjectId = project && (await afresh(client, () => findProject(client, project))).id;
  const rename: Step = () => client.call("PATCH", deploymentPath(id), { json: { name, description } });
  const steps = await Promise.all([
    (name !== undefined || description !== undefined) && rename,
    targetProjectId && action(context, "project", () => ({ targetProjectId })),
    prepareRebuild(context),
    !isLeaseFirst && lease,
    owner && action(context, "owner", (given) => ownerInputs(owner, args.ownerType ?? "USER", given)),
  ]);
  for (const step of steps) if (step) await step();
}
