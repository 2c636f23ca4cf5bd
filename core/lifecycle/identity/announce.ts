// What a resource tells the rest of the run, so that others follow it and nothing that it needs is deleted.
import { nameIn } from "../../dynamic-host/stack";
import { covers } from "../../values/path";
import { UNKNOWN } from "../../values/unknown";
import type { ValueMap } from "../../values/value";
import type { Operation } from "../operation";
import { announceParts, announceWantedParts } from "../parts/parts";
import type { Plan } from "../session";
import type { State } from "../state";
import { digestOf, trackedBy } from "./claims";

/** Until it is taken back, no object that has the declared name or address is deleted. */
export function announceWanted(operation: Operation, plan: Plan, isWanted: boolean): void {
  const [{ claims, scope }, { urn, preview }] = [operation, plan];
  announceWantedParts(operation, plan, isWanted);
  if (!preview) for (const fact of claims.wanted(scope.args)) fact.set(urn, isWanted ? nameIn(urn) : undefined);
}

/** What refers to the object does not print its new name, in whichever process it runs. */
export function announceSecretName(
  { claims, definition: { referencedAs, unique }, scope }: Operation,
  plan: Plan,
): void {
  if (plan.preview || referencedAs === undefined || !unique) return;
  const isSecret = [...plan.secrets, ...plan.unchecked].some((path) => covers(path, [unique.name]));
  if (isSecret) claims.secretName(String(scope.args[unique.name])).set(plan.urn, true);
}

/** No replacement deletes first what a `get` is about to read. */
export function announceReads({ claims, connection }: Operation, { reads = [] }: Plan): void {
  for (const { server, kind, id, by } of reads)
    if (connection.serves(server) && !claims.read(id, kind).first) claims.read(id, kind).set(by, by);
}

/** What an object was made to replace may be deleted only once it is complete. */
export function announceHeld(
  { claims }: Operation,
  { urn, preview }: Plan,
  { id, replaces = [], incomplete }: State,
): void {
  const unfinished = `its replacement, ${id}, is not finished. The \`pulumi up\` that finishes it deletes this one`;
  if (!preview) for (const [old] of replaces) claims.held(old).set(urn, incomplete ? unfinished : undefined);
}

/** The resource has the declared name, by renaming its object or with a new one in place of those in `replaces`. */
export function announceName(
  { claims, definition: { referencedAs, unique }, scope }: Operation,
  { urn }: Plan,
  { id, replaces = [] }: Partial<State>,
  when: "now" | "earlier" = "now",
): void {
  const name = unique && scope.args[unique.name];
  if (referencedAs === undefined || typeof name !== "string" || name === UNKNOWN) return;
  claims.taken(referencedAs, name).set(urn, when);
  if (id !== undefined) claims.moved(referencedAs, id).set(urn, { replaced: false, name: digestOf(name) });
  for (const [old] of replaces) claims.moved(referencedAs, old).set(urn, { replaced: true, name: digestOf(name) });
}

/** The resource goes on managing this object. */
export function announceTracked(operation: Operation, plan: Plan, state: State, isNew = false): void {
  const { id, replaces = [] } = state;
  const { claims, definition, scope } = operation;
  const { urn } = plan;
  if (plan.preview) return;
  // Where ids may repeat, two resources that have long had the same one are taken to have two objects.
  if (isNew || !definition.delegation) claims.kept(id).set(urn, trackedBy(nameIn(urn)));
  announceParts(operation, plan, state);
  claims.held(id).set(urn, undefined);
  const isLocal = ([name, value]: [string, unknown]): boolean =>
    definition.fields[name]?.options.role === "local" && typeof value === "boolean";
  const settings: ValueMap = Object.fromEntries(Object.entries(scope.args).filter(isLocal));
  announceHeld(operation, plan, state);
  for (const old of replaces) {
    claims.successor(old).set(urn, settings);
    if (old[0] === id) claims.overwritten(old).set(urn, true);
    if (plan.retainOnDelete) claims.retained(old).set(urn, true);
  }
}
