import { KEY_FIELDS, KINDS, keyOf, type Live } from "../kinds";
import type { Entry } from "../program";
import { managedIn } from "../state";
import { describe, type Observation, Violation } from "./observation";

/** After a successful `up`, the servers hold what the program declares. */
export class Declared {
  /** Whether something has happened that only a refresh can show. */
  isStale = false;
  /** The machines that ran when the stack last had them whole. No program here declares their power. */
  private readonly running = new Set<string>();

  constructor(private readonly finished: ReadonlySet<string>) {}

  check(seen: Observation): void {
    const { after, invocation, program } = seen;
    for (const [key, live] of after.store) {
      const isNew = !seen.before.store.has(key) && seen.isComplete && live.running !== undefined;
      const tracked = managedIn(after.state).find((now) => now.key === key);
      // The user who asks to delete a machine has asked to stop it too.
      const entry = seen.entryFor(tracked?.ref);
      const isDoomed = seen.targets(tracked?.ref) && (!entry || (entry.deleteBeforeReplace && !seen.outcome.ok));
      if (!tracked || isDoomed) this.running.delete(key);
      else if (isNew || (live.running && this.finished.has(key))) this.running.add(key);
    }
    if (!seen.mayWrite) return;
    // An import under `ignoreChanges` is meant to leave differences.
    if (!seen.isComplete || program.managed.some((entry) => entry.ignoredOnce)) this.isStale = true;
    else if (invocation.refresh) this.isStale = false;
    if (this.isStale) return;

    for (const entry of program.managed) {
      const live = seen.objectOf(entry);
      const [what, detail] = (live ? this.difference(seen, entry, live) : ["existence", "it does not exist"]) ?? [];
      const subject = live ? describe(live) : entry.name;
      if (what) throw new Violation(`not as declared (${entry.kind} ${what})`, `${subject}: ${detail}.`);
    }
  }

  private difference(seen: Observation, entry: Entry, live: Live): [what: string, detail: string] | undefined {
    const { unreported = [] } = KINDS[entry.kind];
    const objectOf = (handle: string): Live | undefined => seen.objectOf(seen.program.get(handle));
    const keyFor = (handle: string): string | undefined => objectOf(handle) && keyOf(objectOf(handle));
    const { inner = "a", ...values } = entry.values;
    const pairs: [what: string, declared: unknown, actual: unknown][] = Object.entries(values)
      .filter(([field]) => field !== entry.ignored && !unreported.includes(field as never))
      .map(([field, value]) => [field, value, live.values[field]]);
    if (values.nested) pairs.push(["inner", inner, live.values.inner]);
    if (entry.parent) pairs.push(["inventory", keyFor(entry.parent.to), live.parent]);
    if (entry.uses) pairs.push(["address", objectOf(entry.uses)?.ip, live.uses]);
    for (const { to } of entry.members)
      pairs.push(["member", keyFor(to), live.members.find((key) => key === keyFor(to))]);
    if (this.running.has(keyOf(live))) pairs.push(["power", true, live.running]);
    if (live.unbuilt) pairs.push(["state", "built", "failed"]);
    if (entry.exclusive) {
      const ours = KEY_FIELDS.filter((field) => field !== entry.ignored && live.values[field] && !values[field]);
      const extra = [...ours, ...Object.keys(live.theirs).filter((key) => key !== "enabled")];
      pairs.push(["extra keys", "", extra.join()]);
    }
    const [what, declared, actual] = pairs.find(([, one, other]) => one !== other) ?? [];
    return what && [what, `${what} is ${JSON.stringify(actual)}, and should be ${JSON.stringify(declared)}`];
  }
}
