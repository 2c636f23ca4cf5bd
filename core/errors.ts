/** A failure that the user can act on. It is shown as its message alone, with no stack trace. */
export class SteadyError extends Error {}

/** A value that cannot be read. The reason never quotes the value, which may be a secret. */
export class InvalidValue extends SteadyError {
  /** @param within where the fault lies inside the value, as keys and indexes */
  constructor(
    reason: string,
    readonly within: readonly (string | number)[] = [],
  ) {
    super(reason);
  }
}

/** A creation met an object of its own making that the stack does not track. The lifecycle adds how to import it. */
export class Untracked extends SteadyError {
  constructor(
    reason: string,
    readonly id: string,
  ) {
    super(reason);
  }
}
