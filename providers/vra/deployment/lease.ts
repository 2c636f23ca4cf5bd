import { mapOf, SteadyError, type ValueMap } from "../../../kit";
import type { Deployment } from "../client/model";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const USUAL_KEY = "Lease Expiration Date";

export const EXTEND = "Declare a later `leaseExpireAt`, or extend the lease in the portal.";

export const hasExpired = ({ leaseExpireAt }: Deployment): boolean => Date.parse(leaseExpireAt ?? "") <= Date.now();

export function expiryWarning(live: Deployment): string | undefined {
  if (!hasExpired(live)) return undefined;
  const { leaseExpireAt = "", leaseGracePeriodDays: days } = live;
  const when =
    typeof days === "number"
      ? `on ${new Date(Date.parse(leaseExpireAt) + days * DAY_MS).toISOString().slice(0, 10)}`
      : "after the lease policy's grace period";
  return `The lease ended at ${leaseExpireAt}. The server powers such a deployment off, and deletes it ${when}. ${EXTEND}`;
}

/** @param properties the inputs of the action Change Lease */
export function leaseInputs(date: string, properties: ValueMap): ValueMap {
  const minute = Math.floor(Date.parse(date) / MINUTE_MS) * MINUTE_MS;
  const dates = Object.entries(properties).map(([key, schema]) => [key, mapOf(schema)] as const);
  const [key = USUAL_KEY, schema] =
    dates.find(([name, { format, readOnly }]) => name === USUAL_KEY || (format === "date-time" && !readOnly)) ?? [];
  const { formatMinimum, formatMaximum } = mapOf(schema);
  if (minute > Date.parse(String(formatMaximum)))
    throw new SteadyError(`leaseExpireAt: a lease policy allows no date after ${formatMaximum}.`);
  if (minute < Date.parse(String(formatMinimum)))
    throw new SteadyError(`leaseExpireAt: the server allows no date before ${formatMinimum}.`);
  return { [key]: new Date(minute).toISOString().replace(".000", "") };
}
