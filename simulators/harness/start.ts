import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import { CALLER_HEADER, makeCaller } from "./caller";
import { makeCertificate } from "./certificate";
import { controlRoutes } from "./control";
import { checkDialects, dialectNames } from "./dialects";
import { Scheduler } from "./scheduler";
import { Scratch } from "./scratch";
import { openSeed } from "./seed-file";
import { Traffic } from "./traffic";
import type { Service, Simulator, SimulatorDefinition, SimulatorOptions } from "./types";

const LOOPBACK = "127.0.0.1";
/** nginx's default. Node's own five seconds would add resets that no test asked for. */
const KEEP_ALIVE_MS = 75_000;

export async function startSimulator<Controls extends object, Dialect extends string>(
  definition: SimulatorDefinition<Controls, Dialect>,
  options: SimulatorOptions = {},
): Promise<Simulator & Controls> {
  const dialects = dialectNames(options.dialect);
  checkDialects(dialects, [definition]);
  const seed = options.seed === undefined ? undefined : openSeed(options.seed, [definition.system]);
  const certificate = options.tls ? makeCertificate() : undefined;
  const server = certificate ? createTlsServer({ key: certificate.key, cert: certificate.cert }) : createServer();
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  await once(server.listen(options.port ?? 0, LOOPBACK), "listening");
  const url = `${certificate ? "https" : "http"}://${LOOPBACK}:${(server.address() as AddressInfo).port}`;

  const scheduler = new Scheduler(options.manual ?? false);
  const scratch = new Scratch();
  const close = async (): Promise<void> => {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
    scheduler.clear();
    scratch.remove();
  };

  const caFile = certificate && scratch.write("ca.pem", certificate.ca);
  let service: Service<Controls>;
  try {
    const writeFile = scratch.write.bind(scratch);
    service = await definition.create({ url, dialects: new Set(dialects as Dialect[]), scheduler, caFile, writeFile });
  } catch (error) {
    await close();
    throw error;
  }

  const traffic = new Traffic(service, options.latency ?? 0);
  const callerKey = randomUUID();
  const simulator: Simulator = {
    url,
    env: {
      ...service.env,
      [`${definition.system.toUpperCase()}_SIMULATOR_URL`]: url,
      ...(caFile && { NODE_EXTRA_CA_CERTS: caFile }),
    },
    requests: () => [...traffic.log],
    faultsMet: () => [...traffic.met],
    reset: () => {
      scheduler.clear();
      traffic.reset();
      service.reset();
      applySeed();
    },
    settle: () => scheduler.settle(),
    inject: (rule) => traffic.faults.add(rule),
    chaos: (chaos) => traffic.faults.setChaos(chaos),
    intercept: (interceptor) => {
      traffic.faults.interceptor = interceptor;
    },
    clearFaults: () => traffic.faults.clear(),
    call: makeCaller(url, service.apiBase, callerKey, certificate?.ca),
    close,
  };
  const whole = { ...simulator, ...service.controls };
  function applySeed(): void {
    seed?.apply(definition.system, (section) => definition.seed?.(section, whole, whole.env));
  }
  try {
    applySeed();
  } catch (error) {
    await close();
    throw error;
  }
  // A simulator often shares its process with the code under test, whose globals must stay Node's own.
  const app = frontDoor(simulator, traffic, callerKey);
  server.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return whole;
}

function frontDoor(simulator: Simulator, traffic: Traffic, callerKey: string): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.route("/_sim", controlRoutes(simulator));
  app.all("*", async (c) => {
    const { incoming } = c.env;
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return RESPONSE_ALREADY_SENT; // The client went away before it finished sending.
    const trusted = c.req.header(CALLER_HEADER) === callerKey;
    const outcome = await traffic.serve(c.req.raw, {
      method: c.req.method,
      target: incoming.url ?? "/",
      body,
      trusted,
    });
    if (outcome === "drop") incoming.socket.destroy();
    if (typeof outcome === "string") return RESPONSE_ALREADY_SENT;
    return new Response(outcome.body && new Uint8Array(outcome.body), outcome);
  });
  return app;
}
