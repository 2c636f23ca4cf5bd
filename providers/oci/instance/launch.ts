import { createHash } from "node:crypto";
import { SteadyError } from "../../../core/errors";
import { pause } from "../../../core/http/clock";
import { poll } from "../../../core/http/deadline";
import { RequestError } from "../../../core/http/errors";
import { Backoff } from "../../../core/http/retry";
import { hasStatus } from "../../../core/http/status";
import { stringifyJson } from "../../../core/values/json";
import { codeOf } from "../client/client";
import { type Instance, isAtRest, isGone } from "../client/model";
import { getById, listInstances } from "../client/reads";
import { workRequestReasons } from "../client/work-requests";
import { interrupted, LIST_LAG_MS, refuseFinished, untracked } from "./earlier-launches";
import { launchDetails } from "./launch-details";
import { type Launch, launchMark, launchTagOf, withLaunchTag } from "./launch-tag";
import { readNextAs } from "./read";
import { withHolder } from "./taken";

interface Launched {
  readonly id: string;
  readonly timeCreated?: unknown;
  readonly workRequestId?: string | undefined;
  /** As read since the launch. */
  readonly seen?: Instance | undefined;
}

/** How many launches of one resource, with the same arguments, the server may remember from the last day. */
const MOST_TOKENS = 200;
/** Far more than the five minutes by which the clocks can differ. */
const LONG_AGO_MS = 3_600_000;

/** An appliance may ignore the retry token, so after a lost reply the launch tag is looked for before trying again. */
async function send(context: Launch, body: string, retryToken: string): Promise<Launched> {
  const { client, args, deadline } = context;
  for (const backoff = new Backoff(); ; ) {
    try {
      const reply = await client.call<Instance>("POST", "/instances", {
        body,
        retryToken,
        repeatable: false,
        deadline,
      });
      return { id: reply.body.id, timeCreated: reply.body.timeCreated, workRequestId: reply.workRequestId };
    } catch (error) {
      if (!(error instanceof RequestError && error.mayHaveActed)) throw error;
      if (/out of host capacity/i.test(error.message)) throw new SteadyError(error.message);
      await pause(LIST_LAG_MS);
      const listed = await listInstances(client, args.compartmentId).catch(() => Promise.reject(error));
      const found = interrupted(context, listed);
      if (found) return { id: found.id };
      if (!(await backoff.waitAfter(error))) throw error;
    }
  }
}

/** Nothing if the server answered the token with the instance of an earlier launch, which cannot be the result. */
async function unlessSpent(
  context: Launch,
  launched: Launched,
  earlier: readonly Instance[],
): Promise<Launched | undefined> {
  const { client, predecessor, deadline } = context;
  const { id, timeCreated, workRequestId } = launched;
  const listed = earlier.find((old) => old.id === id);
  if (id === predecessor || (listed && isGone(listed))) return undefined;
  // The list lacks one that has since been moved or purged.
  const seen = await getById<Instance>(client, "instances", id, deadline).catch((error: unknown) => {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  });
  if (!seen) return Date.now() - Date.parse(String(timeCreated)) > LONG_AGO_MS ? undefined : launched;
  if (seen.lifecycleState === "TERMINATED" && !(await workRequestReasons(client, workRequestId))) return undefined;
  if (listed && !isGone(seen) && launchTagOf(seen) === undefined) throw untracked(id);
  return { ...launched, seen };
}

/**
 * Display names are not unique, so an interrupted launch is found by its tag or else by its retry token. The token is
 * the same in every run. When the server answers it with an instance that has since ended, the next one is tried.
 */
async function launchOnce(context: Launch): Promise<Launched> {
  const { client, args, origin, predecessor = "" } = context;
  const details = launchDetails(args);
  const earlier = await client.lookups.once(["before launching", args.compartmentId], () =>
    listInstances(client, args.compartmentId),
  );
  const found = interrupted(context, earlier);
  if (found) return { id: found.id };
  await refuseFinished(context, earlier);

  // A declared tag may have to make room. The update that moves the launch tag then writes it.
  const body = stringifyJson({ ...details, freeformTags: withLaunchTag(args.freeformTags ?? {}, launchMark(context)) });
  for (let turn = 0; turn < MOST_TOKENS; turn++) {
    const token = createHash("sha256").update([origin, predecessor, turn, body].join("\n")).digest("hex");
    const launched = await send(context, body, token).catch(async (error: unknown) => {
      if (codeOf(error) === "InvalidatedRetryToken") return undefined;
      throw hasStatus(error, 400, 409) ? await withHolder(context, error) : error;
    });
    const fresh = launched && (await unlessSpent(context, launched, earlier));
    if (fresh) return fresh;
  }
  throw new SteadyError(
    `This instance has been launched ${MOST_TOKENS} times within a day, and the server remembers each.`,
  );
}

/** Waits until the instance runs. One that fails late has no failed state: it ends, and its work request says why. */
function running(context: Launch, { id, workRequestId, seen }: Launched): Promise<Instance> {
  const { client, deadline, progress } = context;
  const look = (): Promise<Instance | undefined> =>
    getById<Instance>(client, "instances", id, deadline).catch(async (error: unknown) => {
      if (hasStatus(error, 404) && (await workRequestReasons(client, workRequestId))) return undefined;
      throw error;
    });
  const probe = async (): Promise<Instance | undefined> => {
    const instance = seen ?? (await look());
    seen = undefined;
    if (!instance || isGone(instance)) {
      context.track(undefined);
      const reason = (await workRequestReasons(client, workRequestId)) ?? "the server gives no reason";
      throw await withHolder(context, new SteadyError(`The launch failed: ${reason}`), id);
    }
    if (isAtRest(instance.lifecycleState)) return instance;
    progress(`The instance is ${instance.lifecycleState}`);
    return undefined;
  };
  return poll(probe, { deadline, timedOut: () => `The instance ${id} is not running yet.` });
}

/** The launch tag stays until the update that follows, so that it covers all of the creation. */
export async function launch(context: Launch): Promise<string> {
  const launched = await launchOnce(context);
  context.memo.compartment = context.args.compartmentId;
  context.track(launched.id);
  readNextAs(context, await running(context, launched));
  return launched.id;
}
