import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { OCI_IDS } from "../../../simulators/oci";
import { failure, get, launchBody, send, withOci } from "./support";

const IN_APPS = `compartmentId=${OCI_IDS.compartment}`;
const recorded = (name) => JSON.parse(readFileSync(join(__dirname, "../../data/adopt", name), "utf8"));

describe("OCI simulator: instances", () => {
  for (const [dialect, count] of [
    ["", 1],
    ["retry-tokens-ignored", 2],
  ]) {
    it(
      `makes ${count} of a launch sent twice with one retry token`,
      withOci(
        async (sim) => {
          for (const _ of [1, 2]) await send(sim, "POST", "instances", launchBody(sim), { "opc-retry-token": "t" });
          assert.equal(sim.oci.instances().length, count);
        },
        { dialect },
      ),
    );
  }

  it(
    "accepts a launch into a full subnet, and gives the reason in its work request",
    withOci(async (sim) => {
      const body = launchBody(sim, { createVnicDetails: { subnetId: OCI_IDS.fullSubnet } });
      const { data, headers } = await send(sim, "POST", "instances", body);
      assert.equal(data.lifecycleState, "PROVISIONING");
      assert.match((await get(sim, `instances/${data.id}`)).lifecycleState, /^TERMINAT/);
      const request = `workRequests/${headers["opc-work-request-id"]}`;
      assert.equal((await get(sim, request)).status, "FAILED");
      assert.match((await get(sim, `${request}/errors`))[0].message, /no free address/);
    }),
  );

  it(
    "refuses bad launches and keeps nothing of them",
    withOci(async (sim) => {
      for (const [more, answer] of [
        [{ displayName: "" }, "400 InvalidParameter"],
        [{ shape: undefined }, "400 MissingParameter"],
        [{ shapeConfig: { ocpus: "2" } }, "400 CannotParseRequest"],
        [{ shapeConfig: { ocpus: 1, memoryInGBs: 65 } }, "400 InvalidParameter"],
        [{ definedTags: { Nobody: { Team: "x" } } }, "400 InvalidParameter"],
        [{ createVnicDetails: { subnetId: "other" } }, "400 RelatedResourceNotAuthorizedOrNotFound"],
        [{ createVnicDetails: { subnetId: OCI_IDS.privateSubnet, assignPublicIp: true } }, "400 InvalidParameter"],
      ]) {
        assert.equal(
          failure(await send(sim, "POST", "instances", launchBody(sim, more))),
          answer,
          JSON.stringify(more),
        );
      }
      assert.deepEqual(sim.oci.instances({ all: true }), []);
    }),
  );

  for (const [dialect, spaces] of [
    ["", ["Finance"]],
    ["tag-defaults-return", ["Oracle-Tags", "Finance"]],
  ]) {
    it(
      `folds tag names and leaves ${spaces} after an update`,
      withOci(
        async (sim) => {
          const { id, definedTags } = sim.oci.addInstance({ definedTags: { ops: { TEAM: "a" } } });
          assert.deepEqual([definedTags.Ops, definedTags["Oracle-Tags"].CreatedBy], [{ Team: "a" }, "deployer"]);
          const { data } = await send(sim, "PUT", `instances/${id}`, { definedTags: { Finance: { Budget: "b" } } });
          assert.deepEqual(Object.keys(data.definedTags), spaces);
        },
        { dialect },
      ),
    );
  }

  it(
    "freezes user_data, and replaces the rest of the map",
    withOci(async (sim) => {
      const { id } = sim.oci.addInstance({ metadata: { user_data: "aGkK", a: "1" } });
      assert.equal(
        failure(await send(sim, "PUT", `instances/${id}`, { metadata: { b: "2" } })),
        "400 InvalidParameter",
      );
      const metadata = { user_data: "aGkK", b: "2" };
      assert.deepEqual((await send(sim, "PUT", `instances/${id}`, { metadata })).data.metadata, metadata);
    }),
  );

  it(
    "resizes in the background, with a reboot, and keeps other writes out meanwhile",
    withOci(
      async (sim) => {
        const { id } = sim.oci.addInstance();
        const resize = (more) => send(sim, "PUT", `instances/${id}`, { shapeConfig: { ocpus: 4 }, ...more });
        assert.equal((await resize({ updateOperationConstraint: "AVOID_DOWNTIME" })).status, 400);
        assert.equal((await resize()).data.shapeConfig.ocpus, 1);
        assert.equal(failure(await resize()), "409 Conflict");
        sim.settle();
        const { shapeConfig, power } = sim.oci.instance(id);
        assert.deepEqual([shapeConfig.ocpus, power], [4, ["reboot"]]);
      },
      { manual: true },
    ),
  );

  it(
    "moves an instance without its VNIC and boot volume, and only grows the volume",
    withOci(async (sim) => {
      const { id, bootVolume } = sim.oci.addInstance();
      const compartmentId = OCI_IDS.otherCompartment;
      assert.equal(
        (await send(sim, "POST", `instances/${id}/actions/changeCompartment`, { compartmentId })).status,
        202,
      );
      assert.equal((await get(sim, `instances/${id}`)).compartmentId, compartmentId);
      assert.equal(sim.oci.instance(id).vnic.compartmentId, OCI_IDS.compartment);
      const path = `bootVolumes/${bootVolume.id}`;
      assert.equal((await send(sim, "PUT", path, { sizeInGBs: 100 })).data.lifecycleState, "PROVISIONING");
      assert.equal((await get(sim, path)).sizeInGBs, 100);
      assert.equal((await send(sim, "PUT", path, { sizeInGBs: 100 })).status, 400);
    }),
  );

  it(
    "removes and adds a public address, and keeps a reserved one past its instance",
    withOci(async (sim) => {
      const { id, vnic } = sim.oci.addInstance();
      const { data } = await send(sim, "POST", "publicIps/actions/getByIpAddress", { ipAddress: vnic.publicIp });
      await send(sim, "DELETE", `publicIps/${data.id}`);
      assert.equal((await get(sim, `vnics/${vnic.id}`)).publicIp, null);
      const [{ id: privateIpId }] = await get(sim, `privateIps?vnicId=${vnic.id}`);
      const made = await send(sim, "POST", "publicIps", {
        compartmentId: vnic.compartmentId,
        lifetime: "EPHEMERAL",
        privateIpId,
      });
      assert.equal(sim.oci.instance(id).vnic.publicIp, made.data.ipAddress);
      sim.oci.reservePublicIp(id);
      sim.oci.terminate(id);
      assert.deepEqual(
        sim.oci.publicIps().map(({ lifetime }) => lifetime),
        ["RESERVED"],
      );
    }),
  );

  it(
    "answers 404 alike for lost permission and a purge, but lists only after a purge",
    withOci(async (sim) => {
      const { id } = sim.oci.addInstance();
      const statuses = async () => [
        (await send(sim, "GET", `instances/${id}`)).status,
        (await send(sim, "GET", `instances?${IN_APPS}`)).status,
      ];
      sim.oci.revokePermission();
      assert.deepEqual(await statuses(), [404, 404]);
      sim.oci.restorePermission();
      assert.deepEqual(await statuses(), [200, 200]);
      sim.oci.purge(id);
      assert.deepEqual(await statuses(), [404, 200]);
    }),
  );

  it(
    "pages 1,000 instances, the last full page pointing to an empty one",
    withOci(async (sim) => {
      for (let i = 0; i < 1000; i++) sim.oci.addInstance();
      const pages = [];
      for (let page = ""; page !== undefined; ) {
        const { data, headers } = await send(
          sim,
          "GET",
          `instances/?${IN_APPS}&limit=100${page && `&page=${encodeURIComponent(page)}`}`,
        );
        pages.push(data.map(({ id }) => id));
        page = headers["opc-next-page"];
      }
      assert.deepEqual([pages.length, new Set(pages.flat()).size], [11, 1000]);
    }),
  );

  it(
    "lags in lists and attaches the VNIC late when asked to",
    withOci(
      async (sim) => {
        await send(sim, "POST", "instances", launchBody(sim));
        const counts = async () => [
          (await get(sim, `instances?${IN_APPS}`)).length,
          (await get(sim, `vnicAttachments?${IN_APPS}`)).length,
        ];
        assert.deepEqual(await counts(), [0, 0]);
        sim.settle();
        assert.deepEqual(await counts(), [1, 1]);
      },
      { dialect: "lagging-lists,late-vnic", manual: true },
    ),
  );

  for (const [dialect, empty, migration] of [
    ["", {}, true],
    ["appliance", undefined, undefined],
    ["appliance-null", null, null],
  ]) {
    it(
      `spells empty maps as ${JSON.stringify(empty)} (${dialect || "public"})`,
      withOci(
        async (sim) => {
          const { id } = sim.oci.addInstance({ availabilityConfig: { isLiveMigrationPreferred: true } });
          const { systemTags, metadata, extendedMetadata, availabilityConfig } = await get(sim, `instances/${id}`);
          assert.deepEqual([systemTags, metadata, extendedMetadata], [empty, empty, empty]);
          assert.equal(availabilityConfig.isLiveMigrationPreferred, migration);
        },
        { dialect },
      ),
    );
  }

  it(
    "makes the instances of the recorded Terraform state again, under the same ids",
    withOci(async (sim) => {
      const made = recorded("oci.launches.json").map((body) => sim.oci.addInstance(body));
      const saved = recorded("oci.tfstate").resources.flatMap(({ instances }) =>
        instances.map((each) => each.attributes),
      );
      assert.equal(made.length, 3);
      assert.deepEqual(
        made.map((each) => [each.id, each.displayName, each.bootVolume.id, each.vnic.privateIp]).sort(),
        saved.map((each) => [each.id, each.display_name, each.boot_volume_id, each.private_ip]).sort(),
      );
    }),
  );
});
