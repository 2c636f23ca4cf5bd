import { nameIn } from "../../dynamic-host/stack";
import { SteadyError } from "../../errors";
import { overlay } from "../../schema/compare";
import type { Definition } from "../definition";
import { Explained } from "../failures";
import { Operation } from "../operation";
import { holdersOfPart } from "../parts/parts";
import type { Reading } from "../reading";
import { findSuccessor, nameBeforeAside } from "../replacement/set-aside";
import type { Session } from "../session";
import type { State } from "../state";

/** Why the state lets go of the object, and it stays on the server. */
async function whyKept(operation: Operation, { id, key }: State): Promise<string | undefined> {
  const { claims } = operation;
  if (claims.retained([id, key]).first) return "of `retainOnDelete`";
  if (claims.deletedFirst(id).first) return undefined;
  if (claims.overwritten([id, key]).first) {
    return (
      "its replacement has the same id. If they are two objects, delete the old one by hand, and set the resource " +
      "option `deleteBeforeReplace: true` for the next replacement"
    );
  }
  const [keep] = claims.keeps(id);
  if (keep) return keep.reason;
  claims.leaving(id).set("", true);
  const [holder] = operation.definition.unique ? await holdersOfPart(operation, operation.definition.kind, id) : [];
  if (holder !== undefined) return `"${holder}" tracks it`;
  if (!claims.successor([id, key]).first) return undefined;
  // A resource that has imported the old half of a replacement announces nothing while `--target` leaves it out.
  const trackers = await operation.trackers(id);
  const [importer] = trackers.some(({ state }) => state.key === key) ? [] : trackers;
  return importer && `"${nameIn(importer.urn)}" tracks it`;
}

/** Why this run must not delete the object, though the engine asks. It stays in the state. */
function whyHeld(operation: Operation, old: State, current: Reading | undefined): string | undefined {
  const { claims, definition } = operation;
  if (claims.deletedFirst(old.id).first) return undefined;
  const held = claims.held(old.id).first ?? claims.held(null).first;
  if (held !== undefined || !current) return held;
  const values = overlay(old.outputs, current.live);
  const formerName = nameBeforeAside(operation, old, values);
  if (formerName && definition.unique) values[definition.unique.name] = formerName;
  const name = definition.unique && String(values[definition.unique.name]);
  const [wantedBy = name && claims.whoWants(definition.kind, name)] = claims.wanted(values).flatMap(({ all }) => all);
  if (!wantedBy)
    return definition.mayBePart && !claims.successor([old.id, old.key]).first ? claims.whyInDoubt : undefined;
  return (
    `"${wantedBy}" wants its name or address, and could not be created. If that is this resource under another name, ` +
    "give it the former name in the resource option `aliases`"
  );
}

/** Once the object is deleted, nothing shows that a replacement of it was interrupted. */
async function warnOfSuccessor(operation: Operation, old: State, { live }: Reading): Promise<void> {
  const found = await findSuccessor(operation, old, live).catch(() => undefined);
  if (!found) return;
  const text = `${operation.noun} ${found.id} may have been made to replace this one. Unless the stack tracks it, it stays on the server.`;
  await operation.log("warning", text);
}

/** The engine shows a provider every stored resource but the old halves of replacements. */
const isOldHalf = async (operation: Operation, id: string): Promise<boolean> =>
  (await operation.session.stack({})) !== undefined && (await operation.trackers(id)).length === 0;

const OUT_OF_REACH =
  "\nIt was replaced by an object that has since left the stack, so no setting in the program reaches it any more. " +
  "Remove the cause on the server, or delete the object there.";

export async function remove(session: Session, definition: Definition, old: State): Promise<void> {
  const { id } = old;
  const urn = session.plan(old.key)?.urn;
  const operation = Operation.on(session, definition, old, { timeout: old.deleteTimeout, urn });
  const { claims, noun } = operation;
  // Half a move, as with `--target`, leaves two resources that track one object.
  if (definition.parts || definition.mayBePart) await session.loadStackOf(old);
  const reason = await whyKept(operation, old);
  if (reason !== undefined) return operation.log("warning", `${noun} ${id} stays on the server, because ${reason}.`);

  await operation.guard(async () => {
    const api = definition.api();
    const current = await operation.read(id, { extent: "brief" });
    const held = claims.need(id, definition.kind) ?? whyHeld(operation, old, current);
    if (held !== undefined) throw new Explained(`${noun} ${id} was not deleted, because ${held}.`);
    const context = { ...(await operation.context()), id, successor: claims.successor([id, old.key]).first };
    if (!current) return api.deleteRemains?.({ ...context, outputs: old.outputs });
    const deletion = { ...context, current };
    try {
      await api.checkDelete?.({ ...deletion, leaves: () => false, needOf: (kind, other) => claims.need(other, kind) });
    } catch (error) {
      if (error instanceof SteadyError && !context.successor && (await isOldHalf(operation, id)))
        error.message += OUT_OF_REACH;
      throw error;
    }
    if (!context.successor) await warnOfSuccessor(operation, old, current);
    await api.delete(deletion);
  });
  claims.setUnfinished(id, false);
  if (claims.deletedFirst(id).first) claims.gone(id).set("", true);
}
