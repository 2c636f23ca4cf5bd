import assert from "node:assert/strict";
import { HttpError, mayHaveActed } from "../../../core/http/errors";
import { bearerLogin } from "../../../core/http/login";
import { answer, failureOf, GET, inTurn, loopbackServers, POST } from "./loopback";

describe("authentication", () => {
  const serve = loopbackServers();

  async function tokenServer() {
    const state = { logins: 0, valid: "", loginStatus: 200, issuesDuds: false };
    const server = await serve((res, { url, headers }) => {
      if (url !== "/login") return answer(headers.authorization === `Bearer ${state.valid}` ? 200 : 401)(res);
      const token = `token${++state.logins}`;
      if (!state.issuesDuds) state.valid = token;
      return answer(state.loginStatus, token)(res);
    });
    const login = async () => (await client.request({ method: "POST", path: "/login", anonymous: true })).text;
    const client = server.client({ concurrency: 2, auth: bearerLogin(login) });
    return { state, client, seen: server.seen };
  }

  it("shares one login, and one renewal, among concurrent requests", async () => {
    const { state, client } = await tokenServer();
    const many = () => Promise.all(Array.from({ length: 20 }, () => client.request(POST)));
    await many();
    assert.equal(state.logins, 1);
    state.valid = "expired";
    await many();
    assert.equal(state.logins, 2);
  });

  it("repeats a request only once when the new token is refused too", async () => {
    const { state, client, seen } = await tokenServer();
    state.issuesDuds = true;
    await assert.rejects(client.request(GET), { status: 401 });
    assert.deepEqual(
      seen.map(({ url }) => url),
      ["/login", "/things", "/login", "/things"],
    );
  });

  it("does not log in again on 403", async () => {
    let logins = 0;
    const auth = bearerLogin(async () => `token${++logins}`);
    await assert.rejects((await serve(answer(403))).client({ auth }).request(GET), { status: 403 });
    assert.equal(logins, 1);
  });

  it("sends a wrong password once, however many resources ask", async () => {
    const { state, client } = await tokenServer();
    state.loginStatus = 401;
    for (let i = 0; i < 5; i++) await assert.rejects(client.request(GET), /POST \/login failed with HTTP 401/);
    assert.equal(state.logins, 1);
  });

  for (const status of [404, 500]) {
    it(`does not pass off a login's ${status} as the request's own, and tries the login again later`, async () => {
      const { state, client } = await tokenServer();
      state.loginStatus = status;
      const error = await failureOf(client.request(POST));
      assert.deepEqual([error instanceof HttpError, mayHaveActed(error)], [false, false]);
      state.loginStatus = 200;
      assert.equal((await client.request(POST)).status, 200);
    });
  }

  it("shows a signer exactly what is sent, on each attempt", async () => {
    const { client, seen } = await serve(inTurn(answer(503), answer(200)));
    const summary = (...parts) => Buffer.from(JSON.stringify(parts)).toString("base64");
    let count = 0;
    const auth = {
      headers: async ({ method, url, headers, body }) => ({
        Signature: summary(count++, method, url.host, url.pathname + url.search, headers["content-length"], body),
      }),
    };
    await client({ auth }).request({ method: "put", path: "/a b", query: { q: "Ab: c'[]~*" }, json: "é" });
    assert.equal(seen.length, 2);
    for (const [index, { method, url, headers, body }] of seen.entries()) {
      assert.equal(headers.signature, summary(index, method, headers.host, url, headers["content-length"], body));
    }
  });
});
