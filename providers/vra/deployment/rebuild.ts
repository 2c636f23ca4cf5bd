import { hasStatus, mapOf, own, RequestError, UNREPORTED, type ValueMap } from "../../../kit";
import { afresh } from "../client/lookups";
import type { Deployment } from "../client/model";
import { type ActionCall, type Follow, postAction, runRequest } from "../client/requests";
import { RequestFailed } from "../client/waiting";
import { demandAction } from "./actions";
import { awaitBlueprintRequest, sendBlueprintRequest } from "./blueprint-requests";
import { BLUEPRINT, type Update, type Written } from "./fields";
import { checkedInputs, takesInput } from "./input-checks";
import { convertIfItFits, describes, holdsToken, propertyOf, unpackType, withLiveTypes } from "./input-types";
import { withOthersMembers } from "./property-groups";
import { declaredTemplate, deployedSchema, isInline, UPDATE } from "./template";

const BY_REPLACING =
  "The other way is a new deployment, which destroys this one's data: run `pulumi up --replace URN`, or add the " +
  'resource option { replaceOnChanges: ["inputs"] }.';

/** One of the two ways to send inputs. */
interface Route {
  readonly schema: ValueMap;
  readonly hasDefaults: boolean;
  post(call: ActionCall, live: Deployment): Promise<Follow>;
}

/**
 * The server may reset an input that is left out, or keep it. So all are sent: ours, the others' as they are, and
 * the default of each that the program has dropped.
 */
function inputsToSend({ args, patch, changes, current }: Update, { schema, hasDefaults }: Route): Written {
  const present = current.raw.inputs ?? {};
  const asRead = mapOf(current.values.inputs);
  const dropped = changes.filter(({ path, to }) => path[0] === "inputs" && to === undefined);
  const released = dropped.map(({ path }) => String(path[1]));
  const ours = Object.entries(args.inputs ?? {}).map(([key, declared]) => {
    const value = own(patch.inputs ?? asRead, key);
    // Where the schema is silent, a value takes the type that the server holds, if it fits that.
    const type = withLiveTypes(propertyOf(schema, key), own(present, key), !describes(schema, key));
    return [key, convertIfItFits(value === undefined || value === UNREPORTED ? declared : value, type)];
  });
  const kept = Object.entries(present).flatMap(([key, value]) => {
    const next = !released.includes(key) ? value : hasDefaults ? propertyOf(schema, key).default : undefined;
    return next === undefined || next === null || !takesInput(schema, key) ? [] : [[key, next] as const];
  });
  const others = Object.fromEntries(kept);
  const typed = checkedInputs(Object.fromEntries(ours), schema, (key) => Object.hasOwn(others, key));
  const checked = Object.entries(typed).map(([key, value]) => {
    // The schema of the action Update need not say which inputs the read took for property groups.
    const type = hasDefaults ? propertyOf(schema, key) : unpackType(own(current.names?.inputs, key) ?? "");
    return [key, withOthersMembers(value, own(present, key), own(asRead, key), type)];
  });
  return { sent: { ...others, ...Object.fromEntries(checked) }, schema, released };
}

async function byAction(context: Update): Promise<Route> {
  const { client, id, args, current } = context;
  const action = await demandAction(context, "inputs", UPDATE, BY_REPLACING);
  const schema = await deployedSchema(client, current.raw, args);
  const post: Route["post"] = (call) => postAction(client, id, call, true);
  return { schema: schema ?? action.schema ?? {}, hasDefaults: schema !== undefined, post };
}

async function byBlueprintRequest({ client, id, args, patch, current }: Update): Promise<Route> {
  // What stays goes by its id, since it may have been renamed.
  const project = patch.project ?? current.raw.projectId ?? args.project;
  const blueprint = args.blueprint && (patch.blueprint ?? current.raw.blueprintId);
  const { schema, ...template } = await afresh(client, () => declaredTemplate(client, { ...args, project, blueprint }));
  const post: Route["post"] = async ({ inputs }, live) => {
    // The request restates these, and must not undo what is undeclared or ignored.
    const { name = live.name, description = live.description } = patch;
    const projectId = (patch.project === undefined && live.projectId) || template.projectId;
    const target = { projectId, blueprintId: template.blueprintId, deploymentId: id, inputs };
    const request = await sendBlueprintRequest(client, { ...args, name, description }, target);
    return () => awaitBlueprintRequest(client, id, request);
  };
  return { schema, hasDefaults: true, post };
}

/** Checks the change of inputs or template, if one is due, and returns the step that makes it. */
export async function prepareRebuild(context: Update): Promise<(() => Promise<void>) | undefined> {
  const { client, id, patch, current, memo, args } = context;
  const changesTemplate = BLUEPRINT.some((field) => patch[field] !== undefined);
  if (!changesTemplate && !patch.inputs && !current.unsettled) return undefined;
  const isAction = !changesTemplate && !isInline(current.raw);
  const route = await (isAction ? byAction : byBlueprintRequest)(context);
  let written = inputsToSend(context, route);
  const call = { actionId: UPDATE, inputs: written.sent, reason: args.reason };

  async function send(): Promise<Follow | undefined> {
    let follow: Follow | undefined;
    await context.merge(async (fresh) => {
      written = inputsToSend({ ...context, ...fresh }, route);
      call.inputs = written.sent;
      follow = await route.post(call, fresh.current.raw);
    });
    return follow;
  }

  return async () => {
    for (const key of written.released.filter(
      (one) => !Object.hasOwn(call.inputs, one) && describes(route.schema, one),
    ))
      context.warn(`inputs.${key} has no default that is known here, so the server may keep its last value.`);
    try {
      await runRequest(client, id, { call, isAction, send });
    } catch (error) {
      const wasAccepted = error instanceof RequestFailed || context.deadline.expired;
      if (error instanceof RequestError ? error.mayHaveActed : wasAccepted) memo.unapplied = true;
      const { sent } = written;
      const tokens = Object.keys(sent).filter((key) => holdsToken(sent[key]) && !holdsToken(own(args.inputs, key)));
      if (hasStatus(error, 400) && tokens.length > 0)
        error.message += `\nThe encrypted ${tokens.join(", ")} went back as the server gave it. If it refuses that, declare the input.`;
      throw error;
    }
    context.scratch.written = written;
    memo.unapplied = undefined;
    memo.machines = undefined;
  };
}
