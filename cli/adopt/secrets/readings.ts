import { unescape as decodePercents } from "node:querystring";

/** How many encodings may lie one inside another, as JSON in a script in base64 does. */
const DEPTH = 3;

const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Undoes the escapes of JSON, and those between the double quotes of YAML and the shell. */
const withoutBackslashes = (text: string): string =>
  text.replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))/gi, (_, wide?: string, narrow?: string, char: string = "") => {
    const code = wide ?? narrow;
    return code ? String.fromCharCode(Number.parseInt(code, 16)) : (CONTROLS[char] ?? char);
  });

const withoutShellQuotes = (text: string): string => text.replace(/'\\''|'"'"'/g, "'");

/** As YAML, SQL and PowerShell escape a quote. */
const withoutDoubledQuotes = (text: string): string => text.replaceAll("''", "'");

const withoutEntities = (text: string): string =>
  text.replace(/&(?:#(\d{1,5}|x[\da-f]{1,4})|(amp|lt|gt|quot|apos));/gi, (_, code?: string, name: string = "") =>
    code ? String.fromCharCode(Number(`0${code}`)) : (ENTITIES[name.toLowerCase()] ?? ""),
  );

const withoutPercents = (text: string): string => text.replace(/(?:%[\da-f]{2}){1,64}/gi, (run) => decodePercents(run));

/** The bytes as text. Dropping zero bytes also reads the UTF-16 that Windows encodes its commands in. */
export const decodeBase64 = (encoded: string): string => Buffer.from(encoded, "base64").toString().replaceAll("\0", "");

/** The legible parts of whatever may be base64. Other text may run into it, so each alignment is tried. */
function fromBase64(text: string): string {
  const runs = text.replace(/[\r\n][ \t]*/g, "").split(/[^\w+/-]+/);
  // Padding keeps each run in step, and bytes that are no text part it from the next, so one call decodes them all.
  const padded = (run: string): string => `${run}${"AAA".slice(0, -run.length & 3)}////`;
  const aligned = (skipped: number): string =>
    runs.map((run) => (run.length < 4 + skipped ? "" : padded(run.slice(skipped)))).join("");
  return [0, 1, 2, 3]
    .flatMap((skipped) => decodeBase64(aligned(skipped)).split(/[\ufffd\p{Cc}](?<![\t\r\n])/u))
    .filter((part) => part.length >= 3)
    .join("\n");
}

const DECODERS = [
  withoutBackslashes,
  withoutShellQuotes,
  withoutDoubledQuotes,
  withoutEntities,
  withoutPercents,
  fromBase64,
];

/** A text, and each text that it may be an escaped or encoded form of. */
export function readingsOf(text: string): string[] {
  const readings = new Set([text]);
  let latest = [text];
  for (let depth = 0; depth < DEPTH; depth++) {
    latest = latest
      .flatMap((each) => DECODERS.map((decode) => decode(each)))
      .filter((reading) => reading !== "" && !readings.has(reading));
    for (const reading of latest) readings.add(reading);
  }
  return [...readings];
}
