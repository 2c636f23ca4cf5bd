import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { dynamic } from "@pulumi/pulumi";
import { UNKNOWN } from "../../../core/values/unknown";
import type { ValueMap } from "../../../core/values/value";
import type { Command } from "./command";
import { type Found, Plugin, type Provider, type Written } from "./plugin";
import { isProvider, type Resource, splitReference } from "./resource";

/** A provider keeps its id through a rename. A new one has none in a preview. */
const keyOf = ({ urn, id }: Pick<Resource, "urn" | "id">): string => (id === UNKNOWN ? urn : id);

/** The provider of providers. Each has a process of its own, and new settings start another. */
export class Registry implements Provider {
  private readonly plugins = new Map<string, Plugin>();

  constructor(private readonly command: Command) {}

  /** Nothing for a component. A provider that the program has not changed runs on its stored settings. */
  providerOf(resource: Resource): Provider | undefined {
    if (!resource.custom) return undefined;
    if (isProvider(resource)) return this;
    const key = keyOf(splitReference(resource.provider ?? ""));
    const running = this.plugins.get(key);
    if (running) return running;
    const stored = this.command.snapshot.base.find((old) => isProvider(old) && old.id === key);
    if (!stored) throw new Error(`could not find provider ${resource.provider}`);
    return this.start(key, stored.inputs);
  }

  async check(_olds: ValueMap, news: ValueMap): Promise<ValueMap> {
    return news;
  }

  async diff(old: Resource, news: ValueMap): Promise<dynamic.DiffResult> {
    return { changes: !isDeepStrictEqual(old.inputs, news) };
  }

  async read(old: Found): Promise<Found> {
    return old;
  }

  create(next: Resource): Promise<Written> {
    return this.update({ ...next, id: this.command.preview ? UNKNOWN : randomUUID() }, next);
  }

  async update({ id }: Resource, { urn, inputs }: Resource): Promise<Written> {
    this.start(keyOf({ urn, id }), inputs);
    return { id, outputs: inputs };
  }

  async delete(): Promise<void> {}

  private start(key: string, config: ValueMap): Plugin {
    const plugin = new Plugin(this.command, config);
    this.plugins.set(key, plugin);
    return plugin;
  }
}
