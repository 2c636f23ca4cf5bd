import { isCollection, parseDocument } from "yaml";
import type { Path } from "../../core/values/path";
import { hasUnknown } from "../../core/values/unknown";
import type { Value } from "../../core/values/value";
import { equal } from "../../kit/equal";
import { hasSecret } from "./masked";

type Kind = Parameters<typeof equal>[0];

export interface Respelling {
  /** The name of the policy pack's rule for it. */
  cause: string;
  /** The reading under which both values are one. */
  kind: Kind | "text";
}

interface Reading extends Respelling {
  /** Keeps a lenient reading away from text that is not of its kind. */
  fits?: (text: string) => boolean;
  /** Fields in which such a difference usually has a meaning. */
  notIn?: RegExp;
}

const EXACT = /passw|passphrase|secret|token/i;
const ORDERED = /args|arguments|command|entrypoint|order|priorit|rules|steps|stages|layers|chain|servers/i;
const KEEPS_CASE = /path|file|script|command|args|data|content|description|tags|labels|env|key|prefix|ur[il]/i;
const VERSION = /version|tags?$/i;

/** Any text is YAML: a script would be one scalar, with its comments and line breaks dropped. */
const isYaml = (text: string): boolean => isCollection(parseDocument(text, { uniqueKeys: false }).contents);

/** The first that fits names the cause. YAML 1.1 is left out, as only the server knows whether `no` is a word. */
const READINGS: readonly Reading[] = [
  { cause: "empty-value", kind: "empty" },
  { cause: "set-as-list", kind: "set", notIn: ORDERED },
  { cause: "address-form", kind: "ip" },
  { cause: "address-form", kind: "cidr" },
  { cause: "address-form", kind: "mac", fits: (text) => /[:.-]/.test(text) },
  { cause: "unit-form", kind: "boolean" },
  { cause: "unit-form", kind: "number", notIn: VERSION },
  { cause: "unit-form", kind: "timestamp" },
  { cause: "unit-form", kind: "duration", notIn: VERSION },
  { cause: "unit-form", kind: "quantity", notIn: VERSION },
  { cause: "serialized-document", kind: "json", fits: (text) => /^\s*[[{]/.test(text) },
  { cause: "serialized-document", kind: "iamPolicy", fits: (text) => text.includes('"Statement"') },
  { cause: "text-framing", kind: "pem" },
  { cause: "text-framing", kind: "sshKey" },
  { cause: "text-framing", kind: "text" },
  { cause: "serialized-document", kind: "yaml", fits: isYaml, notIn: /script|command|userData/i },
  { cause: "address-form", kind: "url", fits: (text) => text.includes("://") },
  { cause: "letter-case", kind: "caseInsensitive", fits: (text) => !/^\/|:\/\/|\n/.test(text), notIn: KEEPS_CASE },
  { cause: "address-form", kind: "dnsName", fits: (text) => /^[\w*-]+\.[\w.-]+$/.test(text), notIn: KEEPS_CASE },
  { cause: "text-framing", kind: "base64", fits: (text) => text.length >= 16 && /[=\n]|^\S*$/.test(text) },
];

const unframed = (text: string): string => text.replaceAll("\r\n", "\n").trimEnd();

function isOne(kind: Respelling["kind"], a: Value | undefined, b: Value | undefined): boolean {
  if (kind !== "text") return equal(kind, a, b);
  return typeof a === "string" && typeof b === "string" && unframed(a) === unframed(b);
}

/** Why two different values are probably one, if they are. */
export function respellingOf(path: Path, a: Value | undefined, b: Value | undefined): Respelling | undefined {
  if ([a, b].some((value) => hasUnknown(value) || hasSecret(value))) return undefined;
  const names = path.filter((segment) => typeof segment === "string");
  if (EXACT.test(names.at(-1) ?? "") && typeof a === "string" && typeof b === "string") return undefined;
  const isTag = /^(tags|labels)/i.test(names.at(-2) ?? "");
  const found = READINGS.find(
    ({ kind, fits, notIn }) =>
      !notIn?.test(isTag ? "tags" : (names.at(-1) ?? "")) &&
      isOne(kind, a, b) &&
      [a, b].every((value) => typeof value !== "string" || (fits?.(value) ?? true)),
  );
  return found && { cause: found.cause, kind: found.kind };
}
