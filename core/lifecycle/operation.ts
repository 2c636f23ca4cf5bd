import { SteadyError } from "../errors";
import { Deadline } from "../http/deadline";
import { compare, type Node } from "../schema/compare";
import { outputView } from "../schema/views";
import { durationMs } from "../values/duration";
import { overlaps, type Path, parsePath, valueAt } from "../values/path";
import type { ValueMap } from "../values/value";
import type { AnyTypes, Context, Snapshot } from "./api";
import type { Connection } from "./connection";
import type { Definition } from "./definition";
import type { Host, Message } from "./host";
import { pathsIn } from "./inputs";
import { maskText } from "./masking";
import type { State } from "./state";

const DEFAULT_TIMEOUT_MINUTES = 20;

export interface Scope {
  readonly args: ValueMap;
  /** The state before the operation, if there is any. */
  readonly old?: State | undefined;
  readonly memo?: ValueMap | undefined;
  readonly urn?: string | undefined;
  readonly secrets: readonly Path[];
  readonly timeout?: string | undefined;
}

/** An object as last read. */
export interface Reading extends Snapshot<AnyTypes> {
  readonly live: ValueMap;
}

/** One call of the engine that reaches the server. */
export class Operation {
  readonly connection: Connection;
  readonly memo: ValueMap;
  readonly deadline: Deadline;
  private readonly readings: Reading[] = [];

  constructor(
    readonly host: Host,
    readonly definition: Definition,
    readonly scope: Scope,
  ) {
    this.connection = host.connection(definition.system);
    if (scope.old) this.connection.assertServes(scope.old.server);
    this.memo = { ...(scope.memo ?? scope.old?.memo) };
    const defaultMs = (definition.timeoutMinutes ?? DEFAULT_TIMEOUT_MINUTES) * 60_000;
    this.deadline = new Deadline(
      durationMs(scope.timeout ?? "") || defaultMs,
      "The resource option `customTimeouts` can allow more time.",
    );
  }

  /** The definition's word for its object, for messages. */
  get noun(): string {
    return this.definition.token.replace(":", ".");
  }

  async context(): Promise<Context<AnyTypes>> {
    const tell = (level: Message["level"]) => (text: string) => void this.log(level, this.mask(text));
    const { memo, deadline, scope } = this;
    const client = await this.connection.client();
    return { client, args: scope.args, memo, deadline, progress: tell("progress"), warn: tell("warning") };
  }

  log(level: Message["level"], text: string): Promise<void> {
    return this.host.log({ urn: this.scope.urn, level, text });
  }

  async read(id: string, { shared = false, everything = false } = {}): Promise<Reading | undefined> {
    const { args, old } = this.scope;
    const listed = [...pathsIn(args, "exclusive"), ...pathsIn(args, "reveal")];
    const needs = (field: string): boolean =>
      everything ||
      [args, old?.applied].some((values) => valueAt(values, field) !== undefined) ||
      listed.some((path) => overlaps(path, parsePath(field)));
    const snapshot = await this.definition.api().read({ ...(await this.context()), id, needs, shared, previous: old });
    if (snapshot === undefined) return undefined;
    // The wire refuses `undefined` anywhere, and would do so only after the object exists.
    const reading = { ...snapshot, live: JSON.parse(JSON.stringify(snapshot.values)) as ValueMap };
    this.readings.splice(1, 1, reading);
    return reading;
  }

  compare(reading: Reading, want: ValueMap, had: ValueMap, ignored?: readonly Path[]): Node {
    const exclusive = pathsIn(want, "exclusive");
    return compare(this.definition.root, {
      want,
      had,
      live: reading.live,
      names: reading.names ?? {},
      exclusive,
      ignored,
    });
  }

  /** The part of the state that follows from what is applied and what the server holds. */
  observed(reading: Reading, applied: ValueMap, tree = this.compare(reading, applied, applied)): Observed {
    const { live, names = {}, stillborn } = reading;
    const unsettled = reading.unsettled && this.mask(reading.unsettled);
    const pick = (keys: readonly (string | number | undefined)[]): ValueMap =>
      Object.fromEntries(Object.entries(live).filter(([key]) => keys.includes(key)));
    const revealed = pathsIn(applied, "reveal").map(([name]) => name);
    const outputs = { ...outputView(tree, names), ...pick(Object.keys(this.definition.outputs)) };
    if (revealed.length > 0) outputs.revealed = pick(revealed);
    const { memo, connection } = this;
    return { outputs, applied, names, memo, server: connection.server, unsettled, stillborn };
  }

  /** Text that may quote the server, without any value that is or may be secret. */
  mask(text: string): string {
    const { args, old, secrets } = this.scope;
    return maskText(text, {
      root: this.definition.root,
      credentials: this.connection.secrets,
      secrets: [...secrets, ...(old?.secrets ?? [])],
      declared: [args, old?.applied ?? {}],
      live: [old?.outputs ?? {}, ...this.readings.map(({ live }) => live)],
    });
  }

  /** What to tell the user of a failure. */
  describe(error: unknown): string {
    if (error instanceof Explained) return error.message;
    const isExpected = error instanceof SteadyError;
    return this.mask(
      isExpected ? error.message : error instanceof Error ? (error.stack ?? error.message) : String(error),
    );
  }

  /** Runs the operation's work, so that whatever it throws is fit to be shown. */
  async guard<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw error instanceof Explained ? error : new Explained(this.describe(error));
    }
  }
}

export type Observed = Pick<State, "outputs" | "applied" | "names" | "memo" | "server" | "unsettled" | "stillborn">;

/** A failure whose message is already free of secrets. */
export class Explained extends SteadyError {}

/** A failure that leaves an object behind, which must stay tracked. */
export class PartialFailure extends Explained {
  constructor(
    message: string,
    readonly state: State,
  ) {
    super(message);
  }
}
