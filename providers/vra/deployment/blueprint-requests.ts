import type { ValueMap } from "../../../kit";
import type { VraClient } from "../client/client";
import { getDeployment } from "../client/deployments";
import { isRunning, RequestFailed, stateOf, watch } from "../client/waiting";
import type { Args } from "./fields";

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
  const messages = validationMessages?.map(({ path, message }) => (path ? `${path}: ${message}` : message)) ?? [];
  const reason = [failureMessage, ...messages].filter(Boolean).join("; ") || "no reason was given";
  return new RequestFailed(`The blueprint request is ${status}: ${reason}`);
}

export function sendBlueprintRequest(
  client: VraClient,
  { name: deploymentName, description, reason, blueprintVersion, blueprintContent: content }: Args,
  target: { projectId: string; blueprintId?: string; deploymentId?: string; inputs: ValueMap },
): Promise<BlueprintRequest> {
  const json = { deploymentName, description, reason, blueprintVersion, content, ...target };
  return client.call("POST", PATH, { json, merged: target.deploymentId !== undefined });
}

export const reread = async (client: VraClient, request: BlueprintRequest): Promise<BlueprintRequest> =>
  (request.id && (await client.getIfAny<BlueprintRequest>(`${PATH}/${encodeURIComponent(request.id)}`))) || request;

export const awaitBlueprintRequest = (client: VraClient, id: string, sent: BlueprintRequest): Promise<true> =>
  watch(async (report) => {
    const request = failureOf(sent) ? sent : await reread(client, sent);
    const failure = failureOf(request);
    if (failure) throw failure;
    if (request.status === "FINISHED") return true;
    // Only the deployment's own request tells of an approval.
    const last = (await getDeployment(client, id, false))?.lastRequest;
    report(last && isRunning(last) ? stateOf(last) : `the blueprint request is ${request.status}`);
    return undefined;
  });
