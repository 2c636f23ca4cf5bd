// Whether a row holds for a resource's provider, and how surely.
import { listOf } from "../memo";
import type { Finding, Resource } from "../model";
import type { Row, Version } from "../tables/rows";
import { isTerraformToken } from "../terraform";
import { versionOf } from "./provider";

const isBefore = (a: string, b: string): boolean => a.localeCompare(b, "en", { numeric: true }) < 0;

/** Whose version a type's provider reports. The engine does not tell a pack, so a token that both give may be either's. */
function countingsOf(row: Row, type: string): (keyof Version)[] {
  if (!isTerraformToken(type)) return ["pulumi"];
  return listOf(row.type).includes(type) ? ["pulumi", "terraform"] : ["terraform"];
}

/** Whether the provider is from after the row's `since` and before its `curedIn`; nothing if that is not known. */
function isAffected(row: Row, resource: Resource): boolean | undefined {
  const { since, curedIn } = row;
  if (!since && !curedIn) return true;
  const version = versionOf(resource);
  const countings = countingsOf(row, resource.type).filter((counting) => since?.[counting] ?? curedIn?.[counting]);
  // A provider of unknown version is most likely a current one.
  if (version === undefined || countings.length === 0) return curedIn ? undefined : true;
  const answers = countings.map((counting) => {
    const [first, cure] = [since?.[counting], curedIn?.[counting]];
    return !(first && isBefore(version, first)) && (!cure || isBefore(version, cure));
  });
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

export function isSpared(row: Row, resource: Resource): boolean {
  return isAffected(row, resource) === false;
}

/** A row about values needs its evidence. One about two resources rests on what the provider says of them. */
export function canBlock({ certain, verified, with: other }: Row): boolean {
  return certain === true && (verified !== undefined || other !== undefined);
}

export function levelOf(row: Row, resource: Resource): Finding["level"] {
  return canBlock(row) && isAffected(row, resource) ? "mandatory" : "advisory";
}
