// All that the test stack knows of how the library is built inside.
import type * as pulumi from "@pulumi/pulumi";
import { skippingPauses } from "../../core/http/clock";
import type { Definition } from "../../core/lifecycle/definition";
import { Host } from "../../core/lifecycle/host";
import { loaderFor } from "../../core/lifecycle/loader";
import { toProvider } from "../../core/lifecycle/provider";
import { resourceClass } from "../../core/program/resource";
import type { Resource } from "./engine/resource";
import type { Note } from "./types";

export { META } from "../../core/lifecycle/request";
export type { Definition };
export { skippingPauses };

/** One command, as its provider processes see it. They all get the same object. */
export interface Run {
  readonly env: Readonly<Record<string, string | undefined>>;
  log(level: Note["level"], text: string, urn: string | undefined): void;
  /** What the backend holds at this moment, or nothing before the stack's first checkpoint. */
  checkpoint(): readonly Resource[] | undefined;
}

export type ResourceClass = new (
  name: string,
  args: object,
  options: pulumi.CustomResourceOptions,
) => pulumi.CustomResource;

/** Starts a provider process. The function returned does there what a resource's `__provider` would. */
export function startProcess(run: Run): (definition: Definition) => pulumi.dynamic.ResourceProvider {
  const host = new Host({ ...run.env }, async ({ level, text, urn }) => run.log(level, text, urn));
  return (definition) => toProvider(host, definition);
}

export const classFor = (definition: Definition): ResourceClass => resourceClass(definition) as ResourceClass;

/** The text of `__provider`. */
export const loaderOf = (definition: Definition): string => loaderFor(definition.token);
