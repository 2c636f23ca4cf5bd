import { LINE_BREAKS } from "./response";

/** The ways in which a server or a library may quote `secret` back to us. */
export function spellingsOf(secret: string): string[] {
  const lines = secret.split(LINE_BREAKS).map((line) => line.trim());
  // A line such as "---" or "}" gives nothing away, and masking it would garble every message.
  const telling = lines.filter((line) => line.length > 3 || /[\p{L}\p{N}]/u.test(line));
  const wholes = [...new Set([secret, secret.trim()])];
  return [...[...new Set([...wholes, ...telling])].flatMap(escapedForms), ...wholes.flatMap(base64Forms)];
}

function escapedForms(text: string): string[] {
  if (/^[\w.-]*$/.test(text)) return [text];
  const quoted = [...new Set([...jsonForms(text), ...pythonForms(text)])];
  return [text, ...quoted, ...quoted.flatMap(jsonForms), ...urlForms(text), ...xmlForms(text)];
}

function hex(code: number, width: number): string {
  return code.toString(16).padStart(width, "0");
}

/** As JavaScript, Python, Java and Go write it. */
function jsonForms(text: string): string[] {
  const json = JSON.stringify(text).slice(1, -1);
  const digits = (unit: string): string => hex(unit.charCodeAt(0), 4);
  return [
    json,
    json.replace(/[^ -~]/g, (unit) => `\\u${digits(unit)}`),
    json.replace(/[^ -~]/g, (unit) => `\\u${digits(unit).toUpperCase()}`),
    json.replace(/[<>&\u2028\u2029]/g, (unit) => `\\u${digits(unit)}`),
    json.replaceAll("/", "\\/"),
  ];
}

const PYTHON_ESCAPES: Readonly<Record<string, string>> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Whether `repr` escapes an apostrophe depends on the text around the secret, so both ways are given. */
function pythonForms(text: string): string[] {
  const repr = text.replace(/(?! )[\\\p{C}\p{Z}]/gu, (char) => {
    const code = char.codePointAt(0) ?? 0;
    const numeric = code < 0x100 ? `x${hex(code, 2)}` : code < 0x10000 ? `u${hex(code, 4)}` : `U${hex(code, 8)}`;
    return PYTHON_ESCAPES[char] ?? `\\${numeric}`;
  });
  return [repr, repr.replaceAll("'", "\\'")];
}

function urlForms(text: string): string[] {
  // The round trip replaces half a surrogate pair, on which the encoder throws.
  const component = encodeURIComponent(Buffer.from(text).toString());
  const strict = component.replace(/[!'()*]/g, (char) => `%${hex(char.charCodeAt(0), 2).toUpperCase()}`);
  const form = new URLSearchParams({ "": text }).toString().slice(1);
  return [component, component.replaceAll("'", "%27"), strict, strict.replaceAll("%20", "+"), form];
}

function xmlForms(text: string): string[] {
  const least = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const content = least.replaceAll(">", "&gt;");
  const attribute = content.replaceAll('"', "&quot;");
  return [
    least,
    least.replaceAll('"', "&quot;"),
    content,
    ...["'", "&apos;", "&#39;", "&#x27;"].map((apostrophe) => attribute.replaceAll("'", apostrophe)),
  ];
}

/** Shorter runs of base64 turn up by chance. */
const SHORTEST_BASE64_RUN = 6;

/** Alone, and at each of the three alignments that it can have inside longer data such as `user:password`. */
function base64Forms(text: string): string[] {
  const bytes = Buffer.from(text);
  const embedded = [0, 1, 2].map((skip) => bytes.toString("base64", skip, bytes.length - ((bytes.length - skip) % 3)));
  const runs = [bytes.toString("base64url"), ...embedded].filter((run) => run.length >= SHORTEST_BASE64_RUN);
  return [bytes.toString("base64"), ...runs];
}
