// The old data goes last: before a replacement, the old object gives up what the new one needs, and nothing else.
import { overlay, writesIn } from "../../schema/compare";
import { shortHash } from "../../values/hash";
import type { ValueMap } from "../../values/value";
import { trackerOf } from "../identity/import";
import { Operation } from "../operation";
import type { Reading } from "../reading";
import type { Plan } from "../session";
import type { State } from "../state";
import { converge, within } from "../write/converge";

const KEPT_CHARACTERS = 48;

function marked(name: string, word: "old" | "new", oldId: string): string {
  return `${[...name].slice(0, KEPT_CHARACTERS).join("")}-${word}-${shortHash(oldId).replace(/[^a-z\d]/gi, "x")}`;
}

/** The name of an object while it is being replaced. It is also the mark by which a later run knows that. */
export const asideName = (name: string, id: string): string => marked(name, "old", id);

/** The name under which its replacement is made. Nobody else would choose it. */
const provisionalName = (name: string, oldId: string): string => marked(name, "new", oldId);

/** The unique name that the object had before a replacement set it aside, if one did. */
export function nameBeforeAside(
  { definition: { unique }, scope }: Operation,
  old: State,
  live: ValueMap,
): string | undefined {
  if (!unique) return undefined;
  const name = String(live[unique.name]);
  // The mark keeps only the start of a long name.
  const candidates = [scope.args[unique.name], old.applied[unique.name], name.slice(0, -asideName("", old.id).length)];
  return candidates.map(String).find((former) => asideName(former, old.id) === name);
}

/** An old object on its way out, with the steps that would put it back. */
export class SetAside {
  /** The name under which to create the new object, if not the declared one. */
  provisional: string | undefined;
  private readonly reversals: (() => Promise<void>)[] = [];
  private unmark: ((isReplaced: boolean) => Promise<void>) | undefined;
  /** What the user must be told of the old object if the replacement fails. */
  readonly notes: string[] = [];
  private readonly memo: ValueMap;

  constructor(
    private readonly operation: Operation,
    private readonly plan: Plan,
    private readonly old: State,
  ) {
    this.memo = { ...old.memo };
  }

  private get whyKept(): string | undefined {
    // Only the old state's `retainOnDelete` makes the engine pass over a deletion ahead.
    if (this.plan.retainOnDelete || this.old.retention === "retain" || this.plan.deletesFirst)
      return "`retainOnDelete` keeps it. Remove that option in a `pulumi up` of its own";
    return this.operation.claims.whyRead(this.old.id);
  }

  private on(args: ValueMap): Operation {
    const { session, definition, scope } = this.operation;
    return Operation.on(session, definition, this.old, {
      args,
      memo: this.memo,
      urn: scope.urn,
      timeout: scope.timeout,
    });
  }

  /** Takes the old object from some values to others, and writes nothing else. */
  private async write(from: ValueMap, to: ValueMap): Promise<void> {
    const kept = Object.entries(this.old.applied).filter(([name]) => !(name in from) || name in to);
    const operation = this.on(overlay(Object.fromEntries(kept), to));
    const { id } = this.old;
    await operation.guard(async () => {
      const current = await operation.read(id);
      if (!current) return;
      const isDue = within(writesIn(operation.compare(current, to, from)));
      await converge(operation, current, { id, lastApplied: from, isDue, onlyValues: true });
    });
    Object.assign(this.memo, operation.memo);
  }

  private async change(from: ValueMap, to: ValueMap): Promise<void> {
    this.reversals.unshift(() => this.write(to, from));
    await this.write(from, to);
  }

  private async freeName(current: Reading): Promise<void> {
    const { operation, old } = this;
    const { definition, scope } = operation;
    if (!definition.unique) return;
    const { name: field, within: scopes = [], renamesFreely } = definition.unique;
    const api = definition.api();
    const name = String(scope.args[field]);
    if (nameBeforeAside(operation, old, current.live) !== name) {
      await discardProvisional(operation, this.plan, old, current);
      const differing = writesIn(operation.compare(current, scope.args, old.applied)).map(({ path }) => path[0]);
      const holdsName = api.find
        ? (await api.find(await operation.context())) === old.id
        : ![field, ...scopes].some((one) => differing.includes(one));
      if (!holdsName) return;
      await this.change({ [field]: current.live[field] ?? name }, { [field]: asideName(name, old.id) });
    } else {
      this.reversals.unshift(() => this.write({}, { [field]: name }));
      // A killed run's object may have the name already. A creation under that name says so, and makes no third one.
      if (renamesFreely && (await api.find?.(await operation.context())) !== undefined) return;
    }
    if (renamesFreely && api.find) this.provisional = provisionalName(name, old.id);
  }

  async begin(origin: string): Promise<void> {
    const { operation, old } = this;
    const api = operation.definition.api();
    const reader = this.on(old.applied);
    const current = await reader.guard(() => reader.read(old.id));
    if (!current) return;
    const context = await operation.context();
    await api.validate?.(context);
    operation.claims.setUnfinished(old.id, true);
    await this.freeName(current);
    await api.setAside?.({
      ...context,
      origin,
      old: { id: old.id, args: old.applied, memo: reader.memo, current, kept: this.whyKept },
      change: (from, to) => this.change(from as ValueMap, to as ValueMap),
      onFailure: (note) => void this.notes.push(operation.mask(note)),
      unmarkWith: (unmark) => {
        this.unmark = unmark;
      },
    });
  }

  /** The new object is tracked, so the engine knows that the old one is to go. */
  async end(): Promise<void> {
    const { operation, old } = this;
    operation.claims.setUnfinished(old.id, false);
    if (this.whyKept === undefined) return;
    await this.unmark?.(true).catch((error: unknown) =>
      operation.log(
        "warning",
        `${operation.noun} ${old.id} is still marked as being replaced: ${operation.describe(error)}`,
      ),
    );
  }

  async putBack(): Promise<void> {
    const { operation, old } = this;
    const failures: unknown[] = [];
    for (const reverse of this.reversals) await reverse().catch((error: unknown) => failures.push(error));
    // The mark is what makes a later run finish the job.
    if (failures.length === 0) await this.unmark?.(false).catch((error: unknown) => failures.push(error));
    for (const error of failures)
      this.notes.push(`${operation.noun} ${old.id} could not be put back as it was: ${operation.describe(error)}`);
  }
}

/** What may have been made to replace an object that is set aside, with an operation that can read it. */
export async function findSuccessor(
  operation: Operation,
  old: State,
  live: ValueMap,
): Promise<{ id: string; reader: Operation } | undefined> {
  const { session, definition, scope } = operation;
  const name = nameBeforeAside(operation, old, live);
  if (name === undefined || !definition.unique) return undefined;
  const { name: field, within: scopes = [], renamesFreely } = definition.unique;
  // What holds them both may have been renamed since.
  const place = Object.entries(live).filter(([key]) => scopes.includes(key) && old.applied[key] !== undefined);
  const args = {
    ...old.applied,
    ...Object.fromEntries(place),
    [field]: renamesFreely ? provisionalName(name, old.id) : name,
  };
  const reader = new Operation(session, definition, { ...scope, args, old: undefined });
  const id = await definition.api().find?.(await reader.context());
  return id === undefined ? undefined : { id, reader };
}

/** Deletes what a killed replacement made under its provisional name. Nothing has used it, unless the stack has since. */
export async function discardProvisional(operation: Operation, plan: Plan, old: State, aside: Reading): Promise<void> {
  const api = operation.definition.api();
  const found = operation.definition.unique?.renamesFreely && (await findSuccessor(operation, old, aside.live));
  if (!found) return;
  const { id, reader } = found;
  const { claims } = operation;
  if ((claims.kept(id).first ?? claims.held(id).first) || (await trackerOf(operation, plan, id))) return;
  const [context, current] = [await reader.context(), await reader.read(id, { extent: "brief" })];
  if (!current) return;
  const deletion = { ...context, id, current, successor: undefined };
  await api.checkDelete?.({ ...deletion, leaves: () => false, needOf: (kind, other) => claims.need(other, kind) });
  await api.delete(deletion);
}
