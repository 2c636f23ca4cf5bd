import { SteadyError } from "../errors";
import type { State } from "./state";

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
