import type { Context, UpdateContext, ValueMap } from "../../../kit";
import type { VraClient } from "../client/client";
import { getDeployment } from "../client/deployments";
import { isRunning, RequestFailed, stateOf, watch } from "../client/waiting";
import type { DeploymentTypes } from "./definition";

const PATH = "/blueprint/api/blueprint-requests";

export interface BlueprintRequest {
  readonly id?: string;
  readonly deploymentId?: string;
  readonly status?: string;
  readonly failureMessage?: string;
  readonly validationMessages?: readonly { message?: string; path?: string }[] | null;
}

export function failureOf({ status, failureMessage, validationMessages }: BlueprintRequest): RequestFailed | undefined {
  if (status !== "FAILED" && status !== "CANCELLED") return undefined;
  const reasons = [
    failureMessage,
    ...(validationMessages ?? []).map(({ path, message }) => (path ? `${path}: ${message}` : message)),
  ];
  return new RequestFailed(
    `The blueprint request is ${status}: ${reasons.filter(Boolean).join("; ") || "no reason was given"}`,
  );
}

export function sendBlueprintRequest(
  { client, args }: Context<DeploymentTypes>,
  target: { projectId: string; blueprintId?: string | undefined; deploymentId?: string },
  inputs: ValueMap,
): Promise<BlueprintRequest> {
  const { projectId, blueprintId, deploymentId } = target;
  const { name: deploymentName, description, reason, blueprintVersion, blueprintContent: content } = args;
  const json = {
    deploymentName,
    projectId,
    deploymentId,
    blueprintId,
    blueprintVersion,
    content,
    description,
    reason,
    inputs,
  };
  return client.call<BlueprintRequest>("POST", PATH, { json, merged: deploymentId !== undefined });
}

export const reread = async (client: VraClient, request: BlueprintRequest): Promise<BlueprintRequest> =>
  (request.id === undefined
    ? undefined
    : await client.getIfAny<BlueprintRequest>(`${PATH}/${encodeURIComponent(request.id)}`)) ?? request;

export async function awaitBlueprintRequest(
  context: UpdateContext<DeploymentTypes>,
  sent: BlueprintRequest,
): Promise<void> {
  const { client, id } = context;
  await watch(async (report) => {
    const request = failureOf(sent) ? sent : await reread(client, sent);
    const failure = failureOf(request);
    if (failure) throw failure;
    if (request.status === "FINISHED") return true;
    // Only the deployment's own request tells of an approval.
    const last = (await getDeployment(client, id, false))?.lastRequest;
    report(last && isRunning(last) ? stateOf(last) : `the blueprint request is ${request.status}`);
    return undefined;
  });
}
