import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openConnection } from "../../../core/connection/connection";
import { skippingPauses } from "../../../core/http/clock";
import { Deadline } from "../../../core/http/deadline";
import { withinOperation } from "../../../core/http/scope";
import type { VraClient } from "../../../providers/vra/client/client";
import { deploymentNamed, getDeployment, isNameTaken } from "../../../providers/vra/client/deployments";
import * as find from "../../../providers/vra/client/lookups";
import { deleteDeployment, getAction, runAction } from "../../../providers/vra/client/requests";
import { RequestFailed } from "../../../providers/vra/client/waiting";
import { vraSystem } from "../../../providers/vra/system";
import { startVra, VRA_IDS, VRA_USER, type VraSimulator } from "../../../simulators/vra";

let sim: VraSimulator;
let client: VraClient;
let progress: string[];

const connect = async (env = {}) =>
  (await openConnection(vraSystem, { get: () => undefined }, { ...sim.env, ...env }).client()) as VraClient;
const operation = (ms) => ({
  deadline: new Deadline(ms),
  subject: "web",
  progress: (message) => void progress.push(message),
  mask: (text) => text,
  isDeclared: () => true,
  isPrivate: () => false,
});
const quickly = <T>(work: () => T, ms = 60_000) =>
  skippingPauses(
    () => sim.settle(),
    () => withinOperation(operation(ms), work),
  );
const count = (method, part) =>
  sim.requests().filter((each) => each.method === method && each.path.includes(part)).length;
const add = (name = "web") => sim.vra.addDeployment({ name, inputs: { host: name } });
const update = (id, ms?) =>
  quickly(() => runAction(client, id, { actionId: "Deployment.Update", inputs: { host: "web", cores: 8 } }), ms);

function serve(options) {
  before(async () => {
    sim = await startVra(options);
  });
  after(() => sim.close());
  beforeEach(async () => {
    sim.reset();
    progress = [];
    client = await connect();
  });
}

for (const dialect of [[], ["vcfa"]]) {
  describe(`logging in to ${dialect.length > 0 ? "VCF Automation 9" : "Aria Automation 8"} over TLS`, () => {
    serve({ dialect, tls: true });
    const password = { VRA_REFRESH_TOKEN: undefined, VRA_USERNAME: VRA_USER.username, VRA_PASSWORD: VRA_USER.password };

    for (const [kind, env] of Object.entries({ "refresh token": {}, password })) {
      it(`works with a ${kind}, and again on expiry`, async () => {
        const user = await connect(env);
        add();
        assert.equal(await isNameTaken(user, "web"), true);
        sim.vra.expireLogins();
        assert.equal((await find.findProject(user, "Garden")).id, VRA_IDS.garden);
        assert.equal(count("GET", "config.json"), 1);
      });
    }

    it("uses an access token until it expires", async () => {
      const user = await connect({ VRA_ACCESS_TOKEN: sim.vra.issueAccessToken() });
      assert.equal(await isNameTaken(user, "web"), false);
      sim.vra.expireLogins();
      await assert.rejects(isNameTaken(user, "web"), /HTTP 401/);
    });

    it("sends a wrong password once", async () => {
      const user = await connect({ ...password, VRA_PASSWORD: "wrong" });
      for (const name of ["a", "b"]) await assert.rejects(isNameTaken(user, name), /login with vra:password failed/);
      assert.equal(count("POST", "/"), 1);
    });

    it("needs the CA bundle, or insecure", async () => {
      const untrusting = { VRA_CA_BUNDLE: undefined };
      await assert.rejects(isNameTaken(await connect(untrusting), "web"), /certificate/);
      assert.equal(await isNameTaken(await connect({ ...untrusting, VRA_INSECURE: "true" }), "web"), false);
    });

    if (dialect.length === 0) return;

    it("needs a tenant organization", async () => {
      for (const VCFA_ORGANIZATION of [undefined, "System"])
        await assert.rejects(isNameTaken(await connect({ VCFA_ORGANIZATION }), "web"), /vra:organization/);
    });

    it("shares a service account's token file", async () => {
      const directory = fs.mkdtempSync(join(tmpdir(), "vra-"));
      try {
        const env = { VRA_SERVICE_ACCOUNT_TOKEN_FILE: join(directory, "token") };
        fs.writeFileSync(env.VRA_SERVICE_ACCOUNT_TOKEN_FILE, sim.vra.issueServiceAccountToken());
        const users = [await connect(env), await connect(env)];
        for (const name of ["before expiry", "after it"]) {
          assert.deepEqual(await Promise.all(users.map((user) => isNameTaken(user, name))), [false, false]);
          sim.vra.expireLogins();
        }
      } finally {
        fs.rmSync(directory, { recursive: true });
      }
    });
  });
}

describe("the Aria Automation client", () => {
  serve({ dialect: "bare-updates,delete-request-gone" });

  it("finds things by exact name in their project, or by id", async () => {
    const { garden, smallVm, twoTier } = VRA_IDS;
    assert.deepEqual(await find.findProject(client, garden), { id: garden, name: "Garden" });
    assert.equal((await find.findItem(client, "small-vm", garden)).id, smallVm);
    assert.equal((await find.findBlueprint(client, twoTier, garden)).name, "two-tier");
    await assert.rejects(find.findProject(client, "Gardn"), /project: .*nearest is "Garden"/);
    await assert.rejects(find.findItem(client, "small", garden), /catalogItem: .*nearest is "small-vm"/);
    await assert.rejects(find.findBlueprint(client, "twotier", garden), /blueprint: .*nearest is "two-tier"/);
  });

  it("finds a project that was made after the run listed them", async () => {
    await find.findProject(client, "Garden");
    const id = sim.vra.addProject("Meadow");
    sim.inject({ path: "/iaas/api/projects", fault: { status: 403 } });
    assert.equal((await find.afresh(client, () => find.findProject(client, "Meadow"))).id, id);
  });

  it("finds a project by either route, past the first page", async () => {
    const last = Array.from({ length: 450 }, (_, n) => sim.vra.addProject(`plot ${n}`)).at(-1);
    assert.equal((await find.findProject(client, "plot 449")).id, last);
    sim.inject({ path: "/project-service/", fault: { status: 403 } });
    assert.equal((await find.findProject(await connect(), "plot 449")).id, last);
  });

  it("reads schemas, and lists the versions when one is unknown", async () => {
    for (const version of [undefined, "2"]) {
      assert.match(JSON.stringify(await find.itemSchema(client, VRA_IDS.smallVm, version)), /numCpu/);
      assert.match(JSON.stringify(await find.blueprintSchema(client, VRA_IDS.twoTier, version)), /cores/);
    }
    await assert.rejects(find.itemSchema(client, VRA_IDS.smallVm, "9"), /no version "9". It has .*"4"/);
    await assert.rejects(find.blueprintSchema(client, VRA_IDS.twoTier, "9"), /no version "9". It has .*"2"/);
  });

  it("calls a deployment gone only on proof", async () => {
    const id = add("a&b c");
    const read = () => quickly(() => getDeployment(client, id, false));
    assert.equal((await deploymentNamed(client, "a&b c"))?.id, id);
    for (const fault of [{ status: 404, body: "<html>" }, { status: 403 }]) {
      sim.inject({ path: id, fault });
      await assert.rejects(read(), /HTTP 40[34]/);
    }
    sim.inject({ path: `/${id}`, times: 2, fault: { status: 404, body: { statusCode: 404 } } });
    assert.equal((await read())?.id, id);
    await quickly(async () => deleteDeployment(client, await getDeployment(client, id, false)));
    assert.equal(await read(), undefined);
    sim.inject({ path: "ids=", fault: { status: 403 } });
    await assert.rejects(read(), /HTTP 403/);
  });

  for (const dialect of [undefined, "ids-old-version", "ids-ignored"] as const) {
    it(`refreshes 500 among others' deployments in few requests: ${dialect ?? "ids honoured"}`, async () => {
      if (dialect) sim.vra.setDialect(dialect);
      const queue = Array.from({ length: 1000 }, (_, n) => add(`web-${n}`)).slice(0, 500);
      const work = async () => {
        for (let id = queue.pop(); id; id = queue.pop()) {
          const found = await getDeployment(client, id, true);
          assert.ok(found?.id === id && found.inputs && found.lastRequest && found.project && found.resources);
        }
      };
      await Promise.all(Array.from({ length: 8 }, work));
      assert.ok(sim.requests().length <= 150, `${sim.requests().length} requests`);
    });
  }

  for (const fault of ["lostReply", "reset", { status: 409 }, { status: 504 }] as const) {
    it(`runs an action and a deletion once each after ${JSON.stringify(fault)}`, async () => {
      const id = add();
      sim.inject({ method: "POST", path: "/requests", fault });
      await update(id);
      assert.equal(sim.vra.deployment(id).appliedInputs.cores, 8);
      sim.inject({ method: "DELETE", fault });
      const live = await getDeployment(client, id, false);
      for (const _ of ["there", "already gone"]) await quickly(() => deleteDeployment(client, live));
      assert.deepEqual(
        sim.vra.requests().map(({ name }) => name),
        ["Create", "Update", "Delete"],
      );
      assert.deepEqual(sim.vra.deployments(), []);
    });
  }

  it("reports a pending approval, and sends nothing while it is pending", async () => {
    const id = add();
    sim.vra.holdNextRequest();
    await assert.rejects(
      update(id, 2000),
      /Timed out after 2s waiting for the deployment: the Update request is waiting for approval/,
    );
    await assert.rejects(update(id, 2000), /busy with an earlier request/);
    assert.match(progress.join(), /waiting for approval/);
    assert.equal(count("POST", "/requests"), 1);
  });

  it("gives the server's reason for a failure, from events if need be", async () => {
    const id = add();
    sim.vra.failNextRequest("no capacity");
    await assert.rejects(update(id), (error) => error instanceof RequestFailed && /no capacity/.test(error.message));
    const body = { id: "r", name: "Update", status: "FAILED", details: "" };
    sim.inject({ path: /api\/requests\/[^/]+\?/, fault: { status: 200, body } });
    sim.inject({ path: "/events", fault: { status: 200, body: { content: [{ details: "disk full" }], last: true } } });
    await assert.rejects(update(id), /failed: disk full/);
    sim.vra.failNextRequest("still in use");
    await assert.rejects(
      quickly(async () => deleteDeployment(client, await getDeployment(client, id, false))),
      /Delete request .* still in use/,
    );
  });

  it("names an action that is absent or stays invalid", async () => {
    const id = add();
    assert.ok((await getAction(client, id, "Deployment.Update"))?.schema);
    sim.vra.withholdAction("Deployment.Update");
    assert.equal(await getAction(client, id, "Deployment.Update"), undefined);
    await assert.rejects(update(id), /does not offer the action Deployment.Update/);
    const powerOn = () => runAction(client, id, { actionId: "Deployment.PowerOn", inputs: {} });
    await assert.rejects(quickly(powerOn), /Deployment.PowerOn is not valid/);
  });
});
