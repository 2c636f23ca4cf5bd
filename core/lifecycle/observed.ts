import { outputView } from "../schema/views";
import type { ValueMap } from "../values/value";
import { pathsIn } from "./inputs";
import type { Operation } from "./operation";
import type { Reading } from "./reading";
import { echoesIn } from "./secrets";
import type { State } from "./state";

export type Observed = Pick<
  State,
  | "outputs"
  | "applied"
  | "names"
  | "memo"
  | "server"
  | "kind"
  | "echoes"
  | "unsettled"
  | "failedToBuild"
  | "isUndecided"
>;

/** The part of the state that follows from what is applied and what the server holds. */
export function observed(
  operation: Operation,
  reading: Reading,
  applied: ValueMap,
  tree = operation.compare(reading, applied, applied),
  inClear?: ValueMap,
): Observed {
  const { live, names = {}, failedToBuild, isUndecided } = reading;
  const { memo, connection, definition, scope } = operation;
  const unsettled = reading.unsettled && operation.mask(reading.unsettled);
  const pick = (keys: readonly (string | number | undefined)[]): ValueMap =>
    Object.fromEntries(Object.entries(live).filter(([key]) => keys.includes(key)));
  const revealed = pathsIn(applied, "reveal").map(([name]) => name);
  const outputs = { ...outputView(tree, names), ...pick(Object.keys(definition.outputs)) };
  const echoes = [
    ...(reading.secrets ?? []),
    ...echoesIn(outputs, applied, scope.secrets, operation.secretTexts(), { inClear }),
  ];
  if (revealed.length > 0) outputs.revealed = pick(revealed);
  const kind = definition.kind === definition.token ? undefined : definition.kind;
  return {
    outputs,
    applied,
    names,
    memo,
    server: connection.server,
    kind,
    echoes,
    unsettled,
    failedToBuild,
    isUndecided,
  };
}
