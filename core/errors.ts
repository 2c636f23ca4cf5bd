const BRAND = Symbol.for("pulumi-steady.error");

/** A failure that the user can act on. It is shown as its message alone, with no stack trace. */
export class SteadyError extends Error {
  get [BRAND](): true {
    return true;
  }

  /** A definition may come with its own copy of this package, so `instanceof` goes by the names of the classes. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (typeof value !== "object" || value === null || !(BRAND in value)) return false;
    for (let prototype = Object.getPrototypeOf(value); prototype; prototype = Object.getPrototypeOf(prototype)) {
      // biome-ignore lint/complexity/noThisInStatic: it is the subclass on the right of `instanceof`
      if (prototype.constructor.name === this.name) return true;
    }
    return false;
  }
}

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

/** A write met an object of our own making that the stack does not track. The lifecycle adds how to import it. */
export class Untracked extends SteadyError {
  constructor(
    reason: string,
    readonly id: string,
  ) {
    super(reason);
  }
}

/** Another object has an address or the like that a write needs. The lifecycle adds how to free it. */
export class Taken extends SteadyError {
  /** @param holder that object's id, if it is of the same kind */
  constructor(
    reason: string,
    readonly holder: string | undefined,
  ) {
    super(reason);
  }

  /** The same, as the explanation of a refusal. */
  after({ message }: Error): Taken {
    return new Taken(`${message}\n${this.message}`, this.holder);
  }
}

/** A read cannot tell a deleted object from one that this user may not see. The lifecycle adds how to let go of it. */
export class OutOfSight extends SteadyError {}

/** The result, or nothing if the value is refused. */
export function ifValid<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InvalidValue) return undefined;
    throw error;
  }
}
