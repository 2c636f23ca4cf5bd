import { isDeepStrictEqual } from "node:util";
import type { Program } from "../program";
import type { Store } from "../servers";
import { managedIn } from "../state";
import { Declared } from "./declared";
import { Losses } from "./losses";
import { type Facts, Observation, Violation } from "./observation";
import { Secrets } from "./secrets";
import { Tracking } from "./tracking";

export { Violation };

/** Judges each command by what the simulators hold before and after it. */
export class Oracle {
  /** The objects that have been of use: someone else's, and those that a command left whole and tracked. */
  readonly finished = new Set<string>();
  private readonly losses = new Losses(this.finished);
  private readonly tracking = new Tracking(this.finished);
  private readonly declared = new Declared(this.finished);
  private readonly secrets: Secrets;

  constructor(env: Record<string, string>) {
    this.secrets = new Secrets(env);
  }

  recordEdit(program: Program): void {
    this.tracking.recordEdit(program);
  }

  recordOutsideChange(before: Store, after: Store): void {
    this.declared.isStale = true;
    this.tracking.recordOutsideChange(before, after);
    for (const key of after.keys()) if (!before.has(key)) this.finished.add(key);
  }

  check(facts: Facts): void {
    const seen = new Observation(facts);
    if (seen.raced.size > 0) this.declared.isStale = true;
    if (!seen.mayWrite && !isDeepStrictEqual(visible(seen.before.store), visible(seen.after.store)))
      throw new Violation(`${seen.invocation.op} wrote`, "The servers hold something else than before it.");
    const newlyFinished = managedIn(seen.after.state)
      .filter(
        ({ key, hasInitErrors }) => !hasInitErrors && seen.after.store.has(key) && !seen.after.store.get(key).unbuilt,
      )
      .map(({ key }) => key);

    this.tracking.check(seen);
    for (const key of newlyFinished) this.finished.add(key);
    this.losses.check(seen);
    this.secrets.check(seen);
    this.declared.check(seen);
  }
}

const visible = (store: Store) => [...store].map(([key, { row: _, ...live }]) => [key, live]);
