import { SteadyError } from "../../../core/errors";
import { now } from "../../../core/http/clock";
import { RequestError } from "../../../core/http/errors";
import { hasStatus } from "../../../core/http/status";
import { own, type ValueMap } from "../../../core/values/value";
import { deploymentPath, type VraClient } from "./client";
import { getDeployment } from "./deployments";
import type { Action, Deployment, DeploymentRequest } from "./model";
import { behind, failureOf, hasFailed, isRunning, requestPath, stateOf, type Wait, watch } from "./waiting";

export { isRunning, RequestFailed, type Wait } from "./waiting";

/** How long the server gets to show a new request, or to offer an action once the last request has ended. */
const LAG_MS = 3000;
const MOST_LOST_REPLIES = 3;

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

/** Sends a write that must not be done twice. After a lost reply, the caller gets time to find the request. */
class Submission {
  private readonly patience = new Patience();
  private readonly losses: unknown[] = [];

  get inDoubt(): boolean {
    return this.losses.length > 0;
  }

  async attempt(
    send: () => Promise<DeploymentRequest | undefined>,
    report: (state: string) => void,
  ): Promise<DeploymentRequest | undefined> {
    if (this.inDoubt) {
      if (!this.patience.isOver()) return undefined;
      const loss = this.losses.at(-1);
      if (hasStatus(loss, 500) || this.losses.length >= MOST_LOST_REPLIES) throw loss;
    }
    try {
      const request = await send();
      if (request?.id) return request;
      throw new RequestError("The server accepted the request, but did not name it.", true);
    } catch (error) {
      if (hasStatus(error, 409)) report(`waiting for the deployment to be free (${error.reason || "HTTP 409"})`);
      else if (error instanceof RequestError && error.mayHaveActed) {
        this.losses.push(error);
        this.patience.reset();
        report(`looking for the request, since ${error.message}`);
      } else throw error;
      return undefined;
    }
  }
}

export async function awaitRequest(client: VraClient, request: DeploymentRequest, wait: Wait): Promise<void> {
  const unseen = new Patience();
  const probe = async (report: (state: string) => void): Promise<DeploymentRequest | undefined> => {
    const current = await client
      .call<DeploymentRequest | undefined>("GET", requestPath(request.id), { deadline: wait.deadline })
      .catch((error: unknown) => (hasStatus(error, 404) && !unseen.isOver() ? undefined : Promise.reject(error)));
    if (!current) return undefined;
    unseen.reset();
    if (!isRunning(current)) return current;
    report(stateOf(current));
    return undefined;
  };
  const ended = isRunning(request) ? await watch(wait, probe) : request;
  if (hasFailed(ended)) throw await failureOf(client, ended);
}

/** Waits until no request runs on the deployment, however those end. A deployment that is gone is idle. */
export async function awaitIdle(client: VraClient, deploymentId: string, wait: Wait): Promise<void> {
  await watch(wait, async (report) => {
    const path = `${deploymentPath(deploymentId)}/requests`;
    const requests = await client
      .list<DeploymentRequest>(path, { inprogressRequests: true }, wait.deadline)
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

export async function getAction(
  client: VraClient,
  deploymentId: string,
  actionId: string,
): Promise<Action | undefined> {
  const offered = (await offeredActions(client, deploymentId)).find(({ id }) => id === actionId);
  if (!offered) return undefined;
  const path = `${deploymentPath(deploymentId)}/actions/${encodeURIComponent(actionId)}`;
  return { ...offered, ...(await client.call<Action>("GET", path)) };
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

function unavailable(actionId: string, offered: readonly Action[]): SteadyError {
  if (offered.some(({ id }) => id === actionId)) {
    return new SteadyError(`The action ${actionId} is not valid in the deployment's present state.`);
  }
  return new SteadyError(
    `The deployment does not offer the action ${actionId}: its source lacks it, or no policy entitles this user to it. It offers ${offered.map(({ id }) => id).join(", ") || "none"}.`,
  );
}

/** Has `send` called with inputs that are merged into a fresh read, and again if they go stale on the way. */
export type Merge = (send: (inputs: ValueMap) => Promise<void>) => Promise<void>;

export async function runAction(
  client: VraClient,
  deploymentId: string,
  { merge, ...call }: ActionCall & { readonly merge?: Merge },
  wait: Wait,
): Promise<void> {
  const { deadline } = wait;
  const path = `${deploymentPath(deploymentId)}/requests`;
  const submission = new Submission();
  const invalid = new Patience();
  let earlier = new Set<string>();

  async function send(): Promise<DeploymentRequest | undefined> {
    let reply: DeploymentRequest | undefined;
    const post = async (inputs: ValueMap): Promise<void> => {
      call.inputs = inputs;
      reply = await client.call("POST", path, { json: call, merged: merge !== undefined, deadline });
    };
    await (merge ? merge(post) : post(call.inputs));
    return reply;
  }

  const request = await watch(wait, async (report) => {
    const requests = await client.list<DeploymentRequest>(path, {}, deadline);
    if (!submission.inDoubt) earlier = new Set(requests.map(({ id }) => id));
    const ours = requests.find((each) => !earlier.has(each.id) && couldBe(each, call));
    if (ours) return ours;
    const running = requests.find(isRunning);
    if (running) {
      invalid.reset();
      report(behind(running));
      return undefined;
    }
    const offered = await offeredActions(client, deploymentId);
    if (!offered.some(({ id, valid }) => id === call.actionId && valid !== false)) {
      if (invalid.isOver()) throw unavailable(call.actionId, offered);
      report(`waiting for the action ${call.actionId} to become available`);
      return undefined;
    }
    return submission.attempt(send, report);
  });
  await awaitRequest(client, request, wait);
}

/**
 * Never forced, since that can leave machines behind. It watches the deployment, as the request may go with it.
 * Returns false if the deployment went out of sight before a deletion of ours was seen to start.
 */
export async function deleteDeployment(client: VraClient, justRead: Deployment, wait: Wait): Promise<boolean> {
  const { id } = justRead;
  const { deadline } = wait;
  const submission = new Submission();
  const unseen = new Patience();
  const send = (): Promise<DeploymentRequest> =>
    client.call("DELETE", deploymentPath(id), { deadline, repeatable: false });
  let earlier: string | undefined;
  let ours: DeploymentRequest | undefined;
  const unread = [justRead];

  await watch(wait, async (report) => {
    const deployment = unread.pop() ?? (await getDeployment(client, id, false, deadline));
    if (!deployment) return true;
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
