export const FAILED_CREATION = -1;
const STATUSES: Readonly<Record<string, string>> = {
  [FAILED_CREATION]: "FAILED_CREATION",
  0: "UNRESOLVED",
  1: "RESOLVED",
  2: "DEPLOYED",
  3: "SUSPENDED",
  4: "POWERED_ON",
  5: "WAITING_FOR_INPUT",
  7: "UNRECOGNIZED",
  8: "POWERED_OFF",
  9: "INCONSISTENT_STATE",
  10: "MIXED",
  18: "VAPP_UNDEPLOYED",
  19: "VAPP_PARTIALLY_DEPLOYED",
  20: "PARTIALLY_POWERED_OFF",
  21: "PARTIALLY_SUSPENDED",
};

export const statusTextOf = (status: number): string => STATUSES[status] ?? "UNKNOWN";
