import { type Block, networkAddress, parseBlock } from "../core/values/address";
import { DECIMAL, scaled } from "../core/values/decimal";
import { durationNanoseconds, formatGoDuration, formatSeconds } from "../core/values/duration";
import { child } from "../core/values/path";
import { formatQuantity, parseQuantity } from "../core/values/quantity";
import { utcTimestamp } from "../core/values/timestamp";
import { hasUnknown, UNKNOWN } from "../core/values/unknown";
import { own, type Value } from "../core/values/value";
import { parsedDocument, sortedJson } from "./match/json";
import { isSet } from "./match/places";
import type { Form } from "./tables/rows";

/** Gives nothing for text that the form does not apply to. */
type Respell = (text: string) => string | undefined;

export type Spelling = {
  /** Completes "The server stores it ..." and "Write it ...". */
  readonly manner: string;
} & (
  | { readonly text: Respell }
  | {
      readonly list: (items: Value[]) => Value[] /** Which item to drop is the user's choice. */;
      readonly noRemedy?: true;
    }
);

const SIZE = new RegExp(`^(${DECIMAL}) ?(?:GB|vCPU)$`, "i");
const SSH_KEY = /^((?:ssh|ecdsa|sk)-[\w@.-]+ AAAA[\w+/]+=*)[ \t]+\S[^\r\n]*\s*$/;

function via<T>(parse: (text: string) => T | undefined, format: (parsed: T) => string | undefined): Respell {
  return (text) => {
    const parsed = parse(text);
    return parsed === undefined ? undefined : format(parsed);
  };
}

function block(format: (block: Block, address: string) => string | undefined): Respell {
  return (text) => via(parseBlock, (parsed) => format(parsed, text.split("/")[0] ?? ""))(text);
}

function ending(end: string): Respell {
  return (text) => (text === "" || text.endsWith(end) ? text : text + end);
}

/** The root, `.` or `/`, is nothing without its last character. */
function notEnding(end: string): Respell {
  return (text) => {
    let length = text.length;
    while (text[length - 1] === end) length--;
    return length === 0 ? text : text.slice(0, length);
  };
}

function sorted(items: Value[]): Value[] {
  if (items.every((item) => typeof item === "number")) return items.toSorted((a, b) => a - b);
  return items.every((item) => typeof item === "string" && item !== UNKNOWN) ? items.toSorted() : items;
}

function unique(items: Value[], keyOf: (item: Value) => Value | undefined): Value[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const key = keyOf(item);
    return !isSet(key) || hasUnknown(key) || seen.size < seen.add(sortedJson(key)).size;
  });
}

/** One replacement may uncover another. Text that never comes to rest is left alone. */
function repeated(respell: Respell): Respell {
  return (text) => {
    let current = text;
    for (let round = 0; round < 8; round++) {
      const next = respell(current) ?? current;
      if (next === current) return current;
      current = next;
    }
    return undefined;
  };
}

export const SPELLINGS: Readonly<Record<Extract<Form, string>, Spelling>> = {
  lowerCase: { manner: "in lower case", text: (text) => text.toLowerCase() },
  upperCase: { manner: "in upper case", text: (text) => text.toUpperCase() },
  finalDot: { manner: "with a final dot", text: ending(".") },
  noFinalDot: { manner: "without a final dot", text: notEnding(".") },
  finalSlash: { manner: "with a final slash", text: ending("/") },
  noFinalSlash: { manner: "without a final slash", text: notEnding("/") },
  hostPrefix: {
    manner: "with a prefix length, /32 or /128 for one address",
    text: block(({ width, prefix = width }, address) => `${address}/${prefix}`),
  },
  noHostPrefix: {
    manner: "as a bare address, without /32 or /128",
    text: block(({ width, prefix }, address) => (prefix === width ? address : undefined)),
  },
  networkAddress: {
    manner: "with the host bits of the block cleared",
    text: block((parsed) => {
      const first = networkAddress(parsed);
      return first === parsed.address ? undefined : `${first}/${parsed.prefix}`;
    }),
  },
  shortAddress: {
    manner: "in the short, lower-case IPv6 form of RFC 5952",
    // Servers disagree on how to print an IPv4 address inside an IPv6 one.
    text: block(({ address, prefix }, given) =>
      given.includes(".") ? undefined : prefix === undefined ? address : `${address}/${prefix}`,
    ),
  },
  seconds: { manner: "as a number of seconds, without a unit", text: via(durationNanoseconds, formatSeconds) },
  secondsWithUnit: {
    manner: "as a number of seconds followed by s",
    text: via(durationNanoseconds, (length) => `${formatSeconds(length)}s`),
  },
  goDuration: {
    manner: "as Go prints a duration, with each unit from the largest down to seconds",
    text: via(durationNanoseconds, formatGoDuration),
  },
  utc: { manner: "in UTC, ending in Z", text: utcTimestamp },
  binaryUnits: {
    manner: "as a plain count of MiB or CPU units, 1024 to the GB or vCPU",
    text: via(
      (text) => SIZE.exec(text)?.[1],
      (amount) => String(scaled(amount, 1024n)),
    ),
  },
  quantity: {
    manner: "as a whole number with the largest suffix that loses nothing",
    text: repeated(via(parseQuantity, formatQuantity)),
  },
  compactJson: {
    manner: "as JSON without white space and with its keys sorted",
    text: via(parsedDocument, sortedJson),
  },
  finalNewline: { manner: "with a final newline", text: ending("\n") },
  trimmed: { manner: "without white space at either end", text: (text) => text.trim() },
  unixNewlines: { manner: "with LF line ends, not CRLF", text: (text) => text.replace(/(?<!\r)\r+\n/g, "\n") },
  noKeyComment: { manner: "without the comment after the key", text: (text) => SSH_KEY.exec(text)?.[1] },
  sorted: { manner: "in sorted order", list: sorted },
  noRepeats: { manner: "without repeats", list: (items) => unique(items, (item) => item) },
};

export function spellingOf(form: Form): Spelling {
  if (typeof form === "string") return SPELLINGS[form];
  if ("uniqueBy" in form) {
    const list = (items: Value[]): Value[] => unique(items, (item) => child(item, form.uniqueBy));
    return { manner: `with one entry for each ${form.uniqueBy}`, list, noRemedy: true };
  }
  const respell: Respell =
    "table" in form ? (text) => own(form.table, text) : (text) => text.replace(form.replace, form.by);
  return { manner: "in the server's own spelling", text: repeated(respell) };
}

/** The value as the server would store it; nothing if it is stored as it is, or is not known. */
export function respelled(form: Form, value: Value | undefined): Value | undefined {
  const spelling = spellingOf(form);
  if ("list" in spelling) {
    if (!Array.isArray(value)) return undefined;
    const items = spelling.list(value);
    return items.length === value.length && items.every((item, index) => item === value[index]) ? undefined : items;
  }
  // Of all the forms, only a quantity may be given as a number and come back as other text.
  const text = typeof value === "number" && form === "quantity" ? String(value) : value;
  if (typeof text !== "string" || text === UNKNOWN) return undefined;
  const stored = spelling.text(text);
  return stored === text ? undefined : stored;
}
