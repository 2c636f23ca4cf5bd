import type { Environment } from "../../core/connection/system";
import type { Value, ValueMap } from "../../core/values/value";
import type { FaultRule, Simulator } from "../../simulators";
import type { Defined } from "../stack/types";

/** A server to test against. A simulator fits as it is. */
export interface TestServer {
  readonly env?: Environment;
  readonly config?: Readonly<Record<string, string>>;
  /** Finishes background work. With it, or with `inject`, the suite skips every pause. */
  settle?(): unknown;
  /** With these three, faults hit each request. Without them, they hit each call of the definition's `api`. */
  inject?(rule: FaultRule): void;
  clearFaults?(): void;
  requests?(): readonly unknown[];
  /** With it and an `add` hook, a write is made to wait by an HTTP 429. Otherwise the call of `update` is. */
  readonly intercept?: Simulator["intercept"];
  close?(): unknown;
}

export interface Sample {
  /** Two different values, as a program gives them. Of two collections, each must hold something that the other lacks. */
  readonly values: readonly [unknown, unknown];
  /** Other ways to write the first value. */
  readonly spellings?: readonly unknown[];
  /** For a collection that is owned entry by entry: entries for someone else to add. */
  readonly foreign?: unknown;
  /** What `read` gives for a value of this argument, if not the value itself. Nothing else is then accepted. */
  stored?(value: unknown): unknown;
  /** Going from the first value to the second replaces the object. By default, as the field declares. */
  readonly replaces?: boolean;
  /** The server goes from the first value to the second, but not back, as with a disk's size. */
  readonly oneWay?: boolean;
  /** The value shows in clear by design, in the id for instance, so it is not tried as a secret. */
  readonly public?: boolean;
}

export interface FieldSample extends Sample {
  readonly field: string;
}

type Edit<S> = (server: S, id: string, value: unknown) => unknown;

/**
 * What the suite tries. Any mix of the samples, laid over `args`, must be valid.
 * The hooks act behind the provider's back. Where one is absent the definition's own `api` stands in, which
 * cannot expose a mistake that its reads and its writes share.
 */
export interface Subject<S extends TestServer = TestServer> extends Pick<TestServer, "env" | "config"> {
  readonly resource: Defined;
  /** Starts a fresh server, with all that `args` and `samples` refer to. Without it, `env` and `config` name one. */
  start?(): S | Promise<S>;
  /** The least that makes an object. */
  readonly args: object | ((server: S) => object);
  /** By argument: two values, or a whole sample. */
  readonly samples: Samples | ((server: S) => Samples);
  /** By argument: sets it to a sample's value. */
  readonly edit?: Readonly<Record<string, Edit<S>>>;
  /** By argument: adds the sample's `foreign` entries, and keeps the rest. */
  readonly add?: Readonly<Record<string, Edit<S>>>;
  /** Some or all of what the server holds, under the arguments' names and in their shape. */
  read?(server: S, id: string): object | undefined | Promise<object | undefined>;
  /**
   * `read` is the only judge. It gives every sampled argument, as declared or as the sample's `stored` says, and
   * nothing for an object that is gone. Without this, the suite learns how the server respells values.
   */
  readonly exact?: boolean;
  /** Saves the object again without changing its meaning, as a web form does. */
  cosmetic?(server: S, id: string): unknown;
  /** Makes the server report fields that the definition does not know. */
  upgradeServer?(server: S): unknown;
  delete?(server: S, id: string): unknown;
  /** How many objects of this type exist. */
  count?(server: S): number | Promise<number>;
  /** How many writes the server has received from the provider. */
  writes?(server: S): number | Promise<number>;
  /** An earlier release of the resource, whose state this one must take over without a change. */
  readonly earlier?: Defined;
  /** The seeds of the random sequences; 1 and 2 by default. */
  readonly seeds?: readonly number[];
}

export type Samples = Readonly<Record<string, Sample | readonly [unknown, unknown]>>;

export type Args = Readonly<Record<string, unknown>>;

/** A copy as it would cross the wire. */
export const plain = <T extends object>(data: T): T extends readonly unknown[] ? Value[] : ValueMap =>
  JSON.parse(JSON.stringify(data));
