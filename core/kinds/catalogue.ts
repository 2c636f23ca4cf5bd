// Every kind of value. The fields, `equal`, the policy pack and `check` all read values through these.
import { SteadyError } from "../errors";
import { nearest } from "../schema/suggest";
import { parseVariables } from "../values/ansible-variables";
import { toDocument } from "../values/exact";
import { namingSlips } from "../values/slips";
import { isMap, own } from "../values/value";
import { attempt, type Canonical, canonicalEmpty, canonicalSet, dataKey, ofText } from "./data";
import { canonicalBase64, canonicalPem, canonicalSshKey } from "./encoded";
import { canonicalIamPolicy } from "./iam";
import { canonicalJson } from "./json";
import { canonicalCidr, canonicalDnsName, canonicalIp, canonicalMac } from "./network";
import {
  canonicalBoolean,
  canonicalDuration,
  canonicalNumber,
  canonicalQuantity,
  canonicalTimestamp,
  tidyNumber,
  tidyTimestamp,
} from "./scalars";
import { foldCase, withoutFinalSlash, withoutFraming } from "./text";
import { canonicalUrl } from "./url";
import { canonicalYaml } from "./yaml";

interface Definition {
  /** The accepted type, in words. */
  readonly type: string;
  readonly canonical: Canonical;
  /** Whether its text has a fixed form, and so is nobody's secret. */
  readonly fixedForm?: boolean;
  /** Rewrites the looser notations that a program may use. A server's text gets no such benefit of the doubt. */
  readonly tidy?: (text: string) => string;
}

const text = (type: string, canonical: (text: string) => string): Definition => ({
  type,
  canonical: ofText(canonical),
});
const document: typeof text = (type, canonical) => text(type, (source) => namingSlips(source, canonical));
const fixed = (type: string, canonical: Canonical, tidy = (given: string): string => given): Definition => ({
  type,
  canonical,
  fixedForm: true,
  tidy: (given) => tidy(given.trim()),
});
const variablesText = ofText((source) => dataKey(parseVariables(source)));

const DEFINITIONS = {
  json: document("JSON text", canonicalJson),
  yaml: document("YAML 1.2 text", (source) => canonicalYaml(source, "1.2")),
  yaml11: document("YAML 1.1 text", (source) => canonicalYaml(source, "1.1")),
  iamPolicy: document("IAM policy text", canonicalIamPolicy),
  awxVariables: {
    type: "AWX variables",
    canonical: (value) => (isMap(value) ? dataKey(toDocument(value)) : variablesText(value)),
  },
  set: { type: "set", canonical: canonicalSet },
  caseInsensitive: text("text", foldCase),
  empty: { type: "any value", canonical: canonicalEmpty },
  number: fixed("number", canonicalNumber, tidyNumber),
  boolean: fixed("boolean", canonicalBoolean),
  base64: text("base64", canonicalBase64),
  sshKey: text("SSH public key", canonicalSshKey),
  pem: text("PEM text", canonicalPem),
  ip: fixed("IP address", ofText(canonicalIp)),
  cidr: fixed("CIDR block", ofText(canonicalCidr)),
  mac: fixed("MAC address", ofText(canonicalMac)),
  dnsName: text("DNS name", canonicalDnsName),
  url: text("URL", canonicalUrl),
  duration: fixed("duration", canonicalDuration),
  quantity: fixed("quantity", canonicalQuantity),
  timestamp: fixed("timestamp", ofText(canonicalTimestamp), tidyTimestamp),
  finalSlash: text("text", withoutFinalSlash),
  text: text("text", withoutFraming),
} satisfies Record<string, Definition>;

export type Kind = keyof typeof DEFINITIONS;

export const kinds: readonly Kind[] = Object.freeze(Object.keys(DEFINITIONS) as Kind[]);

export function definitionOf(kind: Kind): Definition {
  const definition = own<Definition>(DEFINITIONS, kind);
  if (definition) return definition;
  const name = String(kind);
  throw new SteadyError(`Unknown kind "${name}": must be one of ${kinds.join(", ")}${nearest(name, kinds)}`);
}

/** What a program gave, in the kind's own notation. It may still be invalid. */
export function tidied<T>(kind: Kind, input: T): T | string {
  return typeof input === "string" ? (definitionOf(kind).tidy?.(input) ?? input) : input;
}

/** The form that all spellings of the value share. Nothing if it is not of the kind. */
export function canonicalAs(kind: Kind, value: unknown): string | undefined {
  return attempt(definitionOf(kind).canonical, value);
}

/** What two values are compared by. One that is not of the kind stands for itself; past the limits it has no key. */
export function comparisonKey(kind: Kind, value: unknown): string | undefined {
  const valid = canonicalAs(kind, value);
  if (valid !== undefined) return `=${valid}`;
  if (typeof value === "string") return `"${value}`;
  const data = attempt(dataKey, value);
  return data && `!${data}`;
}

/** Whether `a` and `b` are one value of a kind. What is not valid for the kind equals only what is identical to it. */
export function equal(kind: Kind, a: unknown, b: unknown): boolean {
  // An unknown kind is refused whatever the values.
  definitionOf(kind);
  if (Object.is(a, b)) return true;
  const key = comparisonKey(kind, a);
  return key !== undefined && key === comparisonKey(kind, b);
}
