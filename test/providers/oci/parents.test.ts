import assert from "node:assert/strict";
import { UNKNOWN } from "../../../kit";
import { Instance } from "../../../providers/oci";
import { OCI_IDS as IDS } from "../../../testing";
import { baseOn, image, scenario, vnic } from "./stack";

const noImage = image({ sourceId: "ocid1.image.oc1.phx.typo" });
const noSubnet = vnic({ subnetId: "ocid1.subnet.oc1.phx.typo" });
const MISSING = /does not exist/;

describe("the image and the subnet of an oci.Instance, in a preview", () => {
  scenario("are named in a warning when they do not exist, and only then", async ({ declare }) => {
    assert.doesNotMatch((await declare().preview()).text, MISSING);
    const { text, changes } = await declare({ ...noImage, ...noSubnet }).preview();
    assert.deepEqual(changes, { it: "create" });
    assert.match(text, /sourceDetails.sourceId: ocid1.image.oc1.phx.typo does not exist/);
    assert.match(text, /createVnicDetails.subnetId: ocid1.subnet.oc1.phx.typo does not exist/);
  });

  scenario("are looked up when they change, and not otherwise", async ({ sim, apply, declare }) => {
    await apply();
    const before = sim.requests().length;
    await declare({ displayName: "books", ...vnic({ nsgIds: [IDS.webNsg] }) }).preview();
    assert.equal(sim.requests().length, before);
    assert.match((await declare({ ...noImage, allowReplace: true }).preview()).text, /phx.typo does not exist/);
  });

  scenario("cost the same requests for many instances as for one", async ({ sim, stack }) => {
    for (let i = 0; i < 30; i++) stack.declare(`node-${i}`, Instance, { ...baseOn(sim), ...noImage });
    assert.equal((await stack.preview()).text.match(/does not exist/g).length, 30);
    assert.equal(sim.requests().length, 3);
  });

  scenario("are skipped while unknown, which does not hide the other", async ({ sim, declare }) => {
    const { text } = await declare({ ...noImage, ...vnic({ subnetId: UNKNOWN }) }).preview();
    assert.deepEqual(text.match(/\w+(?=: \S+ does not exist)/g), ["sourceId"]);
    assert.ok(!sim.requests().some(({ path }) => path.includes("subnets")));
  });

  scenario(
    "draw no warning for a user who cannot see them",
    async ({ declare }) => assert.doesNotMatch((await declare(noSubnet).preview()).text, MISSING),
    "least-rights",
  );

  scenario("draw no warning and no failure while the server is down", async ({ sim, declare }) => {
    sim.inject({ fault: { status: 503 }, times: Number.POSITIVE_INFINITY });
    const { text, changes } = await declare(noImage).preview();
    assert.deepEqual(changes, { it: "create" });
    assert.doesNotMatch(text, MISSING);
  });
});
