import assert from "node:assert/strict";
import { Deadline } from "../../../core/http/deadline";
import { mayHaveActed, TransportError } from "../../../core/http/errors";
import { Retries, retryAfterMs } from "../../../core/http/retry";
import { answer, failureOf, GET, inTurn, loopbackServers, POST, reset } from "./loopback";

describe("retries", () => {
  const serve = loopbackServers();
  const halfReply = (res) => res.writeHead(200, { "content-length": 9 }).write("half", () => reset(res));
  const trickle = (res) => {
    const timer = setInterval(() => res.write("."), 10);
    res.on("close", () => clearInterval(timer));
  };

  for (const [fault, handle, reads, writes, acted] of [
    ["429", answer(429), 5, 5, false],
    ...[500, 502, 503, 504].map((status) => [status, answer(status), 5, 1, true]),
    ["501", answer(501), 1, 1, true],
    ...[301, 400, 401, 404, 409].map((status) => [status, answer(status), 1, 1, false]),
    ["a reset", reset, 5, 1, true],
    ["half a reply", halfReply, 5, 1, true],
    ["silence", () => {}, 2, 1, true],
    ["a reply that trickles for ever", trickle, 2, 1, true],
  ]) {
    it(`on ${fault} sends a GET ${reads} times and a POST ${writes}, which ${acted ? "may have" : "has not"} acted`, async () => {
      const hangs = reads === 2;
      for (const [request, attempts] of [
        [GET, reads],
        [POST, writes],
        [{ ...POST, repeatable: true }, reads],
      ]) {
        const { client, seen } = await serve(handle);
        const error = await failureOf(client(hangs ? { timeoutMs: 400 } : {}).request(request));
        assert.deepEqual([seen.length, mayHaveActed(error)], [attempts, acted]);
        assert.equal(/timed out/.test(error.message), hangs);
      }
    });
  }

  it("succeeds once the fault has passed", async () => {
    const { client } = await serve(inTurn(answer(503), reset, answer(429), answer(200, "at last")));
    assert.equal((await client().request(GET)).text, "at last");
  });

  it("retries a POST whose connection was refused, which has not acted", async () => {
    const { client, stop } = await serve();
    stop();
    let attempts = 0;
    const auth = { headers: async () => ({ attempt: String(++attempts) }) };
    const error = await failureOf(client({ auth }).request(POST));
    assert.ok(error instanceof TransportError);
    assert.match(error.message, /^POST \/things to 127.0.0.1:\d+ failed: the connection was refused/);
    assert.deepEqual([attempts, mayHaveActed(error)], [5, false]);
  });

  it("remembers a lost reply when a later attempt is refused", async () => {
    const { client } = await serve(inTurn(reset, answer(409)));
    const error = await failureOf(client().request({ ...POST, repeatable: true }));
    assert.deepEqual([error.status, mayHaveActed(error)], [409, true]);
  });

  for (const [name, status, verdict, request, attempts] of [
    ["stop a retry", 500, false, GET, 1],
    ["retry a refused POST", 400, true, POST, 5],
    ["not repeat a POST that may have acted", 500, true, POST, 1],
  ]) {
    it(`lets retryable ${name}`, async () => {
      const { client, seen } = await serve(answer(status));
      await assert.rejects(client({ retryable: () => verdict }).request(request), { status });
      assert.equal(seen.length, attempts);
    });
  }

  it("gives up at once when Retry-After lies past the deadline", async () => {
    const { client, seen } = await serve(answer(429, "", { "retry-after": "90" }));
    await assert.rejects(client().request({ ...GET, deadline: new Deadline(60_000) }), /Retry-After: 90/);
    assert.equal(seen.length, 1);
  });

  it("makes one short attempt when the deadline has passed", async () => {
    const request = { ...GET, deadline: new Deadline(0) };
    assert.equal((await (await serve()).client().request(request)).status, 200);
    const hung = await serve(() => {});
    await assert.rejects(hung.client().request(request), /timed out, with no complete answer after 2s/);
    assert.equal(hung.seen.length, 1);
  });

  it("backs off with jitter, and no less than Retry-After", () => {
    const retries = new Retries({ repeatable: true, baseDelayMs: 100 });
    assert.equal(retries.afterResponse({ status: 429, headers: { "retry-after": "7" } }), 7000);
    for (const middle of [200, 400, 800]) {
      assert.ok(Math.abs(retries.afterResponse({ status: 503, headers: {} }) - middle) <= middle / 2);
    }
  });

  it("reads Retry-After as seconds, or as a date by the server's clock", () => {
    const date = "Mon, 01 Jan 2001 00:00:00 GMT";
    for (const [value, ms] of [
      ["2", 2000],
      ["Mon, 01 Jan 2001 00:00:30 GMT", 30_000],
      ["soon", 0],
      [undefined, 0],
    ]) {
      assert.equal(retryAfterMs({ date, "retry-after": value }), ms);
    }
  });
});
