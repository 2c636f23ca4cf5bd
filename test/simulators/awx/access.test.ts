import assert from "node:assert/strict";
import { clientOf, create, inventory, read, withAwx } from "../support";

const bearer = (sim, token) => clientOf(sim, { auth: undefined, headers: { Authorization: `Bearer ${token}` } });
const NO_ROUTE = { detail: "The requested resource could not be found." };

describe("access to the AWX simulator", () => {
  for (const [dialect, served] of [
    ["", ["/api/v2/"]],
    ["gateway", ["/api/controller/v2/"]],
    ["prefixed", ["/api/v2/", "/api/controller/v2/"]],
  ]) {
    it(
      `is discovered without a login, and serves only ${served.join(" and ")}`,
      withAwx(
        async (sim) => {
          const open = async (path) => (await clientOf(sim, { auth: undefined }).get(sim.url + path)).data;
          const root = await open("/api/");
          const { current_version: found } = root.apis ? await open(root.apis.controller) : root;
          assert.equal(found, served[0]);
          assert.equal((await open(found)).inventory, `${found}inventories/`);
          assert.equal((await open(`${found}ping/`)).version, "24.6.1");
          for (const base of ["/api/v2/", "/api/controller/v2/"]) {
            const { data } = await clientOf(sim).get(`${sim.url}${base}organizations/1/`);
            if (served.includes(base)) assert.equal(data.url, `${base}organizations/1/`);
            else assert.deepEqual(data, NO_ROUTE);
          }
        },
        { dialect },
      ),
    );
  }

  it(
    "gives one 401 for missing, wrong and unknown credentials",
    withAwx(async (sim) => {
      const wrong = clientOf(sim, { auth: { username: "admin", password: "no" } });
      for (const client of [clientOf(sim, { auth: undefined }), wrong, bearer(sim, "no")]) {
        const { status, headers } = await client.get("me/");
        assert.equal(status, 401);
        assert.match(headers["www-authenticate"], /^Bearer realm=api/);
      }
    }),
  );

  it(
    "honours a token's scope, its deletion and its expiry",
    withAwx(async (sim) => {
      const { body: reader } = await sim.call("POST", "tokens/", { scope: "read" });
      const { body: writer } = await sim.call("POST", "tokens/", { scope: "write" });
      assert.equal((await bearer(sim, reader.token).get("me/")).status, 200);
      assert.equal((await bearer(sim, reader.token).post("organizations/", { name: "A" })).status, 403);
      await sim.call("DELETE", `tokens/${reader.id}/`);
      assert.equal((await bearer(sim, reader.token).get("me/")).status, 401);
      assert.equal((await bearer(sim, writer.token).post("organizations/", { name: "A" })).status, 201);
      sim.inject({ fault: "expiredLogin" });
      assert.equal((await bearer(sim, writer.token).get("me/")).status, 401);
    }),
  );

  it(
    "takes only its token when basic authentication is off",
    withAwx(
      async (sim) => {
        const auth = { username: "admin", password: "simulated-password" };
        assert.equal((await clientOf(sim, { auth }).get("me/")).status, 401);
        assert.equal((await bearer(sim, sim.env.CONTROLLER_OAUTH_TOKEN).get("me/")).status, 200);
      },
      { dialect: "token-only" },
    ),
  );

  it(
    "logs another user in by cookie, and records who made what",
    withAwx(async (sim) => {
      sim.awx.addUser("operator", "secret");
      const client = clientOf(sim, { auth: undefined });
      const cookieOf = ({ headers }) => headers["set-cookie"][0].split(";")[0];
      const csrf = cookieOf(await client.get(`${sim.url}/api/`));
      const form = new URLSearchParams({ username: "operator", password: "secret" });
      const headers = { Cookie: csrf, "X-CSRFToken": csrf.split("=")[1] };
      const Cookie = cookieOf(await client.post(`${sim.url}/api/login/`, form, { headers }));
      const { data } = await client.post("organizations/", { name: "A" }, { headers: { Cookie } });
      assert.equal(data.summary_fields.created_by.username, "operator");
    }),
  );

  it(
    "redirects a list without its slash, and refuses bodies that are no JSON object",
    withAwx(async (sim) => {
      const { status, headers } = await clientOf(sim).post("inventories?a=1", {});
      assert.deepEqual([status, headers.location], [301, "/api/v2/inventories/?a=1"]);
      assert.equal((await clientOf(sim).post("inventories/", new URLSearchParams({ name: "a" }))).status, 415);
      for (const body of ["{", "[]"]) {
        assert.match((await sim.call("POST", "inventories/", body)).body.detail, /^JSON parse error/);
      }
    }),
  );

  it(
    "makes a forbidden object 403 by id, 404 by name and absent from lists",
    withAwx(async (sim) => {
      const id = await inventory(sim);
      const client = clientOf(sim);
      const paths = [`${id}/`, `${id}/hosts/`, `${id}`, "prod++Default/"];
      const statuses = () => Promise.all(paths.map(async (path) => (await client.get(`inventories/${path}`)).status));
      sim.awx.forbid("inventory", String(id));
      assert.deepEqual(await statuses(), [403, 403, 404, 404]);
      assert.equal((await client.get(`inventories/?id__in=${id}`)).data.count, 0);
      assert.equal((await read(sim, "inventories/")).count, 1);
      sim.awx.allow("inventory", id);
      assert.deepEqual(await statuses(), [200, 200, 200, 200]);
    }),
  );

  it(
    "finds any name that is encoded twice, but not right after a malformed named URL",
    withAwx(async (sim) => {
      for (const name of ["a+b", "a++b", "50% #1", "x?y=é&[z]", "%41"]) {
        const id = await inventory(sim, name);
        assert.equal((await read(sim, `inventories/${encodeURIComponent(encodeURIComponent(name))}++Default/`)).id, id);
      }
      const { related } = await read(sim, `inventories/${await inventory(sim, "eu/w+1")}/`);
      assert.equal(related.named_url, "/api/v2/inventories/eu%2Fw[+]1++Default/");
      assert.deepEqual(await read(sim, related.named_url), NO_ROUTE);
      assert.deepEqual(await read(sim, "organizations/Default/"), NO_ROUTE);
      assert.equal((await read(sim, "organizations/Default/")).id, 1);
    }),
  );

  it(
    "combines dialects",
    withAwx(
      async (sim) => {
        assert.deepEqual(await read(sim, "inventories/9/"), { detail: "Not found." });
        assert.equal((await read(sim, `inventories/${await inventory(sim)}/`)).opa_query_path, null);
        for (let n = 0; n < 10; n++) await create(sim, "organizations/", { name: `org${n}` });
        const { results, next } = await read(sim, "organizations/?page_size=200");
        assert.deepEqual([results.length, next], [10, "/api/controller/v2/organizations/?page=2&page_size=10"]);
      },
      { dialect: ["gateway, Legacy-404", "extra-fields,small-pages"] },
    ),
  );
});
