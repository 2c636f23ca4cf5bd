import type { Hono } from "hono";
import type { Chaos, Fault, FaultRule, Interceptor } from "./faults";
import type { Scheduler } from "./scheduler";
import type { SeedEntry } from "./seed-entry";

export interface SimulatorOptions {
  /** The port on 127.0.0.1. The default, 0, picks a free one. */
  port?: number;
  /** Milliseconds that every request waits before the server acts on it. */
  latency?: number;
  /** Server behaviours to turn on: a list, or names joined by commas. */
  dialect?: string | readonly string[];
  /** Serve HTTPS, with a certificate made at start. */
  tls?: boolean;
  /** Hold all background work until `settle`. */
  manual?: boolean;
  /** What to add to a fresh server, and again after each reset: the path of a YAML or JSON file, or its content. */
  seed?: string | object;
}

export interface LoggedRequest {
  method: string;
  /** With its query, as sent. */
  path: string;
  /** 0 when a fault withheld the answer. */
  status: number;
}

export interface CallResult {
  status: number;
  /** Parsed when the answer is JSON, else its text; undefined when it is empty. */
  body: unknown;
}

export interface Simulator {
  readonly url: string;
  /** The environment variables that point a client at this simulator. */
  readonly env: Record<string, string>;
  /** The clients' requests since the last reset. */
  requests(): LoggedRequest[];
  /** The faults that those requests met. */
  faultsMet(): Fault[];
  /** Returns to a fresh server: objects, background work, faults and the request log. */
  reset(): void;
  /** Finishes background work now. */
  settle(): void;
  inject(rule: FaultRule): void;
  chaos(chaos: Chaos): void;
  /** Its faults come before those of `inject` and `chaos`. One interceptor can serve several simulators. */
  intercept(interceptor: Interceptor): void;
  /** Drops every injected fault, chaos and the interceptor. */
  clearFaults(): void;
  /**
   * Acts as someone else with full rights: no faults, no latency and no entry in `requests`.
   * `path` is relative to the API base, unless it starts with a slash. Text is sent as it is, anything else as JSON.
   */
  call(method: string, path: string, body?: unknown, headers?: Record<string, string>): Promise<CallResult>;
  close(): Promise<void>;
}

/** A request as it came off the wire, which is what a signature covers. */
export interface RawRequest {
  method: string;
  /** Path and query, neither decoded nor normalised. */
  target: string;
  body: Buffer;
  /** It came through `Simulator.call`, and needs no credentials. */
  trusted: boolean;
}

/** Routes find the request, body included, in `c.env.raw`. */
export interface ServiceEnv {
  Bindings: { raw: RawRequest };
}

export interface ServiceContext<Dialect extends string = string> {
  url: string;
  dialects: ReadonlySet<Dialect>;
  scheduler: Scheduler;
  /** The path of the CA certificate, under TLS. */
  caFile: string | undefined;
  /** Writes a file that lasts until the simulator closes, and returns its path. */
  writeFile(name: string, content: string): string;
}

/** What one system adds to the harness. */
export interface Service<Controls> {
  fetch: Hono<ServiceEnv>["fetch"];
  /** What `Simulator.call` resolves paths against, such as "/api/v2/". */
  apiBase: string;
  /** The vendor's own variables. */
  env: Record<string, string>;
  /** Joined to the simulator, for what no client can do over the API. */
  controls: Controls;
  reset(): void;
  /** Invalidates every session and token issued so far. */
  expireLogin(): void;
  /** A 400 in this system's own error format. */
  badRequest(message: string): Response;
}

export interface SimulatorDefinition<Controls extends object = object, Dialect extends string = string> {
  system: string;
  /** The meaning of each dialect, in one line. */
  dialects: Readonly<Record<Dialect, string>>;
  create(context: ServiceContext<Dialect>): Service<Controls> | Promise<Service<Controls>>;
  /** Adds what the system's section of a seed lists, and corrects the variables that it bears on. */
  seed?(section: SeedEntry, simulator: Simulator & Controls, env: Record<string, string>): void;
}
