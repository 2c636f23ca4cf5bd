export interface HttpResponse {
  readonly status: number;
  /** Names are in lower case. A repeated header is joined with commas. */
  readonly headers: Readonly<Record<string, string>>;
  readonly text: string;
  /** Parses the body anew on each call, and throws a SteadyError if it is not JSON. */
  json<T = unknown>(): T;
}

/** Ends a quotation that was cut short. The redactor looks before it for the start of a secret. */
export const CUT_MARK = " [...]";

export const LINE_BREAKS = /[\n\r\v\f\u0085\u2028\u2029]+/g;

const LONGEST_REASON = 1000;
const LONGEST_PAGE = 256 * 1024;
const REASON_KEYS = ["message", "detail", "error_description", "error", "msg"];

/**
 * Why the server refused, in its own words. Secrets are masked later by matching text, so the words are never
 * respelled, and a long reason is cut only at white space.
 */
export function reasonOf(response: HttpResponse, explain?: (response: HttpResponse) => string | undefined): string {
  const reason = (ifReadable(() => explain?.(response)) || usualReason(response)).trim();
  if (reason.length <= LONGEST_REASON) return reason;
  let end = LONGEST_REASON;
  while (end > 0 && !/\s/.test(reason.charAt(end))) end--;
  return end === 0 ? `(${reason.length} characters, too long to quote)` : reason.slice(0, end).trimEnd() + CUT_MARK;
}

/** Runs a hook that expects the API's own kind of body, which a gateway's error page is not. */
export function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** What a browser would show of a page, piece by piece. */
function readableText(html: string): string {
  const { parseDocument, DomUtils } = require("htmlparser2") as typeof import("htmlparser2");
  const isShown = (node: Parameters<typeof DomUtils.isText>[0]): boolean =>
    DomUtils.isText(node) && !/^(script|style)$/.test((node.parent as { name?: string } | null)?.name ?? "");
  const pieces = DomUtils.filter(isShown, parseDocument(html.slice(0, LONGEST_PAGE)));
  return [...new Set(pieces.map((node) => DomUtils.textContent(node).trim()).filter(Boolean))].join(" | ");
}

function usualReason(response: HttpResponse): string {
  if (/^\s*<(!doctype html|html|head|body)\b/i.test(response.text.slice(0, 4096)) || isLabelledHtml(response)) {
    const text = readableText(response.text);
    return text ? `an HTML page that says: ${text}` : "an HTML page";
  }
  const body = ifReadable(() => response.json<Record<string, unknown> | null>());
  const sentence = REASON_KEYS.map((key) => body?.[key]).find((value) => typeof value === "string" && value !== "");
  return typeof sentence === "string" ? sentence : response.text;
}

function isLabelledHtml(response: HttpResponse): boolean {
  return /^text\/html/i.test(response.headers["content-type"] ?? "") && /^\s*</.test(response.text);
}
