import { trackedBy } from "../program";
import { managedIn } from "../state";
import { isBornSecret, isTheirs, wordsIn } from "../words";
import { type Observation, Violation } from "./observation";

/** No secret's text, no value of someone else's and no credential is in the state or the output. */
export class Secrets {
  private readonly guarded = new Set<string>();
  private readonly met = new Set<string>();
  private readonly unheard: string[] = [];
  private readonly credentials: string[];

  constructor(env: Record<string, string>) {
    this.credentials = Object.entries(env).flatMap(([name, value]) =>
      /(PASSWORD|TOKEN|SECRET)$/.test(name) ? value : [],
    );
  }

  check(seen: Observation): void {
    const { program } = seen;
    const declared = program.managed.flatMap((entry) =>
      Object.entries(entry.values).flatMap(([field, value]) =>
        wordsIn(String(value)).map((word) => ({
          word,
          isSecret: program.isSecret(word),
          isApplied: field !== entry.ignored,
        })),
      ),
    );
    const applied: string[] = [];
    for (const { word, isSecret, isApplied } of declared) {
      // A word that was once in clear stays in the state until an `up` has been through all of it.
      const isNew = isBornSecret(word) && !this.met.has(word);
      if (!isSecret) this.guarded.delete(word);
      else if (isNew) this.guarded.add(word);
      else if (seen.isComplete && isApplied) applied.push(word);
      this.met.add(word);
    }
    const unknowable = this.unknowable(seen, new Set(declared.map(({ word }) => word)));
    for (const word of unknowable) this.guarded.delete(word);
    this.search("output", seen.outcome.output);
    for (const word of applied) if (!unknowable.includes(word)) this.guarded.add(word);
    this.search("state", seen.stateText);
  }

  /** The words that the library meets with no way to tell that they were secret. */
  private unknowable(seen: Observation, declared: ReadonlySet<string>): string[] {
    const { program, before, after } = seen;
    const words: string[] = [];
    for (const { store, state } of [before, after]) {
      for (const [key, live] of store) {
        const tracker = program.managed.find((entry) => trackedBy(entry, state)?.key === key);
        const importer = program.managed.find((entry) => entry.kind === live.kind && entry.import === live.id);
        const isRead =
          program.declared.some(({ object }) => object === key) ||
          state.some((each) => each.key === key && each.isExternal);
        const isManaged = managedIn(state).some((each) => each.key === key);
        const held = isManaged && (tracker || !importer) ? [] : wordsIn(JSON.stringify(live.row));
        // The name is the point of a `get`, and may be its id.
        if (isRead) words.push(...wordsIn(`${live.values.name} ${tracker?.values.name}`));
        const known = importer ? new Set(wordsIn(JSON.stringify(importer.values))) : declared;
        if (live.kind !== "disk") words.push(...held.filter((word) => !known.has(word)));
      }
    }
    // The state never heard of what a killed update wrote, so on another machine a secret in place of a plain value is drift.
    for (const [key, { values }] of seen.wasKilled ? before.store : []) {
      const now = after.store.get(key)?.values ?? {};
      const plain = Object.keys(values).filter(
        (field) => !wordsIn(String(values[field])).some((word) => this.guarded.has(word)),
      );
      this.unheard.push(...plain.flatMap((field) => (now[field] === values[field] ? [] : wordsIn(String(now[field])))));
    }
    if (seen.movesOn) words.push(...this.unheard.splice(0));
    return words;
  }

  private search(place: string, text: string): void {
    const word = wordsIn(text).find((each) => isTheirs(each) || this.guarded.has(each));
    const found = word ?? this.credentials.find((credential) => text.includes(credential));
    if (found === undefined) return;
    const at = text.indexOf(found);
    const what = word === undefined ? "credential" : isTheirs(word) ? "others' value" : "secret";
    throw new Violation(`${what} in ${place}`, `...${text.slice(Math.max(0, at - 120), at + 60)}...`);
  }
}
