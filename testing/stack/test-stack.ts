import * as pulumi from "@pulumi/pulumi";
import { unpackEach } from "../../core/dynamic-host/packing";
import type { ValueMap } from "../../core/values/value";
import { construct, type Declaration } from "./declarations";
import { execute, type Operation } from "./engine";
import { Command } from "./engine/command";
import { isInternal, isListed, type Resource } from "./engine/resource";
import { classFor, type Definition, loaderOf, META, type ResourceClass } from "./process";
import {
  type CommandOptions,
  type DeclaredArgs,
  type DeclareOptions,
  type Defined,
  definitionOf,
  type Result,
  type UpOptions,
} from "./types";
import { inClear, sealed } from "./wire";

export type { CommandOptions, UpOptions };

/** A simulator fits as it is. */
export interface TestStackOptions {
  /** All that the provider sees of the environment; the process's own is never used. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** Stack config, with keys such as `awx:host`. */
  readonly config?: Readonly<Record<string, string>> | undefined;
  /** If given, it is called in place of each pause between retries or polls, which then takes no time. */
  readonly settle?: (() => unknown) | undefined;
}

/**
 * Runs a program in this process, with the real SDK and the real definitions, under a model of Pulumi's engine.
 * Each command gets new provider processes.
 */
export class TestStack {
  env: Record<string, string | undefined>;
  config: Record<string, string>;
  settle: (() => unknown) | undefined;
  /** What killed runs have left in PULUMI_HOME. Clearing it stands for going on from another machine. */
  readonly unfinished = new Set<string>();
  private readonly declarations = new Map<string, Declaration>();
  private freeForm: (() => unknown) | undefined;
  /** By loader, the code that is installed. It runs for every operation, whatever wrote the state. */
  private readonly definitions = new Map<string, Definition>();
  /** Nothing until the first command that writes. */
  private state: readonly Resource[] | undefined;

  constructor({ env, config, settle }: TestStackOptions = {}) {
    this.env = { ...env };
    this.config = { ...config };
    this.settle = settle;
  }

  /** Adds a resource to the program, or edits it. */
  declare(name: string, defined: Defined, args: DeclaredArgs, options: DeclareOptions = {}): this {
    const earlier = [...this.declarations.keys(), name];
    const missing = options.dependsOn?.find((other) => !earlier.slice(0, earlier.indexOf(name)).includes(other));
    if (missing !== undefined) throw new Error(`${name} depends on ${missing}, which must be declared before it.`);
    const definition = definitionOf(defined);
    const resourceClass = typeof defined === "function" ? (defined as ResourceClass) : classFor(definition);
    this.declarations.set(name, { name, resourceClass, args, options });
    this.install(definition);
    return this;
  }

  /** Takes a resource out of the program. The next `up` deletes it. */
  remove(name: string): this {
    if (!this.declarations.delete(name)) throw new Error(`The program has no resource named ${name}.`);
    return this;
  }

  /** Sets a function that constructs resources as any Pulumi program does. It runs beside what `declare` added. */
  program(program: () => unknown): this {
    this.freeForm = program;
    return this;
  }

  /** `pulumi up --skip-preview`. */
  up(options: UpOptions = {}): Promise<Result> {
    return this.run("up", options);
  }

  preview(options: UpOptions = {}): Promise<Result> {
    return this.run("preview", options);
  }

  refresh(options: CommandOptions = {}): Promise<Result> {
    return this.run("refresh", options);
  }

  destroy(options: Omit<UpOptions, "replace"> = {}): Promise<Result> {
    return this.run("destroy", options);
  }

  /** `pulumi preview --refresh --expect-no-changes`. */
  async assertSettled(): Promise<void> {
    const { changes, text } = await this.preview({ refresh: true });
    const planned = Object.entries(changes).map(([name, op]) => `${op} ${name}`);
    if (planned.length > 0) throw new Error(`A refreshing preview plans to ${planned.join(", ")}.\n${text}`.trim());
  }

  /** Whether state holds the resource. Here and below, a URN serves as well as a name. */
  has(name: string): boolean {
    return this.find(name) !== undefined;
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

  /** The program's resources as a backend would hold them, with a placeholder for each ciphertext. */
  stateText(): string {
    const resources = (this.state ?? []).filter((resource) => !isInternal(resource));
    const stored = resources.map((each) => ({ ...each, inputs: sealed(each.inputs), outputs: sealed(each.outputs) }));
    return JSON.stringify(stored, undefined, 2);
  }

  /** Changes a resource's state in place, as between `stack export` and `stack import`. */
  editState(name: string, edit: (resource: Pick<Resource, "id" | "inputs" | "outputs" | "initErrors">) => void): void {
    edit(this.stored(name));
  }

  /** `pulumi state delete`: the object stays on the server. */
  forget(name: string): void {
    const forgotten = this.stored(name);
    this.state = this.state?.filter((resource) => resource !== forgotten);
  }

  private find(name: string): Resource | undefined {
    return this.state?.find((resource) => !resource.delete && !isInternal(resource) && isListed([name], resource.urn));
  }

  private stored(name: string): Resource {
    const found = this.find(name);
    if (!found) throw new Error(`The state has no resource named ${name}.`);
    return found;
  }

  private install(definition: Definition): void {
    this.definitions.set(loaderOf(definition), definition);
  }

  private async main(): Promise<unknown> {
    pulumi.runtime.registerStackTransformation(({ resource }) => {
      const { definition } = resource.constructor as { definition?: Definition };
      if (definition) this.install(definition);
      return undefined;
    });
    const [, outputs] = await Promise.all([construct(this.declarations.values()), this.freeForm?.()]);
    return outputs;
  }

  private async run(operation: Operation, options: UpOptions): Promise<Result> {
    const { env, config, settle, definitions, unfinished } = this;
    const command = new Command(
      { env, config, settle, definitions, unfinished },
      this.state,
      operation === "preview",
      options,
    );
    await execute(command, operation, () => this.main());
    this.state = command.snapshot.checkpoint();
    const result = command.result();
    if (result.errors.length > 0 && !options.mayFail) throw new Error(`${operation} failed:\n${result.text}`);
    return result;
  }
}

function visible({ [META]: _meta, __provider: _provider, ...values }: ValueMap): ValueMap {
  return unpackEach(inClear(values));
}
