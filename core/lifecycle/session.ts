import { type Connection, openConnection } from "../connection/connection";
import type { Config } from "../connection/settings";
import type { Environment, System } from "../connection/system";
import type { Request, StackAccess } from "../dynamic-host/request";
import type { RunStore } from "../dynamic-host/run-store";
import { type StoredResources, StoredStack } from "../dynamic-host/stack";
import type { Node } from "../schema/compare";
import type { Names } from "../schema/field";
import { shortHash } from "../values/hash";
import type { Path } from "../values/path";
import { valueAt } from "../values/path";
import type { ValueMap } from "../values/value";
import type { Reading } from "./reading";
import { SecretTexts, textsIn } from "./secret-texts";
import type { State } from "./state";

export interface Message {
  readonly urn: string | undefined;
  /** `progress` is shown while it lasts, and then forgotten. */
  readonly level: "info" | "warning" | "progress";
  readonly text: string;
}

/** What `check` and `diff` learned of a resource, for the calls that follow in the same run. */
export interface Plan extends Omit<Request, "sent"> {
  secrets: readonly Path[];
  unchecked: readonly Path[];
  readonly learned: readonly Path[];
  readonly allowReplace: boolean;
  readonly retention: State["retention"];
  /** What `checkNew` has already said on the resource's row. */
  readonly warned: Set<string>;
  /** The hand-written resource that this one takes over: its last inputs, and the secret places of its outputs. */
  readonly handWritten?: { readonly args: ValueMap; readonly secrets: readonly Path[] } | undefined;
  /** The arguments as they left the class, for the order of their keys. A preview needs none. */
  readonly written: ValueMap | undefined;
  /** The writes that the preview showed. */
  shown?: readonly Node[];
  /** The object that a new one is to replace, as stored, and as `diff` read it. */
  predecessor?: State | undefined;
  predecessorAsRead?: Reading | undefined;
  deletesFirst?: boolean | undefined;
  /** The id that `import` means. */
  importedId?: string;
}

export interface SessionOptions {
  readonly env: Environment;
  log(message: Message): Promise<void>;
  readonly store: RunStore;
  readStack(access: StackAccess): Promise<StoredResources>;
  /** The same with no program's help, for the stack that holds this resource. */
  exportStack?(holding: State): Promise<StoredResources>;
  /** The ids of the objects that a killed run was updating, in the stack that holds this resource. */
  interruptedUpdates?(holding: State): Promise<string[]>;
}

/** What the resources of one provider process share. It lasts for one run of the engine. */
export class Session {
  config: Config = { get: () => undefined };
  /** By key: the names that this run's refresh found. */
  readonly names = new Map<string, Names>();
  /** By key and id: what this run's refresh has to warn of. It knows no URN, so `diff` puts that on the row. */
  readonly warnings = new Map<string, string>();
  /** The servers that did not answer a preview's look-up, and are not asked again. */
  readonly unreachable = new Set<Connection>();
  /** The secrets of every resource seen so far, since a message about one may name another. */
  readonly secrets = new SecretTexts();
  readonly env: Environment;
  readonly log: SessionOptions["log"];
  readonly store: RunStore;
  private readonly plans = new Map<string, Plan>();
  private readonly plansByUrn = new Map<string, Plan>();
  private readonly connections = new Map<System, Connection>();
  private access: StackAccess | undefined;
  private hasStoredSecrets = false;
  private stored: Promise<StoredStack | undefined> | undefined;
  private exported: Promise<StoredStack | undefined> | undefined;
  private interrupted: Promise<string[]> | undefined;

  constructor(private readonly options: SessionOptions) {
    ({ env: this.env, log: this.log, store: this.store } = options);
  }

  connection(system: System): Connection {
    const connection = this.connections.get(system) ?? openConnection(system, this.config, this.env);
    this.connections.set(system, connection);
    return connection;
  }

  /** The stack's checkpoint, read once and only when it is needed. Nothing if it cannot be had. */
  async stack({ stack: access = this.access }: Pick<Request, "stack">): Promise<StoredStack | undefined> {
    this.stored ??=
      access &&
      this.options.readStack(access).then(
        (resources) => new StoredStack(resources),
        () => undefined,
      );
    return this.stored;
  }

  /** Makes `stack` answer in a deletion too, though no program may be running. */
  async loadStackOf(state: State): Promise<void> {
    if (await this.stack({})) return;
    this.exported ??= this.options.exportStack?.(state).then(
      (resources) => new StoredStack(resources),
      async ({ message }: Error) => {
        const text = `The stack's state could not be read, so what is deleted now is not checked against the stack's other resources. ${message}`;
        return void (await this.log({ urn: undefined, level: "warning", text }));
      },
    );
    this.stored = this.exported;
  }

  /** Whether the stack's state shows an update of this object that never ended, on whichever machine that ran. */
  async wasUpdating(state: State): Promise<boolean> {
    this.interrupted ??= this.options.interruptedUpdates?.(state).catch(() => []);
    return (await this.interrupted)?.includes(state.id) ?? false;
  }

  /** Adds the secrets of the resources that another process serves, or that this run has not come to. */
  async addStoredSecrets(scope: Pick<Request, "stack">): Promise<void> {
    const stack = await this.stack(scope);
    if (!stack || this.hasStoredSecrets) return;
    this.hasStoredSecrets = true;
    for (const { state } of stack.managed())
      this.secrets.add(state.secrets.flatMap((path) => textsIn(valueAt(state.applied, path))));
  }

  /** Files the plan under a key that stays with the resource through renames, and returns that key. */
  file(plan: Plan, storedKey: string | undefined): string {
    let key = storedKey ?? shortHash(plan.urn);
    while ((this.plans.get(key)?.urn ?? plan.urn) !== plan.urn) key = shortHash(key + plan.urn);
    this.plans.set(key, plan);
    this.plansByUrn.set(plan.urn, plan);
    this.access ??= plan.stack;
    return key;
  }

  /** Nothing, if the resource has not been checked in this run: a refresh or a deletion does without. */
  plan(key: string | undefined): Plan | undefined {
    return this.plans.get(key ?? "");
  }

  planFor(urn: string): Plan | undefined {
    return this.plansByUrn.get(urn);
  }

  requirePlan(key: string | undefined): { key: string; plan: Plan } {
    const plan = this.plan(key);
    if (!plan || key === undefined) throw new Error("The engine asked for a write without checking the inputs first.");
    return { key, plan };
  }
}

/** The part of the state that follows from the program's options. */
export function planned(
  key: string,
  { secrets, learned, unchecked, timeouts, retention }: Plan,
): Pick<State, "key" | "secrets" | "learned" | "unchecked" | "deleteTimeout" | "retention"> {
  return { key, secrets, learned, unchecked, deleteTimeout: timeouts?.delete, retention };
}
