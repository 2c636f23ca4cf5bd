import { X509Certificate } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { unescape as percentDecode } from "node:querystring";
import { createSecureContext, rootCertificates, type SecureContext } from "node:tls";
import type { AxiosProxyConfig, AxiosResponse, AxiosStatic } from "axios";
import { lazy } from "../lazy";
import { describeDuration } from "./deadline";
import { RequestError, TransportError, type TransportFault } from "./errors";
import type { OutgoingRequest } from "./login";
import { hostOf, portOf } from "./proxy";
import type { HttpResponse } from "./response";

const axios = lazy(() => require("axios") as AxiosStatic);

export interface TlsOptions {
  /** Only `false` turns verification off. */
  verify?: boolean;
  /** PEM certificates, trusted as well as the default roots. */
  ca?: string;
}

export interface TransportOptions {
  tls?: TlsOptions;
  proxy?: URL;
  /** Counted after decompression. Default 64 MiB. */
  maxResponseBytes?: number;
}

export interface Attempt {
  timeoutMs: number;
  /** Use a new connection. A server may close an idle one just as we write, and that looks like a lost reply. */
  fresh: boolean;
}

/** Below the 5 s after which Apache and Node close an idle connection. */
const IDLE_MS = 4000;

/** Carries one request to one server, once. Any status is an answer; anything else is a TransportError. */
export class Transport {
  private readonly secure: boolean;
  private readonly maxResponseBytes: number;
  private readonly agents = lazy(() => this.createAgents());

  constructor(
    private readonly server: URL,
    private readonly options: TransportOptions = {},
  ) {
    this.secure = server.protocol === "https:";
    this.maxResponseBytes = options.maxResponseBytes ?? 64 * 1024 * 1024;
  }

  async send(request: OutgoingRequest, { timeoutMs, fresh }: Attempt): Promise<HttpResponse> {
    const { proxy } = this.options;
    const agent = this.agents()[fresh ? "fresh" : "pooled"];
    const headers = sendableHeaders(request.headers);
    const client = axios();
    const connection = new WatchedConnection();
    const failure = (fault: TransportFault, cause: string): TransportError => {
      const route = `${this.server.host}${proxy ? ` through the proxy ${proxy.host}` : ""}`;
      return new TransportError(`${actionOf(request)} to ${route} failed: ${cause}`, fault, connection.established);
    };

    // axios's own time-out restarts with every byte of a reply that trickles.
    const signal = AbortSignal.timeout(Math.min(Math.ceil(timeoutMs), 2 ** 31 - 1));
    let reply: AxiosResponse<string>;
    try {
      reply = await client.request<string>({
        method: request.method,
        url: request.url.href,
        // False stops axios from calling an unlabelled body a form.
        headers: { "content-type": false, ...headers },
        data: request.body,
        adapter: "http",
        transport: connection,
        httpAgent: agent,
        httpsAgent: agent,
        proxy: proxy ? axiosProxy(proxy) : false,
        signal,
        maxRedirects: 0,
        maxContentLength: this.maxResponseBytes,
        responseType: "text",
        transformRequest: [],
        transformResponse: [],
        validateStatus: null,
      });
    } catch (error) {
      if (!signal.aborted) throw failure(...this.diagnose(error as NodeJS.ErrnoException, connection.established));
      const missing = connection.established ? "no complete answer" : "no connection";
      throw failure("timeout", `timed out, with ${missing} after ${describeDuration(timeoutMs)}`);
    }
    if (proxy && this.secure && !connection.established) {
      const fault = reply.status >= 500 ? "unreachable" : "proxy";
      throw failure(fault, `the proxy refused the tunnel with HTTP ${reply.status}. Check HTTPS_PROXY and NO_PROXY`);
    }
    return toResponse(actionOf(request), reply);
  }

  private createAgents(): Record<"fresh" | "pooled", http.Agent> {
    const { tls = {}, proxy } = this.options;
    const encrypted = this.secure || proxy?.protocol === "https:";
    const trust: https.AgentOptions = {
      rejectUnauthorized: tls.verify !== false,
      ...(encrypted && tls.ca ? { secureContext: trusting(tls.ca) } : {}),
    };
    const Agent = encrypted ? https.Agent : http.Agent;
    return { fresh: new Agent(trust), pooled: new Agent({ ...trust, keepAlive: true, timeout: IDLE_MS }) };
  }

  private diagnose({ code = "", message }: NodeJS.ErrnoException, connected: boolean): [TransportFault, string] {
    if (message.startsWith("maxContentLength")) {
      return ["unreadable", `the answer is larger than the limit of ${this.maxResponseBytes} bytes`];
    }
    if (/^(HPE_|Z_)/.test(code)) return ["unreadable", `the answer is not valid HTTP (${code}). Check the URL`];
    if (connected) return ["reset", "the connection was reset before the answer was complete"];
    if (code === "ENOTFOUND") return ["dns", "the host name is not known (ENOTFOUND). Check the URL"];
    if (code === "ECONNREFUSED") {
      return ["unreachable", "the connection was refused (ECONNREFUSED). Check the URL and that the server is up"];
    }
    const fix = TLS_FIXES.find(([codes]) => codes.test(code))?.[1];
    return fix ? ["tls", `${fix} (${code})`] : ["unreachable", `no connection could be made (${code || message})`];
  }
}

const TLS_FIXES: readonly (readonly [codes: RegExp, fix: string])[] = [
  [/ALTNAME/, "the TLS certificate is for another host. Use the name on the certificate in the URL"],
  [/EXPIRED|NOT_YET_VALID/, "the TLS certificate is out of date. Renew it, or check this machine's clock"],
  [
    /CERT|UNABLE_TO_|INVALID_CA|INVALID_PURPOSE/,
    "the TLS certificate is not trusted. Give its CA certificate in the provider's settings or NODE_EXTRA_CA_CERTS, " +
      "or turn verification off for a test server",
  ],
  [/^(EPROTO|ERR_SSL_|ERR_TLS_)/, "the TLS handshake failed. Check that this port serves https, with TLS 1.2 or later"],
];

/** Names a request in messages. The query is left out, as filters hold users' values. */
export function actionOf({ method, url }: OutgoingRequest): string {
  return `${method} ${url.pathname}`;
}

/** An axios transport that records when the connection is up. Until then, the server cannot have seen the request. */
class WatchedConnection {
  established = false;

  readonly request = (options: http.RequestOptions, onReply: (reply: http.IncomingMessage) => void): unknown => {
    const secure = options.protocol === "https:";
    const request = (secure ? https : http).request(options, onReply);
    return request.once("socket", (socket) => {
      if (request.reusedSocket) this.established = true;
      else {
        socket.once(secure ? "secureConnect" : "connect", () => {
          this.established = true;
        });
      }
    });
  };
}

/** Built once, since parsing the roots takes longer than a handshake. */
function trusting(ca: string): SecureContext {
  const pem = ca.trim().replace(/^[ \t]+/gm, "");
  try {
    new X509Certificate(pem);
  } catch {
    throw new RequestError("The CA bundle is not valid: it must hold PEM text with BEGIN CERTIFICATE lines.", false);
  }
  // Node drops this file's certificates as soon as a connection names any of its own.
  const extraFile = process.env.NODE_EXTRA_CA_CERTS;
  const extra = extraFile && existsSync(extraFile) ? [readFileSync(extraFile, "utf8")] : [];
  return createSecureContext({ ca: [...rootCertificates, ...extra, pem] });
}

function axiosProxy(proxy: URL): AxiosProxyConfig {
  const auth = { username: percentDecode(proxy.username), password: percentDecode(proxy.password) };
  return { protocol: proxy.protocol, host: hostOf(proxy), port: portOf(proxy), ...(auth.username ? { auth } : {}) };
}

/** axios would silently drop the characters that a header cannot carry, and so send another value. */
function sendableHeaders(headers: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => {
      if (/[^\t\x20-\x7e\x80-\xff]/.test(value.trim())) {
        throw new RequestError(`The ${name} header holds a line break or a character that HTTP cannot carry.`, false);
      }
      return [name.toLowerCase(), value.trim()];
    }),
  );
}

function toResponse(action: string, { status, headers: received, data: text }: AxiosResponse<string>): HttpResponse {
  const headers: Record<string, string> = Object.fromEntries(
    Object.entries(received).map(([name, value]) => [name.toLowerCase(), [value].flat().join(", ")]),
  );
  return {
    status,
    headers,
    text,
    json<T>(): T {
      try {
        return JSON.parse(text) as T;
      } catch {
        // Neither the body nor the parser's message is quoted: a login's answer holds a token.
        const found = text === "" ? "an empty body" : (headers["content-type"] ?? "an unlabelled body");
        throw new RequestError(
          `${action} answered HTTP ${status} with ${found}, which is not valid JSON. Check that the URL names the API.`,
          true,
        );
      }
    },
  };
}
