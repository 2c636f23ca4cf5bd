import type { Peer, StackAccess } from "../dynamic-host/request";
import type { Path } from "../values/path";
import type { ValueMap } from "../values/value";
import type { State } from "./state";

/** What an operation is about. */
export interface Scope {
  readonly args: ValueMap;
  /** The state before the operation, if there is any. */
  readonly old?: State | undefined;
  /** The state that another class kept of the object. Its secrets stay secret. */
  readonly former?: State | undefined;
  readonly stack?: StackAccess | undefined;
  readonly memo?: ValueMap | undefined;
  readonly urn?: string | undefined;
  readonly aliases?: readonly string[] | undefined;
  /** The object that this one is to replace. */
  readonly predecessor?: State | undefined;
  readonly peers?: readonly Peer[] | undefined;
  readonly secrets: readonly Path[];
  readonly unchecked?: readonly Path[] | undefined;
  readonly timeout?: string | undefined;
  readonly allowReplace?: boolean | undefined;
}
