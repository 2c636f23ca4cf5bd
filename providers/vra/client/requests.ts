import { Backoff, hasStatus, now, own, pause, RequestError, SteadyError, type ValueMap } from "../../../kit";
import { deploymentPath, type VraClient } from "./client";
import { getDeployment } from "./deployments";
import type { Action, Deployment, DeploymentRequest } from "./model";
import { MEMBER } from "./roles";
import { behind, failureOf, hasFailed, isRunning, requestPath, stateOf, watch } from "./waiting";

export { isRunning, RequestFailed } from "./waiting";

/** How long the server gets to show a new request, or to offer an action once the last request has ended. */
const LAG_MS = 3000;

export interface ActionCall {
  readonly actionId: string;
  readonly inputs: ValueMap;
  readonly reason?: string;
}

/** Tells whether a condition has lasted longer than the server's lag explains. */
class Patience {
  private since?: number;

  isOver(): boolean {
    this.since ??= now();
    return now() - this.since >= LAG_MS;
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

function named(request: DeploymentRequest | undefined): DeploymentRequest {
  if (!request?.id) throw new RequestError("The server accepted the request, but did not name it.", true);
  return request;
}

export async function awaitRequest(client: VraClient, request: DeploymentRequest): Promise<void> {
  const unseen = new Patience();
  const probe = async (report: (state: string) => void): Promise<DeploymentRequest | undefined> => {
    const current = await client
      .call<DeploymentRequest | undefined>("GET", requestPath(request.id))
      .catch((error: unknown) => (hasStatus(error, 404) && !unseen.isOver() ? undefined : Promise.reject(error)));
    if (!current) return undefined;
    unseen.reset();
    if (!isRunning(current)) return current;
    report(stateOf(current));
    return undefined;
  };
  const ended = isRunning(request) ? await watch(probe) : request;
  if (hasFailed(ended)) throw await failureOf(client, ended);
}

/** Waits until no request runs on the deployment, however those end. A deployment that is gone is idle. */
export async function awaitIdle(client: VraClient, deploymentId: string): Promise<void> {
  await watch(async (report) => {
    const path = `${deploymentPath(deploymentId)}/requests`;
    const requests = await client
      .list<DeploymentRequest>(path, { inprogressRequests: true })
      .catch((error: unknown) => (hasStatus(error, 404) ? [] : Promise.reject(error)));
    const running = requests.find(isRunning);
    if (!running) return true;
    report(behind(running));
    return undefined;
  });
}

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

export async function getAction(
  client: VraClient,
  deploymentId: string,
  actionId: string,
): Promise<Action | undefined> {
  const offered = (await offeredActions(client, deploymentId)).find(({ id }) => id === actionId);
  return offered && withSchema(client, deploymentId, offered);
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

function unavailable(actionId: string, offered: readonly Action[]): SteadyError {
  return new SteadyError(
    offered.some(({ id }) => id === actionId)
      ? `The action ${actionId} is not valid in the deployment's present state.`
      : notOffered(actionId, offered),
  );
}

/** Waits for the end of a request that has been made. */
type Follow = () => Promise<void>;

interface Order {
  /** How it shows in the deployment's history, with the inputs that were last sent. */
  readonly call: ActionCall;
  /** Whether the deployment must offer the action. */
  readonly isAction: boolean;
  send(): Promise<Follow>;
}

/** Makes a request on a deployment once it is free, and once only, and waits for its end. */
export async function runRequest(client: VraClient, deploymentId: string, order: Order): Promise<void> {
  const { call, isAction, send } = order;
  const submission = new Submission();
  const invalid = new Patience();
  let earlier = new Set<string>();

  const follow = await watch<Follow>(async (report) => {
    const requests = await client.list<DeploymentRequest>(`${deploymentPath(deploymentId)}/requests`);
    if (!submission.inDoubt) earlier = new Set(requests.map(({ id }) => id));
    const ours = requests.find((each) => !earlier.has(each.id) && couldBe(each, call));
    if (ours) return () => awaitRequest(client, ours);
    const running = requests.find(isRunning);
    if (running) {
      invalid.reset();
      report(behind(running));
      // That asks for the running requests alone, where a long history takes many pages.
      await awaitIdle(client, deploymentId);
      return undefined;
    }
    const offered = isAction && (await offeredActions(client, deploymentId));
    if (offered && !offered.some(({ id, valid }) => id === call.actionId && valid !== false)) {
      if (invalid.isOver()) throw unavailable(call.actionId, offered);
      report(`waiting for the action ${call.actionId} to become available`);
      return undefined;
    }
    return submission.attempt(send, report);
  });
  await follow();
}

/** Has `send` called with inputs that are merged into a fresh read, and again if they go stale on the way. */
export type Merge = (send: (inputs: ValueMap) => Promise<void>) => Promise<void>;

export function runAction(
  client: VraClient,
  deploymentId: string,
  { merge, ...call }: ActionCall & { readonly merge?: Merge },
): Promise<void> {
  async function send(): Promise<Follow> {
    let reply: DeploymentRequest | undefined;
    const post = async (inputs: ValueMap): Promise<void> => {
      call.inputs = inputs;
      const options = { json: call, merged: merge !== undefined };
      reply = await client.call("POST", `${deploymentPath(deploymentId)}/requests`, options);
    };
    await (merge ? merge(post) : post(call.inputs));
    const request = named(reply);
    return () => awaitRequest(client, request);
  }
  return runRequest(client, deploymentId, { call, isAction: true, send });
}

/**
 * Never forced, since that can leave machines behind. It watches the deployment, as the request may go with it.
 * Returns false if the deployment went out of sight before a deletion of ours was seen to start.
 */
export async function deleteDeployment(client: VraClient, justRead: Deployment): Promise<boolean> {
  const { id } = justRead;
  const submission = new Submission();
  const unseen = new Patience();
  const refused = new Patience();
  const send = async (): Promise<DeploymentRequest> =>
    named(await client.call("DELETE", deploymentPath(id), { repeatable: false }));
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
    else {
      ours = await submission.attempt(send, report).catch((error: unknown) => {
        // The next read tells whether it is really gone.
        if (hasStatus(error, 404) && !unseen.isOver()) return undefined;
        throw error;
      });
    }
    return undefined;
  });
  return ours !== undefined;
}
