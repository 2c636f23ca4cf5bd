import { KINDS, keyOf, type Live } from "../kinds";
import { type Entry, refOfEntry, trackedBy } from "../program";
import { currentIn, managedIn } from "../state";
import { describe, type Observation, Violation } from "./observation";

/** What the user has allowed for one object. */
interface Consent {
  /** The resource that tracks it, or last did. */
  ref?: string;
  isRetained?: boolean;
  toReplace?: boolean;
  /** Its replacement is whole, or the user asked to delete first. */
  isReleased?: boolean;
  toLoseContents?: boolean;
  keepsDisk?: boolean;
}

/** No object, disk or key of someone else's is gone without consent. */
export class Losses {
  private readonly consents = new Map<string, Consent>();

  /** `finished` holds the objects that have been of use: all but those of creations that failed or were cut off. */
  constructor(private readonly finished: ReadonlySet<string>) {}

  check(seen: Observation): void {
    if (!seen.mayWrite) return;
    this.recordConsent(seen);
    for (const [key, live] of seen.before.store) {
      const now = seen.after.store.get(key);
      if (now) this.checkContents(seen, key, live, now);
      const objection = now
        ? undefined
        : live.kind === "disk"
          ? this.toLosingDisk(seen, live)
          : this.toLosing(seen, key, live);
      if (objection) throw new Violation(`lost ${live.kind} (${objection})`, `${describe(live)} is gone.`);
    }
    if (seen.isComplete) this.resetConsent(seen);
  }

  private consentFor(key: string): Consent {
    if (!this.consents.has(key)) this.consents.set(key, {});
    return this.consents.get(key);
  }

  /** Consent lasts until an `up` succeeds, since a failed or killed replacement may be finished by a later one. */
  private recordConsent(seen: Observation): void {
    // A killed command and its repetition are judged as one, and may between them make an object and replace it.
    const condemned = managedIn(seen.after.state).filter(
      ({ key, isCondemned }) => isCondemned && !seen.before.store.has(key),
    );
    for (const { key, ref, isRetained } of [...managedIn(seen.before.state), ...condemned])
      Object.assign(this.consentFor(key), { ref, isRetained });
    for (const [key, consent] of this.consents) {
      const entry = seen.entryFor(consent.ref);
      if (entry?.mode !== "managed" || !seen.targets(refOfEntry(entry))) continue;
      consent.ref = refOfEntry(entry);
      consent.toLoseContents ||= entry.forceDestroy;
      consent.toReplace ||=
        entry.allowReplace || entry.replaceOnChanges || seen.invocation.replace?.includes(consent.ref);
      const deletesFirst = entry.deleteBeforeReplace || seen.program.get(entry.parent?.to)?.deleteBeforeReplace;
      const successor = this.successorOf(seen, entry, key);
      const theirs = seen.before.store.get(key)?.theirs ?? {};
      const isCarriedOver =
        KINDS[entry.kind].isContent && successor && lostKeys(theirs, successor.theirs, entry).length === 0;
      consent.isReleased ||= isCarriedOver || (consent.toReplace && (deletesFirst || successor !== undefined));
      if (!seen.wasCurrent(key)) continue;
      // The setting counts once it is applied, and from the moment that a replacement starts.
      const isReplaced = !seen.after.store.has(key) || trackedBy(entry, seen.after.state)?.key !== key;
      consent.keepsDisk = entry.preserveBootVolume && (consent.keepsDisk || isReplaced);
    }
  }

  private resetConsent(seen: Observation): void {
    for (const entry of seen.program.managed) {
      const { key, ref } = trackedBy(entry, seen.after.state) ?? {};
      this.consents.set(key, { ref, toLoseContents: entry.forceDestroy, keepsDisk: entry.preserveBootVolume });
    }
  }

  private successorOf(seen: Observation, entry: Entry, key: string): Live | undefined {
    const { key: next } = trackedBy(entry, seen.after.state) ?? {};
    return next !== key && this.finished.has(next) ? seen.after.store.get(next) : undefined;
  }

  /** Why this object should still be there, if it should. */
  private toLosing(seen: Observation, key: string, live: Live): string | undefined {
    const { after, outcome } = seen;
    const isRead = seen.entries.some((entry) => entry.mode === "get" && entry.object === key);
    if (live.parent && !after.store.has(live.parent) && this.consentFor(live.parent).toLoseContents && !isRead)
      return undefined;
    const objection = this.toLosingData(seen, key, live);
    if (objection !== "no consent" && objection !== "failed replacement") return objection;

    const disks = [...after.store.values()].filter(({ kind }) => kind === "disk");
    if (objection === "failed replacement" && disks.some(({ parent }) => parent === key)) return undefined;

    const entry = seen.entryFor(this.consentFor(key).ref);
    if (!KINDS[live.kind].isContent || entry?.mode !== "managed") return objection;
    const successor = seen.objectOf(entry);
    if (!successor && outcome.ok) return "still declared";
    return lostKeys(live.theirs, successor?.theirs, entry).length > 0 ? `others' keys, ${objection}` : undefined;
  }

  private toLosingDisk(seen: Observation, { parent }: Live): string | undefined {
    if (this.finished.has(parent) && this.consentFor(parent).keepsDisk) return "preserveBootVolume";
    return this.toLosingData(seen, parent, seen.before.store.get(parent));
  }

  private toLosingData(seen: Observation, key: string, live: Live | undefined): string | undefined {
    const consent = this.consentFor(key);
    const entry = seen.entryFor(consent.ref);
    if (live && isClaimed(seen, key, live, entry)) return "another resource has it";
    if (!this.finished.has(key) && Object.keys(live?.theirs ?? {}).length === 0) return undefined;
    if (consent.ref === undefined) return "never tracked";
    if (consent.isRetained) return "retainOnDelete";
    if (live && !managedIn(seen.before.state).some((old) => old.key === key)) return "no longer tracked";
    if (consent.isReleased) return undefined;
    // The engine deletes a dependent ahead of a replacement whether or not it is targeted.
    const isReached = seen.targets(consent.ref) || (live?.parent !== undefined && !seen.after.store.has(live.parent));
    const isRemoved = isReached && (!entry || (entry.mode === "get" && entry.object !== key));
    if (isRemoved) return live && isWantedByName(seen, live) ? "a new resource wants its name" : undefined;
    return consent.toReplace ? "failed replacement" : "no consent";
  }

  private checkContents(seen: Observation, key: string, live: Live, now: Live): void {
    const entry = seen.program.managed.find((each) => trackedBy(each, seen.before.state)?.key === key);
    const lost = lostKeys({ ...live.theirs, ...seen.raced.get(key) }, now.theirs, entry);
    if (lost.length > 0)
      throw new Violation(`lost key of ${live.kind}`, `${describe(live)} has lost ${lost.join(", ")}.`);
    if (entry?.values.pool && live.values.pool && !now.values.pool)
      throw new Violation("half a write", `${describe(live)} has neither its old instance groups nor its new ones.`);
  }
}

/** `exclusive` is consent to losing others' keys, but says nothing of a host's `enabled`. */
function lostKeys(before: object, after: object | undefined, entry: Entry | undefined): string[] {
  const counts = (key: string): boolean => !(entry?.exclusive && key.startsWith("theirs"));
  return Object.keys(before).filter((key) => counts(key) && after?.[key] !== before[key]);
}

/** Whether a resource other than its own reads it, imports it or tracks it. */
function isClaimed(seen: Observation, key: string, live: Live, own: Entry | undefined): boolean {
  return seen.entries.some((entry) => {
    if (entry.mode === "get") return entry.object === key;
    if (entry === own || entry.kind !== live.kind) return false;
    const tracks = currentIn(seen.after.state).some((now) => now.key === key && now.ref === refOfEntry(entry));
    return tracks || (entry.import === live.id && seen.targets(refOfEntry(entry)));
  });
}

/** Whether a creation got as far as the server, and found this object under the name that it wanted. */
function isWantedByName(seen: Observation, live: Live): boolean {
  const field = live.kind === "instance" ? "label" : "name";
  if (seen.metFault || live.values[field] === undefined) return false;
  return seen.program.managed.some((entry) => {
    if (entry.kind !== live.kind || entry.values[field] !== live.values[field] || entry.import) return false;
    if (!seen.entries.includes(entry) || trackedBy(entry, seen.before.state)) return false;
    const parent = entry.parent && seen.objectOf(seen.program.get(entry.parent.to));
    const made = seen.objectOf(entry);
    if (made) return made.parent === live.parent;
    return seen.outcome.errors.some(({ name }) => name === entry.name) && (parent && keyOf(parent)) === live.parent;
  });
}
