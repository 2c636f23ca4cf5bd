import { createHash } from "node:crypto";
import { SteadyError } from "../../../core/errors";
import { pause } from "../../../core/http/clock";
import { poll } from "../../../core/http/deadline";
import { RequestError } from "../../../core/http/errors";
import { hasStatus } from "../../../core/http/status";
import type { CreateContext } from "../../../core/lifecycle/api";
import { stringifyJson } from "../../../core/values/json";
import { child } from "../../../core/values/path";
import { codeOf, pathOf } from "../client/client";
import type { Instance } from "../client/model";
import { workRequestReasons } from "../client/work-requests";
import type { InstanceTypes } from "./definition";
import { launchDetails } from "./launch-details";
import { hasLaunchTag, LAUNCH_TAG } from "./read";
import { MOST_FREEFORM_TAGS } from "./rules";

type Launch = CreateContext<InstanceTypes>;

interface Launched {
  readonly id: string;
  readonly timeCreated?: unknown;
  readonly workRequestId?: string | undefined;
}

const ATTEMPTS = 3;
/** How many launches of one resource, with the same arguments, the server may remember from the last day. */
const MOST_TOKENS = 200;
const LIST_LAG_MS = 3000;
/** Far more than the five minutes by which the clocks can differ. */
const LONG_AGO_MS = 3_600_000;

const isDead = ({ lifecycleState }: Instance): boolean => lifecycleState.startsWith("TERMINAT");

const neighbours = ({ client, args: { compartmentId } }: Launch): Promise<Instance[]> =>
  client.list<Instance>("/instances", { compartmentId });

function interrupted({ origin, predecessor }: Launch, instances: readonly Instance[]): Instance | undefined {
  return instances.find(
    (found) => child(found.freeformTags, LAUNCH_TAG) === origin && found.id !== predecessor && !isDead(found),
  );
}

/** A kill after the launch tag is removed leaves only the name, which proves nothing, so the launch goes ahead. */
function warnOfNamesakes({ args: { displayName }, predecessor, warn }: Launch, instances: readonly Instance[]): void {
  const ids = instances
    .filter((old) => displayName !== undefined && old.displayName === displayName)
    .filter((old) => old.id !== predecessor && !isDead(old))
    .map(({ id }) => id);
  if (ids.length === 0) return;
  warn(
    `The compartment already has an instance with this displayName: ${ids.join(", ")}. ` +
      "If an interrupted run left it, this stack does not track it: terminate it, or import it.",
  );
}

/** An appliance may ignore the retry token, so after a lost reply the launch tag is looked for before trying again. */
async function send(context: Launch, body: string, retryToken: string): Promise<Launched> {
  const { client, deadline } = context;
  for (let attempt = 1; ; attempt++) {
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
      const found = interrupted(context, await neighbours(context).catch(() => Promise.reject(error)));
      if (found) return found;
      if (attempt === ATTEMPTS || deadline.expired) throw error;
    }
  }
}

/** Whether the server answered the token with the instance of an earlier launch, which cannot be the result. */
async function isSpent(context: Launch, launched: Launched, earlier: readonly Instance[]): Promise<boolean> {
  const { client, predecessor, deadline } = context;
  const { id, timeCreated, workRequestId } = launched;
  if (id === predecessor || earlier.some((old) => old.id === id && isDead(old))) return true;
  // The list lacks one that has since been moved or purged.
  const now = await client.call<Instance>("GET", pathOf("instances", id), { deadline }).catch((error: unknown) => {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  });
  if (!now) return Date.now() - Date.parse(String(timeCreated)) > LONG_AGO_MS;
  if (isDead(now.body))
    return now.body.lifecycleState === "TERMINATED" && !(await workRequestReasons(client, workRequestId));
  const isFinished = earlier.some((old) => old.id === id) && !hasLaunchTag(now.body);
  if (!isFinished) return false;
  throw new SteadyError(
    `The same launch made the instance ${id} within the last day, and this stack does not track it. To manage it, add ` +
      `the resource option { import: ${JSON.stringify(id)} }. To launch another beside it, give it another displayName.`,
  );
}

/**
 * Display names are not unique, so an interrupted launch is found by its tag or else by its retry token. The token is
 * the same in every run. When the server answers it with an instance that has since ended, the next one is tried.
 */
async function launchOnce(context: Launch): Promise<Launched> {
  const { client, args, origin, predecessor = "" } = context;
  const details = launchDetails(args);
  const earlier = await client.lookups.once(["before launching", args.compartmentId], () => neighbours(context));
  const found = interrupted(context, earlier);
  if (found) return found;
  warnOfNamesakes(context, earlier);

  // A declared tag may have to make room. The update that removes the launch tag then writes it.
  const tags = Object.entries(args.freeformTags ?? {}).slice(0, MOST_FREEFORM_TAGS - 1);
  const body = stringifyJson({ ...details, freeformTags: { ...Object.fromEntries(tags), [LAUNCH_TAG]: origin } });
  for (let turn = 0; turn < MOST_TOKENS; turn++) {
    const token = createHash("sha256").update([origin, predecessor, turn, body].join("\n")).digest("hex");
    const launched = await send(context, body, token).catch((error: unknown) => {
      if (codeOf(error) === "InvalidatedRetryToken") return undefined;
      throw error;
    });
    if (launched && !(await isSpent(context, launched, earlier))) return launched;
  }
  throw new SteadyError(
    `This instance has been launched ${MOST_TOKENS} times within a day, and the server remembers each.`,
  );
}

/** Waits until the instance runs. One that fails late has no failed state: it ends, and its work request says why. */
function running(context: Launch, { id, workRequestId }: Launched): Promise<true> {
  const { client, deadline, progress } = context;
  const probe = async (): Promise<true | undefined> => {
    const reply = await client
      .call<Instance>("GET", pathOf("instances", id), { deadline })
      .catch(async (error: unknown) => {
        if (hasStatus(error, 404) && (await workRequestReasons(client, workRequestId))) return undefined;
        throw error;
      });
    if (!reply || isDead(reply.body)) {
      context.track(undefined);
      throw new SteadyError(
        `The launch failed: ${(await workRequestReasons(client, workRequestId)) ?? "the server gives no reason"}`,
      );
    }
    if (["RUNNING", "STOPPED"].includes(reply.body.lifecycleState)) return true;
    progress(`The instance is ${reply.body.lifecycleState}`);
    return undefined;
  };
  return poll(probe, { deadline, timedOut: () => `The instance ${id} is not running yet.` });
}

/** The launch tag stays until the update that follows, so that it covers all of the creation. */
export async function launch(context: Launch): Promise<string> {
  const launched = await launchOnce(context);
  context.memo.compartment = context.args.compartmentId;
  context.track(launched.id);
  await running(context, launched);
  return launched.id;
}
