import { isMap, type Value, type ValueMap } from "../values/value";
import { dataKey, invalid } from "./data";
import { readJson, unquoted } from "./json";

type Rule = (value: Value, key: string) => Value | undefined;

function asMap(value: Value | undefined): ValueMap {
  return isMap(value) ? value : invalid("must be an IAM policy, whose document, statements and conditions are objects");
}

/** Applies a rule to each entry, and drops those of which nothing is left. */
function mapped(value: Value | undefined, rule: Rule): ValueMap {
  const entries = Object.entries(asMap(value)).map(([key, item]) => [key, rule(item, key)]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

/** One value or a list of them, in any order. */
function unordered(value: Value, each: (item: Value) => Value = unquoted): string[] | undefined {
  const items = Array.isArray(value) ? value : value === null ? [] : [value];
  return items.length === 0 ? undefined : items.map((item) => dataKey(each(item))).sort();
}

function unlessEmpty(map: ValueMap): ValueMap | undefined {
  return Object.keys(map).length === 0 ? undefined : map;
}

/** AWS stores an account's id as its root user. The id tells no partition, so only the usual one is assumed. */
function account(value: Value): Value {
  return typeof value === "string" && /^\d{12}$/.test(value) ? `arn:aws:iam::${value}:root` : value;
}

function principal(value: Value): Value | undefined {
  if (!isMap(value)) return account(value);
  return unlessEmpty(mapped(value, (names, type) => unordered(names, type === "AWS" ? account : unquoted)));
}

function statementEntry(value: Value, key: string): Value | undefined {
  if (value === null) return undefined;
  if (/^(?:Not)?(?:Action|Resource)$/.test(key)) return unordered(value);
  if (/^(?:Not)?Principal$/.test(key)) return principal(value);
  if (key === "Condition") return unlessEmpty(mapped(value, (tests) => mapped(tests, (of) => unordered(of) ?? [])));
  if (key === "Effect" && typeof value === "string") return value.toLowerCase();
  return key === "Sid" && value === "" ? undefined : value;
}

function policyEntry(value: Value, key: string): Value | undefined {
  if (key === "Statement") return unordered(value, (statement) => mapped(statement, statementEntry));
  return (key === "Id" || key === "Version") && (value === "" || value === null) ? undefined : value;
}

/** Follows the rules of awspolicyequivalence, except that an element it does not know still counts. */
export function canonicalIamPolicy(text: string): string {
  const document = readJson(text.trim() === "" ? "{}" : text);
  const policy = Array.isArray(document) && document.length === 1 ? document[0] : document;
  return dataKey(mapped(policy, policyEntry));
}
