import { ApiError, crash, invalid } from "./errors";
import { compileLookup } from "./store/lookup";
import type { Store } from "./store/store";
import type { Row } from "./store/table";

type HostTest = (host: Row) => boolean;

const MAX_NESTING = 100;
const TOKEN = /\s*(?:([()]|(?:and|or)(?=[\s(]))|("[^"]*"|[^\s()="]+)\s*=\s*("[^"]*"|[^\s()="]*))/gy;

/** A save does not expect a filter's terms to be refused, and crashes. The list of hosts gives the reason. */
class TermRefused extends ApiError {
  constructor(readonly reason: unknown) {
    const { status, body } = crash();
    super(status, body);
  }
}

/** For the `host_filter` of the list of hosts. */
export function queriedHostFilter(store: Store, filter: string): HostTest {
  try {
    const test = compileHostFilter(store, filter);
    if (test) return test;
  } catch (error) {
    throw error instanceof TermRefused ? invalid(error.reason) : error;
  }
  throw invalid({ detail: `Invalid query ${filter}` });
}

/** Reads a smart inventory's filter. Bad syntax gives undefined; an unknown field crashes, as it does on the server. */
export function compileHostFilter(store: Store, filter: string): HostTest | undefined {
  const tokens = [...filter.matchAll(TOKEN)];
  if (tokens.map(([whole]) => whole).join("") !== filter.trimEnd()) return undefined;
  let position = 0;

  const accept = (symbol: string): boolean => {
    const found = tokens[position]?.[1] === symbol;
    if (found) position++;
    return found;
  };
  const joined = (word: "and" | "or", operand: () => HostTest | undefined): HostTest | undefined => {
    const tests: HostTest[] = [];
    do {
      const test = operand();
      if (!test) return undefined;
      tests.push(test);
    } while (accept(word));
    return (host) => tests[word === "and" ? "every" : "some"]((test) => test(host));
  };
  const expression = (depth: number): HostTest | undefined => joined("or", () => joined("and", () => atom(depth)));
  const atom = (depth: number): HostTest | undefined => {
    if (depth > MAX_NESTING) throw crash();
    if (accept("(")) {
      const inner = expression(depth + 1);
      return accept(")") ? inner : undefined;
    }
    const [, , key, value = ""] = tokens[position++] ?? [];
    return key === undefined ? undefined : term(store, key.replaceAll('"', ""), value.replaceAll('"', ""));
  };

  const test = expression(0);
  return position === tokens.length ? test : undefined;
}

function term(store: Store, key: string, value: string): HostTest {
  // No job runs here, so no host has facts.
  if (key.startsWith("ansible_facts")) return () => false;
  try {
    return compileLookup(store, "host", key === "search" ? "name__search" : key, value).test;
  } catch (error) {
    throw error instanceof ApiError ? new TermRefused(error.body) : error;
  }
}

/** The hosts that a smart inventory shows: of those with one name, only the oldest. */
export function matchingHosts(store: Store, smart: Row): Row[] {
  const test = compileHostFilter(store, String(smart.host_filter));
  const matches = store.tables.host.all().filter((host) => {
    const home = store.tables.inventory.get(host.inventory);
    return home?.kind === "" && home.organization === smart.organization && test?.(host);
  });
  return [...new Map(matches.reverse().map((host) => [host.name, host])).values()];
}
