import { formatPath } from "../core/values/path";
import { spellingOf } from "./forms";
import type { Match } from "./match/rows";
import { levelOf } from "./match/standing";
import type { Cause, Finding, Resource } from "./model";
import type { Row, Version } from "./tables/rows";

/** What will happen and what to do, each as a sentence. */
export interface Advice {
  readonly why: string;
  readonly fix: string;
}

export function finding(
  rule: Cause,
  { name, urn }: Resource,
  path: string,
  certain: boolean,
  { why, fix }: Advice,
): Finding {
  const level = certain ? "mandatory" : "advisory";
  return {
    rule,
    level,
    resource: name,
    ...(urn === undefined ? {} : { urn }),
    path,
    message: `${path}: ${why} ${fix}`,
  };
}

function formAdvice({ form, keys }: Row): Advice | undefined {
  if (!form) return undefined;
  const { manner } = spellingOf(form);
  return {
    why: `The server stores this ${keys ? "key" : "value"} ${manner}, so it will show as changed again after each update.`,
    fix: `Write it ${manner}.`,
  };
}

function named({ pulumi, terraform }: Version): string {
  const names = [pulumi && `the Pulumi provider ${pulumi}`, terraform && `the Terraform provider ${terraform}`];
  return names.filter(Boolean).join(" and ");
}

/** The versions that a row speaks of. */
function evidence({ verified, curedIn }: Row): string {
  const how = verified?.by === "run" ? "reproduced with" : "read in the source of";
  return (verified ? ` This was ${how} ${named(verified)}.` : "") + (curedIn ? ` It ends with ${named(curedIn)}.` : "");
}

export function rowFinding(
  row: Row,
  resource: Resource,
  { spot, partner, isLookAlike }: Match,
  ofCause: Advice,
): Finding {
  const general = formAdvice(row) ?? ofCause;
  const other = partner ? ` The other resource is ${JSON.stringify(partner.name)} (${partner.type}).` : "";
  const doubt = isLookAlike ? " Their values differ only in order or spelling, which may matter in this field." : "";
  const advice = { why: (row.why ?? general.why) + other + doubt + evidence(row), fix: row.fix ?? general.fix };
  const isCertain = !isLookAlike && levelOf(row, resource) === "mandatory";
  return finding(row.cause, resource, formatPath(spot.path), isCertain, advice);
}

/** One finding for each place of one resource, and a mandatory one before an advisory one. */
export function distinct(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings;
  const byPath = new Map<string, Finding>();
  for (const next of findings) {
    const first = byPath.get(next.path);
    if (!first || (first.level === "advisory" && next.level === "mandatory")) byPath.set(next.path, next);
  }
  return [...byPath.values()];
}
