import { once } from "node:events";
import { createServer } from "node:net";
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
