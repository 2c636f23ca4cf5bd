import type { Driver, Invocation, Outcome } from "./drivers";
import { type Fault, Trap } from "./faults";
import { hasKeys, KINDS, type Live } from "./kinds";
import { Oracle } from "./oracle";
import { type Entry, Program, refOfEntry, trackedBy } from "./program";
import { render } from "./render";
import type { Servers, Store } from "./servers";
import { currentIn, type Tracked, trackedIn } from "./state";
import type { System } from "./systems";
import { addressFor, spareWord } from "./words";

/** The servers, a stack and its program, with the oracle watching every command. */
export class World {
  program = new Program();
  store: Store;
  state: Tracked[] = [];
  readonly oracle: Oracle;
  /** The keys of the objects that the user cannot see. */
  readonly hidden = new Set<string>();
  /** By type and name, each resource as it was last declared. */
  readonly lastDeclared = new Map<string, Entry>();
  /** What was run and what it printed. */
  readonly transcript: string[] = [];
  readonly counts = { commands: 0, faulted: 0, killed: 0 };
  private spares = 0;

  constructor(
    readonly servers: Servers,
    private readonly driver: Driver,
    /** Mends the user's program before each command. */
    private readonly tidy: (world: World) => void,
  ) {
    this.oracle = new Oracle(servers.env);
    this.store = servers.look();
  }

  /** The object that an entry stands for, if there is one yet. */
  objectOf(entry: Entry): Live | undefined {
    if (entry.mode !== "managed") return this.store.get(entry.object);
    return this.store.get(`${entry.kind} ${entry.import}`) ?? this.store.get(trackedBy(entry, this.state)?.key);
  }

  /** A name or an address that nothing has. */
  spare({ kind }: Entry, field: string): string {
    this.spares++;
    if (field !== "address") return spareWord(this.spares);
    const address = addressFor(kind, 149 - (this.spares % 150));
    const isTaken = [...this.store.values(), ...this.program.entries].some(({ values }) => values.address === address);
    return isTaken ? this.spare({ kind } as Entry, field) : address;
  }

  /** Manages `live` through this entry, with the values that it has now. */
  adopt(entry: Entry, live: Live, program = this.program): void {
    Object.assign(entry, { mode: "managed", object: undefined, members: [], uses: undefined, exclusive: undefined });
    entry.values = { ...live.values };
    if (!live.parent) return;
    const parent = [...program.managed, ...program.entries].find(
      (other) => this.objectOf(other) === this.store.get(live.parent),
    );
    const handle = parent?.handle ?? live.parent;
    if (!parent) program.entries.push(knownObject(handle, this.store.get(live.parent)));
    entry.parent = { to: handle, by: entry.parent?.by ?? "id" };
  }

  async outside<T>(work: () => T): Promise<Awaited<T>> {
    const result = await work();
    const before = this.store;
    this.store = this.servers.look();
    if (result !== false) this.oracle.recordOutsideChange(before, this.store);
    return result;
  }

  hide(key: string, isHidden: boolean): void {
    const live = this.store.get(key);
    if (live) KINDS[live.kind].hide(this.servers, live.id, isHidden);
    this.hidden[isHidden ? "add" : "delete"](key);
  }

  async restoreAccess(): Promise<void> {
    for (const key of this.hidden) await this.outside(() => this.hide(key, false));
  }

  /** Runs one command, and throws if it broke a rule. Any program but the user's own runs just as it is. */
  async run(invocation: Invocation, fault?: Fault, program = this.program): Promise<Outcome> {
    const { servers, driver } = this;
    if (program === this.program) this.tidy(this);
    for (const entry of program.managed) this.lastDeclared.set(refOfEntry(entry), structuredClone(entry));
    const rendered = render(program, servers);
    const before = { store: this.store, state: this.state };
    const raced = new Map<string, Record<string, string>>();
    const trap = new Trap(servers, fault, (system, path, value) => this.interfere(system, path, value, raced));

    let outcome = await driver.run(rendered, invocation, trap.kill.signal).finally(() => servers.clearFaults());
    const wasKilled = trap.kill.signal.aborted;
    this.record(rendered.resources, invocation, fault, outcome);
    const movesOn = wasKilled && fault.type === "kill" && fault.moves === true;
    if (movesOn) driver.changeMachine();
    if (wasKilled && fault.type === "kill" && fault.hasty) {
      // The store is in flux between the two, so they are judged as one.
      const again = await driver.run(rendered, invocation, new AbortController().signal);
      this.record([], invocation, undefined, again);
      outcome = { ...again, output: `${outcome.output}\n${again.output}` };
    }

    const resources = driver.resources();
    this.store = servers.look();
    this.state = trackedIn(resources);
    this.counts.faulted += Number(trap.isMet);
    this.counts.killed += Number(wasKilled);
    const after = { store: this.store, state: this.state };
    const stateText = JSON.stringify(resources);
    this.oracle.check({
      program,
      invocation,
      outcome,
      before,
      after,
      stateText,
      metFault: trap.isMet,
      wasKilled,
      movesOn,
      raced,
    });
    return outcome;
  }

  private record(resources: object[], invocation: Invocation, fault: Fault | undefined, outcome: Outcome): void {
    this.counts.commands++;
    const program = resources.map((resource) => `    ${JSON.stringify(resource)}`);
    const result = outcome.ok ? `ok: ${outcome.changes.join(", ")}` : "failed";
    const said = outcome.said.replaceAll(/^(?=.)/gm, "    > ");
    this.transcript.push([`$ ${JSON.stringify({ ...invocation, fault })}`, ...program, `  ${result}`, said].join("\n"));
  }

  /** Someone else adds a key to the object that a request is about, unless the program claims all its keys. */
  private async interfere(system: System, path: string, value: string, raced: Map<string, object>): Promise<void> {
    const tracked = currentIn(this.state).find(
      ({ kind, id }) => KINDS[kind].system === system && path.includes(KINDS[kind].inPath(id)),
    );
    const entry = tracked && this.program.managed.find((each) => trackedBy(each, this.state) === tracked);
    if (!entry || entry.exclusive || !hasKeys(entry.kind) || !this.oracle.finished.has(tracked.key)) return;
    const live = KINDS[entry.kind].list(this.servers).find(({ id }) => id === tracked.id);
    if (!live) return;
    await KINDS[entry.kind].edit(this.servers, live, { keys: { theirs2: value } });
    raced.set(tracked.key, { theirs2: value });
  }
}

/** An entry for an object that the program does not declare. */
export function knownObject(handle: string, { kind, id, values }: Live): Entry {
  const name = handle.replace(" ", "-");
  return { handle, kind, name, class: 0, mode: "elsewhere", object: `${kind} ${id}`, values, members: [] } as Entry;
}
