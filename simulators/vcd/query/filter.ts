import { demand } from "../errors";
import { uuidOf } from "../ids";
import type { Attributes } from "../xml";

export type Test = (record: Attributes) => boolean;

/** These match an href, a URN or a bare UUID alike. */
const REFERENCES = ["id", "href", "vdc", "container", "catalog", "org", "vApp"];
const MAX_DEPTH = 32;
const TERM = /([\w:@.]+)(==|!=|=gt=|=ge=|=lt=|=le=)((?:\\.|[^\\(),;])*)/sy;

/** `text` is already percent-decoded. */
export function parseFilter(text: string, fields: readonly string[], ignoresCase: boolean): Test {
  let at = 0;
  const take = (character: string): boolean => text[at] === character && ++at > 0;
  const list = (separator: string, item: () => Test): Test[] => {
    const tests = [item()];
    while (take(separator) && at < text.length) tests.push(item());
    return tests;
  };
  const either = (depth: number): Test => {
    demand(depth < MAX_DEPTH, "The filter is nested too deeply.");
    const choices = list(",", () => {
      const tests = list(";", () => term(depth));
      return (record) => tests.every((test) => test(record));
    });
    return (record) => choices.some((test) => test(record));
  };
  const term = (depth: number): Test => {
    if (take("(")) {
      const inner = either(depth + 1);
      demand(take(")"), `Bad filter: a parenthesis is not closed in "${text}".`);
      return inner;
    }
    TERM.lastIndex = at;
    const [whole, field = "", operator = "", value = ""] = TERM.exec(text) ?? [];
    demand(whole, `Bad filter: cannot parse "${text.slice(at)}".`);
    demand(fields.includes(field), `Bad filter: unknown field "${field}".`);
    at += whole.length;
    return comparison(field, operator, value.replace(/\\([(),;\\])/g, "$1"), ignoresCase);
  };
  if (text === "") return () => true;
  const test = either(0);
  demand(at === text.length, `Bad filter: cannot parse "${text.slice(at)}".`);
  return test;
}

function comparison(field: string, operator: string, value: string, ignoresCase: boolean): Test {
  const equals = (actual: string): boolean => {
    if (REFERENCES.includes(field)) return uuidOf(actual) === uuidOf(value);
    return ignoresCase || value.includes("*")
      ? matchesWildcard(actual.toLowerCase(), value.toLowerCase())
      : actual === value;
  };
  return (record) => {
    const actual = String(record[field] ?? "");
    if (operator === "==" || operator === "!=") return equals(actual) === (operator === "==");
    const order = compareValues(actual, value);
    return order === 0 ? operator.endsWith("e=") : order > 0 === operator.startsWith("=g");
  };
}

export const compareValues = (a: unknown, b: unknown): number =>
  String(a).localeCompare(String(b), "en", { numeric: true });

function matchesWildcard(text: string, pattern: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const part of parts) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}
