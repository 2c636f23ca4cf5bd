import { canonicalAs } from "../../core/kinds/catalogue";
import { isUnlikely, misreadsVersion } from "../../core/kinds/field-names";
import { kindsEquating, type RecognizedKind } from "../../core/kinds/recognize";
import { namesCredential } from "../../core/values/credential-names";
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

const CAUSES: Record<RecognizedKind, Cause> = {
  empty: "empty-value",
  set: "set-as-list",
  ip: "address-form",
  cidr: "address-form",
  mac: "address-form",
  url: "address-form",
  dnsName: "address-form",
  finalSlash: "address-form",
  boolean: "unit-form",
  number: "unit-form",
  timestamp: "unit-form",
  duration: "unit-form",
  quantity: "unit-form",
  json: "serialized-document",
  iamPolicy: "serialized-document",
  yaml: "serialized-document",
  pem: "text-framing",
  sshKey: "text-framing",
  text: "text-framing",
  base64: "text-framing",
  caseInsensitive: "letter-case",
};

type Veto = (kind: RecognizedKind) => boolean;

/** A list holds credentials only if it is named for them: `passwords` does, and `tokenPolicies` does not. */
export function isCredentialField(path: Path): boolean {
  const name = path.findLast((segment) => typeof segment === "string") ?? "";
  const isForThem = typeof path.at(-1) === "string" || /(?:passw(?:or)?d|passphrase|secret|token|key)s?$/i.test(name);
  return isForThem && namesCredential(name) === "sure";
}

function kindOf(path: Path, a: Value | undefined, b: Value | undefined, isVetoed: Veto): RecognizedKind | undefined {
  // Only text can be a password, and a duration beside a credential's name, as in `tokenPeriod`, is none.
  const isExact = typeof a === "string" && typeof b === "string" && isCredentialField(path);
  return kindsEquating(a, b).find((kind) => !isVetoed(kind) && (!isExact || kind === "duration"));
}

/** The one kind under which two lists have the same members, as when a server folds names and then sorts them. */
function kindOfMembers(path: Path, a: Value[], b: Value[], isVetoed: Veto): RecognizedKind | undefined {
  if ([...a, ...b].some((item) => typeof item === "object")) return undefined;
  const [inA, inB, member] = [new Set(a), new Set(b), [...path, 0]];
  const strays = [...a.filter((item) => !inB.has(item)), ...b.filter((item) => !inA.has(item))];
  const [first] = strays;
  if (first === undefined) return undefined;
  const kind = (inA.has(first) ? b : a).map((item) => kindOf(member, first, item, isVetoed)).find(Boolean);
  if (!kind) return undefined;
  const [byA, byB] = [a, b].map((list) => new Map(list.map((item) => [canonicalAs(kind, item), item])));
  const hasPartner = (item: Value): boolean => {
    const partner = (inA.has(item) ? byB : byA)?.get(canonicalAs(kind, item));
    return partner !== undefined && kindOf(member, item, partner, isVetoed) !== undefined;
  };
  return strays.every(hasPartner) ? kind : undefined;
}

function respelling(path: Path, a: Value | undefined, b: Value | undefined, isVetoed: Veto): Respelling | undefined {
  if ([a, b].some((value) => hasUnknown(value) || hasSecret(value))) return undefined;
  const kind = kindOf(path, a, b, isVetoed);
  return kind && { cause: CAUSES[kind], kind };
}

/** Why two different values are probably one, if they are. The field's name may speak against it. */
export function respellingOf(path: Path, a: Value | undefined, b: Value | undefined): Respelling | undefined {
  return respelling(path, a, b, (kind) => isUnlikely(kind, path));
}

/** The same for a value that a server was seen to turn into the other, which outweighs a name. `1.10` is still no `1.1`. */
export function observedRespelling(path: Path, a: Value | undefined, b: Value | undefined): Respelling | undefined {
  const isVetoed: Veto = (kind) => misreadsVersion(kind, path);
  const whole = respelling(path, a, b, isVetoed);
  const kind = !whole && Array.isArray(a) && Array.isArray(b) ? kindOfMembers(path, a, b, isVetoed) : undefined;
  return kind ? { cause: CAUSES[kind], kind } : whole;
}
