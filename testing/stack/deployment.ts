import * as pulumi from "@pulumi/pulumi";
import pLimit from "p-limit";
import type { Definition } from "../../core/lifecycle/definition";
import { typeTokenFor } from "../../core/lifecycle/loader";
import { register } from "../../core/program/registration";
import { trackingIn } from "../../core/program/tracked";
import { parsePath } from "../../core/values/path";
import { UNKNOWN } from "../../core/values/unknown";
import type { Value, ValueMap } from "../../core/values/value";
import type { Plugin, Written } from "./plugin";
import { type Declaration, type Note, type Op, type Stored, urnOf } from "./types";
import { fromProgram, inClear, mapSecrets, resetPath, withSecretKeys } from "./wire";

const PARALLEL = 8;

export type Plugins = (definition: Definition) => Plugin;

/** One command's steps. It changes `state` as it goes, so a preview is given a copy. */
export class Deployment {
  ops: Record<string, Op> = {};
  readonly checked: Record<string, ValueMap> = {};
  readonly errors: Note[] = [];
  private readonly limit = pLimit(PARALLEL);
  /** What dependents see of each resource that is done. */
  private readonly seen = new Map<string, ValueMap>();

  constructor(
    private readonly state: Stored[],
    private readonly preview: boolean,
  ) {}

  async refresh(plugins: Plugins): Promise<void> {
    const refreshOne = async (old: Stored): Promise<void> => {
      const plugin = plugins(old.definition);
      const found = await plugin.read(old);
      const { changes } = found ? await plugin.diff({ ...old, ...found }, old.inputs) : { changes: true };
      if (!old.replaced) this.ops[old.name] = !found ? "delete" : changes ? "update" : "same";
      if (found) Object.assign(old, found, { initErrors: undefined });
      else this.forget(old);
    };
    await Promise.all([...this.state].map((old) => this.attempt(old.name, () => refreshOne(old))));
  }

  /** Resources that do not depend on a failed one go on, but after a failure nothing more is deleted. */
  async deploy(plugins: Plugins, program: readonly Declaration[], replace: readonly string[]): Promise<void> {
    this.ops = {};
    const atStart = Object.fromEntries(
      this.state
        .filter(({ replaced }) => !replaced)
        .map(({ name, definition, outputs }) => {
          const type = typeTokenFor(definition.token);
          return [urnOf(name, type), { type, outputs: inClear(outputs) }];
        }),
    );
    const done = new Map<string, Promise<boolean>>();
    for (const declaration of program) {
      const { name, definition, options } = declaration;
      const needed = Promise.all((options.dependsOn ?? []).map((other) => done.get(other)));
      const step = async (): Promise<void> => {
        const { props, ignored } = await this.registered(declaration, atStart);
        await this.step(plugins(definition), declaration, props, ignored, replace.includes(name));
      };
      done.set(
        name,
        needed.then((results) => results.every(Boolean) && this.attempt(name, step)),
      );
    }
    await Promise.all(done.values());
    const isDeclared = (old: Stored): boolean => program.some((declaration) => isOf(declaration, old));
    await this.deleteAll(
      plugins,
      this.state.filter((old) => !isDeclared(old)),
    );
  }

  private async registered(
    { name, definition, args, options }: Declaration,
    atStart: Parameters<typeof trackingIn>[0],
  ): Promise<{ props: ValueMap; ignored: readonly string[] }> {
    const output = (resource: string, key: string): unknown => {
      const values = options.dependsOn?.includes(resource) ? this.seen.get(resource) : undefined;
      if (!values) throw new Error(`List ${resource} in dependsOn to use its outputs.`);
      const value = values[key] ?? (this.preview && this.ops[resource] !== "same" ? UNKNOWN : null);
      return mapSecrets(value, (inner) => pulumi.secret(inClear(inner)));
    };
    const { dependsOn: _, ...given } = options;
    const { props, opts } = register(definition, name, typeof args === "function" ? args(output) : args, given, {
      preview: this.preview,
      urn: async (resource, type) => urnOf(resource, type),
      tracking: async (urn, type, imports) => trackingIn(atStart, urn, type, imports),
    });
    return { props: (await fromProgram(props)) as ValueMap, ignored: opts.ignoreChanges ?? [] };
  }

  private async step(
    plugin: Plugin,
    declaration: Declaration,
    props: ValueMap,
    ignored: readonly string[],
    isForced: boolean,
  ): Promise<void> {
    const { name, definition, options } = declaration;
    const stored = this.state.find((old) => isOf(declaration, old));
    const keep = (written: Written, inputs: ValueMap, old: Stored | undefined): void => {
      const outputs = withSecretKeys(written.outputs, options.additionalSecretOutputs ?? []);
      const resource = { name, definition, options, ...written, inputs, outputs };
      if (old) Object.assign(old, resource);
      else this.state.push(resource);
      this.seen.set(name, { ...inputs, ...outputs, id: written.id });
      if (written.initErrors) throw new Error(written.initErrors.join("\n"));
    };
    const plan = (op: Op, inputs: ValueMap): boolean => {
      this.ops[name] = op;
      this.checked[name] = inClear(inputs);
      return !this.preview;
    };
    const foresee = (inputs: ValueMap, id: string): void => void this.seen.set(name, { ...inputs, id });

    if (options.id !== undefined) {
      plan("read", props);
      const found = await plugin.read({ id: options.id, inputs: props, outputs: props });
      if (!found) throw new Error(`resource '${options.id}' does not exist`);
      return keep(found, props, stored);
    }

    const old = stored?.options.id === undefined ? stored : undefined;
    let deletesFirst = options.deleteBeforeReplace;
    // `--replace` asks neither `diff` nor a `check` that sees the old inputs.
    if (old && !isForced) {
      const news = ignored.reduce<Value | undefined>(
        (next, path) => resetPath(parsePath(path), old.inputs, next),
        props,
      );
      const inputs = await plugin.check(old.inputs, news as ValueMap);
      const { changes, replaces = [], deleteBeforeReplace } = await plugin.diff(old, inputs);
      if (!changes && !old.initErrors) {
        plan("same", inputs);
        return keep(old, inputs, old);
      }
      if (!changes || replaces.length === 0) {
        if (!plan("update", inputs)) return foresee(inputs, old.id);
        const written = await plugin.update(old, inputs);
        return keep(written, written.initErrors ? old.inputs : inputs, old);
      }
      deletesFirst ??= deleteBeforeReplace;
    }

    const inputs = await plugin.check({}, props);
    if (!plan(old ? "replace" : "create", inputs)) return foresee(inputs, UNKNOWN);
    if (old && deletesFirst) await this.delete(plugin, old);
    const written = await plugin.create(inputs);
    if (stored) stored.replaced = true;
    keep(written, inputs, undefined);
  }

  private async deleteAll(plugins: Plugins, doomed: readonly Stored[]): Promise<void> {
    for (let left = doomed; left.length > 0 && this.errors.length === 0; ) {
      const needed = new Set(left.flatMap(({ options }) => options.dependsOn ?? []));
      const free = left.filter(({ name }) => !needed.has(name));
      const deleteOne = (old: Stored): Promise<boolean> => {
        const op = this.ops[old.name];
        if (op === undefined || op === "same") this.ops[old.name] = "delete";
        return this.attempt(old.name, () => this.delete(plugins(old.definition), old));
      };
      await Promise.all((free.length > 0 ? free : left).map(deleteOne));
      left = left.filter((old) => this.state.includes(old));
    }
  }

  private async delete(plugin: Plugin, old: Stored): Promise<void> {
    if (!this.preview && !old.options.retainOnDelete && old.options.id === undefined) await plugin.delete(old);
    this.forget(old);
  }

  private forget(old: Stored): void {
    this.state.splice(this.state.indexOf(old), 1);
  }

  private async attempt(resource: string, work: () => Promise<void>): Promise<boolean> {
    try {
      await this.limit(work);
      return true;
    } catch (error) {
      this.errors.push({ resource, level: "error", text: error instanceof Error ? error.message : String(error) });
      return false;
    }
  }
}

function isOf({ name, definition }: Declaration, old: Stored): boolean {
  return !old.replaced && old.name === name && old.definition.token === definition.token;
}
