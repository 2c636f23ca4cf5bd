import type { Probe, Query, ValueMap } from "../../../kit";
import { Backoff, hasStatus, now, own, pause, RequestError, SteadyError } from "../../../kit";
import { deploymentPath, type VraClient } from "./client";
import { getDeployment } from "./deployments";
import type { Action, Deployment, DeploymentRequest } from "./model";
import { ignoring, MEMBER } from "./refusals";
import { behind, failureOf, hasFailed, isRunning, requestPath, stateOf, watch } from "./waiting";

/** How long the server gets to show a new request, or to offer an action once the last request has ended. */
const LAG_MS = 3000;

export interface ActionCall {
  readonly actionId: string;
  readonly inputs: ValueMap;
  readonly reason?: string;
}

/** Tells whether a condition has lasted longer than the server's lag explains. */
class LagTimer {
  private since?: number;

  isOver(): boolean {
    this.since ??= now();
    return now() - this.since >= LAG_MS;
  }

  /** For `catch`: gives nothing for this status, for as long as lag explains it. */
  ignoring(status: number): (error: unknown) => undefined | Promise<never> {
    return (error) => (hasStatus(error, status) && !this.isOver() ? undefined : Promise.reject(error));
  }

  reset(): void {
    this.since = undefined;
  }
}

/** Sends a write that must not be done twice. After a lost reply, the caller looks for the request before each attempt. */
class Submission {
  inDoubt = false;
  private readonly backoff = new Backoff();
  private lastLoss?: RequestError;

  async attempt<T>(send: () => Promise<T>, report: (state: string) => void): Promise<T | undefined> {
    if (this.lastLoss) throw this.lastLoss;
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof RequestError && error.mayHaveActed)) throw error;
      this.inDoubt = true;
      report(`looking for the request, since ${error.message}`);
      await pause(LAG_MS);
      if (!(await this.backoff.waitAfter(error))) this.lastLoss = error;
      return undefined;
    }
  }
}

export const requestsOf = (client: VraClient, id: string, query?: Query): Promise<DeploymentRequest[]> =>
  client.list(`${deploymentPath(id)}/requests`, query);

async function named(reply: Promise<DeploymentRequest | undefined>): Promise<DeploymentRequest> {
  const request = await reply;
  if (!request?.id) throw new RequestError("The server accepted the request, but did not name it.", true);
  return request;
}

export async function awaitRequest(client: VraClient, request: DeploymentRequest): Promise<void> {
  const unseen = new LagTimer();
  const probe: Probe<DeploymentRequest> = async (report) => {
    const current = await client.call<DeploymentRequest>("GET", requestPath(request.id)).catch(unseen.ignoring(404));
    if (!current) return undefined;
    unseen.reset();
    return isRunning(current) ? void report(stateOf(current)) : current;
  };
  const ended = isRunning(request) ? await watch(probe) : request;
  if (hasFailed(ended)) throw await failureOf(client, ended);
}

/** Waits until no request runs on the deployment, however those end. A deployment that is gone is idle. */
export const awaitIdle = (client: VraClient, deploymentId: string): Promise<true> =>
  watch(async (report) => {
    const requests = await requestsOf(client, deploymentId, { inprogressRequests: true }).catch(ignoring(404));
    const running = requests?.find(isRunning);
    return running ? void report(behind(running)) : true;
  });

export async function offeredActions(client: VraClient, deploymentId: string): Promise<Action[]> {
  const path = `${deploymentPath(deploymentId)}/actions`;
  const actions = await client.call<Action[] | undefined>("GET", path);
  if (!Array.isArray(actions)) throw new SteadyError(`GET ${path} did not answer with a list.`);
  return actions;
}

export async function withSchema(client: VraClient, deploymentId: string, offered: Action): Promise<Action> {
  const path = `${deploymentPath(deploymentId)}/actions/${encodeURIComponent(offered.id)}`;
  return { ...offered, ...(await client.call<Action>("GET", path)) };
}

export async function getAction(client: VraClient, id: string, actionId: string): Promise<Action | undefined> {
  const offered = (await offeredActions(client, id)).find((action) => action.id === actionId);
  return offered && withSchema(client, id, offered);
}

/** Some releases give a request only the action's name. */
const isOfAction = (request: DeploymentRequest, actionId: string): boolean =>
  request.actionId ? request.actionId === actionId : actionId.endsWith(`.${request.name.replaceAll(" ", "")}`);

/** The server encrypts some values and fills in nested ones, so only a plain value tells another's request from ours. */
function couldBe(request: DeploymentRequest, { actionId, inputs }: ActionCall): boolean {
  const agrees = ([key, sent]: [string, unknown]): boolean => {
    const shown = own(request.inputs, key);
    if (shown === undefined || typeof shown === "object" || String(shown).includes("((secret:")) return true;
    return String(shown) === String(sent);
  };
  return isOfAction(request, actionId) && Object.entries(inputs).every(agrees);
}

export const notOffered = (actionId: string, offered: readonly Action[]): string =>
  `The deployment does not offer the action ${actionId}. It offers ${offered.map(({ id }) => id).join(", ") || "none"}. ` +
  `This release or this template may lack it. If others have it, this user must ${MEMBER}, and a day 2 policy must allow it.`;

/** Waits for the end of a request that has been made. */
export type Follow = () => Promise<unknown>;

interface PlannedRequest {
  /** How it shows in the deployment's history, with the inputs that were last sent. */
  readonly call: ActionCall;
  /** Whether the deployment must offer the action. */
  readonly isAction: boolean;
  send(): Promise<Follow | undefined>;
}

/** Makes a request on a deployment once it is free, and once only, and waits for its end. */
export async function runRequest(client: VraClient, deploymentId: string, planned: PlannedRequest): Promise<void> {
  const { call, isAction, send } = planned;
  const submission = new Submission();
  const invalid = new LagTimer();
  let earlier = new Set<string>();

  const follow = await watch<Follow>(async (report) => {
    const requests = await requestsOf(client, deploymentId);
    if (!submission.inDoubt) earlier = new Set(requests.map(({ id }) => id));
    const ours = requests.find((each) => !earlier.has(each.id) && couldBe(each, call));
    if (ours) return () => awaitRequest(client, ours);
    const running = requests.find(isRunning);
    if (running) {
      invalid.reset();
      report(behind(running));
      // That asks for the running requests alone, where a long history takes many pages.
      return void (await awaitIdle(client, deploymentId));
    }
    if (!isAction) return submission.attempt(send, report);
    const offered = await offeredActions(client, deploymentId);
    const action = offered.find(({ id }) => id === call.actionId);
    if (action && action.valid !== false) return submission.attempt(send, report);
    if (!invalid.isOver()) return void report(`the action ${call.actionId} is not available yet`);
    if (!action) throw new SteadyError(notOffered(call.actionId, offered));
    throw new SteadyError(`The action ${call.actionId} is not valid in the deployment's present state.`);
  });
  await follow();
}

/** @param merged whether the inputs hold what was read, and so go stale if the request has to wait */
export async function postAction(client: VraClient, id: string, json: ActionCall, merged = false): Promise<Follow> {
  const request = await named(client.call("POST", `${deploymentPath(id)}/requests`, { json, merged }));
  return () => awaitRequest(client, request);
}

export const runAction = (client: VraClient, id: string, call: ActionCall): Promise<void> =>
  runRequest(client, id, { call, isAction: true, send: () => postAction(client, id, call) });

/**
 * Never forced, since that can leave machines behind. It watches the deployment, as the request may go with it.
 * Returns false if the deployment went out of sight before a deletion of ours was seen to start.
 */
export async function deleteDeployment(client: VraClient, justRead: Deployment): Promise<boolean> {
  const { id } = justRead;
  const submission = new Submission();
  const unseen = new LagTimer();
  const refused = new LagTimer();
  const send = (): Promise<DeploymentRequest> =>
    named(client.call("DELETE", deploymentPath(id), { repeatable: false }));
  // The right to read a deployment may go a moment before the deployment does.
  const unlessEnding = (error: unknown): "ending" | Promise<never> =>
    ours && hasStatus(error, 403) && !refused.isOver() ? "ending" : Promise.reject(error);
  let earlier: string | undefined;
  let ours: DeploymentRequest | undefined;
  const unread = [justRead];

  await watch(async (report) => {
    const deployment = unread.pop() ?? (await getDeployment(client, id, false).catch(unlessEnding));
    if (!deployment) return true;
    if (deployment === "ending") return undefined;
    refused.reset();
    const last = deployment.lastRequest;
    if (!submission.inDoubt) earlier = last?.id;
    if (last && last.id !== earlier && isOfAction(last, "Deployment.Delete")) ours ??= last;
    if (ours) {
      const current = last?.id === ours.id ? last : await client.getIfAny<DeploymentRequest>(requestPath(ours.id));
      if (current && hasFailed(current)) throw await failureOf(client, current);
      report(stateOf(current ?? ours));
    } else if (last && isRunning(last)) report(behind(last));
    // After a 404, the next read tells whether it is really gone.
    else ours = await submission.attempt(send, report).catch(unseen.ignoring(404));
    return undefined;
  });
  return ours !== undefined;
}
