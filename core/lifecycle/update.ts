import { SteadyError } from "../errors";
import { writesIn } from "../schema/compare";
import { reachedView } from "../schema/views";
import { same } from "../values/same";
import type { ValueMap } from "../values/value";
import { converge, noteCaveats } from "./converge";
import { planned, requirePlan } from "./create";
import type { Definition } from "./definition";
import { compareWithState } from "./diff";
import type { Host } from "./host";
import { inputsAgainst } from "./inputs";
import { Operation, PartialFailure } from "./operation";
import { secretPaths } from "./secrets";
import { type State, unpackState } from "./state";

export async function update(host: Host, definition: Definition, olds: ValueMap, news: ValueMap): Promise<State> {
  const old = unpackState(olds);
  const { args, key: given } = inputsAgainst(definition, old, news);
  const { key, plan } = requirePlan(host, given);
  const operation = new Operation(host, definition, { ...plan, args, old, timeout: plan.timeouts?.update });
  const { id, applied: had } = old;
  const ignored = plan.ignoreChanges;

  /** The truth about an object that may be half updated. Both the old and the new secrets may be in it. */
  const stateAfterFailure = async (): Promise<State> => {
    const secrets = secretPaths(definition, args, [...old.secrets, ...plan.secrets]);
    const learned = secretPaths(definition, {}, [...(old.learned ?? []), ...(plan.learned ?? [])]);
    const reading = await operation.read(id).catch(() => undefined);
    if (!reading) return { ...old, secrets, learned, memo: operation.memo, incomplete: true };
    return {
      ...old,
      secrets,
      learned,
      ...operation.observed(reading, reachedView(operation.compare(reading, args, had, ignored))),
    };
  };

  return operation.guard(async () => {
    const current = await operation.read(id);
    if (!current)
      throw new SteadyError(
        `${operation.noun} ${id} no longer exists. Run \`pulumi up --refresh\` to create it again.`,
      );
    // What the preview did not show is not written.
    const only = old.incomplete ? undefined : writesIn(compareWithState(definition, old, args, plan));
    try {
      const reading = await converge(operation, current, { id, had, ignored, only });
      await noteCaveats(operation, reading, had);
      return { ...old, ...planned(key, plan), ...operation.observed(reading, args), incomplete: undefined };
    } catch (error) {
      const state = await stateAfterFailure();
      const isUntouched =
        !state.incomplete && !state.unsettled && same(state.outputs, old.outputs) && same(state.applied, had);
      throw isUntouched ? error : new PartialFailure(operation.describe(error), state);
    }
  });
}
