import { typeTokenFor } from "../core/dynamic-host/loader";
import type { Definition } from "../core/lifecycle/definition";
import { checkOptions, checkResources, lockOption } from "./input";
import { declaredVersion } from "./match/provider";
import type { Finding, Resource, Waiver } from "./model";
import type { KitResource } from "./own/declared";
import { rules } from "./rules";
import { Stack } from "./stack";
import { notWaived } from "./waivers";

export { UNKNOWN } from "../core/values/unknown";
export type { Cause, Finding, Resource, Waiver } from "./model";

export interface EvaluateOptions {
  /** The time of the run, which clock values are recognised by. The present by default. */
  now?: Date;
  waivers?: readonly Waiver[];
  /** Classes from `defineResource`. Their resources are then judged by their field declarations. */
  definitions?: readonly { readonly definition: Definition }[];
  /** The content of `steady.lock.json`, as text or parsed, for the rule `observed-diff`. */
  lock?: string | object;
  /** The stack of resources that have no URN. Without it, the lock's entries only advise on those. */
  stack?: string;
}

/** Runs the rules of the policy pack on the inputs of a stack's resources, without Pulumi. */
export function evaluate(resources: readonly Resource[], options: EvaluateOptions = {}): Finding[] {
  checkResources(resources);
  checkOptions(options);
  const { now = new Date(), waivers = [], definitions = [] } = options;
  const byType = new Map(definitions.map(({ definition }) => [typeTokenFor(definition.token), definition]));
  const inputs = new Map(resources.map(({ urn, name, props }) => [urn ?? name, props]));
  const judged = resources.map(
    (resource): KitResource => ({
      ...resource,
      providerVersion: resource.providerVersion ?? declaredVersion(inputs.get(resource.provider ?? "")),
      definition: byType.get(resource.type),
    }),
  );
  const stands = notWaived(waivers);
  const stack = new Stack(judged);
  const context = { now, lock: lockOption(options.lock), stack: options.stack };
  return rules
    .flatMap((rule) => [
      ...judged.flatMap((resource) => rule.inResource?.(resource, context) ?? []),
      ...(rule.inStack?.(stack, context) ?? []),
    ])
    .filter(stands);
}
