import assert from "node:assert/strict";
import { connect } from "node:net";
import { mayHaveActed } from "../../../core/http/errors";
import { Transport } from "../../../core/http/transport";
import { type Certificate, makeCertificate } from "../../../simulators/harness/certificate";
import { failureOf, GET, loopbackServers, POST, reset } from "./loopback";

describe("transport", () => {
  const serve = loopbackServers();
  let certificate: Certificate;
  let stranger: Certificate;
  before(() => {
    [certificate, stranger] = [makeCertificate(), makeCertificate()];
  });
  const serveTls = (handle = undefined) => serve(handle, { key: certificate.key, cert: certificate.cert });

  describe("TLS", () => {
    it("refuses an unknown authority at once, names the fix and sends nothing", async () => {
      const { client, seen, sockets } = await serveTls();
      for (const tls of [undefined, { ca: stranger.ca }]) {
        const error = await failureOf(client({ tls }).request(POST));
        assert.match(error.message, /certificate is not trusted. Give its CA/);
        assert.equal(mayHaveActed(error), false);
      }
      assert.deepEqual([seen.length, sockets.length], [0, 2]);
    });

    it("connects with its CA, however the bundle was saved, or with verification off", async () => {
      const { client } = await serveTls();
      const saved = `\uFEFF${stranger.ca}\n${certificate.ca}`.replace(/\r?\n/g, "\r\n  ");
      for (const tls of [{ ca: certificate.ca }, { ca: saved }, { verify: false }]) {
        assert.equal((await client({ tls }).request(GET)).text, "ok");
      }
    });

    it("says when the CA is not PEM", async () => {
      await assert.rejects((await serveTls()).client({ tls: { ca: "ca.pem" } }).request(GET), /must hold PEM text/);
    });

    it("says when the port does not speak TLS", async () => {
      const { client, url } = await serve();
      await assert.rejects(client({ baseUrl: url.replace("http", "https") }).request(GET), /TLS handshake failed/);
    });

    it("knows that a write may have acted once the handshake is done", async () => {
      const error = await failureOf((await serveTls(reset)).client({ tls: { ca: certificate.ca } }).request(POST));
      assert.equal(mayHaveActed(error), true);
    });
  });

  describe("through a proxy", () => {
    const basic = `Basic ${Buffer.from("me:p@ss").toString("base64")}`;

    async function tunnelTo(origin, refusal = undefined) {
      const proxy = await serve();
      const tunnels = [];
      proxy.server.on("connect", ({ url, headers }, socket) => {
        tunnels.push({ url, headers });
        socket.on("error", () => {});
        if (refusal) return socket.end(`HTTP/1.1 ${refusal} No\r\nContent-Length: 0\r\n\r\n`);
        socket.write("HTTP/1.1 200 OK\r\n\r\n");
        return socket.pipe(connect(origin.port, "127.0.0.1").on("error", () => {})).pipe(socket);
      });
      return { ...proxy, tunnels };
    }

    function send(origin, proxy, tls = undefined) {
      const url = new URL(`${origin.url.replace("127.0.0.1", "localhost")}/things`);
      const transport = new Transport(url, { tls, proxy: new URL(proxy.url.replace("//", "//me:p%40ss@")) });
      return transport.send(
        { method: "POST", url, headers: { authorization: "hush" } },
        { timeoutMs: 9000, fresh: true },
      );
    }

    it("tunnels https, so that neither side sees the other's credentials", async () => {
      const origin = await serveTls();
      const proxy = await tunnelTo(origin);
      assert.equal((await send(origin, proxy, { ca: certificate.ca })).text, "ok");
      const [{ url, headers }] = proxy.tunnels;
      assert.deepEqual(
        [url, headers["proxy-authorization"], headers.authorization],
        [`localhost:${origin.port}`, basic, undefined],
      );
      assert.equal(origin.seen[0].headers["proxy-authorization"], undefined);
    });

    it("verifies the server inside the tunnel unless told not to", async () => {
      const origin = await serveTls();
      const proxy = await tunnelTo(origin);
      await assert.rejects(send(origin, proxy), { fault: "tls", mayHaveActed: false });
      assert.equal((await send(origin, proxy, { verify: false })).text, "ok");
    });

    it("knows that a write may have acted once the tunnel is up", async () => {
      const origin = await serveTls(reset);
      await assert.rejects(send(origin, await tunnelTo(origin), { verify: false }), { mayHaveActed: true });
    });

    for (const status of [404, 407, 502]) {
      it(`never takes the proxy's ${status} for the server's answer`, async () => {
        const origin = await serveTls();
        const error = await failureOf(send(origin, await tunnelTo(origin, status)));
        assert.match(
          error.message,
          new RegExp(`proxy 127.0.0.1:\\d+ failed: the proxy refused the tunnel with HTTP ${status}`),
        );
        assert.equal(mayHaveActed(error), false);
      });
    }

    it("forwards plain http", async () => {
      const [origin, proxy] = [await serve(), await serve()];
      await send(origin, proxy);
      assert.equal(proxy.seen[0].url, `http://localhost:${origin.port}/things`);
      assert.equal(proxy.seen[0].headers["proxy-authorization"], basic);
    });

    it("reaches loopback directly", async () => {
      const [origin, proxy] = [await serve(), await serve()];
      await origin.client({ env: { HTTP_PROXY: proxy.url } }).request(GET);
      assert.deepEqual([origin.seen.length, proxy.seen.length], [1, 0]);
    });
  });
});
