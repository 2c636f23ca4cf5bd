import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import type { dynamic } from "@pulumi/pulumi";
import { hasUnknown } from "../../../core/values/unknown";
import type { ValueMap } from "../../../core/values/value";
import { skippingPauses, startProcess } from "../process";
import { fromProvider, inClear, remark, withoutUnknowns } from "../wire";
import type { Command } from "./command";
import { PROJECT, type Resource } from "./resource";

/** What a create or an update left behind. With `initErrors`, it failed half way. */
export type Written = Pick<Resource, "id" | "outputs" | "initErrors">;
export type Found = Pick<Resource, "id" | "inputs" | "outputs">;

/** The calls that the engine makes for a custom resource. */
export interface Provider {
  check(olds: ValueMap, news: ValueMap): Promise<ValueMap>;
  /** Without `changes`, the engine compares the inputs itself. */
  diff(old: Resource, news: ValueMap): Promise<dynamic.DiffResult>;
  read(old: Found): Promise<Found | undefined>;
  create(next: Resource): Promise<Written>;
  update(old: Resource, next: Resource): Promise<Written>;
  delete(old: Resource): Promise<void>;
}

/** One provider process as the engine sees it: behind the wire and the SDK's dynamic host. */
export class Plugin implements Provider {
  private readonly providers = new Map<string, dynamic.ResourceProvider>();
  private readonly process: ReturnType<typeof startProcess>;
  /** The engine calls no provider whose settings a preview does not know. */
  private readonly isConfigured: boolean;

  constructor(
    private readonly command: Command,
    private readonly config: ValueMap,
  ) {
    this.process = startProcess(command);
    this.isConfigured = !hasUnknown(config);
  }

  async check(olds: ValueMap, news: ValueMap): Promise<ValueMap> {
    if (!this.isConfigured) return news;
    const sent = this.sent(news);
    const { inputs = sent, failures = [] } = (await this.call(news, (to) => to.check?.(inClear(olds), sent))) ?? {};
    if (failures.length > 0) throw new Error(failures.map(({ reason }) => reason).join("\n"));
    return received(inputs, news, news);
  }

  async diff({ id, outputs }: Resource, news: ValueMap): Promise<dynamic.DiffResult> {
    if (!this.isConfigured) return { changes: true };
    return (await this.call(news, (to) => to.diff?.(id, inClear(outputs), inClear(news)))) ?? {};
  }

  async read(old: Found): Promise<Found | undefined> {
    if (!this.isConfigured) return { ...old, outputs: {} };
    const sent = this.sent(old.outputs);
    const result = await this.call(old.outputs, (to) => to.read?.(old.id, sent));
    const { id, props, inputs } = result ?? { id: old.id, props: sent };
    if (!id) return undefined;
    return {
      id,
      outputs: received(props, old.outputs, old.outputs),
      inputs: inputs ? received(inputs, old.outputs, old.inputs) : old.inputs,
    };
  }

  create({ inputs }: Resource): Promise<Written> {
    return this.write("", inputs, (to) => to.create(inClear(inputs)));
  }

  update({ id, outputs }: Resource, { inputs }: Resource): Promise<Written> {
    return this.write(id, inputs, async (to) => ({
      id,
      ...(await to.update?.(id, inClear(outputs), inClear(inputs))),
    }));
  }

  async delete({ id, outputs }: Resource): Promise<void> {
    await this.call(outputs, (to) => to.delete?.(id, inClear(outputs)));
  }

  private async write(
    knownId: string,
    inputs: ValueMap,
    work: (provider: dynamic.ResourceProvider) => Promise<dynamic.CreateResult>,
  ): Promise<Written> {
    if (this.command.preview) return { id: knownId, outputs: this.isConfigured ? inputs : {} };
    if (hasUnknown(inputs)) throw new Error("An input is unknown outside a preview.");
    try {
      const { id, outs } = await this.call(inputs, work);
      if (typeof id !== "string" || id === "") throw new Error("The provider returned no id.");
      return { id, outputs: received(outs, inputs, inputs) };
    } catch (error) {
      const { id, properties, reasons } = error as { id?: string; properties?: object; reasons?: string[] };
      if (!id) throw error;
      return { id, outputs: remark(fromProvider(properties) as ValueMap, inputs), initErrors: reasons ?? [] };
    }
  }

  private sent(values: ValueMap): ValueMap {
    return this.command.preview ? inClear(values) : withoutUnknowns(inClear(values));
  }

  /** Runs `work` on the provider that `values.__provider` stands for. */
  private async call<T>(values: ValueMap, work: (provider: dynamic.ResourceProvider) => T): Promise<Awaited<T>> {
    const { command } = this;
    const { settle } = command;
    const survive = (): void => {
      if (command.isKilled()) throw new Error("The command was killed.");
    };
    const pause = (): unknown => {
      survive();
      return settle?.();
    };
    const run = async (): Promise<T> => work(await this.load(String(inClear(values.__provider ?? null))));
    survive();
    return await (settle ? skippingPauses(pause, run) : run()).finally(survive);
  }

  private async load(loader: string): Promise<dynamic.ResourceProvider> {
    const known = this.providers.get(loader);
    if (known) return known;
    const definition = this.command.definitions.get(loader);
    const provider = definition ? this.process(definition) : evaluate(loader);
    this.providers.set(loader, provider);
    const config = inClear(this.config) as Record<string, string>;
    const get = (key: string): string | undefined => config[key] ?? config[`${PROJECT}:${key}`];
    const require = (key: string): string => get(key) ?? missing(key);
    await provider.configure?.({ config: { get, require } });
    return provider;
  }
}

function missing(key: string): never {
  throw new Error(`Missing required configuration key: ${key}`);
}

/** A hand-written dynamic provider, from the text that the SDK made of it. */
function evaluate(loader: string): dynamic.ResourceProvider {
  const exports: { handler?: () => dynamic.ResourceProvider } = {};
  compileFunction(loader, ["exports", "require"])(exports, createRequire(`${process.cwd()}/`));
  if (!exports.handler) throw new Error("code must be a string: the resource has no __provider.");
  return exports.handler();
}

/** A result, with the loader of `from` and the marks of secrecy of `like`. */
function received(values: object | undefined, from: ValueMap, like: ValueMap): ValueMap {
  return remark(fromProvider({ ...values, __provider: from.__provider }) as ValueMap, like);
}
