import assert from "node:assert/strict";
import pLimit from "p-limit";
import { skippingPauses } from "../../../core/http/clock";
import { mayHaveActed } from "../../../core/http/errors";
import { Lookups } from "../../../core/lookups";
import { OciClient, pathOf } from "../../../providers/oci/client/client";
import type { Instance } from "../../../providers/oci/client/model";
import { bootVolume, getInstance, primaryVnic } from "../../../providers/oci/client/reads";
import { codeOf } from "../../../providers/oci/client/refusals";
import { awaitWorkRequest, workRequestReasons } from "../../../providers/oci/client/work-requests";
import { OCI_IDS, type OciSimulator, startOci } from "../../../simulators/oci";

describe("the OCI client", () => {
  let sim: OciSimulator;
  let client: OciClient;
  const { compartment: compartmentId, tenancy, user } = OCI_IDS;
  const quickly = <T>(work: () => T) => skippingPauses(() => sim.settle(), work);
  const refuse = (status, code, message, times) => sim.inject({ times, fault: { status, body: { code, message } } });
  const get = (id, shared = false) => getInstance(client, id, { compartmentId, shared });
  const live = async (id, shared = false) => (await get(id, shared)) as Instance;
  const refresh = async ({ id, vnic, bootVolume: disk }) => {
    const instance = await live(id, true);
    assert.equal((await primaryVnic(client, instance, { knownId: vnic.id }))?.id, vnic.id);
    assert.equal((await bootVolume(client, instance, { knownId: disk.id, shared: true }))?.id, disk.id);
  };

  before(async () => {
    sim = await startOci();
  });
  after(() => sim.close());
  beforeEach(() => {
    sim.reset();
    const key = { path: sim.env.OCI_CLI_KEY_FILE };
    client = new OciClient({
      server: sim.url,
      env: {},
      lookups: new Lookups(),
      login: { kind: "apiKey", tenancy, user, key },
    });
  });

  it("waits out a busy instance or a throttle, until the deadline", async () => {
    const path = pathOf("instances", sim.oci.addInstance().id);
    const stop = () => quickly(() => client.call("POST", path, { query: { action: "STOP" } }));
    refuse(409, "Conflict", "It is currently being modified, try again later", 6);
    refuse(429, "TooManyRequests", "Slow down", 6);
    await stop();
    assert.equal(sim.requests().length, 13);
    refuse(409, "IncorrectState", "Busy", Number.POSITIVE_INFINITY);
    await assert.rejects(stop(), (error) => codeOf(error) === "IncorrectState" && !mayHaveActed(error));
  });

  it("does not repeat a lasting refusal", async () => {
    for (const [status, code, message] of [
      [409, "Conflict", "Taken"],
      [500, "InternalError", "Out of host capacity."],
    ] as const) {
      sim.reset();
      refuse(status, code, message, 2);
      await assert.rejects(
        client.call("POST", "/instances", { json: {}, retryToken: "t" }),
        new RegExp(`${code}: ${message}`),
      );
      assert.equal(sim.requests().length, 1);
    }
  });

  it("repeats a launch under its token, and reports a late failure", async () => {
    const json = sim.oci.addInstance().launchBody;
    sim.oci.failNextLaunch("No address is free");
    sim.inject({ method: "POST", fault: "lostReply" });
    const { workRequestId = "" } = await quickly(() => client.call("POST", "/instances", { json, retryToken: "t" }));
    assert.equal(sim.oci.instances({ all: true }).length, 2);
    await assert.rejects(
      quickly(() => awaitWorkRequest(client, workRequestId)),
      /FAILED.*No address is free/,
    );
    sim.oci.revokePermission({ only: "workRequests" });
    await awaitWorkRequest(client, workRequestId);
    assert.equal(await workRequestReasons(client, workRequestId), undefined);
  });

  it("calls an instance gone only on proof", async () => {
    const { id } = sim.oci.addInstance();
    sim.oci.revokePermission();
    await assert.rejects(get(id), /cannot be listed either/);
    sim.oci.restorePermission();
    sim.inject({ path: id, times: 2, fault: { status: 404, body: { code: "NotAuthorizedOrNotFound" } } });
    await assert.rejects(get(id), /still lists it/);
    refuse(404, "NotFound", "No such route", 1);
    await assert.rejects(get(id), /No such route/);
    assert.equal((await live(id)).id, id);
    sim.oci.terminate(id);
    assert.equal(await get(id), undefined);
    sim.oci.purge(id);
    assert.equal(await get(id), undefined);
    await assert.rejects(getInstance(client, id, { shared: false }), /may not exist, or this user may lack/);
  });

  it("finds the primary VNIC and the present disk, and fails when it cannot read them", async () => {
    const { id, vnic, bootVolume: disk } = sim.oci.addInstance();
    sim.oci.attachVnic(id);
    const instance = await live(id);
    assert.equal((await primaryVnic(client, instance, undefined))?.id, vnic.id);
    assert.equal((await bootVolume(client, instance, { knownId: "swapped-out", shared: false }))?.id, disk.id);
    sim.oci.revokePermission({ only: "network" });
    sim.oci.revokePermission({ only: "volumes" });
    await assert.rejects(primaryVnic(client, instance, undefined), /404/);
    await assert.rejects(bootVolume(client, instance, { knownId: disk.id, shared: false }), /404/);
  });

  it("reads a small stack by id, and 500 instances at no more than 1.2 requests each", async () => {
    const all = Array.from({ length: 500 }, (_, n) =>
      sim.oci.addInstance({ availabilityDomain: `Kqzt:PHX-AD-${(n % 3) + 1}` }),
    );
    const shuffled = all.map((_, n) => all[(n * 211) % 500]);
    await Promise.all(shuffled.slice(0, 5).map(refresh));
    assert.equal(sim.requests().length, 20);
    await pLimit(8).map(shuffled.slice(5, 499), refresh);
    assert.ok(sim.requests().length <= 499 * 1.2, `${sim.requests().length} requests`);

    const { id } = shuffled[499];
    await get(id);
    sim.oci.edit(id, { displayName: "written" });
    assert.equal((await live(id, true)).displayName, "written");
  });
});
