// Names what the killed creations of earlier runs may have left, whether or not the program still has their resources.
import type { CreationRecord } from "../../dynamic-host/creation-log";
import { nameIn } from "../../dynamic-host/stack";
import { SteadyError } from "../../errors";
import { covers } from "../../values/path";
import type { ValueMap } from "../../values/value";
import type { Operation } from "../operation";
import type { Plan, Session } from "../session";

/** The topic under which the run's processes share what they found. */
const FOUND = "interrupted creations";
/** Records of this run, and those that it has dealt with, have a value under this topic. */
const known = (urn: string): string => `creation of ${urn}`;

interface Interrupted extends CreationRecord {
  /** The record stays until it has stopped a creation, since nothing else could find the object. */
  readonly stops?: boolean | undefined;
}

function describe({ urn, token, server, name, id }: CreationRecord): string {
  const object = [token.replace(":", "."), id, name !== undefined && `named ${JSON.stringify(name)}`];
  const where = /^https?:/.test(server) ? ` on ${server}` : "";
  const verb = id === undefined ? "may have made" : "made";
  return `An interrupted run ${verb} ${object.filter(Boolean).join(" ")}${where} for the resource "${nameIn(urn)}", and never stored it.`;
}

/** Starts the record of a creation with these arguments. The function returned adds the id to it. */
export function recordCreation(
  operation: Operation,
  { urn, secrets, unchecked }: Plan,
  args: ValueMap,
): (found: Pick<CreationRecord, "id" | "leaves">) => void {
  const { session, definition, connection } = operation;
  const field = definition.unique?.name ?? ["displayName", "name"].find((one) => one in args) ?? "";
  const given = args[field];
  const isPublic = typeof given === "string" && ![...secrets, ...unchecked].some((path) => covers(path, [field]));
  const record: Interrupted = {
    urn,
    token: definition.token,
    server: connection.server,
    name: isPublic ? operation.mask(given) : undefined,
    stops: definition.delegation && true,
  };
  session.store.set(known(urn), "", true);
  session.store.creations.put(record);
  return (found) => session.store.creations.put({ ...record, ...found });
}

async function report(session: Session, plan: Plan): Promise<void> {
  const { store } = session;
  const records: Interrupted[] = store.creations.ofStack(plan.urn);
  const stack = records.length > 0 ? await session.stack(plan) : undefined;
  for (const record of records) {
    const { urn, id, stops, isReported, leaves = [] } = record;
    if (store.get(known(urn)).length > 0) continue;
    store.set(known(urn), "", true);
    const isStored = id !== undefined && stack?.withId(id).some(({ token }) => token === record.token);
    if (!isStored) store.set(FOUND, urn, { ...record } as ValueMap);
    if (!isStored) for (const entry of leaves) store.unfinished.add(entry);
    if (!isStored && !isReported) {
      const text =
        `${describe(record)} If that resource has since been renamed, moved or removed, nothing will manage the object: ` +
        "delete it on the server, or give its id to a resource as the option `import`.";
      await session.log({ urn: undefined, level: "warning", text });
    }
    if (plan.preview) continue;
    if (stops && !isStored) store.creations.put({ ...record, isReported: true });
    else store.creations.drop(urn);
  }
}

const reports = new WeakMap<Session, Promise<void>>();

/** Warns once in each preview, and in the first `up`. */
export function reportInterrupted(session: Session, plan: Plan): Promise<void> {
  const reporting = reports.get(session) ?? report(session, plan);
  reports.set(session, reporting);
  return reporting;
}

/** Where nothing can look for the object, the first `up` that could make it again stops, under any logical name. */
export function refuseToRepeat({ session: { store }, definition }: Operation, plan: Plan): void {
  if (plan.preview || !definition.delegation) return;
  const found = store.get(FOUND) as unknown as Interrupted[];
  const isImported = ({ id, urn }: Interrupted): boolean =>
    plan.importId !== undefined && (urn === plan.urn || id === plan.importedId);
  const due = found.filter(
    ({ token, urn, isReported }) => token === definition.token && (urn === plan.urn || !isReported),
  );
  for (const { urn } of plan.importId === undefined ? due : found.filter(isImported)) {
    store.creations.drop(urn);
    if (plan.importId !== undefined) store.set(FOUND, urn, undefined);
  }
  if (plan.importId !== undefined || due.length === 0) return;
  const id = due.length === 1 ? due[0]?.id : undefined;
  const option = id === undefined ? "`import` with its id" : `{ import: ${JSON.stringify(id)} }`;
  throw new SteadyError(
    `${due.map(describe).join("\n")}\nThis run stops, since it could make a second one. Look for the object on the ` +
      `server. If it is there, delete it or, if the provider has a \`read\`, add the resource option ${option}. ` +
      "Then run `pulumi up` again, which will not stop for this.",
  );
}
