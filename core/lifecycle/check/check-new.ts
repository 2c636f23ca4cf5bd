// Asks the server about new or changed arguments, while nothing has been written yet.
import { Deadline } from "../../http/deadline";
import { HttpError, RequestError } from "../../http/errors";
import { withDeadline } from "../../http/scope";
import { valueAt } from "../../values/path";
import { same } from "../../values/same";
import { hasUnknown } from "../../values/unknown";
import type { ValueMap } from "../../values/value";
import type { AnyTypes, CheckNewContext, Context } from "../api";
import { respelled } from "../inputs";
import type { Operation } from "../operation";
import type { Plan } from "../session";
import type { State } from "../state";

/** The engine checks one resource at a time, so a preview does not wait long for a server. */
const PREVIEW_PATIENCE_MS = 15_000;

/** Runs the definition's `checkNew`. `stored` holds the arguments in state, unless the object is yet to be made. */
export async function checkNew(operation: Operation, plan: Plan, stored?: ValueMap): Promise<void> {
  const { definition, session, connection, scope } = operation;
  const { args } = scope;
  const preview = plan.preview === true;
  if (hasUnknown(args) && !definition.checksUnknowns) return;
  if (!definition.checksNew?.(args, stored) || (preview && session.unreachable.has(connection))) return;

  const storedState = async (): Promise<State | undefined> => stored && (await session.stack(plan))?.find(plan)?.state;
  const old = definition.respell && (await storedState());
  const spellings = old ? [args, respelled(definition, old, args)] : [args];
  const warnings: string[] = [];
  const extras: Omit<CheckNewContext<AnyTypes>, keyof Context<AnyTypes>> = {
    preview,
    stored,
    async storedOutputs() {
      const state = plan.replaceOnChanges?.length ? undefined : await storedState();
      return state?.failedToBuild ? undefined : state?.outputs;
    },
    isChanged: (path) => !stored || spellings.every((one) => !same(valueAt(one, path), valueAt(stored, path))),
    isPlanned: (kind, name) => operation.claims.taken(kind, name).first !== undefined,
  };
  let context: Context<AnyTypes> | undefined;
  const ask = async (): Promise<void> => {
    context = await operation.context();
    await definition.api().checkNew?.({ ...context, ...extras, warn: (text) => void warnings.push(text) });
  };
  try {
    await (preview ? withDeadline(new Deadline(PREVIEW_PATIENCE_MS), ask) : ask());
  } catch (error) {
    if (!preview || (context && !(error instanceof RequestError))) throw error;
    // The run itself may make the server, the login or the right to look. It asks again before it writes.
    const isAboutOneObject = error instanceof HttpError && [403, 404].includes(error.status);
    if (!isAboutOneObject) session.unreachable.add(connection);
    await operation.log("info", `The arguments could not be checked against the server: ${operation.describe(error)}`);
  } finally {
    // A replacement is checked twice.
    for (const text of warnings) {
      if (!plan.warned.has(text)) await operation.log("warning", operation.mask(text));
      plan.warned.add(text);
    }
  }
}
