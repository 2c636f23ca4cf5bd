import type { Context, CreateContext, ValueMap } from "../../../kit";
import { Deadline, inTurn, pause, RequestError, SteadyError } from "../../../kit";
import { deploymentNamed, getDeployment, isNameTaken } from "../client/deployments";
import { afresh } from "../client/lookups";
import type { Deployment } from "../client/model";
import { awaitIdle, awaitRequest } from "../client/requests";
import { RequestFailed } from "../client/waiting";
import { type BlueprintRequest, failureOf, reread, sendBlueprintRequest } from "./blueprint-requests";
import type { Types } from "./fields";
import { checkedInputs } from "./input-checks";
import { declaredTemplate, type Template } from "./template";

/** How long a deployment that the server has accepted may take to show. */
const APPEARS_MS = 30_000;
const AFTER_LOST_REPLY_MS = 5000;

export async function plan({ client, args }: Context<Types>): Promise<Template & { inputs: ValueMap }> {
  const template = await afresh(client, () => declaredTemplate(client, args));
  return { ...template, inputs: checkedInputs(args.inputs ?? {}, template.schema) };
}

async function submit(context: Context<Types>): Promise<BlueprintRequest> {
  const { client, args, scratch } = context;
  const { inputs, schema, ...template } = await plan(context);
  scratch.written = { sent: inputs, schema, released: [] };
  if (await isNameTaken(client, args.name)) throw new SteadyError("name: another deployment has it.");
  try {
    if (!template.catalogItemId) return await sendBlueprintRequest(client, args, { ...template, inputs });
    const { name: deploymentName, catalogItemVersion: version, reason = args.description } = args;
    const json = { deploymentName, projectId: template.projectId, version, reason, inputs };
    const path = `/catalog/api/items/${template.catalogItemId}/request`;
    const [reply] = [await client.call<BlueprintRequest | BlueprintRequest[]>("POST", path, { json })].flat();
    return { deploymentId: reply?.deploymentId };
  } catch (error) {
    // There is no idempotency key, so nothing is sent again before the first request has had time to show.
    if (error instanceof RequestError && error.mayHaveActed) await pause(AFTER_LOST_REPLY_MS);
    throw error;
  }
}

/** Two requests for one name can both be given an id, though only one deployment comes to be. */
function appearance(context: CreateContext<Types>, id: string, request: BlueprintRequest): Promise<Deployment> {
  const { client, args } = context;
  const probe = async (): Promise<Deployment | undefined> => {
    const live = await getDeployment(client, id, false);
    if (live) return live;
    const rival = await deploymentNamed(client, args.name);
    const failure =
      rival && rival.id !== id
        ? new SteadyError("name: another request took it at the same moment.")
        : failureOf(await reread(client, request));
    if (!failure) return undefined;
    context.track(undefined);
    throw failure;
  };
  const what = `the server to show the deployment ${id}, whose request it accepted`;
  return context.wait(what, probe, { deadline: new Deadline(APPEARS_MS) });
}

export async function create(context: CreateContext<Types>): Promise<string> {
  const { client, args } = context;
  const { id, lastRequest, status } = await inTurn(`deployment ${args.name.toLowerCase()}`, async () => {
    const request = await submit(context);
    if (!request.deploymentId)
      throw failureOf(request) ?? new RequestError("The server's reply names no deployment.", true);
    context.track(request.deploymentId);
    return appearance(context, request.deploymentId, request);
  });
  // The newest request may already be someone's later action, whose failure is not ours.
  if (lastRequest && !lastRequest.actionId && status?.startsWith("CREATE")) await awaitRequest(client, lastRequest);
  else if (status === "CREATE_FAILED") throw new RequestFailed("The server failed to build the deployment.");
  else await awaitIdle(client, id);
  return id;
}
