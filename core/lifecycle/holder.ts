import { nameIn } from "../dynamic-host/stack";
import { aliasAdvice, importAdvice, trackerOf } from "./import";
import type { Operation } from "./operation";
import type { Plan } from "./session";
import type { State } from "./state";

export interface Situation {
  /** Whose the object may be, if the stack does not track it. Without this it is no candidate for an import. */
  readonly whose?: string | undefined;
  /** The object that the resource tracks now. */
  readonly own: State | undefined;
}

/** What to do about the object that has the name which a resource wants. This run will not delete it. */
export async function aboutHolder(
  operation: Operation,
  plan: Plan,
  id: string,
  { whose, own }: Situation,
): Promise<string> {
  operation.claims.held(id).set(plan.urn, `"${nameIn(plan.urn)}" found it under the name that it wants`);
  const taken = `${operation.noun} ${id} already has this name.`;
  const tracker = await trackerOf(operation, plan, id);
  if (!tracker) {
    return whose === undefined
      ? `${taken} Choose another name, or free this one on the server.`
      : `${taken} ${whose}. To manage it, ${await importAdvice(operation, id, own)}`;
  }
  const alias = `If this is that resource under another name, add the resource option ${aliasAdvice(plan.urn, tracker.urn)}. Otherwise free`;
  return (
    `${taken} The resource "${nameIn(tracker.urn)}" of this stack tracks it. ${own ? "Free" : alias} the name in a ` +
    "`pulumi up` of its own first: remove that resource, or give its object a temporary name."
  );
}
