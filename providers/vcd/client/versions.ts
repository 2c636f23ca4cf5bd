import { SteadyError } from "../../../kit";
import { childrenOf, textOf, type Xml } from "./xml";

const OLDEST = "36.0";
/** The newest version whose documents we know. */
const NEWEST = "39.1";

export const compareVersions = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

/** The newest known version on offer or, from a server that has dropped them all, its oldest. */
export function chooseVersion(supported: Xml): string {
  const offered = childrenOf(supported, "versions:VersionInfo")
    .map((info) => textOf(info, "versions:Version")?.trim() ?? "")
    .filter((version) => /^\d+\.\d+$/.test(version))
    .sort(compareVersions);
  const usable = offered.filter((version) => compareVersions(version, OLDEST) >= 0);
  const chosen = usable.findLast((version) => compareVersions(version, NEWEST) <= 0) ?? usable[0];
  if (chosen !== undefined) return chosen;
  throw new SteadyError(
    `API ${OLDEST} (Cloud Director 10.3) or later is needed, but the server's newest is ${offered.at(-1) ?? "not stated"}.`,
  );
}
