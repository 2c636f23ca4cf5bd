// A part that a resource has dropped is deleted when the engine would delete a whole resource: once the program has
// ended. Until then, a resource that is still to be constructed may take it.
import { atProgramEnd, type ProgramEnd } from "../../dynamic-host/program-end";
import { Operation } from "../operation";
import type { Plan } from "../session";
import type { State } from "../state";

async function deletePostponed(
  { session, definition, postponed, scope: { timeout } }: Operation,
  { urn, aliases, stack }: Plan,
  state: State,
  { peers, unfinished }: ProgramEnd,
): Promise<void> {
  const operation = Operation.on(session, definition, state, { urn, aliases, stack, peers, timeout });
  const { id } = state;
  await operation.guard(async () => {
    const current = await operation.read(id, { extent: "brief" });
    if (!current) return;
    await definition.api().deleteParts?.({ ...(await operation.context()), id, current, postponed, unfinished });
  });
  if (unfinished === undefined) operation.claims.setUnfinished(id, false);
}

/** Arranges the deletion of the parts that a successful write has postponed. */
export async function deleteAtEnd(operation: Operation, plan: Plan, state: State): Promise<void> {
  if (operation.postponed.length === 0 || plan.endPort === undefined) return;
  operation.claims.setUnfinished(state.id, true);
  await atProgramEnd(plan.endPort, (end) => deletePostponed(operation, plan, state, end));
}
