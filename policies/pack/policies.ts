import type { Policies, ReportViolation, ResourceValidationPolicy, StackValidationPolicy } from "@pulumi/policy";
import type { Finding, Waiver } from "../model";
import type { Rule } from "../rules";
import { observedDiff } from "../rules/observed-diff";
import { LOCK_SETTINGS } from "./lock";
import { Run } from "./run";

type Level = Finding["level"];

/** A policy has one level, so each rule is two policies. */
export const policyName = ({ name }: Rule, level: Level): string => (level === "mandatory" ? name : `${name}-advisory`);

function policyOf(rule: Rule, level: Level, run: Run): ResourceValidationPolicy & StackValidationPolicy {
  const report = (findings: Finding[], violation: ReportViolation): void => {
    for (const finding of findings) if (finding.level === level) violation(finding.message, finding.urn);
  };
  const readsLock = rule === observedDiff;
  return {
    name: policyName(rule, level),
    description: rule.summary,
    enforcementLevel: level,
    ...(readsLock && level === "mandatory" && { configSchema: LOCK_SETTINGS }),
    validateResource: (args, violation) => {
      // The stack's own resource comes first, so the file is read before any remediation needs it.
      if (readsLock) run.observe(args.getConfig(), args);
      report(run.inResource(rule, args), violation);
    },
    validateStack: ({ resources }, violation) => report(run.inStack(rule, resources), violation),
    ...(rule.remediate && level === "mandatory" && { remediateResource: (args) => run.remediate(rule, args) }),
  };
}

/** A policy sees only its own config. This one runs first, on the stack's own resource, and shares the waivers. */
function waiversPolicy(run: Run): ResourceValidationPolicy {
  let isRead = false;
  return {
    name: "waivers",
    description: "Each waiver names a rule, a resource and a reason.",
    enforcementLevel: "mandatory",
    configSchema: { properties: { list: { type: "array", default: [] } } },
    validateResource: ({ getConfig }, violation) => {
      if (isRead) return;
      isRead = true;
      const { list = [], ...others } = getConfig<{ list?: Waiver[] }>();
      for (const key of Object.keys(others))
        violation(`The setting ${JSON.stringify(key)} is unknown. Put waivers in "list".`);
      try {
        run.waive(list);
      } catch (error) {
        violation(`In the policy pack's config, ${(error as Error).message}.`);
      }
    },
  };
}

export function policiesFor(rules: readonly Rule[]): Policies {
  const run = new Run();
  return [
    waiversPolicy(run),
    ...rules.flatMap((rule) => [policyOf(rule, "mandatory", run), policyOf(rule, "advisory", run)]),
  ];
}
