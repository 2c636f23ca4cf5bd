import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Agent } from "node:https";
import axios from "axios";
import { startVra, VRA_IDS, VRA_USER } from "../../../simulators/vra";

const D = "/deployment/api/deployments";
const ORDER = `/catalog/api/items/${VRA_IDS.smallVm}/request`;
const BLUEPRINT_REQUESTS = "/blueprint/api/blueprint-requests";

function withVra(test, options = {}) {
  return async () => {
    const sim = await startVra(options);
    const http = axios.create({
      baseURL: sim.url,
      proxy: false,
      validateStatus: null,
      headers: { authorization: `Bearer ${sim.vra.issueAccessToken()}` },
      httpsAgent: sim.env.VRA_CA_BUNDLE && new Agent({ ca: readFileSync(sim.env.VRA_CA_BUNDLE) }),
    });
    const get = async (path) => (await http.get(path)).data;
    const order = (deploymentName, inputs = {}, query = "") =>
      http.post(ORDER + query, { deploymentName, projectId: VRA_IDS.garden, inputs });
    const act = (id, action, inputs = {}) =>
      http.post(`${D}/${id}/requests`, { actionId: `Deployment.${action}`, inputs });
    try {
      await test({ sim, vra: sim.vra, http, get, order, act });
    } finally {
      await sim.close();
    }
  };
}

describe("Aria Automation simulator", () => {
  it(
    "logs in by password over HTTPS, and lets an idle token lapse",
    withVra(
      async ({ vra, http }) => {
        assert.equal((await http.get("/automation/config.json")).status, 404);
        assert.equal((await http.post("/iaas/api/login", { refreshToken: "wrong" })).status, 400);
        const refreshToken = (await http.post("/csp/gateway/am/api/login?access_token", VRA_USER)).data.refresh_token;
        const headers = {
          authorization: `Bearer ${(await http.post("/iaas/api/login", { refreshToken })).data.token}`,
        };
        assert.equal((await http.get(D, { headers })).status, 200);
        vra.advanceClock(26 * 60_000);
        assert.equal((await http.get(D, { headers })).status, 401);
      },
      { tls: true },
    ),
  );

  it(
    "spends a service account's token",
    withVra(
      async ({ sim, http }) => {
        const path = `/tm/oauth/tenant/${sim.env.VCFA_ORGANIZATION}/token`;
        const login = async (token) => (await http.post(path, `grant_type=refresh_token&refresh_token=${token}`)).data;
        const next = (await login(sim.env.VRA_REFRESH_TOKEN)).refresh_token;
        assert.equal((await login(sim.env.VRA_REFRESH_TOKEN)).error, "invalid_grant");
        assert.ok((await login(next)).access_token);
      },
      { dialect: "single-use-tokens" },
    ),
  );

  it(
    "checks, converts, fills in and encrypts inputs, and deletes at the first poll",
    withVra(async ({ vra, http, get, order }) => {
      assert.match((await order("a", { tier: "tin" })).data.message, /^tier: .*"bronze", "silver"/);
      const [{ deploymentId }] = (await order("a", { numCpu: "4", code: "007", adminPass: "hush", stray: 1 })).data;
      const { status, inputs } = await get(`${D}/${deploymentId}`);
      const { adminPass, ...plain } = inputs;
      assert.deepEqual([status, plain], ["CREATE_SUCCESSFUL", { numCpu: 4, code: "007", cores: 2, backup: false }]);
      assert.match(adminPass, /^\(\(secret:v1:/);
      assert.equal(vra.deployment("a").inputs.adminPass, "hush");
      assert.equal((await order("a")).status, 400);
      assert.equal((await http.get(`${D}/names/a`)).status, 200);
      await http.delete(`${D}/${deploymentId}`);
      assert.equal((await http.get(`${D}/${deploymentId}`)).status, 404);
      assert.equal((await http.get(`${D}/names?name=a`)).status, 404);
      assert.equal((await order("a", {}, "?apiVersion=2019-01-15")).data.deploymentName, "a");
    }),
  );

  it(
    "merges or replaces on Update, is busy meanwhile, and keeps the inputs of a failure",
    withVra(
      async ({ sim, vra, act }) => {
        const id = vra.addDeployment({ name: "a", inputs: { host: "h" } });
        vra.failNextRequest("no room");
        await act(id, "Update", { cores: 16 });
        assert.equal((await act(id, "PowerOff")).status, 409);
        sim.settle();
        const { status, inputs, appliedInputs } = vra.deployment(id);
        assert.deepEqual([status, inputs.host, inputs.cores, appliedInputs.cores], ["UPDATE_FAILED", "h", 16, 2]);
        vra.setDialect("update-replaces");
        await act(id, "Update", { site: "north" });
        sim.settle();
        assert.deepEqual(vra.deployment(id).appliedInputs, { site: "north", cores: 2, backup: false });
      },
      { manual: true },
    ),
  );

  it(
    "holds a request for approval, and cuts a lease to the policy",
    withVra(async ({ vra, get, act }) => {
      const id = vra.addDeployment({ name: "a" });
      const statusOf = async ({ data }) => (await get(`/deployment/api/requests/${data.id}`)).status;
      vra.holdNextRequest();
      const owner = await act(id, "ChangeOwner", { newOwner: "gardener", ownerType: "USER" });
      assert.equal(await statusOf(owner), "APPROVAL_PENDING");
      vra.approve();
      assert.deepEqual([await statusOf(owner), vra.deployment(id).ownedBy], ["SUCCESSFUL", "gardener"]);
      vra.setLeaseLimit(1);
      await statusOf(await act(id, "ChangeLease", { "Lease Expiration Date": "2999-01-01T00:00:00Z" }));
      assert.ok(Date.parse(vra.deployment(id).leaseExpireAt) <= Date.now() + 86_400_000);
    }),
  );

  it(
    "pages lists, and honours or ignores ids",
    withVra(async ({ vra, get }) => {
      const ids = Array.from({ length: 201 }, (_, n) => vra.addDeployment({ name: `d${n}` }));
      const size = async (query) => (await get(`${D}?${query}`)).content.length;
      assert.deepEqual([await size(""), await size("size=999"), await size("$top=200&$skip=200")], [20, 200, 1]);
      assert.equal(await size(`ids=${ids[0]},${ids[1]}`), 2);
      vra.setDialect("ids-ignored");
      assert.equal(await size(`ids=${ids[0]}`), 20);
    }),
  );

  it(
    "builds a blueprint, fails the loser of a race for its name, and rebuilds a lost machine",
    withVra(async ({ vra, http, get, act }) => {
      vra.raceName("c");
      const body = {
        deploymentName: "c",
        projectId: VRA_IDS.garden,
        blueprintId: VRA_IDS.cluster,
        inputs: { nodes: 3 },
      };
      const { deploymentId } = (await http.post(BLUEPRINT_REQUESTS, body)).data;
      const loser = (await http.post(BLUEPRINT_REQUESTS, body)).data;
      assert.equal((await http.get(`${D}/${loser.deploymentId}`)).status, 404);
      assert.equal((await get(`${BLUEPRINT_REQUESTS}/${loser.id}`)).status, "FAILED");
      const names = async () => (await get(`${D}/${deploymentId}/resources`)).content.map(({ name }) => name);
      assert.equal((await names()).length, 3);
      vra.removeMachine("c", "node[1]");
      assert.deepEqual(await names(), ["node[0]", "node[2]"]);
      await act(deploymentId, "Update");
      assert.equal((await names()).length, 3);
    }),
  );
});
