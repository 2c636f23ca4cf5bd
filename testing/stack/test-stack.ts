import { isDeepStrictEqual } from "node:util";
import { Host } from "../../core/lifecycle/host";
import { typeTokenFor } from "../../core/lifecycle/loader";
import { META } from "../../core/lifecycle/request";
import type { Environment } from "../../core/lifecycle/system";
import type { ValueMap } from "../../core/values/value";
import { Deployment, type Plugins } from "./deployment";
import { Plugin } from "./plugin";
import {
  type Declaration,
  type DeclaredArgs,
  type DeclareOptions,
  type Defined,
  definitionOf,
  type Note,
  type Result,
  type Stored,
  urnOf,
} from "./types";
import { inClear, mapSecrets } from "./wire";

/** A simulator fits as it is. */
export interface TestStackOptions {
  /** All that the provider sees of the environment; the process's own is never used. */
  readonly env?: Environment | undefined;
  /** Stack config, with keys such as `awx:host`. */
  readonly config?: Readonly<Record<string, string>> | undefined;
  /** If given, it is called in place of each pause between retries or polls, which then takes no time. */
  readonly settle?: (() => unknown) | undefined;
}

export interface CommandOptions {
  /** Returns a failed result, which is otherwise thrown. */
  readonly mayFail?: boolean;
  /** Once this is true no step starts, and the results of those under way are lost. Cut the server off as well. */
  readonly isKilled?: () => boolean;
}

export interface UpOptions extends CommandOptions {
  readonly refresh?: boolean;
  /** The resources to replace, as `--replace` does. */
  readonly replace?: readonly string[];
}

/** A stand-in for Pulumi's engine that drives real definitions in this process. Each command gets a new provider. */
export class TestStack {
  env: Record<string, string | undefined>;
  config: Record<string, string>;
  settle: (() => unknown) | undefined;
  private readonly program = new Map<string, Declaration>();
  private readonly state: Stored[] = [];
  /** A refresh and a destroy use the config of the last `up`, as in the engine. */
  private storedConfig: Record<string, string> = {};

  constructor({ env, config, settle }: TestStackOptions = {}) {
    this.env = { ...env };
    this.config = { ...config };
    this.settle = settle;
  }

  /** Adds a resource to the program, or edits it. */
  declare(name: string, defined: Defined, args: DeclaredArgs, options: DeclareOptions = {}): this {
    const earlier = [...this.program.keys(), name];
    const missing = options.dependsOn?.find((other) => !earlier.slice(0, earlier.indexOf(name)).includes(other));
    if (missing !== undefined) throw new Error(`${name} depends on ${missing}, which must be declared before it.`);
    const definition = definitionOf(defined);
    this.program.set(name, { name, definition, args, options });
    // The installed code runs for every operation.
    for (const old of this.state) if (old.definition.token === definition.token) old.definition = definition;
    return this;
  }

  /** Takes a resource out of the program. The next `up` deletes it. */
  remove(name: string): this {
    if (!this.program.delete(name)) throw new Error(`The program has no resource named ${name}.`);
    return this;
  }

  /** `pulumi up --skip-preview`. */
  up(options: UpOptions = {}): Promise<Result> {
    return this.deploy("up", options);
  }

  preview(options: UpOptions = {}): Promise<Result> {
    return this.deploy("preview", options);
  }

  refresh(options: CommandOptions = {}): Promise<Result> {
    return this.run("refresh", options, (deployment, start) => deployment.refresh(start(this.storedConfig)));
  }

  destroy(options: CommandOptions = {}): Promise<Result> {
    return this.run("destroy", options, (deployment, start) => deployment.deploy(start(this.storedConfig), [], []));
  }

  /** `pulumi preview --refresh --expect-no-changes`. */
  async assertSettled(): Promise<void> {
    const { changes, text } = await this.preview({ refresh: true });
    const planned = Object.entries(changes).map(([name, op]) => `${op} ${name}`);
    if (planned.length > 0) throw new Error(`A refreshing preview plans to ${planned.join(", ")}.\n${text}`.trim());
  }

  /** Whether state holds the resource. */
  has(name: string): boolean {
    return this.state.some((old) => old.name === name && !old.replaced);
  }

  id(name: string): string {
    return this.stored(name).id;
  }

  /** The stored outputs in clear, without the library's own. */
  outputs(name: string): ValueMap {
    return visible(this.stored(name).outputs);
  }

  inputs(name: string): ValueMap {
    return visible(this.stored(name).inputs);
  }

  /** The state as a backend would hold it, with a placeholder for each ciphertext. */
  stateText(): string {
    const sealed = (values: ValueMap): unknown => mapSecrets(values, () => ({ ciphertext: "[secret]" }));
    const resources = this.state.map(({ name, definition, id, inputs, outputs, initErrors, replaced }) => {
      const urn = urnOf(name, typeTokenFor(definition.token));
      return { urn, id, inputs: sealed(inputs), outputs: sealed(outputs), initErrors, delete: replaced };
    });
    return JSON.stringify(resources, undefined, 2);
  }

  /** Changes a resource's state in place, as between `stack export` and `stack import`. */
  editState(name: string, edit: (resource: Pick<Stored, "id" | "inputs" | "outputs" | "initErrors">) => void): void {
    edit(this.stored(name));
  }

  /** `pulumi state delete`: the object stays on the server. */
  forget(name: string): void {
    this.state.splice(this.state.indexOf(this.stored(name)), 1);
  }

  private stored(name: string): Stored {
    const found = this.state.find((old) => old.name === name && !old.replaced);
    if (!found) throw new Error(`The state has no resource named ${name}.`);
    return found;
  }

  private deploy(command: "up" | "preview", options: UpOptions): Promise<Result> {
    return this.run(command, options, async (deployment, start) => {
      const plugins = start(this.config);
      if (options.refresh) {
        await deployment.refresh(
          isDeepStrictEqual(this.config, this.storedConfig) ? plugins : start(this.storedConfig),
        );
        if (deployment.errors.length > 0) return;
      }
      if (command === "up") this.storedConfig = { ...this.config };
      await deployment.deploy(plugins, [...this.program.values()], options.replace ?? []);
    });
  }

  private async run(
    command: string,
    { mayFail, isKilled }: CommandOptions,
    work: (deployment: Deployment, start: (config: Record<string, string>) => Plugins) => Promise<void>,
  ): Promise<Result> {
    const messages: Note[] = [];
    const start = (config: Record<string, string>): Plugins => {
      const host = new Host({ ...this.env }, async ({ urn, level, text }) => {
        messages.push({ resource: urn?.split("::").slice(3).join("::"), level, text });
      });
      host.config = { get: (key) => config[key] };
      return (definition) => new Plugin(host, definition, this.settle, isKilled);
    };
    const preview = command === "preview";
    const deployment = new Deployment(preview ? this.state.map((old) => ({ ...old })) : this.state, preview);
    await work(deployment, start);

    const { ops, checked, errors } = deployment;
    const text = [...messages, ...errors].map((note) => `${note.resource}: ${note.level}: ${note.text}`).join("\n");
    if (errors.length > 0 && !mayFail) throw new Error(`${command} failed:\n${text}`);
    const changes = Object.fromEntries(Object.entries(ops).filter(([, op]) => op !== "same" && op !== "read"));
    return { ops, changes, checked, messages, errors, text };
  }
}

function visible({ [META]: _meta, __provider: _provider, ...values }: ValueMap): ValueMap {
  return inClear(values);
}
