import type { dynamic } from "@pulumi/pulumi";
import type { ValueMap } from "../values/value";
import { check } from "./check";
import { create } from "./create";
import type { Definition } from "./definition";
import { diff } from "./diff";
import type { Host } from "./host";
import { loaderFor } from "./loader";
import { PartialFailure } from "./operation";
import { read } from "./read";
import { remove } from "./remove";
import { sealState } from "./secrets";
import type { State } from "./state";
import { update } from "./update";

export type ResourceProvider = Required<dynamic.ResourceProvider<ValueMap, ValueMap>>;

export function toProvider(host: Host, definition: Definition): ResourceProvider {
  /** The dynamic host keeps the object of an error that has these three properties, but adds no loader to it. */
  const keepingPartial = (writing: Promise<State>): Promise<State> =>
    writing.catch((error: unknown) => {
      if (!(error instanceof PartialFailure)) throw error;
      const properties = { ...sealState(definition, error.state), __provider: loaderFor(definition.token) };
      throw Object.assign(error, { id: error.state.id, properties, reasons: [error.message] });
    });
  return {
    // Other calls can overtake this one, so it must not wait for anything.
    configure: async ({ config }) => {
      host.config = config;
    },
    check: (olds, news) => check(host, definition, olds, news),
    diff: (_id, olds, news) => diff(host, definition, olds, news),
    read: (id, props = {}) => read(host, definition, id, props),
    create: async (inputs) => {
      const state = await keepingPartial(create(host, definition, inputs));
      return { id: state.id, outs: sealState(definition, state) };
    },
    update: async (_id, olds, news) => ({
      outs: sealState(definition, await keepingPartial(update(host, definition, olds, news))),
    }),
    delete: (_id, olds) => remove(host, definition, olds),
  };
}
