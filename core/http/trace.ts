// PULUMI_STEADY_TRACE. A reply may hold anybody's password under any name, so text is hidden unless it is known to be harmless.
import { openSync, writeSync } from "node:fs";
import { SteadyError } from "../errors";
import { lazy } from "../lazy";
import { isMap, type Value } from "../values/value";
import type { OutgoingRequest } from "./login";
import { type HttpResponse, ifReadable } from "./response";
import { type OperationScope, operationScope } from "./scope";

const HIDDEN = "[hidden]";
const LONGEST_BODY = 1024 * 1024;

const markup = lazy(() => require("htmlparser2") as typeof import("htmlparser2"));

/** Names under which everything is hidden, numbers too. */
const PRIVATE =
  /passw|secret|token|credential$|private.?key|api.?key|signature|cookie|authorization|assertion|variables|vars$|inputs|outputs|^properties$|property|metadata|tags$|script$|user.?data|extraconfig|content$|^values?$|default/i;

/** Names whose text is the server's own vocabulary. */
const VOCABULARY =
  /(^|[a-z_-])(type|kind|status|state|code|rel|mode|version|shape|domain|region|operationName|actionId|xmlns)$/i;

/** Ids, moments, switches and the paths of links. */
const STRUCTURAL =
  /^(true|false|-?\d{1,15}(\.\d+)?|\d{4}-\d\d-\d\dT[\d:.+Z-]+|(urn:[\w:]+:)?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|ocid1\.[\w.-]+|(https?:\/\/[\w.:[\]-]+)?\/(api|cloudapi)\/[\w./:-]*)$/i;

/** Records of the server's own work, and the labels that it gives them. */
const WORK = /(task|request|action)s?$/i;
const LABELS = /^(id|name|displayName|operation)$/;

const SHOWN_HEADERS = /^(accept|content-(type|length)|date|etag|if-match|retry-after|opc-next-page)$|request-id$/;

class Masker {
  constructor(private readonly scope: OperationScope | undefined) {}

  mask(text: string): string {
    return this.scope?.mask(text) ?? text;
  }

  isPrivate(name: string): boolean {
    return PRIVATE.test(name) || this.scope?.isPrivate(name) === true;
  }

  /** @param owner the name of the element, key or collection that the text belongs to */
  text(name: string, text: string, isPrivate: boolean, owner = ""): string {
    const isServersOwn = VOCABULARY.test(name) || (WORK.test(owner) && LABELS.test(name));
    const isHarmless = !isPrivate && (STRUCTURAL.test(text) || isServersOwn || this.scope?.isDeclared(text));
    return text === "" || isHarmless ? text : HIDDEN;
  }

  json(value: Value, name: string, isPrivate = false, owner = ""): Value {
    if (Array.isArray(value)) return value.map((item) => this.json(item, name, isPrivate, owner));
    if (!isMap(value))
      return typeof value === "string"
        ? this.text(name, value, isPrivate, owner)
        : isPrivate && value !== null
          ? HIDDEN
          : value;
    // A page of Aria Automation has its rows under `content`.
    const inner = (key: string, item: Value): Value =>
      key === "content" && Array.isArray(item)
        ? this.json(item, name, isPrivate)
        : this.json(item, key, isPrivate || this.isPrivate(key), name);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(key, item)]));
  }

  xml(text: string): string {
    const open: { name: string; isPrivate: boolean }[] = [];
    const local = (name: string): string => (name.startsWith("xmlns") ? "xmlns" : name.replace(/^.*:/, ""));
    let written = "";
    const handlers = {
      onopentag: (tag: string, attributes: Record<string, string>): void => {
        const isPrivate = open.at(-1)?.isPrivate === true || this.isPrivate(local(tag));
        open.push({ name: local(tag), isPrivate });
        const shown = Object.entries(attributes).map(([key, value]) => {
          const name = local(key);
          const hides = (isPrivate && name !== "xmlns") || this.isPrivate(name);
          return ` ${key}=${JSON.stringify(this.text(name, value, hides, local(tag)))}`;
        });
        written += `<${tag}${shown.join("")}>`;
      },
      ontext: (part: string): void => {
        const { name = "", isPrivate = true } = open.at(-1) ?? {};
        written += this.text(name, part.trim(), isPrivate);
      },
      onclosetag: (tag: string): void => {
        open.pop();
        written += `</${tag}>`;
      },
    };
    new (markup().Parser)(handlers, { xmlMode: true, decodeEntities: false }).end(text);
    return written;
  }

  body(text: string | undefined, { pathname }: URL): Value | undefined {
    if (!text) return undefined;
    // JSON does not say what it is a record of, but the path does.
    const collection = pathname.split("/").findLast((segment) => /^[a-z]+$/i.test(segment)) ?? "";
    const readable =
      text.length <= LONGEST_BODY
        ? ifReadable(() =>
            /^\s*</.test(text) ? this.xml(text) : this.json(JSON.parse(text), WORK.test(collection) ? collection : ""),
          )
        : undefined;
    return readable ?? `[${Buffer.byteLength(text)} bytes]`;
  }

  url({ origin, pathname, searchParams }: URL): string {
    const query = [...searchParams].map(([name, value]) => `${name}=${PRIVATE.test(name) ? HIDDEN : value}`);
    return `${origin}${ifReadable(() => decodeURIComponent(pathname)) ?? pathname}${query.length > 0 ? `?${query.join("&")}` : ""}`;
  }

  headers(headers: Readonly<Record<string, string>>): Value {
    const shown = (name: string, value: string): string => {
      // A link's login and parameters can be credentials.
      if (name === "location") return value.replace(/\/\/[^/]*@/, `//${HIDDEN}@`).replace(/([?#;]).*/s, `$1${HIDDEN}`);
      return SHOWN_HEADERS.test(name) ? value : HIDDEN;
    };
    return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, shown(name, value)]));
  }
}

export interface Exchange {
  readonly request: OutgoingRequest;
  readonly response: HttpResponse | undefined;
  /** Why there was no answer, or the server's reason for a refusal. */
  readonly error: string | undefined;
  readonly ms: number;
}

/** Opens the file before any request is sent, so that a wrong path costs nothing. */
export function openTrace(path: string): number {
  try {
    return openSync(path, "a", 0o600);
  } catch (cause) {
    throw new SteadyError(`PULUMI_STEADY_TRACE names a file that cannot be written: ${(cause as Error).message}`);
  }
}

/** Appends one attempt at a request as a line of JSON. */
export function trace(file: number, { request, response, error, ms }: Exchange): void {
  const scope = operationScope();
  const masker = new Masker(scope);
  const entry = {
    time: new Date().toISOString(),
    resource: scope?.subject,
    method: request.method,
    url: masker.url(request.url),
    status: response?.status,
    ms: Math.round(ms),
    error,
    request: { headers: masker.headers(request.headers), body: masker.body(request.body?.toString(), request.url) },
    reply: response && { headers: masker.headers(response.headers), body: masker.body(response.text, request.url) },
  };
  // Keys, numbers and vocabulary could still be a secret. All are masked in one pass, which is the costly part.
  const literals: (string | number)[] = [];
  const placed = JSON.stringify(entry).replace(
    /"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/g,
    (literal) => `"${literals.push(JSON.parse(literal)) - 1}"`,
  );
  const masked = masker.mask(literals.map((one) => String(one).replaceAll("\0", "")).join("\0")).split("\0");
  const line = placed.replace(/"(\d+)"/g, (_, index) => {
    const [literal, text] = [literals[index], masked.length === literals.length ? masked[index] : HIDDEN];
    return JSON.stringify(text === String(literal) ? literal : text);
  });
  writeSync(file, `${line}\n`);
}
