import { checkOptions, checkResources } from "./input";
import type { Finding, Resource, Waiver } from "./model";
import { rules } from "./rules";
import { Stack } from "./stack";
import { notWaived } from "./waivers";

export { UNKNOWN } from "../core/values/unknown";
export type { Cause, Finding, Resource, Waiver } from "./model";

export interface EvaluateOptions {
  /** The time of the run, which clock values are recognised by. The present by default. */
  now?: Date;
  waivers?: readonly Waiver[];
}

/** Runs the rules of the policy pack on the inputs of a stack's resources, without Pulumi. */
export function evaluate(resources: readonly Resource[], options: EvaluateOptions = {}): Finding[] {
  checkResources(resources);
  checkOptions(options);
  const { now = new Date(), waivers = [] } = options;
  const stands = notWaived(waivers);
  const stack = new Stack(resources);
  const context = { now };
  return rules
    .flatMap((rule) => [
      ...resources.flatMap((resource) => rule.inResource?.(resource, context) ?? []),
      ...(rule.inStack?.(stack, context) ?? []),
    ])
    .filter(stands);
}
