import { createHash } from "node:crypto";
import { SteadyError } from "../../../core/errors";
import { pause } from "../../../core/http/clock";
import { poll } from "../../../core/http/deadline";
import { HttpError, RequestError } from "../../../core/http/errors";
import type { CreateContext } from "../../../core/lifecycle/api";
import { stringifyJson } from "../../../core/values/json";
import { child } from "../../../core/values/path";
import { isMap } from "../../../core/values/value";
import { codeOf, pathOf } from "../client/client";
import type { Instance, Reply } from "../client/model";
import { workRequestReasons } from "../client/work-requests";
import type { InstanceTypes } from "./definition";
import { launchDetails } from "./launch-details";
import { LAUNCH_TAG } from "./read";
import { MOST_FREEFORM_TAGS } from "./rules";

type Launch = CreateContext<InstanceTypes>;

interface Launched {
  readonly id: string;
  readonly workRequestId?: string | undefined;
}

const ATTEMPTS = 3;
/** How many launches of one resource, with the same arguments, the server may remember from the last day. */
const MOST_TOKENS = 200;
const LIST_LAG_MS = 3000;

export const isDead = ({ lifecycleState }: Instance): boolean => lifecycleState.startsWith("TERMINAT");

const neighbours = ({ client, args: { compartmentId } }: Launch): Promise<Instance[]> =>
  client.list<Instance>("/instances", { compartmentId });

function interrupted({ origin, predecessor }: Launch, instances: readonly Instance[]): Instance | undefined {
  return instances.find(
    (found) => child(found.freeformTags, LAUNCH_TAG) === origin && found.id !== predecessor && !isDead(found),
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
      return { id: reply.body.id, workRequestId: reply.workRequestId };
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

  const hasRoom = Object.keys(args.freeformTags ?? {}).length < MOST_FREEFORM_TAGS;
  const body = stringifyJson(
    hasRoom ? { ...details, freeformTags: { ...args.freeformTags, [LAUNCH_TAG]: origin } } : details,
  );
  for (let turn = 0; turn < MOST_TOKENS; turn++) {
    const token = createHash("sha256").update([origin, predecessor, turn, body].join("\n")).digest("hex");
    const launched = await send(context, body, token).catch((error: unknown) => {
      if (codeOf(error) === "InvalidatedRetryToken") return undefined;
      throw error;
    });
    const isSpent =
      !launched || launched.id === predecessor || earlier.some((old) => old.id === launched.id && isDead(old));
    if (!isSpent) return launched;
  }
  throw new SteadyError(
    `This instance has been launched ${MOST_TOKENS} times within a day, and the server remembers each.`,
  );
}

/** Waits until the instance runs. One that fails late has no failed state: it ends, and its work request says why. */
function running(context: Launch, { id, workRequestId }: Launched): Promise<Reply<Instance>> {
  const { client, deadline, progress } = context;
  const probe = async (): Promise<Reply<Instance> | undefined> => {
    const reply = await client
      .call<Instance>("GET", pathOf("instances", id), { deadline })
      .catch(async (error: unknown) => {
        if (error instanceof HttpError && error.status === 404 && (await workRequestReasons(client, workRequestId)))
          return undefined;
        throw error;
      });
    if (!reply || isDead(reply.body)) {
      context.track(undefined);
      throw new SteadyError(
        `The launch failed: ${(await workRequestReasons(client, workRequestId)) ?? "the server gives no reason"}`,
      );
    }
    if (["RUNNING", "STOPPED"].includes(reply.body.lifecycleState)) return reply;
    progress(`The instance is ${reply.body.lifecycleState}`);
    return undefined;
  };
  return poll(probe, { deadline, timedOut: () => `The instance ${id} is not running yet.` });
}

export async function launch(context: Launch): Promise<string> {
  const { client, args, memo, deadline } = context;
  const launched = await launchOnce(context);
  memo.compartment = args.compartmentId;
  context.track(launched.id);
  const { body, etag } = await running(context, launched);
  const { [LAUNCH_TAG]: tag, ...freeformTags } = isMap(body.freeformTags) ? body.freeformTags : {};
  // If the tag stays, the next read says so, and the update that follows removes it.
  if (tag !== undefined)
    await client
      .call("PUT", pathOf("instances", launched.id), { json: { freeformTags }, etag, deadline })
      .catch(() => undefined);
  return launched.id;
}
