import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Asks until a server that has just been started answers, for at most two minutes. */
export async function untilItAnswers(server, ask) {
  for (const deadline = Date.now() + 120_000; ; await setTimeout(200)) {
    try {
      return await ask();
    } catch (error) {
      if (server.exitCode !== null || Date.now() > deadline) throw error;
    }
  }
}

/**
 * Stands in front of the server on a loopback port, and sends each of its replies in one piece. On a busy machine, AWS's
 * SDK loses a body that comes after its headers. Used as a proxy, it reaches no other host.
 */
export async function startRelay(port) {
  const relay = createServer(async (request, response) => {
    const body = await buffer(request);
    const { method, url: path, headers } = request;
    forward({ host: "127.0.0.1", port, method, path, headers }, async (reply) => {
      const content = await buffer(reply);
      const { connection, ...kept } = reply.headers;
      response.writeHead(reply.statusCode, kept).end(content);
    })
      .on("error", () => response.destroy())
      .end(body);
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  return { url: `http://127.0.0.1:${relay.address().port}`, close: () => once(relay.close(), "close") };
}
