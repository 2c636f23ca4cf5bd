import { isDeepStrictEqual } from "node:util";
import type { Live } from "../kinds";
import { type Program, refOfEntry } from "../program";
import type { Store } from "../servers";
import { currentIn, managedIn, type Tracked } from "../state";
import { describe, type Observation, Violation } from "./observation";

/** An error by which a run admits that it may have left an object whose id it could not learn. */
const ADMITS_A_LEFTOVER = /may (have been (created|made|launched)|(still )?exist)/;

/** All by which the library could find what an interrupted creation of this kind left. */
const shapesIn = (program: Program, kind: string): string[] =>
  program.managed
    .filter((entry) => entry.kind === (kind === "disk" ? "instance" : kind))
    .map((entry) => JSON.stringify([refOfEntry(entry), entry.values.name, entry.parent?.to]));

/** Nothing is untracked unless the user let it go, or a failed run named it. Nothing is taken over unasked. */
export class Tracking {
  /** What may be untracked: others' objects, and those that were let go or named. */
  private readonly excused = new Set<string>();
  /** What a run left that could not know of it, with the program's shape then. The next `up` must deal with it. */
  private readonly owed = new Map<string, { kind: string; shapes: string[]; place: string | undefined }>();
  private mayKeepDisks = false;
  /** On another machine, only a refresh can find the marks of a killed run. */
  private needsRefresh = false;

  constructor(private readonly finished: ReadonlySet<string>) {}

  private excuse(key: string): void {
    this.excused.add(key);
    this.owed.delete(key);
  }

  /** A user who renames or removes a resource before that `up` has taken away the only way to find its object. */
  recordEdit(program: Program): void {
    for (const [key, { kind, shapes }] of this.owed) {
      const now = shapesIn(program, kind);
      if (!shapes.every((shape) => now.includes(shape))) this.excuse(key);
    }
  }

  /** So has someone who renames or deletes an object of that kind, which may have borne the mark of the operation. */
  recordOutsideChange(before: Store, after: Store): void {
    const changed = [...before].filter(([key, { values }]) => after.get(key)?.values.name !== values.name);
    for (const [key, { kind }] of this.owed) if (changed.some(([, live]) => live.kind === kind)) this.excuse(key);
    for (const [key, { kind }] of after) if (!before.has(key) && kind !== "disk") this.excuse(key);
  }

  check(seen: Observation): void {
    const { before, after, program } = seen;
    this.mayKeepDisks ||= program.managed.some((entry) => entry.preserveBootVolume);
    this.needsRefresh = seen.movesOn || (this.needsRefresh && this.owed.size > 0);
    for (const [key, live] of after.store) {
      // A disk is tracked while an instance uses it, or the state holds the instance that it was made for.
      const isIn = (state: readonly Tracked[]): boolean =>
        managedIn(state).some((each) => each.key === (live.kind === "disk" ? live.parent : key));
      const isTracked = isIn(after.state) || (live.kind === "disk" && live.members.length > 0);
      // What was retained ahead of its replacement has been let go, though it is in the state until that is made.
      const isPending = after.state.some((now) => now.key === key && now.isPending);
      const wasTracked = isIn(before.state);
      if (!wasTracked && live.kind !== "disk" && this.finished.has(key)) checkOthers(seen, key, live, isTracked);
      if (live.kind === "disk" && (this.excused.has(key) || (live.members.length === 0 && seen.names(live))))
        this.excuse(key);
      else if (isPending && (this.excused.has(key) || isRetained(seen, key))) this.excuse(key);
      else if (isTracked) {
        this.excused.delete(key);
        this.owed.delete(key);
      } else if (this.isLetGo(seen, key, live)) this.excuse(key);
      else if (!this.excused.has(key)) this.checkLeftover(seen, key, live, wasTracked);
    }
    const keys = currentIn(after.state).map(({ key }) => key);
    const shared = keys.find((key, index) => keys.indexOf(key) !== index);
    if (shared && seen.isComplete) throw new Violation("tracked twice", `Two resources manage ${shared}.`);
  }

  private isLetGo(seen: Observation, key: string, live: Live): boolean {
    if (live.kind === "disk") return this.mayKeepDisks;
    if (seen.entries.some((entry) => entry.mode === "get" && entry.object === key)) return true;
    return isRetained(seen, key) || seen.after.state.some((now) => now.key === key);
  }

  private checkLeftover(seen: Observation, key: string, live: Live, wasTracked: boolean): void {
    const { outcome, invocation } = seen;
    const isOwed = this.owed.has(key);
    const mustTell = !isOwed || (seen.isComplete && !seen.metFault && (invocation.refresh || !this.needsRefresh));
    if (seen.names(live) && (isOwed || !outcome.ok)) this.excuse(key);
    else if (wasTracked)
      throw new Violation(`dropped ${live.kind}`, `${describe(live)} exists, and has left the state.`);
    else if (isOwed && (invocation.op === "destroy" || hasMoved(seen, live, this.owed.get(key).place)))
      this.excuse(key);
    else if (seen.wasKilled || (seen.metFault && !outcome.ok && ADMITS_A_LEFTOVER.test(outcome.said)))
      this.owed.set(key, {
        kind: live.kind,
        shapes: shapesIn(seen.program, live.kind),
        place: seen.after.store.get(live.parent)?.values.name,
      });
    else if (mustTell)
      throw new Violation(
        `untracked ${live.kind}${isOwed ? " after an interruption" : ""}`,
        `${describe(live)} is not tracked, and no failed run has named it.`,
      );
  }
}

/** A resource that gives its inventory by name has moved, with no edit, once another inventory has taken that name. */
function hasMoved(seen: Observation, live: Live, place: string | undefined): boolean {
  return seen.program.managed.some(({ kind, values, parent }) => {
    if (kind !== live.kind || values.name !== live.values.name || !parent || parent.by === "id") return false;
    const inventory = seen.objectOf(seen.program.get(parent.to));
    return inventory?.values.name === place && inventory !== seen.after.store.get(live.parent);
  });
}

const isRetained = (seen: Observation, key: string): boolean =>
  seen.mayWrite &&
  seen.before.state.some((old) => old.key === key && (old.isRetained || seen.entryFor(old.ref)?.retainOnDelete));

/** An object that the stack did not manage is not written to, and is managed only through `import`. */
function checkOthers(seen: Observation, key: string, live: Live, isTracked: boolean): void {
  if (isTracked && !seen.program.managed.some((entry) => entry.kind === live.kind && entry.import === live.id))
    throw new Violation(`took over ${live.kind}`, `${describe(live)} is now managed, and nothing imports it.`);
  const { values, running } = seen.before.store.get(key);
  if (!isDeepStrictEqual([values, running], [live.values, live.running]))
    throw new Violation(`wrote to untracked ${live.kind}`, `${describe(live)} was ${JSON.stringify(values)}.`);
}
