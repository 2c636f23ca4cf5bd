import type { dynamic } from "@pulumi/pulumi";
import { skippingPauses } from "../../core/http/clock";
import type { Definition } from "../../core/lifecycle/definition";
import type { Host } from "../../core/lifecycle/host";
import { loaderFor } from "../../core/lifecycle/loader";
import { type ResourceProvider, toProvider } from "../../core/lifecycle/provider";
import { hasUnknown } from "../../core/values/unknown";
import type { ValueMap } from "../../core/values/value";
import type { Stored } from "./types";
import { fromProvider, inClear, remark } from "./wire";

/** What a create or an update left behind. With `initErrors`, it failed half way. */
export type Written = Pick<Stored, "id" | "outputs" | "initErrors">;

/** One definition's provider as the engine sees it: behind the wire and the SDK's dynamic host. */
export class Plugin {
  private readonly provider: ResourceProvider;

  constructor(
    host: Host,
    private readonly definition: Definition,
    private readonly settle: (() => unknown) | undefined,
    private readonly isKilled: () => boolean = () => false,
  ) {
    this.provider = toProvider(host, definition);
  }

  async check(olds: ValueMap, news: ValueMap): Promise<ValueMap> {
    const { inputs, failures = [] } = await this.call(() => this.provider.check(inClear(olds), inClear(news)));
    if (failures.length > 0) throw new Error(failures.map(({ reason }) => reason).join("\n"));
    return this.received(inputs, news);
  }

  diff({ id, outputs }: Stored, news: ValueMap): Promise<dynamic.DiffResult> {
    return this.call(() => this.provider.diff(id, inClear(outputs), inClear(news)));
  }

  async read(old: Pick<Stored, "id" | "inputs" | "outputs">): Promise<typeof old | undefined> {
    const { id, props, inputs } = await this.call(() => this.provider.read(old.id, inClear(old.outputs)));
    if (!id) return undefined;
    return {
      id,
      outputs: this.received(props, old.outputs),
      inputs: inputs ? this.received(inputs, old.inputs) : old.inputs,
    };
  }

  create(inputs: ValueMap): Promise<Written> {
    return this.write(inputs, () => this.provider.create(inClear(inputs)));
  }

  update({ id, outputs }: Stored, inputs: ValueMap): Promise<Written> {
    return this.write(inputs, async () => ({
      id,
      ...(await this.provider.update(id, inClear(outputs), inClear(inputs))),
    }));
  }

  delete({ id, outputs }: Stored): Promise<void> {
    return this.call(() => this.provider.delete(id, inClear(outputs)));
  }

  private async write(inputs: ValueMap, work: () => Promise<dynamic.CreateResult>): Promise<Written> {
    if (hasUnknown(inputs)) throw new Error("An input is unknown outside a preview.");
    try {
      const { id, outs } = await this.call(work);
      if (typeof id !== "string" || id === "") throw new Error("The provider returned no id.");
      return { id, outputs: this.received(outs, inputs), initErrors: undefined };
    } catch (error) {
      const { id, properties, reasons } = error as { id?: string; properties?: object; reasons?: string[] };
      if (!id) throw error;
      return { id, outputs: remark(fromProvider(properties) as ValueMap, inputs), initErrors: reasons ?? [] };
    }
  }

  private received(values: object | undefined, like: ValueMap): ValueMap {
    return remark(fromProvider({ ...values, __provider: loaderFor(this.definition.token) }) as ValueMap, like);
  }

  private async call<T>(work: () => Promise<T>): Promise<T> {
    const survive = (): void => {
      if (this.isKilled()) throw new Error("The command was killed.");
    };
    const { settle } = this;
    survive();
    return (settle ? skippingPauses(settle, work) : work()).finally(survive);
  }
}
