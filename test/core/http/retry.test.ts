import assert from "node:assert/strict";
import { now, skippingPauses } from "../../../core/http/clock";
import { Deadline } from "../../../core/http/deadline";
import { mayHaveActed, TransportError } from "../../../core/http/errors";
import { Backoff, retryAfterMs } from "../../../core/http/retry";
import { answer, failureOf, GET, inTurn, loopbackServers, POST, reset } from "./loopback";

describe("retries", () => {
  const serve = loopbackServers();
  const halfReply = (res) => res.writeHead(200, { "content-length": 9 }).write("half", () => reset(res));
  const trickle = (res) => {
    const timer = setInterval(() => res.write("."), 10);
    res.on("close", () => clearInterval(timer));
  };

  for (const [fault, handle, reads, writes, acted] of [
    ["500", answer(500), 5, 1, true],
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

  it("lets a request's own retryable win over the client's", async () => {
    const { client, seen } = await serve(answer(503));
    await assert.rejects(client({ retryable: () => true }).request({ ...GET, retryable: () => false }), {
      status: 503,
    });
    assert.equal(seen.length, 1);
  });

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

  /** Runs a request that meets `status` for so many seconds, and gives the times of its attempts. */
  async function attemptsDuring(seconds, status, request, options = {}) {
    const times = [];
    const { client } = await serve((...args) => answer(times.at(-1) < seconds ? status : 200)(...args));
    return skippingPauses(
      () => undefined,
      async () => {
        const start = now();
        const auth = { headers: async () => void times.push((now() - start) / 1000) };
        const sent = client({ retryDelayMs: undefined, auth, ...options });
        const error = await sent.request(request()).then(
          () => undefined,
          (failure) => failure,
        );
        return { times, error, sent };
      },
    );
  }

  for (const status of [429, 502, 503, 504]) {
    it(`waits out two minutes of ${status} in a dozen attempts, and then gives up`, async () => {
      const passing = await attemptsDuring(120, status, () => GET);
      assert.ok(passing.error === undefined && passing.times.length <= 12, passing.times.join());
      const { times, error } = await attemptsDuring(Infinity, status, () => GET);
      assert.equal(error.status, status);
      assert.ok(times.at(-1) >= 150 && times.at(-1) < 160, times.join());
    });
  }

  it("waits for a busy object until the deadline, at most a minute at a time", async () => {
    const request = () => ({ ...POST, deadline: new Deadline(600_000) });
    const { times, error } = await attemptsDuring(Infinity, 409, request, { retryable: () => "busy" });
    const waits = times.slice(1).map((time, index) => time - times[index]);
    assert.ok(Math.max(...waits) >= 60 && Math.max(...waits) < 62 && times.at(-1) >= 600, times.join());
    assert.deepEqual([error.status, mayHaveActed(error)], [409, false]);
  });

  it("does not wait again for a server that it has given up on", async () => {
    const { times, sent } = await attemptsDuring(Infinity, 503, () => GET);
    const before = times.length;
    await assert.rejects(
      skippingPauses(
        () => undefined,
        () => sent.request(GET),
      ),
      { status: 503 },
    );
    assert.equal(times.length - before, 5);
  });

  it("lets the caller repeat a POST that met an overloaded server, but not one that broke it", async () => {
    for (const [status, isRepeated] of [
      [503, true],
      [500, false],
      [400, false],
    ]) {
      const error = await failureOf((await serve(answer(status))).client().request(POST));
      assert.equal(await new Backoff({ firstWaitMs: 1 }).waitAfter(error), isRepeated);
    }
  });

  it("backs off with jitter, and no less than Retry-After", () => {
    const backoff = new Backoff({ firstWaitMs: 100 });
    assert.equal(backoff.next("overloaded", 7000), 7000);
    for (const middle of [200, 400, 800]) assert.ok(Math.abs(backoff.next("overloaded") - middle) <= middle / 4 + 1);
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
