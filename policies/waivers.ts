import { checkWaivers } from "./input";
import type { Finding, Waiver } from "./model";
import { rules } from "./rules";

/** Checks the waivers, and gives a test for the findings that none of them covers. */
export function notWaived(waivers: readonly Waiver[]): (finding: Finding) => boolean {
  checkWaivers(
    waivers,
    rules.map(({ name }) => name),
  );
  const waived = new Set(waivers.map(({ rule, resource }) => `${rule} ${resource}`));
  return ({ rule, resource, urn = resource }) => !waived.has(`${rule} ${resource}`) && !waived.has(`${rule} ${urn}`);
}
