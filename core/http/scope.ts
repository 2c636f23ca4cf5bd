import { AsyncLocalStorage } from "node:async_hooks";
import type { Deadline } from "./deadline";

/** Storage that every copy of this package in the process shares, since a definition may bring its own HTTP client. */
export function sharedStorage<T>(name: string): AsyncLocalStorage<T> {
  const shared = globalThis as Record<symbol, AsyncLocalStorage<T> | undefined>;
  const key = Symbol.for(`pulumi-steady.${name}`);
  shared[key] ??= new AsyncLocalStorage<T>();
  return shared[key];
}

/** What every request knows of the operation that it is part of. */
export interface OperationScope {
  readonly deadline: Deadline;
  /** The resource's URN, or else its type and id. */
  readonly subject: string;
  progress(message: string): void;
  /** The text without the resource's secrets. */
  mask(text: string): string;
  /** Whether the program gives this text in clear. */
  isDeclared(text: string): boolean;
  /** Whether a field of this name holds secrets or others' values. */
  isPrivate(name: string): boolean;
}

const scopes = sharedStorage<OperationScope>("operation");

export const operationScope = (): OperationScope | undefined => scopes.getStore();

export const withinOperation = <T>(scope: OperationScope, work: () => T): T => scopes.run(scope, work);

/** For work that must be done even though the operation's own time may be up. */
export function withDeadline<T>(deadline: Deadline, work: () => T): T {
  const scope = operationScope();
  return scope ? scopes.run({ ...scope, deadline }, work) : work();
}
