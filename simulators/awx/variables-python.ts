/** A Python value: `bigint` is an int and `number` a float. Keys are already the text that JSON gives them. */
export type PyValue = null | boolean | bigint | number | string | PyValue[] | Map<string, PyValue>;

/** An exception on the server, with the status that the API turns it into. */
export class PythonError extends Error {
  constructor(
    readonly kind: "syntax" | "not serializable" | "crash",
    message: string,
  ) {
    super(message);
  }
}

function isPythonSpace(character: string): boolean {
  const code = character.charCodeAt(0);
  return (code >= 0x1c && code <= 0x1f) || code === 0x85 || (code !== 0xfeff && /\s/.test(character));
}

/** `str.strip()` */
export function pythonStrip(text: string): string {
  let from = 0;
  let to = text.length;
  while (from < to && isPythonSpace(text.charAt(from))) from++;
  while (from < to && isPythonSpace(text.charAt(to - 1))) to--;
  return text.slice(from, to);
}

export function typeName(value: PyValue): string {
  if (value === null) return "NoneType";
  if (typeof value === "object") return Array.isArray(value) ? "list" : "dict";
  if (typeof value === "boolean") return "bool";
  if (typeof value === "bigint") return "int";
  return typeof value === "number" ? "float" : "str";
}

function dumpFloat(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/e([-+])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

interface Style {
  comma: string;
  colon: string;
  escaped: RegExp;
}

function dump(value: PyValue, style: Style): string {
  if (Array.isArray(value)) return `[${value.map((item) => dump(item, style)).join(style.comma)}]`;
  if (value instanceof Map) {
    const members = [...value].map(([key, item]) => dump(key, style) + style.colon + dump(item, style));
    return `{${members.join(style.comma)}}`;
  }
  if (typeof value === "number") return dumpFloat(value);
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value).replace(
    style.escaped,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** `json.dumps()` with its defaults: how the server stores variables that it rewrites. */
export function dumpPython(value: PyValue): string {
  return dump(value, { comma: ", ", colon: ": ", escaped: /[\u007f-\uffff]/g });
}

function isFinitePython(value: PyValue): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  return typeof value !== "object" || value === null || [...value.values()].every(isFinitePython);
}

/** The body of `variable_data`, or undefined where inf or NaN makes that endpoint fail. */
export function dumpCompact(value: PyValue): string | undefined {
  return isFinitePython(value) ? dump(value, { comma: ",", colon: ":", escaped: /[\u2028\u2029]/g }) : undefined;
}

const JSON_ATOM = /true|false|null|NaN|-?Infinity|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;

/** `json.loads()` */
export function loadJson(text: string): PyValue {
  let at = 0;

  function fail(problem: string, offset: number = at): never {
    const lines = text.slice(0, offset).split("\n");
    const column = (lines.at(-1) ?? "").length + 1;
    throw new PythonError("syntax", `${problem}: line ${lines.length} column ${column} (char ${offset})`);
  }

  function peek(): string {
    while (at < text.length && " \t\r\n".includes(text.charAt(at))) at++;
    return text.charAt(at);
  }

  function take(mark: string): boolean {
    if (peek() !== mark) return false;
    at++;
    return true;
  }

  function string(): string {
    const start = at++;
    while (text.charAt(at) !== '"') {
      if (at >= text.length) fail("Unterminated string starting at", start);
      if (text.charAt(at) < " ") fail("Invalid control character at");
      at += text.charAt(at) === "\\" ? 2 : 1;
    }
    try {
      return JSON.parse(text.slice(start, ++at));
    } catch {
      return fail("Invalid \\escape", text.indexOf("\\", start));
    }
  }

  function members(close: string, member: () => void): void {
    if (take(close)) return;
    do member();
    while (take(","));
    if (!take(close)) fail("Expecting ',' delimiter");
  }

  function value(): PyValue {
    if (take("[")) {
      const list: PyValue[] = [];
      members("]", () => list.push(value()));
      return list;
    }
    if (take("{")) {
      const dict = new Map<string, PyValue>();
      members("}", () => {
        const key = peek() === '"' ? string() : fail("Expecting property name enclosed in double quotes");
        if (!take(":")) fail("Expecting ':' delimiter");
        dict.set(key, value());
      });
      return dict;
    }
    if (peek() === '"') return string();
    JSON_ATOM.lastIndex = at;
    const atom = JSON_ATOM.exec(text)?.[0] ?? fail("Expecting value");
    at += atom.length;
    if (/^[tfn]/.test(atom)) return JSON.parse(atom);
    return /^-?\d+$/.test(atom) ? BigInt(atom) : Number(atom);
  }

  if (text.startsWith("\ufeff")) fail("Unexpected UTF-8 BOM (decode using utf-8-sig)");
  const result = value();
  if (peek() !== "") fail("Extra data");
  return result;
}
