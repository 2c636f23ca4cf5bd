import { InvalidValue } from "../errors";
import { checkNesting, checkSharing, checkSize, checkTextSize } from "../values/limits";

/** Text that is identical for all spellings of one value. Throws `InvalidValue` for what is not of the kind. */
export type Canonical = (value: unknown) => string;

export function invalid(reason: string): never {
  throw new InvalidValue(reason);
}

/** For a kind that is given as text. */
export function ofText(canonical: (text: string) => string): Canonical {
  return (value) => {
    if (typeof value !== "string") return invalid("must be text");
    checkTextSize(value);
    return canonical(value);
  };
}

/** Plain data as text, with keys in order. */
export function dataKey(data: unknown): string {
  let size = 0;
  function counted(text: string): string {
    size += text.length;
    checkSize(size);
    return text;
  }
  function write(value: unknown, depth: number): string {
    if (typeof value === "string") return counted(JSON.stringify(value));
    if (typeof value === "function" || typeof value === "symbol") return invalid("must be plain data");
    if (typeof value !== "object" || value === null) return counted(String(value));
    checkNesting(depth);
    counted("[]");
    if (Array.isArray(value)) return `[${Array.from(value, (item) => write(item, depth + 1)).join()}]`;
    if (Object.prototype.toString.call(value) !== "[object Object]") return invalid("must be plain data");
    const members = Object.entries(value)
      .filter(([, item]) => item !== undefined)
      .map(([key, item]) => `${write(key, depth)}:${write(item, depth + 1)}`);
    return `{${members.sort().join()}}`;
  }
  checkSharing(data);
  return write(data, 1);
}

/** The members as text, in order. Repeats stay. */
export function memberKeys(value: unknown): string[] {
  if (!Array.isArray(value)) return invalid("must be a list");
  // The limits hold for the whole, and not for each member.
  dataKey(value);
  return Array.from(value, dataKey).sort();
}

export function canonicalSet(value: unknown): string {
  return memberKeys(value).join();
}

export function canonicalEmpty(value: unknown): string {
  const key = dataKey(value);
  return ["undefined", "null", "{}", "[]", '""'].includes(key) ? "" : key;
}

/** Nothing for a value that is not of the kind. */
export function attempt(canonical: Canonical, value: unknown): string | undefined {
  try {
    return canonical(value);
  } catch (error) {
    if (error instanceof InvalidValue) return undefined;
    throw error;
  }
}
