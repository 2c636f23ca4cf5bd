import { createHash } from "node:crypto";
import type { ValueMap } from "../../../kit";
import { Backoff, hasStatus, pause, RequestError, SteadyError, Taken, Untracked } from "../../../kit";
import { AT_REST, type Instance, isGone } from "../client/model";
import { listInstances } from "../client/reads";
import { codeOf, unlessStatus } from "../client/refusals";
import { amend, workRequestReasons } from "../client/work-requests";
import {
  isInterrupted,
  LIST_LAG_MS,
  looksAlike,
  untracked,
  untrackedAmong,
  warnOfLookAlikes,
} from "./earlier-launches";
import { launchDetails } from "./launch-details";
import { LAUNCH_KEY, launchMark, launchMarkOf, marking, refusesMarks, withLaunchMark } from "./marks";
import { launchArgs } from "./resolve";
import { withHolder } from "./taken";
import type { Launching } from "./types";

interface Launched {
  /** As the launch or a list gave it. */
  readonly instance: Instance;
  readonly workRequestId?: string | undefined;
  /** As read by id since the launch. */
  readonly seen?: Instance | undefined;
}

/** How many launches of one resource, with the same arguments, the server may remember from the last day. */
const MOST_TOKENS = 200;
/** Far more than the five minutes by which the clocks can differ. */
const LONG_AGO_MS = 3_600_000;
/** How long the server remembers a retry token, and an hour for the clocks. */
const TOKEN_LIFE_MS = 25 * 3_600_000;
const ANOTHER = "To launch another beside it, give it another displayName.";
const EARLIER = "An earlier launch of this resource made";

/** The compartment's instances before this run's first launch in it, and those that the stack does not track. */
const neighbours = (context: Launching): Promise<Record<"earlier" | "strangers", Instance[]>> =>
  context.once(["before launching", context.args.compartmentId], async () => {
    const earlier = await listInstances(context.client, context.args.compartmentId);
    return { earlier, strangers: await untrackedAmong(context, earlier) };
  });

/** An appliance may ignore the retry token, so after a lost reply the instance is looked for before trying again. */
async function send(context: Launching, details: ValueMap, retryToken: string): Promise<Launched> {
  const { client, args } = context;
  const { earlier } = await neighbours(context);
  const options = { json: details, retryToken, repeatable: false };
  for (const backoff = new Backoff(); ; ) {
    try {
      const { body: instance, workRequestId } = await client.call<Instance>("POST", "/instances", options);
      return { instance, workRequestId };
    } catch (error) {
      if (!(error instanceof RequestError && error.mayHaveActed)) throw error;
      if (/out of host capacity/i.test(error.message)) throw new SteadyError(error.message);
      await pause(LIST_LAG_MS);
      const listed = await listInstances(client, args.compartmentId).catch(() => Promise.reject(error));
      const added = listed.filter((one) => !isGone(one) && !earlier.some(({ id }) => id === one.id));
      const instance = added.find((one) => isInterrupted(context, one));
      if (instance) return { instance };
      const alike = launchMarkOf(details) === undefined && added.find((one) => looksAlike(context, one));
      if (alike)
        throw new Untracked(`${error.message}\nThat request may have launched the instance ${alike.id}.`, alike.id);
      if (!(await backoff.waitAfter(error))) throw error;
    }
  }
}

/** Nothing if the server answered the token with the instance of an earlier launch, which cannot be the result. */
async function unlessSpent(context: Launching, launched: Launched, isMarked: boolean): Promise<Launched | undefined> {
  const { client, predecessor, track } = context;
  const { instance, workRequestId } = launched;
  const { id, timeCreated } = instance;
  const listed = (await neighbours(context)).earlier.find((old) => old.id === id);
  if (id === predecessor || (listed && isGone(listed)) || (await context.isTracked(id))) return undefined;
  const isFinished = (one: Instance): boolean =>
    !isGone(one) && (listed !== undefined || (isMarked && launchMarkOf(one) === undefined));
  if (!isFinished(instance) && !isGone(instance)) track(id);
  // The list lacks one that has since been moved or purged, and a repeated token may be answered as it first was.
  const seen = await unlessStatus(client.get<Instance>("instances", id), 404);
  const isSpent = seen
    ? seen.lifecycleState === "TERMINATED" && !(await workRequestReasons(client, workRequestId))
    : Date.now() - Date.parse(timeCreated) > LONG_AGO_MS;
  if (!isSpent && !isFinished(seen ?? instance)) return { ...launched, seen };
  track(undefined);
  if (isSpent) return undefined;
  throw untracked(id, EARLIER, ANOTHER);
}

/** A finished instance still has its mark if the user may not update it, so only a mark that can be written counts. */
async function resume({ client, origin, wasLeftBy }: Launching, instance: Instance): Promise<Launched> {
  if (!AT_REST.includes(instance.lifecycleState) || wasLeftBy(origin, instance.id)) return { instance };
  const rewrite = (live: Instance): ValueMap | undefined => marking(live, LAUNCH_KEY, String(launchMarkOf(instance)));
  await amend(client, "instances", instance.id, rewrite).catch((error: unknown) => {
    throw refusesMarks(error) ? untracked(instance.id, EARLIER) : error;
  });
  return { instance };
}

/**
 * Display names are not unique, so an interrupted launch is found by its mark, by this machine's record or by its retry
 * token. The token is the same in every run, also after an edit that keeps the name and the compartment. When it brings
 * back an instance that has since ended, the next one is tried.
 */
async function launchOnce(context: Launching, strangers: Instance[], alike: Instance[]): Promise<Launched> {
  const { args, origin, predecessor = "" } = context;
  const instance = strangers.find((one) => isInterrupted(context, one));
  if (instance) return resume(context, instance);
  const left = strangers.find(({ id }) => context.wasLeftBy(origin, id));
  if (left) throw untracked(left.id, EARLIER);

  const details = withLaunchMark(launchDetails(await launchArgs(context)), launchMark(context));
  for (let turn = 0; turn < MOST_TOKENS; turn++) {
    const parts = [origin, predecessor, turn, args.compartmentId, args.displayName];
    const token = createHash("sha256").update(parts.join("\n")).digest("hex");
    const launched = await send(context, details, token).catch(async (error: unknown) => {
      if (codeOf(error) !== "InvalidatedRetryToken")
        throw hasStatus(error, 400, 409) ? await withHolder(context, error) : error;
      // The token has launched something with other arguments, and the server does not say what.
      const recent = alike.findLast(({ timeCreated }) => Date.now() - Date.parse(timeCreated) < TOKEN_LIFE_MS);
      if (recent) throw untracked(recent.id, "An earlier launch of this resource may have made", ANOTHER);
    });
    const fresh = launched && (await unlessSpent(context, launched, launchMarkOf(details) !== undefined));
    if (!fresh) continue;
    warnOfLookAlikes(context, alike);
    return fresh;
  }
  throw new SteadyError(
    `This instance has been launched ${MOST_TOKENS} times within a day, and the server remembers each.`,
  );
}

/** Waits until the instance runs. One that fails late has no failed state: it ends, and its work request says why. */
function running(context: Launching, { instance: { id }, workRequestId, seen }: Launched): Promise<Instance> {
  const { client, wait } = context;
  const look = (): Promise<Instance | undefined> =>
    client.get<Instance>("instances", id).catch(async (error: unknown) => {
      if (hasStatus(error, 404) && (await workRequestReasons(client, workRequestId))) return undefined;
      throw error;
    });
  return wait(`the instance ${id} to run`, async (report) => {
    const instance = seen ?? (await look());
    seen = undefined;
    if (!instance || isGone(instance)) {
      context.track(undefined);
      const reason = (await workRequestReasons(client, workRequestId)) ?? "the server gives no reason";
      throw await withHolder(context, new SteadyError(`The launch failed: ${reason}`), id);
    }
    return AT_REST.includes(instance.lifecycleState) ? instance : void report(`it is ${instance.lifecycleState}`);
  });
}

/** The mark stays until the last write of the update that follows, so that it covers all of the creation. */
export async function launch(context: Launching): Promise<string> {
  context.memo.compartment = context.args.compartmentId;
  const { strangers } = await neighbours(context);
  const alike = strangers.filter((one) => looksAlike(context, one));
  try {
    const launched = await launchOnce(context, strangers, alike);
    context.track(launched.instance.id);
    context.scratch.known = { instance: await running(context, launched) };
    return launched.instance.id;
  } catch (error) {
    if (!(error instanceof Taken && error.holder && alike.some(({ id }) => id === error.holder))) throw error;
    const { message, holder } = error;
    throw new Untracked(`${message} That is ${holder}, which an interrupted run may have launched.`, holder);
  }
}
