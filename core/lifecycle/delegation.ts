// The steps that only a definition with a `delegation` takes.
import { withoutInternals } from "../dynamic-host/codec";
import { tokenIn } from "../dynamic-host/loader";
import type { Request } from "../dynamic-host/request";
import { SteadyError } from "../errors";
import { covers, type Path, valueAt } from "../values/path";
import type { ValueMap } from "../values/value";
import type { Assessed } from "./api";
import type { Definition } from "./definition";
import type { Step } from "./effects";
import type { Inputs } from "./inputs";
import { Operation } from "./operation";
import { textsIn } from "./secret-texts";
import { declaredSecrets, echoesIn } from "./secrets";
import { type Plan, planned, type Session } from "./session";
import type { State } from "./state";

interface Revision {
  readonly args: ValueMap;
  /** The places that are secret besides those that the program marked. */
  readonly secrets: readonly Path[];
  /** Where the revision has put a short secret. These are hidden, but never cause an update. */
  readonly unchecked?: readonly Path[];
  readonly refusal?: string;
}

/** The program's arguments as the delegation revises them. A secret stays one wherever it is moved. */
export async function revised(
  session: Session,
  definition: Definition,
  { urn, secrets: marked = [] }: Request,
  stored: Inputs,
  given: ValueMap,
): Promise<Revision> {
  const { delegation, root } = definition;
  if (!delegation) return { args: given, secrets: [] };
  const secrets = [...marked, ...stored.learned, ...declaredSecrets(root, given), ...delegation.secretsIn(given)];
  const former = [...secrets, ...delegation.secretsIn(stored.args)];
  session.secrets.add(former.flatMap((path) => textsIn(valueAt(stored.args, path))));
  try {
    const operation = new Operation(session, definition, { args: given, secrets, urn });
    const args = await operation.guard(async () => delegation.revise(await operation.context(), stored.args));
    const texts = operation.secretTexts();
    const found = [...delegation.secretsIn(args), ...echoesIn(args, args, secrets, texts, { withBooleans: true })];
    const copied = Object.keys(args).filter((name) => texts.addsShort(args[name] ?? null, given[name]));
    const isFound = (name: string): boolean => [...secrets, ...found].some((path) => covers(path, [name]));
    return { args, secrets: found, unchecked: copied.filter((name) => !isFound(name)).map((name) => [name]) };
  } catch (error) {
    if (!(error instanceof SteadyError)) throw error;
    return { args: given, secrets, refusal: error.message };
  }
}

export async function assess(operation: Operation, state: State, steps: readonly Step[]): Promise<Assessed> {
  const { delegation } = operation.definition;
  if (!delegation) return { replaces: [] };
  const changed = [...new Set(steps.map(({ path }) => String(path[0])))];
  return operation.guard(async () =>
    delegation.assess({ ...(await operation.context()), id: state.id, previous: state, changed }),
  );
}

/** Only `check` sees the inputs of a hand-written resource, and only the checkpoint says which outputs are secret. */
export async function handWrittenIn(
  session: Session,
  { delegation }: Definition,
  request: Request,
  olds: ValueMap,
): Promise<Plan["handWritten"]> {
  if (!delegation || olds.__provider === undefined || tokenIn(olds) !== undefined) return undefined;
  const stack = await session.stack(request);
  if (!stack && !request.preview) {
    throw new SteadyError(
      "A takeover needs to see which outputs are secret, and the stack's state could not be read. Unset " +
        "PULUMI_SKIP_CHECKPOINTS if it is set.",
    );
  }
  const stored = [request.urn, ...(request.aliases ?? [])].map((urn) => stack?.resources[urn]).find(Boolean);
  // An alias that changes the parent names no URN that is known here, so any hand-written resource may be the one.
  const found = stored ? [stored] : Object.values(stack?.resources ?? {});
  return { args: withoutInternals(olds), secrets: found.flatMap(({ secrets = [] }) => secrets) };
}

/**
 * The state that a hand-written resource would have if it had been ours all along, so that taking it over is an update
 * which writes only what the program has changed. Inputs that its class added by itself are let go.
 */
export function inheritedState(
  session: Session,
  definition: Definition,
  id: string,
  outputs: ValueMap,
  { key = "", args }: Inputs,
): State | undefined {
  const plan = session.plan(key);
  if (!definition.delegation || !plan?.handWritten || tokenIn(outputs) !== undefined) return undefined;
  const { args: former, secrets } = plan.handWritten;
  const applied = Object.fromEntries(Object.entries(former).filter(([name]) => Object.hasOwn(args, name)));
  const memo = definition.delegation.inherit(withoutInternals(outputs), secrets) as ValueMap;
  const { server } = session.connection(definition.system);
  return { ...planned(key, plan), id, server, outputs: applied, applied, names: {}, memo };
}
