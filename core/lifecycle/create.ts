import { randomUUID } from "node:crypto";
import { SteadyError, Untracked } from "../errors";
import { RequestError } from "../http/errors";
import { writesIn } from "../schema/compare";
import { explain } from "../schema/explain";
import type { ValueMap } from "../values/value";
import type { AnyTypes, CreateContext } from "./api";
import { converge, noteCaveats, readBack } from "./converge";
import type { Definition } from "./definition";
import { shortHash } from "./hash";
import type { Host, Plan } from "./host";
import { unpackInputs } from "./inputs";
import { Explained, type Observed, Operation, PartialFailure } from "./operation";
import { withNameFreed } from "./set-aside";
import type { State } from "./state";

const CREATE_ATTEMPTS = 3;

interface Created extends Observed {
  readonly id: string;
  readonly importedAs?: string | undefined;
  readonly incomplete?: boolean;
}

/** The part of the state that follows from the program's options. */
export function planned(
  key: string,
  { secrets, learned, timeouts }: Plan,
): Pick<State, "key" | "secrets" | "learned" | "deleteTimeout"> {
  return { key, secrets, learned, deleteTimeout: timeouts?.delete };
}

export function requirePlan(host: Host, key: string | undefined): { key: string; plan: Plan } {
  const plan = host.plan(key);
  if (!plan || key === undefined) throw new Error("The engine asked for a write without checking the inputs first.");
  return { key, plan };
}

export async function identify(operation: Operation, given: string): Promise<string> {
  return (await operation.definition.api().identify?.(await operation.context(), given.trim())) ?? given.trim();
}

/** Takes over an existing object, writing nothing. */
async function adopt(operation: Operation, plan: Plan, given: string): Promise<Created> {
  const { args } = operation.scope;
  const id = await identify(operation, given);
  if (plan.taken?.includes(id) || operation.host.created.has(`${operation.definition.token} ${id}`)) {
    throw new SteadyError(
      `Another resource of this stack already tracks ${operation.noun} ${id}. To rename a resource, use \`aliases\`.`,
    );
  }
  const reading = await operation.read(id);
  if (!reading)
    throw new SteadyError(
      `Nothing was imported: there is no ${operation.noun} ${id} on ${operation.connection.server}.`,
    );
  const differences = writesIn(operation.compare(reading, args, args, plan.ignoreChanges));
  if (differences.length > 0) {
    throw new Explained(
      `Nothing was imported, because ${operation.noun} ${id} differs from the program:\n` +
        `${explain(differences, reading.names ?? {}, plan.secrets)}\nDeclare the live values, import, and then change them.`,
    );
  }
  await noteCaveats(operation, reading, {});
  return { ...operation.observed(reading, args), id, importedAs: given === id ? undefined : given };
}

/** The resource options that would import the object as it is now. */
async function importAdvice(operation: Operation, id: string): Promise<string> {
  const { args } = operation.scope;
  const reading = await operation.read(id).catch(() => undefined);
  const differing = new Set(reading ? writesIn(operation.compare(reading, args, args)).map(({ path }) => path[0]) : []);
  const options = `import: ${JSON.stringify(id)}`;
  if (differing.size === 0) return `add the resource option { ${options} }.`;
  return `run once with the resource options { ${options}, ignoreChanges: ${JSON.stringify([...differing])} }, and then without them.`;
}

type Creation = Pick<CreateContext<AnyTypes>, "track" | "origin" | "predecessor">;

/** An error that we raised ourselves, such as for a mistyped name, says all there is to say. */
const leavesDoubt = (error: unknown): boolean =>
  error instanceof RequestError ? error.mayHaveActed : !(error instanceof SteadyError);

/** Sends the creation. It is repeated only once the server has shown that the name is still free. */
async function send(operation: Operation, creation: Creation, isTracked: () => boolean): Promise<string> {
  const api = operation.definition.api();
  const context = await operation.context();
  for (let attempt = 1, doubt = false; ; attempt++) {
    try {
      return await api.create({ ...context, ...creation });
    } catch (error) {
      if (isTracked()) throw error;
      if (error instanceof Untracked)
        throw new Explained(`${operation.describe(error)}\nTo manage it, ${await importAdvice(operation, error.id)}`);
      doubt ||= leavesDoubt(error);
      const search = await api.find?.(context).then(
        (id) => ({ id }),
        () => undefined,
      );
      const failure = operation.describe(error);
      if (search?.id !== undefined) {
        const whose = doubt
          ? "It may come from this very request, whose reply was lost"
          : "It is someone else's, or left by an interrupted run";
        const advice = await importAdvice(operation, search.id);
        throw new Explained(
          `${failure}\n${operation.noun} ${search.id} already has this name. ${whose}. To manage it, ${advice}`,
        );
      }
      if (search && leavesDoubt(error) && attempt < CREATE_ATTEMPTS && !operation.deadline.expired) continue;
      if (!doubt) throw error;
      const next = api.find
        ? "If so, the next `pulumi up` says how to import it."
        : "Look for it on the server before trying again.";
      throw new Explained(`${failure}\nThe object may have been created all the same. ${next}`);
    }
  }
}

async function make(operation: Operation, plan: Plan, base: Pick<State, "key" | "secrets">): Promise<Created> {
  const { args } = operation.scope;
  let id: string | undefined;
  const predecessor = plan.tracked?.id ?? plan.renamed;
  const track = (known: string | undefined): void => {
    // The engine would go on to delete it as the old half of the replacement.
    if (known !== undefined && known === predecessor)
      throw new SteadyError(`The server answered the creation with ${known}, which this stack already tracks.`);
    id = known;
  };
  // Without knowing what the stack tracks, an object that looks like an interrupted creation could be a live one.
  const origin = plan.blind
    ? randomUUID()
    : shortHash(plan.urn) + shortHash(`${operation.connection.server} ${plan.urn}`);
  const creation = { track, origin, predecessor };
  const isTracked = (): boolean => id !== undefined;
  try {
    const made = await withNameFreed(operation, plan, () => send(operation, creation, isTracked), isTracked);
    track(made);
    const reading = await converge(operation, await readBack(operation, made), { id: made, had: args });
    await noteCaveats(operation, reading, {});
    return { ...operation.observed(reading, args), id: made };
  } catch (error) {
    if (id === undefined) throw error;
    const reading = await operation.read(id).catch(() => undefined);
    const observed = operation.observed(reading ?? { values: args, live: args }, args);
    const message = `${operation.describe(error)}\n${operation.noun} ${id} exists and is tracked; the next \`pulumi up\` continues from here.`;
    throw new PartialFailure(message, { ...base, ...observed, id, incomplete: true });
  }
}

export async function create(host: Host, definition: Definition, news: ValueMap): Promise<State> {
  const inputs = unpackInputs(definition, news);
  const { key, plan } = requirePlan(host, inputs.key);
  const operation = new Operation(host, definition, { ...plan, args: inputs.args, timeout: plan.timeouts?.create });
  const base = planned(key, plan);
  const created = await operation.guard(() =>
    plan.importId === undefined ? make(operation, plan, base) : adopt(operation, plan, plan.importId),
  );
  host.created.add(`${definition.token} ${created.id}`);
  return { ...base, ...created };
}
