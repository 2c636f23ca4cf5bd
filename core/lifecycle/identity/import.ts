// Taking over an object that exists with `import`, which writes nothing.
import type { ForeignResource, Request } from "../../dynamic-host/request";
import { type Managed, nameIn } from "../../dynamic-host/stack";
import { SteadyError } from "../../errors";
import { writesIn } from "../../schema/compare";
import { Explained } from "../failures";
import { type Observed, observed } from "../observed";
import { Operation } from "../operation";
import { kindsIn, trackedIn } from "../parts/memo";
import type { Plan, Session } from "../session";
import type { State } from "../state";
import { reportCaveats } from "../write/converge";
import { nameDigest } from "./claims";

export async function identify(operation: Operation, given: string): Promise<string> {
  return (await operation.definition.api().identify?.(await operation.context(), given.trim())) ?? given.trim();
}

/** The other resource of the stack that manages this object. */
export async function trackerOf(operation: Operation, plan: Plan, id: string): Promise<Managed | undefined> {
  return (await operation.trackers(id)).find(({ urn }) => urn !== plan.urn && id !== plan.predecessor?.id);
}

/** The resource option by which the resource at `urn` goes on as the one that was at `former`. */
export function aliasAdvice(urn: string, former: string): string {
  const typesIn = (one: string): string[] => (one.split("::")[2] ?? "").split("$");
  const [types, formerTypes] = [typesIn(urn), typesIn(former)];
  const [type, formerType] = [types.pop(), formerTypes.pop()];
  const parts = [
    type !== formerType && `type: ${JSON.stringify(formerType)}`,
    (type === formerType || nameIn(urn) !== nameIn(former)) && `name: ${JSON.stringify(nameIn(former))}`,
  ];
  const alias =
    types.join() === formerTypes.join() ? `{ ${parts.filter(Boolean).join(", ")} }` : JSON.stringify(former);
  return `{ aliases: [${alias}] }`;
}

/** Another provider's resources that are no longer in the program, except those that the user says it retains. */
function withoutRetained({ env }: Session, droppedForeign: readonly ForeignResource[] = []): ForeignResource[] {
  const retained = new Set((env.PULUMI_STEADY_RETAINED ?? "").split(",").map((name) => name.trim()));
  return droppedForeign.filter(({ urn }) => !retained.has(nameIn(urn)));
}

/** @param alias the resource option that would take that resource's place, if there is one */
const foreignDeletion = ({ urn }: ForeignResource, object: string, alias?: string): Explained =>
  new Explained(
    `${urn} is no longer in the program, and its own provider would delete ${object} at the end of this run.\n` +
      (alias ? `To manage the object with this class instead, add the resource option ${alias}.\n` : "") +
      `${alias ? "Or let" : "Let"} go of it first with \`pulumi state delete '${urn.replaceAll("'", "'\\''")}'\`. ` +
      "If other resources depend on it, put it back with `retainOnDelete: true` and run `pulumi up`, and then make this " +
      `change with PULUMI_STEADY_RETAINED=${nameIn(urn)}.`,
  );

/** Another provider would delete the object at the end of the run, and nothing of ours could stop it. */
export function refuseForeignDeletion(
  { session, noun }: Operation,
  { urn, droppedForeign = [] }: Pick<Request, "urn" | "droppedForeign">,
  id: string,
): void {
  const deleter = withoutRetained(session, droppedForeign).find((other) =>
    other.id === undefined ? nameIn(other.urn) === nameIn(urn) : other.id === id,
  );
  if (!deleter) return;
  const isDynamic = /(::|\$)pulumi-nodejs:dynamic[^$]*::/.test(deleter.urn);
  throw foreignDeletion(deleter, `${noun} ${id}`, isDynamic ? aliasAdvice(urn, deleter.urn) : undefined);
}

/** The same for each part that an import has found. A resource that shows no id is known by either of its names. */
function refuseForeignDeletionOfParts({ session, memo }: Operation, { droppedForeign }: Plan): void {
  const deleted = withoutRetained(session, droppedForeign);
  for (const kind of deleted.length > 0 ? kindsIn(memo) : []) {
    const parts = new Map(
      [...trackedIn(memo, kind)].flatMap(([name, id]) => [[id, id] as const, [nameDigest(name), id] as const]),
    );
    for (const deleter of deleted) {
      const id =
        deleter.id === undefined
          ? (parts.get(deleter.name ?? "") ?? parts.get(nameDigest(nameIn(deleter.urn))))
          : parts.get(deleter.id);
      if (id !== undefined) throw foreignDeletion(deleter, `${kind.replace(":", ".")} ${id}`);
    }
  }
}

export async function guardImport(operation: Operation, plan: Plan, given: string): Promise<void> {
  const { claims, noun } = operation;
  if (!plan.preview && !(await operation.session.stack(plan))) {
    throw new SteadyError(
      "An import needs to see what the stack already tracks, and its state could not be read. Unset PULUMI_SKIP_CHECKPOINTS if it is set.",
    );
  }
  // A preview may run before what the name points into exists.
  const found = await identify(operation, given).catch((error) => (plan.preview ? undefined : Promise.reject(error)));
  const id = found ?? given;
  if (id === plan.predecessor?.id) {
    throw new SteadyError("This resource is to be replaced, but still has the `import` option. Remove `import` first.");
  }
  const tracker = await trackerOf(operation, plan, id);
  if (tracker) {
    throw new Explained(
      `The resource "${nameIn(tracker.urn)}" of this stack already tracks ${noun} ${id}. If this is that resource under ` +
        `another name or class, remove \`import\` and add the resource option ${aliasAdvice(plan.urn, tracker.urn)}.`,
    );
  }
  refuseForeignDeletion(operation, plan, id);
  // Two objects may have one name, each in a parent of its own.
  const rival = found && claims.imported(id).all.find((name) => name !== plan.urn);
  if (rival) throw new Explained(`The resource "${nameIn(rival)}" of this stack imports ${noun} ${id} too. Keep one.`);
  claims.imported(id).set(plan.urn, plan.urn);
  claims.held(id).set(plan.urn, `"${nameIn(plan.urn)}" is to import it`);
  plan.importedId = id;
}

export async function importObject(operation: Operation, plan: Plan, id: string): Promise<Observed> {
  const { args } = operation.scope;
  const reading = await operation.read(id);
  if (!reading)
    throw new SteadyError(
      `Nothing was imported: there is no ${operation.noun} ${id} on ${operation.connection.server}.`,
    );
  refuseForeignDeletionOfParts(operation, plan);
  const differences = writesIn(operation.compare(reading, args, args, plan.ignoreChanges));
  if (differences.length > 0) {
    await operation.prepareToExplain(differences);
    throw new Explained(
      `Nothing was imported, because ${operation.noun} ${id} differs from the program:\n` +
        `${operation.explain(differences, reading.names)}\nDeclare the live values, import, and then change them.`,
    );
  }
  await reportCaveats(operation, reading, {});
  if (reading.warning) await operation.log("warning", operation.mask(reading.warning));
  if (reading.unsettled) {
    const advice = "An import writes nothing, so run `pulumi up` once more.";
    await operation.log("warning", `${operation.mask(reading.unsettled)} ${advice}`);
  }
  return observed(operation, reading, args);
}

/** The resource options that would import the object as it is now, in place of the one that is `replaced`. */
export async function importAdvice(operation: Operation, id: string, replaced: State | undefined): Promise<string> {
  const { session, definition, scope } = operation;
  const reader = new Operation(session, definition, { ...scope, old: undefined });
  const reading = await reader.readAfterFailure(id);
  const differing = new Set(
    reading ? writesIn(reader.compare(reading, scope.args, scope.args)).map(({ path }) => path[0]) : [],
  );
  const options = `import: ${JSON.stringify(id)}`;
  const advice =
    differing.size === 0
      ? `add the resource option { ${options} }.`
      : `run once with the resource options { ${options}, ignoreChanges: ${JSON.stringify([...differing])} }, and then without them.`;
  return replaced ? `${advice} That deletes ${replaced.id}, so it needs \`allowReplace: true\` too.` : advice;
}
