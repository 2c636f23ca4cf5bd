import {
  hasStatus,
  mapOf,
  own,
  RequestError,
  UNREPORTED,
  type UpdateContext,
  type Value,
  type ValueMap,
} from "../../../kit";
import type { Deployment } from "../client/model";
import { type Merge, RequestFailed, runAction, runRequest } from "../client/requests";
import { demandAction } from "./actions";
import { awaitBlueprintRequest, type BlueprintRequest, sendBlueprintRequest } from "./blueprint-requests";
import type { DeploymentTypes } from "./definition";
import { checkedInputs, takesInput } from "./input-checks";
import { asPresentType, holdsToken, propertiesOf, unpackType } from "./input-types";
import { withOthersMembers } from "./property-groups";
import { recordWrite } from "./read-inputs";
import { declaredTemplate, deployedSchema, isInline, UPDATE } from "./template";

const BY_REPLACING =
  "The other way is a new deployment, which destroys this one's data: run `pulumi up --replace URN`, or add the " +
  'resource option { replaceOnChanges: ["inputs"] }.';

type Update = UpdateContext<DeploymentTypes>;
type Merged = Pick<Update, "current" | "patch" | "changes">;

/**
 * The server may reset an input that is left out, or keep it. So all are sent: ours, the others' as they are, and
 * the default of each that the program has dropped.
 */
function inputsToSend(
  { args, patch, changes, current }: Merged & Pick<Update, "args">,
  schema: ValueMap,
  hasDefaults: boolean,
): { inputs: ValueMap; released: string[] } {
  const present = (current.raw as Deployment).inputs ?? {};
  const properties = propertiesOf(schema);
  const released = changes.flatMap(({ path: [field, key], to }) =>
    field === "inputs" && to === undefined ? [String(key)] : [],
  );
  const merged = patch.inputs ?? (current.values.inputs as ValueMap | undefined);
  const typeOf = (key: string): ValueMap => mapOf(own(properties, key));
  // The schema of the action Update need not say which inputs the read took for property groups.
  const typeAsRead = (key: string): ValueMap => unpackType(own(current.names?.inputs, key) ?? "");
  const ours = Object.entries(args.inputs ?? {}).map(([key, declared]) => {
    const value = own(merged, key);
    const given = value === undefined || value === UNREPORTED ? declared : value;
    return [key, asPresentType(given, typeOf(key), own(present, key), !Object.hasOwn(properties, key))];
  });
  const kept = Object.entries(present).flatMap(([key, value]) => {
    const next = !released.includes(key) ? value : hasDefaults ? typeOf(key).default : undefined;
    return next === undefined || next === null || !takesInput(schema, key) ? [] : [[key, next] as const];
  });
  const others = Object.fromEntries(kept);
  const checked = Object.entries(checkedInputs(Object.fromEntries(ours), schema, others)).map(([key, value]) => [
    key,
    withOthersMembers(
      value,
      own(present, key),
      own(mapOf(current.values.inputs as Value), key),
      (hasDefaults ? typeOf : typeAsRead)(key),
    ),
  ]);
  return { inputs: { ...others, ...Object.fromEntries(checked) }, released };
}

/** Gives the inputs for an attempt at the request, from the deployment as it is then. */
type InputsFor = (fresh: Merged) => ValueMap;

interface Prepared {
  readonly schema: ValueMap;
  readonly hasDefaults: boolean;
  send(inputsFor: InputsFor): Promise<void>;
}

async function byAction(context: Update, live: Deployment): Promise<Prepared> {
  const { client, id, args } = context;
  const action = await demandAction(context, "inputs", UPDATE, BY_REPLACING);
  const schema = await deployedSchema(client, live, args);
  const send = (inputsFor: InputsFor): Promise<void> => {
    const merge: Merge = (post) => context.merge((fresh) => post(inputsFor(fresh)));
    return runAction(client, id, { actionId: UPDATE, inputs: {}, reason: args.reason, merge });
  };
  return { schema: schema ?? action.schema ?? {}, hasDefaults: schema !== undefined, send };
}

async function byBlueprintRequest(context: Update, live: Deployment): Promise<Prepared> {
  const { client, id: deploymentId, args, patch } = context;
  // What stays goes by its id, since it may have been renamed.
  const project = patch.project ?? live.projectId ?? args.project;
  const blueprint = args.blueprint && (patch.blueprint ?? live.blueprintId);
  const { schema, ...template } = await declaredTemplate(client, { ...args, project, blueprint });
  const call = { actionId: UPDATE, inputs: {} };
  async function post(inputsFor: InputsFor): Promise<() => Promise<void>> {
    let request: BlueprintRequest = {};
    await context.merge(async (fresh) => {
      // The request restates these, and must not undo what is undeclared or ignored.
      const now = fresh.current.raw as Deployment;
      const { name = now.name, description = now.description } = patch;
      const projectId = (patch.project === undefined && now.projectId) || template.projectId;
      const restating = { ...context, args: { ...args, name, description } };
      call.inputs = inputsFor(fresh);
      request = await sendBlueprintRequest(restating, { ...template, projectId, deploymentId }, call.inputs);
    });
    return () => awaitBlueprintRequest(context, request);
  }
  const send = (inputsFor: InputsFor): Promise<void> =>
    runRequest(client, deploymentId, { call, isAction: false, send: () => post(inputsFor) });
  return { schema, hasDefaults: true, send };
}

/** Checks the change of inputs or template, if one is due, and returns the step that makes it. */
export async function prepareRebuild(context: Update): Promise<(() => Promise<void>) | undefined> {
  const { patch, current, memo, args } = context;
  const live = current.raw as Deployment;
  const changesTemplate = [patch.blueprint, patch.blueprintVersion, patch.blueprintContent].some(
    (value) => value !== undefined,
  );
  if (!changesTemplate && !patch.inputs && !current.unsettled) return undefined;
  const { schema, hasDefaults, send } = await (changesTemplate || isInline(live)
    ? byBlueprintRequest(context, live)
    : byAction(context, live));
  let { inputs, released } = inputsToSend(context, schema, hasDefaults);

  return async () => {
    for (const key of released.filter((one) => !Object.hasOwn(inputs, one) && Object.hasOwn(propertiesOf(schema), one)))
      context.warn(`inputs.${key} has no default that is known here, so the server may keep its last value.`);
    try {
      await send((fresh) => {
        ({ inputs, released } = inputsToSend({ ...fresh, args }, schema, hasDefaults));
        return inputs;
      });
    } catch (error) {
      const wasRefused =
        error instanceof RequestError
          ? !error.mayHaveActed
          : !(error instanceof RequestFailed) && !context.deadline.expired;
      if (!wasRefused) memo.unapplied = true;
      const tokens = Object.keys(inputs).filter((key) => holdsToken(inputs[key]) && !holdsToken(own(args.inputs, key)));
      if (hasStatus(error, 400) && tokens.length > 0)
        error.message += `\nThe encrypted ${tokens.join(", ")} went back as the server gave it. If it refuses that, declare the input.`;
      throw error;
    }
    recordWrite(context, { sent: inputs, schema, released });
    memo.unapplied = undefined;
    memo.machines = undefined;
  };
}
