import type { Finding, Resource } from "../model";
import type { Cause } from "../tables/rows";
import { type Declared, declaredBy } from "./declared";
import { contestedMemberships } from "./memberships";
import { doubleOwners } from "./owners";
import { dormantSettings, emptyIgnores, overwrittenValues } from "./settings";

export { isDeclared } from "./declared";

/** The other causes are spellings, which our providers settle. */
const IN_RESOURCE: Partial<Record<Cause, (declared: Declared) => Finding[]>> = {
  "ignored-field": dormantSettings,
  "controller-owned": overwrittenValues,
  "ineffective-ignore": emptyIgnores,
};

const IN_STACK: Partial<Record<Cause, (resources: readonly Declared[]) => Finding[]>> = {
  "double-owner": (resources) => [...doubleOwners(resources), ...contestedMemberships(resources)],
};

export function ownFindings(cause: Cause, resource: Resource): Finding[] {
  const check = IN_RESOURCE[cause];
  const declared = check && declaredBy(resource);
  return declared ? check(declared) : [];
}

export function ownStackFindings(cause: Cause, resources: readonly Resource[]): Finding[] {
  return IN_STACK[cause]?.(resources.flatMap((resource) => declaredBy(resource) ?? [])) ?? [];
}
