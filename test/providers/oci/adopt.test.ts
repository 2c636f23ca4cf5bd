import assert from "node:assert/strict";
import { OCI_IDS as IDS } from "../../../testing";
import { fixture } from "../../cli/adopt-support";
import { assertAdopts, RECORDING, USER_DATA } from "./adopting";
import { scenario } from "./stack";

describe("adopt on a stack export of Oracle's bridged provider", () => {
  scenario("declares what the program did, imports with no write, and then sees drift", async ({ sim, oci }) => {
    const { launches, ...exported } = JSON.parse(fixture(RECORDING));
    for (const body of launches) oci.addInstance(body);
    const { declared, text, report, stack } = await assertAdopts(sim, exported);
    assert.deepEqual(declared.free.args, {
      availabilityDomain: "Kqzt:PHX-AD-1",
      compartmentId: IDS.compartment,
      shape: IDS.freeShape,
      sourceDetails: { sourceType: "image", sourceId: IDS.newerLinuxImage },
      createVnicDetails: { subnetId: IDS.privateSubnet, assignPublicIp: false },
    });
    assert.ok(!(text + report).includes(USER_DATA));
    oci.edit("web", { bootVolume: { sizeInGBs: 90 } });
    assert.deepEqual((await stack.refresh()).changes, { web: "update" });
  });
});
