import { InvalidValue, SteadyError } from "../../core/errors";
import { nearest } from "../../core/schema/suggest";
import { parseVariables } from "../../core/values/ansible-variables";
import { toDocument } from "../../core/values/exact";
import { namingSlips } from "../../core/values/slips";
import { isMap, own } from "../../core/values/value";
import { type Canonical, canonicalEmpty, canonicalSet, dataKey, ofText } from "./data";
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
  foldCase,
} from "./scalars";
import { canonicalUrl } from "./url";
import { canonicalYaml } from "./yaml";

interface Definition {
  /** The accepted type, in words. */
  readonly type: string;
  readonly canonical: Canonical;
}

const text = (type: string, canonical: (text: string) => string): Definition => ({
  type,
  canonical: ofText(canonical),
});
const document: typeof text = (type, canonical) => text(type, (source) => namingSlips(source, canonical));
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
  number: { type: "number", canonical: canonicalNumber },
  boolean: { type: "boolean", canonical: canonicalBoolean },
  base64: text("base64", canonicalBase64),
  sshKey: text("SSH public key", canonicalSshKey),
  pem: text("PEM text", canonicalPem),
  ip: text("IP address", canonicalIp),
  cidr: text("CIDR block", canonicalCidr),
  mac: text("MAC address", canonicalMac),
  dnsName: text("DNS name", canonicalDnsName),
  url: text("URL", canonicalUrl),
  duration: { type: "duration", canonical: canonicalDuration },
  quantity: { type: "quantity", canonical: canonicalQuantity },
  timestamp: text("timestamp", canonicalTimestamp),
} satisfies Record<string, Definition>;

export type Kind = keyof typeof DEFINITIONS;

export const kinds: readonly Kind[] = Object.freeze(Object.keys(DEFINITIONS) as Kind[]);

export function definitionOf(kind: Kind): Definition {
  const definition = own<Definition>(DEFINITIONS, kind);
  if (definition) return definition;
  const name = String(kind);
  throw new SteadyError(`Unknown kind "${name}": must be one of ${kinds.join(", ")}${nearest(name, kinds)}`);
}

function attempt(canonical: Canonical, value: unknown): string | undefined {
  try {
    return canonical(value);
  } catch (error) {
    if (error instanceof InvalidValue) return undefined;
    throw error;
  }
}

/** What two values are compared by. One that is not of the kind stands for itself; past the limits it has no key. */
export function comparisonKey({ canonical }: Definition, value: unknown): string | undefined {
  const valid = attempt(canonical, value);
  if (valid !== undefined) return `=${valid}`;
  if (typeof value === "string") return `"${value}`;
  const data = attempt(dataKey, value);
  return data && `!${data}`;
}
