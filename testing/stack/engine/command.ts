import type { ValueMap } from "../../../core/values/value";
import { type Definition, logIn, type Run, RunStore } from "../process";
import type { Message, Op, Result, UpOptions } from "../types";
import { inClear, sealed } from "../wire";
import { isInternal, isListed, nameOf, type Resource } from "./resource";
import { Snapshot } from "./snapshot";

export interface Setting {
  readonly env: Run["env"];
  readonly config: Readonly<Record<string, string>>;
  readonly settle: (() => unknown) | undefined;
  /** By the text of their loaders. */
  readonly definitions: ReadonlyMap<string, Definition>;
  /** What the providers keep on this machine from one run to the next. */
  readonly unfinished: Set<string>;
}

/** What the parts of the engine share during one command, and what it has to report. */
export class Command implements Run, Omit<Setting, "unfinished"> {
  readonly env: Setting["env"];
  readonly config: Setting["config"];
  readonly settle: Setting["settle"];
  readonly definitions: Setting["definitions"];
  readonly snapshot: Snapshot;
  readonly store: RunStore;
  readonly errors: Message[] = [];
  ops: Record<string, Op> = {};
  private readonly inputs: Record<string, ValueMap> = {};
  private readonly messages: Message[] = [];
  private isCancelled = false;
  private wasKilled = false;

  constructor(
    { env, config, settle, definitions, unfinished }: Setting,
    stored: readonly Resource[] | undefined,
    readonly preview: boolean,
    readonly options: UpOptions,
  ) {
    this.env = { ...env };
    this.config = { ...config };
    this.settle = settle;
    this.definitions = definitions;
    this.snapshot = new Snapshot(stored, preview);
    // The code of a killed provider runs on in this process, and must leave no trace.
    const records = {
      [Symbol.iterator]: () => unfinished.values(),
      has: (object: string) => unfinished.has(object),
      add: (object: string) => this.isKilled() || unfinished.add(object),
      delete: (object: string) => this.isKilled() || unfinished.delete(object),
    };
    this.store = new RunStore(records, logIn(records));
  }

  /** It has neither ids nor the old halves of replacements. */
  resourceOutputs(): ValueMap {
    const checkpoint = this.snapshot.checkpoint();
    if (!checkpoint) {
      const crash = new Error(
        "panic: the CLI crashes on readStackResourceOutputs before the stack's first checkpoint.",
      );
      if (!this.isOver()) this.report(crash);
      this.cancel();
      throw crash;
    }
    const current = checkpoint.filter((resource) => !resource.delete);
    return Object.fromEntries(current.map(({ urn, type, outputs }) => [urn, { type, outputs }]));
  }

  storedResources(): ValueMap {
    return this.resourceOutputs();
  }

  isTargeted(urn: string): boolean {
    return !this.options.target?.length || isListed(this.options.target, urn);
  }

  isKilled(): boolean {
    if (!this.wasKilled && this.options.isKilled?.()) {
      this.report("The command was killed.");
      this.wasKilled = true;
    }
    return this.wasKilled;
  }

  /** No further step starts, but those under way end and are recorded. */
  cancel(): void {
    this.isCancelled = true;
  }

  isOver(): boolean {
    return this.isKilled() || this.isCancelled;
  }

  log(level: Message["level"], text: string, urn: string | undefined): void {
    if (this.wasKilled) return;
    (level === "error" ? this.errors : this.messages).push({ resource: urn && nameOf(urn), level, text });
  }

  report(error: unknown, urn?: string): void {
    this.log("error", error instanceof Error ? error.message : String(error), urn);
  }

  /** The deletion of an old resource does not hide what happens to the new one of that name. */
  plan(op: Op, resource: Resource): void {
    if (isInternal(resource)) return;
    const name = nameOf(resource.urn);
    if (op !== "delete") this.inputs[name] = resource.inputs;
    if (op !== "delete" || (this.ops[name] ?? "same") === "same") this.ops[name] = op;
  }

  result(): Result {
    const { ops, inputs, messages, errors } = this;
    const changes = Object.fromEntries(Object.entries(ops).filter(([, op]) => op !== "same" && op !== "read"));
    const text = [...messages, ...errors].map(
      ({ resource = "stack", level, text }) => `${resource}: ${level}: ${text}`,
    );
    return {
      ops,
      changes,
      checked: inClear(inputs),
      messages,
      errors,
      text: text.join("\n"),
      inputsText: () => JSON.stringify(Object.keys(changes).map((name) => [name, sealed(inputs[name] ?? null)])),
    };
  }
}
