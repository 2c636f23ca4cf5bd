import { invalid } from "./data";

/** The bytes in base64 of either alphabet. `Buffer` alone would skip any character that does not belong. */
function decode(text: string): Buffer | undefined {
  const compact = text.replace(/[ \t\r\n]/g, "");
  const digits = compact.replace(/==?$/, "");
  if (/[^A-Za-z\d+/]/.test(digits) && /[^\w-]/.test(digits)) return undefined;
  if (digits.length % 4 === 1 || (digits !== compact && compact.length % 4 !== 0)) return undefined;
  return Buffer.from(digits, "base64");
}

export function canonicalBase64(text: string): string {
  return decode(text)?.toString("base64") ?? invalid("must be base64");
}

function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/).map((line) => line.trim());
}

/** The type and key at the start of `text`. A key begins with the name of its own type. */
function typeAndKey(text: string): string | undefined {
  const [type = "", body = ""] = text.split(/[ \t]+/, 2);
  const key = decode(body);
  const end = 4 + type.length;
  if (!key || key.length <= end || key.readUInt32BE(0) !== type.length) return undefined;
  return key.toString("latin1", 4, end) === type ? `${type} ${key.toString("base64")}` : undefined;
}

/** Options end at the first blank outside quotes. */
function endOfOptions(line: string): number {
  let quoted = false;
  for (let at = 0; at < line.length; at++) {
    if (line.startsWith('\\"', at)) at++;
    else if (line[at] === '"') quoted = !quoted;
    else if (!quoted && (line[at] === " " || line[at] === "\t")) return at;
  }
  return line.length;
}

function authorizedKey(line: string): string | undefined {
  const bare = typeAndKey(line);
  if (bare) return bare;
  const end = endOfOptions(line);
  const key = typeAndKey(line.slice(end).trimStart());
  return key && `${line.slice(0, end)} ${key}`;
}

/** Every line counts, so that a second key is never taken for the comment of the first. */
export function canonicalSshKey(text: string): string {
  const reason = "must be an OpenSSH public key on one line, such as ssh-ed25519 AAAA... comment";
  const keys = linesOf(text).filter((line) => line !== "" && !line.startsWith("#"));
  return keys.map((line) => authorizedKey(line) ?? invalid(reason)).join("\n") || invalid(reason);
}

function pemBlock(label: string, lines: readonly string[]): string[] {
  const start = lines.findIndex((line) => !line.includes(":"));
  const bytes = start < 0 ? undefined : decode(lines.slice(start).join(""));
  if (!bytes) return invalid("has a PEM block that does not hold base64");
  return [label, ...lines.slice(0, start), bytes.toString("base64")];
}

/** Text between the blocks is commentary (RFC 7468), unless it looks like part of a broken block. */
export function canonicalPem(text: string): string {
  const broken = "has PEM BEGIN and END lines that do not pair up; give each a line of its own";
  const blocks: string[][] = [];
  let open: { label: string; lines: string[] } | undefined;
  for (const line of linesOf(text)) {
    const [, edge, label = ""] = /^-----(BEGIN|END) (.*)-----$/.exec(line) ?? [];
    if (edge === "BEGIN" && !open) open = { label, lines: [] };
    else if (edge === "END" && open?.label === label) {
      blocks.push(pemBlock(label, open.lines));
      open = undefined;
    } else if (/-- ?(?:BEGIN|END)/i.test(line)) return invalid(broken);
    else open?.lines.push(line);
  }
  if (open) return invalid(broken);
  return blocks.length > 0 ? JSON.stringify(blocks) : invalid("must be PEM text, with BEGIN and END lines");
}
