import type { Managed } from "../dynamic-host/stack";
import { OutOfSight } from "../errors";
import { Deadline } from "../http/deadline";
import { collectPages } from "../http/paging";
import { type OperationScope, withDeadline, withinOperation } from "../http/scope";
import { fromSharedList } from "../http/shared-reads";
import { hasStatus } from "../http/status";
import { waitFor } from "../http/wait";
import { lazy } from "../lazy";
import { compare, type Node } from "../schema/compare";
import { asPlainData } from "../schema/documents";
import { durationMs } from "../values/duration";
import { overlaps, type Path, parsePath, valueAt } from "../values/path";
import { own, type ValueMap } from "../values/value";
import type { AnyTypes, Context, Part, ReadContext } from "./api";
import type { Definition } from "./definition";
import { Explained } from "./failures";
import { boundNames } from "./identity/references";
import { pathsIn } from "./inputs";
import { mayHoldPasswords } from "./masking";
import { partsOf } from "./parts/neighbours";
import type { Reading } from "./reading";
import { Reporter } from "./reporter";
import type { Scope } from "./scope";
import { textsIn } from "./secret-texts";
import type { Message, Session } from "./session";
import type { State } from "./state";

const DEFAULT_TIMEOUT_MINUTES = 20;
const AFTER_FAILURE_MS = 15_000;

export interface ReadOptions {
  /** A list that serves other resources too may answer. */
  readonly shared?: boolean;
  /** What to read besides the declared fields: all the others, or not even those. */
  readonly extent?: "everything" | "brief" | undefined;
}

/** One call of the engine, about one object. */
export class Operation extends Reporter {
  readonly memo: ValueMap;
  readonly deadline: Deadline;
  /** Set once a write has been sent. */
  isWritten = false;
  /** The parts that are to be deleted when the program has ended. */
  readonly postponed: Part[] = [];
  private readonly scratch = {};
  private readonly parts = lazy(() => partsOf(this));
  private readonly records: [maker: string, id: string][] = [];

  constructor(session: Session, definition: Definition, scope: Scope) {
    super(session, definition, scope);
    if (scope.old) this.connection.assertServes(scope.old.server);
    this.memo = { ...(scope.memo ?? scope.old?.memo) };
    const defaultMs = (definition.timeoutMinutes ?? DEFAULT_TIMEOUT_MINUTES) * 60_000;
    this.deadline = new Deadline(
      durationMs(scope.timeout ?? "") || defaultMs,
      "The resource option `customTimeouts` can allow more time.",
    );
  }

  /** An operation on an object as its state describes it. */
  static on(session: Session, definition: Definition, old: State, more: Partial<Scope> = {}): Operation {
    const { applied: args, secrets, unchecked } = old;
    return new Operation(session, definition, { args, old, secrets, unchecked, ...more });
  }

  async context(): Promise<Context<AnyTypes>> {
    const tell = (level: Message["level"]) => (text: string) => void this.log(level, this.mask(text));
    const { memo, deadline, scope } = this;
    const client = await this.connection.client();
    const isTracked = async (id: string): Promise<boolean> => (await this.trackers(id)).length > 0;
    const wasLeftBy = (maker: string, id: string): boolean => this.claims.wasLeftBy(maker, id);
    const [progress, warn] = [tell("progress"), tell("warning")];
    return {
      client,
      args: scope.args,
      memo,
      scratch: this.scratch,
      deadline,
      progress,
      warn,
      wait: waitFor,
      pages: collectPages,
      once: (key, lookUp) => this.connection.lookups.once(key, lookUp),
      isExclusive: (field) => pathsIn(scope.args, "exclusive").some(([name]) => name === field),
      isTracked,
      appliedTo: async (kind, id) => (await this.trackers(id, kind))[0]?.state.applied,
      seesStack: async () => (await this.session.stack(scope)) !== undefined,
      wasLeftBy,
      recordUntilDone: (maker, id) => {
        this.records.push([maker, id]);
        this.claims.setLeftBy(maker, id, true);
      },
      parts: this.parts(),
    };
  }

  /** Lets the definition end a write that has been read back. */
  async finish(id: string, current: Reading): Promise<void> {
    await this.definition.api().finish?.({ ...(await this.context()), id, current });
  }

  /** The resources whose stored state manages this object. */
  async trackers(id: string, kind = this.definition.kind): Promise<Managed[]> {
    const stack = await this.session.stack(this.scope);
    return stack?.withId(id).filter((one) => one.kind === kind && this.connection.serves(one.state.server)) ?? [];
  }

  /** Nothing on proof that the object is gone, or on the user's word where the server cannot tell. */
  async read(id: string, { shared = false, extent }: ReadOptions = {}): Promise<Reading | undefined> {
    const { args, old } = this.scope;
    const api = this.definition.api();
    const brief = extent === "brief";
    const listed = [...pathsIn(args, "exclusive"), ...pathsIn(args, "reveal")];
    const needs = (field: string): boolean =>
      extent === undefined
        ? [args, old?.applied].some((values) => valueAt(values, field) !== undefined) ||
          listed.some((path) => overlaps(path, parsePath(field)))
        : !brief;
    const context = await this.context();
    const fromList: ReadContext<AnyTypes>["fromList"] = (scope, options) =>
      fromSharedList(this.connection.lookups, [this.definition.token, scope], options, {
        id,
        scope: shared ? scope : undefined,
      });
    const reply = await api
      .read({ ...context, id, needs, shared, fromList, brief, everything: extent === "everything", previous: old })
      .catch((error: unknown) => this.unlessLetGo(id, error));
    if (reply === undefined) return undefined;
    const snapshot = { raw: undefined, ...reply };
    const found = snapshot.names ?? {};
    const names = brief
      ? found
      : await boundNames({
          root: this.definition.root,
          desired: args,
          lastApplied: old?.applied ?? args,
          before: this.readings.at(-1)?.names ?? old?.names ?? {},
          found,
          isWritten: this.isWritten,
          lookUp: async ({ path, name }) => api.lookUp?.({ ...context, path, name, current: snapshot, shared }),
        });
    // The wire refuses `undefined` anywhere, and would do so only after the object exists.
    const reading = { ...snapshot, names, live: asPlainData(this.definition.fields, snapshot.values) };
    this.readings.splice(1, 1, reading);
    return reading;
  }

  isSaidToBeGone(id: string): boolean {
    return (this.session.env.PULUMI_STEADY_GONE ?? "").split(/[\s,]+/).includes(id);
  }

  private async unlessLetGo(id: string, error: unknown): Promise<undefined> {
    if (!this.scope.old || !(error instanceof OutOfSight || hasStatus(error, 403, 404))) throw error;
    if (!this.isSaidToBeGone(id)) {
      (error as Error).message +=
        `\nIf ${this.noun} ${id} has been deleted, set PULUMI_STEADY_GONE=${id} for one \`pulumi refresh\` or \`pulumi destroy\`.`;
      throw error;
    }
    await this.log("warning", `${this.noun} ${id} cannot be read, and PULUMI_STEADY_GONE says that it is gone.`);
    return undefined;
  }

  compare(reading: Reading, desired: ValueMap, lastApplied: ValueMap, ignored?: readonly Path[]): Node {
    const { live, names = {} } = reading;
    const exclusive = pathsIn(desired, "exclusive");
    const formerNames = lastApplied === desired ? names : this.scope.old?.names;
    return compare(this.definition.root, { desired, lastApplied, live, names, formerNames, exclusive, ignored });
  }

  private forRequests(): OperationScope {
    const { args, urn, old } = this.scope;
    const declared = lazy(() => {
      const hidden = new Set(this.secretPaths.flatMap((path) => textsIn(valueAt(args, path))));
      return new Set(textsIn(args).filter((text) => !hidden.has(text)));
    });
    return {
      deadline: this.deadline,
      subject: urn ?? `${this.noun} ${old?.id ?? ""}`.trim(),
      progress: (text) => void this.log("progress", this.mask(text)),
      mask: (text) => this.mask(text),
      isDeclared: (text) => declared().has(text),
      isPrivate: (name) => mayHoldPasswords(own(this.definition.fields, name)),
    };
  }

  /** The object after a failure, if it can still be read. The operation's own time may be up. */
  readAfterFailure(id: string): Promise<Reading | undefined> {
    return withDeadline(new Deadline(AFTER_FAILURE_MS), () => this.read(id)).catch(() => undefined);
  }

  /** Runs the operation's work within its deadline, so that whatever it throws is fit to be shown. */
  async guard<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await withinOperation(this.forRequests(), work);
    } catch (error) {
      throw error instanceof Explained ? error : new Explained(this.describe(error));
    } finally {
      for (const [maker, id] of this.records.splice(0)) this.claims.setLeftBy(maker, id, false);
    }
  }
}
