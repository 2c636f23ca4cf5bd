// All that the test stack knows of how the library is built inside.
import type * as pulumi from "@pulumi/pulumi";
import { loaderFor } from "../../core/dynamic-host/loader";
import { toProvider } from "../../core/dynamic-host/provider";
import { RunStore } from "../../core/dynamic-host/run-store";
import { type StoredResources, storedResourcesIn } from "../../core/dynamic-host/stack";
import { skippingPauses } from "../../core/http/clock";
import type { Definition } from "../../core/lifecycle/definition";
import { Session } from "../../core/lifecycle/session";
import { resourceClass } from "../../core/program/resource";
import type { Value } from "../../core/values/value";
import type { Message } from "./types";

export { META } from "../../core/dynamic-host/codec";
export { logIn } from "../../core/dynamic-host/creation-log";
export type { Definition };
export { RunStore, skippingPauses };

/** One command, as its provider processes see it. They all get the same object. */
export interface Run {
  readonly env: Readonly<Record<string, string | undefined>>;
  log(level: Message["level"], text: string, urn: string | undefined): void;
  readonly store: RunStore;
  /** What `readStackResourceOutputs` answers at this moment. */
  storedResources(): unknown;
}

export type ResourceClass = new (
  name: string,
  args: object,
  options: pulumi.CustomResourceOptions,
) => pulumi.CustomResource;

/** Starts a provider process. The function returned does there what a resource's `__provider` would. */
export function startProcess(run: Run): (definition: Definition) => pulumi.dynamic.ResourceProvider {
  const readStack = async (): Promise<StoredResources> => storedResourcesIn(run.storedResources() as Value);
  const session = new Session({
    env: { ...run.env },
    log: async ({ level, text, urn }) => run.log(level, text, urn),
    store: run.store,
    readStack,
    exportStack: readStack,
  });
  return (definition) => toProvider(session, definition);
}

export const classFor = (definition: Definition): ResourceClass => resourceClass(definition) as ResourceClass;

/** The text of `__provider`. */
export const loaderOf = (definition: Definition): string => loaderFor(definition.token);
