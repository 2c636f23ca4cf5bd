import { kindsEquating, type RecognizedKind } from "../../core/kinds/recognize";
import type { Path } from "../../core/values/path";
import { hasUnknown } from "../../core/values/unknown";
import type { Value } from "../../core/values/value";
import type { Cause } from "../../policies/model";
import { hasSecret } from "./masked";

export interface Respelling {
  /** The name of the policy pack's rule for it. */
  cause: Cause;
  /** The kind under which both values are one. */
  kind: RecognizedKind;
}

const EXACT = /passw|passphrase|secret|token/i;
const ORDERED = /args|arguments|command|entrypoint|order|priorit|rules|steps|stages|layers|chain|servers/i;
const KEEPS_CASE = /path|file|script|command|args|data|content|description|tags|labels|env|key|prefix|ur[il]/i;
const KEEPS_SLASH = /prefix|key|source|pattern|script|command|args|tags/i;
const VERSION = /version|tags?$/i;

/** Each kind's cause, and the fields in which such a difference usually has a meaning. */
const CAUSES: Record<RecognizedKind, readonly [cause: Cause, notIn?: RegExp]> = {
  empty: ["empty-value"],
  set: ["set-as-list", ORDERED],
  ip: ["address-form"],
  cidr: ["address-form"],
  mac: ["address-form"],
  url: ["address-form"],
  dnsName: ["address-form", KEEPS_CASE],
  finalSlash: ["address-form", KEEPS_SLASH],
  boolean: ["unit-form"],
  number: ["unit-form", VERSION],
  timestamp: ["unit-form"],
  duration: ["unit-form", VERSION],
  quantity: ["unit-form", VERSION],
  json: ["serialized-document"],
  iamPolicy: ["serialized-document"],
  yaml: ["serialized-document", /script|command|userData/i],
  pem: ["text-framing"],
  sshKey: ["text-framing"],
  text: ["text-framing"],
  base64: ["text-framing"],
  caseInsensitive: ["letter-case", KEEPS_CASE],
};

/** Why two different values are probably one, if they are. The field's name may speak against it. */
export function respellingOf(path: Path, a: Value | undefined, b: Value | undefined): Respelling | undefined {
  if ([a, b].some((value) => hasUnknown(value) || hasSecret(value))) return undefined;
  const names = path.filter((segment) => typeof segment === "string");
  if (EXACT.test(names.at(-1) ?? "") && typeof a === "string" && typeof b === "string") return undefined;
  const field = /^(tags|labels)/i.test(names.at(-2) ?? "") ? "tags" : (names.at(-1) ?? "");
  const kind = kindsEquating(a, b).find((each) => !CAUSES[each][1]?.test(field));
  return kind && { cause: CAUSES[kind][0], kind };
}
