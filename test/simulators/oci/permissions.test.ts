import assert from "node:assert/strict";
import { OCI_IDS as IDS } from "../../../simulators/oci";
import { failure, get, launchBody, send, withOci } from "./support";

const HIDDEN = "404 NotAuthorizedOrNotFound";

describe("OCI simulator: permissions and inherited tags", () => {
  it(
    "lets the least-rights user launch, but see a volume only once that is granted",
    withOci(
      async (sim) => {
        const { id } = (await send(sim, "POST", "instances", launchBody(sim))).data;
        const disk = `bootVolumes/${sim.oci.instance(id).bootVolume.id}`;
        for (const path of [disk, `bootVolumes?compartmentId=${IDS.compartment}`])
          assert.equal(failure(await send(sim, "GET", path)), HIDDEN);
        sim.oci.grant("VOLUME_INSPECT");
        assert.equal((await get(sim, disk)).sizeInGBs, 47);
        assert.equal(failure(await send(sim, "PUT", disk, { sizeInGBs: 60 })), HIDDEN);
        sim.oci.deny("SUBNET_ATTACH");
        assert.equal(failure(await send(sim, "POST", "instances", launchBody(sim))), HIDDEN);
        assert.throws(() => sim.oci.deny("SUBNET_ATACH"), /no permission SUBNET_ATACH/);
        sim.reset();
        assert.equal((await send(sim, "POST", "instances", launchBody(sim))).status, 200);
      },
      { dialect: "least-rights" },
    ),
  );

  for (const [dialect, expected] of [
    [undefined, { role: "web" }],
    ["unshared-tags", {}],
  ]) {
    it(
      `gives the VNIC and the boot volume the tags ${JSON.stringify(expected)}`,
      withOci(
        ({ oci }) => {
          const { vnic, bootVolume } = oci.addInstance({ freeformTags: { role: "web" } });
          assert.deepEqual([vnic.freeformTags, bootVolume.freeformTags], [expected, expected]);
        },
        { dialect },
      ),
    );
  }
});
