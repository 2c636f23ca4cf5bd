import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { HttpClient } from "../../../core/http/client";

/** Servers on 127.0.0.1 that record what they receive, and are closed after each test of the calling suite. */
export function loopbackServers() {
  let stops = [];
  afterEach(() => {
    for (const stop of stops) stop();
    stops = [];
  });

  return async function serve(handle = (res, _seen, _count) => res.end("ok"), tls = undefined) {
    const seen = [];
    const sockets = [];
    const listener = async (req, res) => {
      const { method, url, headers, socket } = req;
      const request = { method, url, headers, socket, body: Buffer.concat(await req.toArray()) };
      handle(res, request, seen.push(request));
    };
    const server = tls ? https.createServer(tls, listener) : http.createServer(listener);
    server.on("connection", (socket) => sockets.push(socket));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address();
    const url = `${tls ? "https" : "http"}://127.0.0.1:${port}`;
    const stop = () => {
      server.close();
      for (const socket of sockets) socket.destroy();
    };
    stops.push(stop);
    const client = (options = {}) => new HttpClient({ baseUrl: url, env: {}, retryDelayMs: 1, ...options });
    return { server, url, port, seen, sockets, stop, client };
  };
}

export const answer =
  (status, body = "", headers = {}) =>
  (res) =>
    res.writeHead(status, headers).end(body);

export const reset = (res) => res.socket.destroy();

/** Answers each request with the next step, and repeats the last. */
export const inTurn =
  (...steps) =>
  (res, _request, count) =>
    steps[Math.min(count, steps.length) - 1](res);

export const failureOf = (promise) =>
  promise.then(
    () => assert.fail("expected a failure"),
    (error) => error,
  );

export const GET = { method: "GET", path: "/things" };
export const POST = { method: "POST", path: "/things", json: {} };
