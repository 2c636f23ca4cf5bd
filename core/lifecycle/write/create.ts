import { randomUUID } from "node:crypto";
import { SteadyError, Taken, Untracked } from "../../errors";
import { RequestError } from "../../http/errors";
import { Backoff } from "../../http/retry";
import { inWrittenOrder } from "../../schema/documents";
import { shortHash } from "../../values/hash";
import { mapOf } from "../../values/map-of";
import type { ValueMap } from "../../values/value";
import type { AnyTypes, CreateContext } from "../api";
import type { Definition } from "../definition";
import { Explained, PartialFailure } from "../failures";
import { announceName, announceTracked, announceWanted } from "../identity/announce";
import { aboutHolder, aboutTaken } from "../identity/holder";
import { importAdvice, importObject } from "../identity/import";
import { recordCreation } from "../identity/interrupted";
import type { Inputs } from "../inputs";
import { observed } from "../observed";
import { Operation } from "../operation";
import { inheritedParts } from "../parts/neighbours";
import { deleteAtEnd } from "../parts/postponed";
import { replacedBy } from "../replacement/guard";
import { SetAside } from "../replacement/set-aside";
import { outermost } from "../secrets";
import { type Plan, planned, type Session } from "../session";
import type { State } from "../state";
import { converge, readBack, reportCaveats } from "./converge";

/** An error that we raised ourselves, such as for a mistyped name, says all there is to say. */
const leavesDoubt = (error: unknown): boolean =>
  error instanceof RequestError ? error.mayHaveActed : !(error instanceof SteadyError);

/** The making of one object. */
class Creation {
  /** Known as soon as the object exists. */
  id: string | undefined;
  /** An object that the stack does not track may have come of it. */
  isInDoubt = false;
  private readonly aside: SetAside | undefined;
  /** By which a later run asks whether this creation left an object: its origin, and what it replaces. */
  private makers: string[] = [];
  private log: ReturnType<typeof recordCreation> | undefined;

  constructor(
    private readonly operation: Operation,
    private readonly plan: Plan,
  ) {
    const { predecessor: old, deletesFirst } = plan;
    const isDeleted = old && deletesFirst && operation.claims.gone(old.id).first;
    this.aside = old && !isDeleted ? new SetAside(operation, plan, old) : undefined;
  }

  private track(id: string | undefined, predecessor: string | undefined): void {
    // The engine would go on to delete it as the old half of the replacement.
    const mayRepeat = this.operation.definition.delegation !== undefined;
    if (id !== undefined && id === predecessor && !mayRepeat && (this.aside || !this.plan.deletesFirst))
      throw new SteadyError(`The server answered the creation with ${id}, which this stack already tracks.`);
    if (id === this.id) return;
    this.record(false);
    this.id = id;
    this.record(true);
    this.log?.({ id, leaves: id === undefined ? [] : this.makers.map((one) => this.operation.claims.leftBy(one, id)) });
  }

  /** A killed run stores nothing, so this machine keeps the id until the engine is given it. */
  private record(isLeft: boolean): void {
    const { id, operation } = this;
    if (id !== undefined) for (const maker of this.makers) operation.claims.setLeftBy(maker, id, isLeft);
  }

  /** Sends the creation. It is repeated only once the server has shown that the name is still free. */
  private async send(context: CreateContext<AnyTypes>, isOurName: boolean): Promise<string> {
    const { operation, plan } = this;
    const api = operation.definition.api();
    const own = this.aside && plan.predecessor;
    for (const backoff = new Backoff(); ; ) {
      try {
        return await api.create(context);
      } catch (error) {
        if (this.id !== undefined || error instanceof Untracked) throw error;
        const failure = operation.describe(error);
        this.isInDoubt ||= leavesDoubt(error);
        const search = await api.find?.(context).then(
          (id) => ({ id }),
          () => undefined,
        );
        if (search?.id !== undefined) {
          if (isOurName) return search.id;
          const whose = this.isInDoubt
            ? "It may come from this very request, whose reply was lost"
            : "It is someone else's, or left by an interrupted run";
          this.isInDoubt = true;
          throw new Explained(`${failure}\n${await aboutHolder(operation, plan, search.id, { whose, own })}`);
        }
        if (search && (await backoff.waitAfter(error))) continue;
        if (!this.isInDoubt) throw error;
        // The server has shown that the name is free. It may only be late, but the old object must not stay aside for that.
        this.isInDoubt = search === undefined;
        const next = api.find
          ? "If so, the next `pulumi up` says how to import it."
          : "Look for it on the server before trying again.";
        throw new Explained(`${failure}\nThe object may have been created all the same. ${next}`);
      }
    }
  }

  private async start(): Promise<string> {
    const { operation, plan, aside } = this;
    const { session, connection, definition, scope } = operation;
    const stack = await session.stack(plan);
    // A resource that was created under this URN, and has since been renamed, has the same origin.
    const predecessor = plan.predecessor?.id ?? stack?.withKey(shortHash(plan.urn))?.state.id;
    // Without knowing what the stack tracks, an object that looks like an interrupted creation could be a live one.
    const origin = stack ? shortHash(plan.urn) + shortHash(`${connection.server} ${plan.urn}`) : randomUUID();
    this.makers = predecessor === undefined ? [origin] : [origin, predecessor];
    await aside?.begin(origin);
    const provisional =
      definition.unique && aside?.provisional ? { [definition.unique.name]: aside.provisional } : undefined;
    const track = (id: string | undefined): void => this.track(id, predecessor);
    const context = {
      ...(await operation.context()),
      args: { ...scope.args, ...provisional },
      track,
      origin,
      predecessor,
    };
    operation.isWritten = true;
    this.log = recordCreation(operation, plan, context.args);
    const left = provisional && (await definition.api().find?.(context));
    const id = left ?? (await this.send(context, provisional !== undefined));
    track(id);
    return id;
  }

  /** What is ours before the first write: the arguments, or for a part taken from the predecessor what that one applied. */
  private owned(): Pick<State, "applied" | "secrets"> {
    const {
      definition,
      scope: { args, secrets, predecessor },
    } = this.operation;
    const inherited = Object.entries(inheritedParts(this.operation));
    if (!predecessor || inherited.length === 0) return { applied: args, secrets };
    const applied = {
      ...args,
      ...Object.fromEntries(inherited.map(([name, parts]) => [name, { ...mapOf(args[name]), ...parts }])),
    };
    const former = [predecessor.secrets, predecessor.unchecked ?? [], predecessor.echoes ?? []].flat();
    return { applied, secrets: outermost(definition, applied, [...secrets, ...former]) };
  }

  async run(base: Pick<State, "key" | "secrets">): Promise<State> {
    const { operation, aside } = this;
    const { args } = operation.scope;
    const { creations } = operation.session.store;
    try {
      const id = await this.start();
      let reading = await readBack(operation, id);
      const goal = { id, lastApplied: this.owned().applied };
      if (aside?.provisional) {
        // The name comes last: after a kill, the object is either found by its provisional name, or whole and fit to import.
        const name = operation.definition.unique?.name;
        reading = await converge(operation, reading, { ...goal, isDue: ({ path }) => path[0] !== name });
      }
      reading = await converge(operation, reading, goal);
      await reportCaveats(operation, reading, {});
      await operation.finish(id, reading);
      await aside?.end();
      const state = { ...base, ...observed(operation, reading, args), id };
      creations.handOver(this.plan.urn, this.plan.runsFolder);
      return state;
    } catch (error) {
      const { id, plan } = this;
      const advice = error instanceof Taken ? `\n${await aboutTaken(operation, plan, error, plan.predecessor)}` : "";
      const failure = operation.describe(error) + advice;
      if (id === undefined) {
        const lines = [failure];
        // While a new object may hold what the old one gave up, the old one keeps the mark that says so.
        if (error instanceof Untracked)
          lines.push(`To manage it, ${await importAdvice(operation, error.id, aside && plan.predecessor)}`);
        else if (!this.isInDoubt) await aside?.putBack();
        if (this.log) creations.drop(plan.urn);
        throw new Explained([...lines, ...(aside?.notes ?? [])].join("\n"));
      }
      await aside?.end();
      const reading = await operation.readAfterFailure(id);
      const { applied, secrets } = this.owned();
      const seen = observed(operation, reading ?? { values: applied, live: applied, raw: undefined }, applied);
      const next = `${operation.noun} ${id} exists and is tracked; the next \`pulumi up\` continues from here.`;
      const message = [failure, next, ...(aside?.notes ?? [])].join("\n");
      creations.drop(plan.urn);
      throw new PartialFailure(message, { ...base, ...seen, secrets, id, incomplete: true });
    } finally {
      this.record(false);
    }
  }
}

export async function create(session: Session, definition: Definition, inputs: Inputs): Promise<State> {
  const { key, plan } = session.requirePlan(inputs.key);
  const memo = plan.predecessor && (definition.delegation?.succeed(plan.predecessor.memo) as ValueMap | undefined);
  const operation = new Operation(session, definition, {
    ...plan,
    args: inWrittenOrder(definition.root, inputs.args, plan.written),
    memo,
    timeout: plan.timeouts?.create,
  });
  const base = { ...planned(key, plan), replaces: replacedBy(plan) };
  const { importId, importedId: id } = plan;
  const making = async (): Promise<State> =>
    id === undefined
      ? new Creation(operation, plan).run(base)
      : {
          ...base,
          ...(await importObject(operation, plan, id)),
          id,
          importedAs: importId === id ? undefined : importId,
        };
  const state = await operation.guard(making).catch((error: unknown) => {
    if (error instanceof PartialFailure) announceTracked(operation, plan, error.state, true);
    throw error;
  });
  announceTracked(operation, plan, state, true);
  announceName(operation, plan, { replaces: state.replaces });
  announceWanted(operation, plan, false);
  await deleteAtEnd(operation, plan, state);
  return state;
}
