export const VERSIONS = ["36.0", "36.1", "37.0", "37.1", "37.2", "38.0", "38.1", "39.0", "39.1"];

/** Elements that older versions neither send nor accept. */
const SINCE: Record<string, string> = {
  IopsAllocation: "37.0",
  Firmware: "37.1",
  BootRetryEnabled: "37.1",
  BootRetryDelay: "37.1",
  EfiSecureBootEnabled: "37.1",
  NetworkBootProtocol: "37.1",
};

export function existsIn(version: string, element: string): boolean {
  if (element === "iops") return !existsIn(version, "IopsAllocation");
  return !Object.hasOwn(SINCE, element) || VERSIONS.indexOf(version) >= VERSIONS.indexOf(SINCE[element] ?? "");
}
