import assert from "node:assert/strict";
import { inspect } from "node:util";
import { gzipSync } from "node:zlib";
import { SteadyError } from "../../../core/errors";
import { HttpClient } from "../../../core/http/client";
import { HttpError, mayHaveActed } from "../../../core/http/errors";
import { answer, failureOf, GET, loopbackServers, POST } from "./loopback";

describe("HttpClient", () => {
  const serve = loopbackServers();

  describe("addresses", () => {
    for (const [base, target, sent] of [
      ["/api/", { path: "/hosts/" }, "/api/hosts/"],
      ["/api", { path: "hosts/" }, "/api/hosts/"],
      ["/api/", { path: "" }, "/api/"],
      ["", { path: "/login?access_token" }, "/login?access_token"],
      ["", { path: "/a%2Fb#c" }, "/a%2Fb%23c"],
      [
        "",
        { path: "/x?a=1", query: { b: "c d+&é", e: [0, false], f: undefined } },
        "/x?a=1&b=c%20d%2B%26%C3%A9&e=0&e=false",
      ],
      ["/api", { path: "/api/v2/hosts/?page=2", fromRoot: true }, "/api/v2/hosts/?page=2"],
    ]) {
      it(`sends ${JSON.stringify(target)} under "${base}" to ${sent}`, async () => {
        const { url, client, seen } = await serve();
        await client({ baseUrl: url + base }).request({ method: "GET", ...target });
        assert.equal(seen[0].url, sent);
      });
    }

    it("never follows a link or a redirect to another server", async () => {
      const other = await serve();
      const { client, seen } = await serve(answer(302, "", { location: `${other.url}/sso?ticket=hush` }));
      const error = await failureOf(client().request({ method: "GET", path: `${other.url}/t/1?a=b`, fromRoot: true }));
      assert.equal(seen[0].url, "/t/1?a=b");
      assert.equal(other.seen.length, 0);
      assert.match(error.message, /redirect to http:.*\/sso is not followed/);
    });

    it("refuses an id that would address its parent", async () => {
      const { client, seen } = await serve();
      for (const path of ["/hosts/../", "/hosts/%2e", "/hosts/."]) {
        await assert.rejects(client().request({ method: "DELETE", path }), SteadyError);
      }
      assert.equal(seen.length, 0);
    });

    it("refuses a bad base URL without quoting it", () => {
      for (const baseUrl of ["hush", "localhost:1/hush", "ftp://127.0.0.1/hush", "http://me:hush@127.0.0.1"]) {
        const clear = (error) => error instanceof SteadyError && !error.message.includes("hush");
        assert.throws(() => new HttpClient({ baseUrl, env: {} }), clear);
      }
    });
  });

  describe("content", () => {
    it("sends a body byte for byte, and labels only JSON by itself", async () => {
      const { client, seen } = await serve();
      const headers = { "Content-Type": "application/json" };
      const bodies = ["", ' {"n": 12345678901234567890} \n', "not json é", Buffer.from([0, 255])];
      for (const body of bodies) await client().request({ method: "POST", path: "/", headers, body });
      assert.deepEqual(
        seen.map(({ body }) => body),
        bodies.map((body) => Buffer.from(body)),
      );
      await client().request({ method: "POST", path: "/" });
      assert.equal(seen.at(-1).headers["content-type"], undefined);
      await client().request({ method: "patch", path: "/", json: { a: null } });
      assert.equal(seen.at(-1).headers["content-type"], "application/json");
      assert.equal(String(seen.at(-1).body), '{"a":null}');
    });

    it("lets a request's header override the client's in any letter case", async () => {
      const { client, seen } = await serve();
      await client({ headers: { Accept: "a/a", "X-Kept": "1" } }).request({ ...GET, headers: { accept: "b/b" } });
      assert.deepEqual([seen[0].headers.accept, seen[0].headers["x-kept"]], ["b/b", "1"]);
    });

    it("names a header that cannot be sent, but not its value", async () => {
      const error = await failureOf((await serve()).client().request({ ...POST, headers: { token: "hush\nhush" } }));
      assert.match(error.message, /^The token header holds a line break/);
      assert.equal(mayHaveActed(error), false);
    });

    it("returns the text untouched and headers as lower-case strings", async () => {
      const text = '{"n": 12345678901234567890, "s": "é"}';
      const { client } = await serve(
        answer(200, gzipSync(text), { "Content-Encoding": "gzip", "Set-Cookie": ["a", "b"] }),
      );
      const response = await client().request(GET);
      assert.deepEqual([response.text, response.json().s, response.headers["set-cookie"]], [text, "é", "a, b"]);
    });

    it("says when a body is not JSON, without quoting it", async () => {
      const response = await (await serve(answer(200, "hush", { "content-type": "text/html" }))).client().request(GET);
      assert.throws(() => response.json(), /GET \/things answered HTTP 200 with text\/html, which is not valid JSON/);
    });

    it("refuses an answer past the size limit, counted after decompression", async () => {
      const { client, seen } = await serve(answer(200, gzipSync("x".repeat(5000)), { "content-encoding": "gzip" }));
      await assert.rejects(client({ maxResponseBytes: 4999 }).request(GET), /larger than the limit of 4999 bytes/);
      assert.equal(seen.length, 1);
      assert.equal((await client({ maxResponseBytes: 5000 }).request(GET)).text.length, 5000);
    });
  });

  describe("refusals", () => {
    const word = "w".repeat(600);
    for (const [name, body, reason] of [
      ["a JSON sentence", '{"detail":"No  Host."}', "No  Host."],
      ["field errors", '{"name":["Required."]}', '{"name":["Required."]}'],
      ["nothing", "", ""],
      ["several lines", "one\r\ntwo", "one\r\ntwo"],
      [
        "an HTML page",
        "<!DOCTYPE html><title>Bad</title><style>p {}</style><h1>Bad</h1><p>Blocked by rule &lt;7&gt;",
        "an HTML page that says: Bad | Blocked by rule <7>",
      ],
      ["a long text", `${word} ${word}`, `${word} [...]`],
      ["one endless word", word + word, "(1200 characters, too long to quote)"],
    ]) {
      it(`gives the reason from ${name} on one line`, async () => {
        const error = await failureOf((await serve(answer(400, body))).client().request(GET));
        assert.ok(error instanceof HttpError && error instanceof SteadyError);
        assert.deepEqual([error.status, error.reason, error.response.text], [400, reason, body]);
        assert.equal(error.message, `GET /things failed with HTTP 400${reason && `: ${reason.replace("\r\n", " ")}`}`);
      });
    }

    it("prefers explain, unless it cannot read the body", async () => {
      const explain = (response) => response.json().why;
      await assert.rejects((await serve(answer(409, '{"why":"busy"}'))).client({ explain }).request(GET), /409: busy$/);
      await assert.rejects((await serve(answer(409, "plain"))).client({ explain }).request(GET), /409: plain$/);
    });

    it("keeps the server's request id", async () => {
      const { client } = await serve(answer(400, "no", { "opc-request-id": "A1/B2" }));
      await assert.rejects(client().request(GET), /400: no \(request id A1\/B2\)$/);
    });

    it("hints at the cause of 401 and 403", async () => {
      await assert.rejects((await serve(answer(401))).client().request(GET), /credentials/);
      await assert.rejects((await serve(answer(403))).client().request(GET), /permission/);
    });

    it("returns an accepted status at once", async () => {
      const { client, seen } = await serve(answer(503));
      assert.equal((await client().request({ ...GET, accept: [503] })).status, 503);
      assert.equal(seen.length, 1);
    });

    it("keeps what was sent out of its errors", async () => {
      const request = { ...POST, headers: { authorization: "hush" }, query: { q: "hush" }, json: "hush" };
      for (const handle of [answer(400), (res) => res.socket.destroy()]) {
        const error = await failureOf((await serve(handle)).client().request(request));
        assert.doesNotMatch(inspect(error, { depth: null, showHidden: true }), /hush/);
      }
    });
  });

  describe("connections", () => {
    it("reuses one for reads, and opens a new one for each write that cannot be repeated", async () => {
      const server = await serve();
      const client = server.client();
      for (const request of [GET, GET, GET]) await client.request(request);
      assert.equal(server.sockets.length, 1);
      for (const request of [POST, POST]) await client.request(request);
      assert.equal(server.sockets.length, 3);
    });

    it("survives a server that has just closed every idle one", async () => {
      const server = await serve();
      const client = server.client();
      for (const request of [POST, GET]) {
        await Promise.all(Array.from({ length: 8 }, () => client.request(GET)));
        for (const socket of server.sockets) socket.destroy();
        assert.equal((await client.request(request)).status, 200);
      }
    });

    it("keeps to its concurrency", async () => {
      const server = await serve();
      const client = server.client({ concurrency: 3 });
      await Promise.all(Array.from({ length: 20 }, () => client.request(GET)));
      assert.deepEqual([server.seen.length, server.sockets.length], [20, 3]);
    });
  });
});
