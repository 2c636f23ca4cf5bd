import { nameIn } from "../../dynamic-host/stack";
import type { Taken } from "../../errors";
import type { Operation } from "../operation";
import type { Plan } from "../session";
import type { State } from "../state";
import { aliasAdvice, importAdvice, trackerOf } from "./import";

export interface Situation {
  /** Whose the object may be, if the stack does not track it. Without this it is no candidate for an import. */
  readonly whose?: string | undefined;
  /** The object that the resource tracks now. */
  readonly own: State | undefined;
}

const CHOOSE = "Choose another, or free this one on the server.";

/** What to do if the stack tracks the object that has what a resource wants. This run will not delete it. */
async function ifTracked(
  operation: Operation,
  plan: Plan,
  id: string,
  own: State | undefined,
): Promise<string | undefined> {
  operation.claims.held(id).set(plan.urn, `"${nameIn(plan.urn)}" wants its name or address`);
  const tracker = await trackerOf(operation, plan, id);
  if (!tracker) return undefined;
  const alias = `If this is that resource under another name, add the resource option ${aliasAdvice(plan.urn, tracker.urn)}. Otherwise choose`;
  return (
    `The resource "${nameIn(tracker.urn)}" of this stack tracks it. ${own ? "Choose" : alias} another, or free this one in a ` +
    "`pulumi up` of its own first: remove that resource, or give its object a temporary one."
  );
}

/** What to do about the object that has the name which a resource wants. */
export async function aboutHolder(
  operation: Operation,
  plan: Plan,
  id: string,
  { whose, own }: Situation,
): Promise<string> {
  const advice =
    (await ifTracked(operation, plan, id, own)) ??
    (whose === undefined
      ? CHOOSE
      : `${whose}. To manage it, ${await importAdvice(operation, id, own)} Otherwise choose another name.`);
  return `${operation.noun} ${id} already has this name. ${advice}`;
}

/** The same for an address. */
export async function aboutTaken(
  operation: Operation,
  plan: Plan,
  { holder }: Taken,
  own: State | undefined,
): Promise<string> {
  if (holder === undefined) return CHOOSE;
  return `That is ${operation.noun} ${holder}. ${(await ifTracked(operation, plan, holder, own)) ?? CHOOSE}`;
}
