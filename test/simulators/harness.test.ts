import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { Agent } from "node:https";
import { Hono } from "hono";
import { startAwx } from "../../simulators/awx";
import { startSimulator } from "../../simulators/harness";
import { clientOf, inventory, names, read, until, withAwx } from "./support";

const prod = { name: "prod", organization: 1 };

describe("the simulator harness", () => {
  it(
    "logs clients' requests with their query, and leaves out controls and calls",
    withAwx(async (sim) => {
      await inventory(sim);
      await clientOf(sim).get("inventories/?name=a%20b");
      await clientOf(sim).post(`${sim.url}/_sim/settle`);
      const { data } = await clientOf(sim).get(`${sim.url}/_sim/requests`);
      assert.deepEqual(data, [{ method: "GET", path: "/api/v2/inventories/?name=a%20b", status: 200 }]);
      assert.deepEqual(sim.requests(), data);
    }),
  );

  it(
    "forgets objects, faults and requests on reset",
    withAwx(async (sim) => {
      await clientOf(sim).post("inventories/", prod);
      sim.inject({ fault: { status: 503 } });
      await clientOf(sim).post(`${sim.url}/_sim/reset`);
      assert.deepEqual(sim.requests(), []);
      assert.equal((await clientOf(sim).get("inventories/")).data.count, 0);
    }),
  );

  it(
    "lets an interceptor act before each request and choose its fault, until faults are cleared",
    withAwx(async (sim) => {
      sim.intercept(async ({ method }) => {
        if (method !== "POST") return undefined;
        await inventory(sim, "theirs");
        return { status: 429 };
      });
      assert.equal((await clientOf(sim).post("inventories/", prod)).status, 429);
      sim.clearFaults();
      assert.equal((await clientOf(sim).post("inventories/", prod)).status, 201);
      assert.deepEqual(
        sim.awx.rows("inventory").map(({ name }) => name),
        ["theirs", "prod"],
      );
    }),
  );

  for (const [fault, acts, code] of [
    ["reset", false, "ECONNRESET"],
    ["lostReply", true, "ECONNRESET"],
    ["hang", false, "ERR_CANCELED"],
    ["hangAfterWrite", true, "ERR_CANCELED"],
  ]) {
    it(
      `gives no answer under ${fault}, and ${acts ? "acts" : "does not act"}`,
      withAwx(async (sim) => {
        sim.inject({ method: "post", fault });
        const giveUp = new AbortController();
        const failed = assert.rejects(clientOf(sim).post("inventories/", prod, { signal: giveUp.signal }), { code });
        await until(() => sim.requests().length === 1);
        assert.deepEqual(await names(sim, "inventories/"), acts ? ["prod"] : []);
        if (code === "ERR_CANCELED") giveUp.abort();
        await failed;
        assert.equal(sim.requests()[0].status, 0);
      }),
    );
  }

  it(
    "gives a canned answer without acting",
    withAwx(async (sim) => {
      sim.inject({ fault: { status: 429, body: "<h1>Slow down</h1>", headers: { "Retry-After": "2" } } });
      const { status, headers, data } = await clientOf(sim).post("inventories/", prod);
      assert.deepEqual([status, data], [429, "<h1>Slow down</h1>"]);
      assert.deepEqual([headers["retry-after"], headers["content-type"]], ["2", "text/html"]);
      assert.deepEqual(await names(sim, "inventories/"), []);
    }),
  );

  it(
    "hits only matching requests, after those it skips, and never a call",
    withAwx(async (sim) => {
      sim.inject({ method: "GET", path: /hosts/g, skip: 1, times: 2, fault: { status: 500 } });
      for (const path of ["hosts/", "groups/", "hosts/", "hosts/", "hosts/"]) {
        await clientOf(sim).get(path);
        assert.equal((await sim.call("GET", "hosts/")).status, 200);
      }
      const statuses = sim.requests().map(({ status }) => status);
      assert.deepEqual(statuses, [200, 200, 500, 500, 200]);
    }),
  );

  it(
    "quotes the request under echo",
    withAwx(async (sim) => {
      sim.inject({ fault: "echo" });
      const { status, data } = await clientOf(sim).post("inventories/", { variables: "password: hunter2" });
      assert.equal(status, 400);
      assert.match(data.detail, /hunter2/);
    }),
  );

  it(
    "repeats the last answer under staleRead, which writes pass by",
    withAwx(async (sim) => {
      const client = clientOf(sim);
      const path = `inventories/${await inventory(sim)}/`;
      sim.inject({ fault: "staleRead" });
      await client.get(path);
      await client.patch(path, { name: "live" });
      assert.deepEqual([(await client.get(path)).data.name, (await client.get(path)).data.name], ["prod", "live"]);
    }),
  );

  it(
    "takes, refuses and clears faults over HTTP",
    withAwx(async (sim) => {
      const client = clientOf(sim);
      const faults = `${sim.url}/_sim/faults`;
      await client.post(faults, { pathPattern: "me/$", times: "Infinity", fault: { status: 502 } });
      assert.deepEqual([(await client.get("me/")).status, (await client.get("me/")).status], [502, 502]);
      assert.match((await client.post(faults, { fault: "explode" })).data.error, /one of reset, lostReply/);
      await client.delete(faults);
      assert.equal((await client.get("me/")).status, 200);
    }),
  );

  it(
    "draws the same chaos from the same seed",
    withAwx(async (sim) => {
      const run = async (seed) => {
        sim.reset();
        sim.chaos({ seed, rate: 0.5, faults: [{ status: 500 }, { status: 429 }] });
        for (let sent = 0; sent < 20; sent++) await clientOf(sim).get("me/");
        return sim.requests().map(({ status }) => status);
      };
      const first = await run(1);
      assert.deepEqual(new Set(first), new Set([200, 429, 500]));
      assert.deepEqual(await run(1), first);
      assert.notDeepEqual(await run(2), first);
    }),
  );

  it(
    "delays clients but not calls, and closes while a request waits",
    withAwx(
      async (sim) => {
        const dropped = assert.rejects(clientOf(sim).post("inventories/", prod));
        assert.deepEqual(await names(sim, "inventories/"), []);
        await sim.close();
        await dropped;
      },
      { latency: 600_000 },
    ),
  );

  it(
    "finishes background work by itself",
    withAwx(
      async (sim) => {
        await sim.call("DELETE", `inventories/${await inventory(sim)}/`);
        await until(async () => (await read(sim, "inventories/")).count === 0);
      },
      { manual: false },
    ),
  );

  it(
    "serves HTTPS that only its own authority vouches for, and removes that file on close",
    withAwx(
      async (sim) => {
        const caFile = sim.env.NODE_EXTRA_CA_CERTS;
        assert.equal(sim.env.CONTROLLER_CA_BUNDLE, caFile);
        await assert.rejects(clientOf(sim).get("me/"), /certificate/);
        const httpsAgent = new Agent({ ca: readFileSync(caFile) });
        assert.equal((await clientOf(sim, { httpsAgent }).get("me/")).status, 200);
        assert.equal((await sim.call("GET", "me/")).status, 200);
        await sim.close();
        assert.equal(existsSync(caFile), false);
      },
      { tls: true },
    ),
  );

  it("refuses an unknown dialect with the list", async () => {
    await assert.rejects(startAwx({ dialect: "gateway,toString" }), /unknown dialect "tostring": awx has gateway \(/);
  });

  it("hands a service the path and body as they were sent", async () => {
    const app = new Hono().all("*", (c) => c.text(`${c.env.raw.target} ${c.env.raw.body}`));
    const create = () => ({ fetch: app.fetch, apiBase: "/", env: {}, controls: {} });
    const sim = await startSimulator({ system: "mirror", dialects: {}, create });
    const answer = await sim.call("PUT", "a%2Fb%41?x=%7e+", " <é/>\r\n").finally(sim.close);
    assert.deepEqual(answer, { status: 200, body: "/a%2Fb%41?x=%7e+  <é/>\r\n" });
    assert.deepEqual(sim.env, { MIRROR_SIMULATOR_URL: sim.url });
  });
});
