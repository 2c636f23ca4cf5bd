import assert from "node:assert/strict";
import { Instance } from "../../../providers/oci";
import { OCI_IDS as IDS, startOci } from "../../../testing";
import { sweepReplacement } from "../../support/replacement-sweep";
import { assertUnmarked, baseOn, dataVolume, image, vnic } from "./stack";

const labelled = vnic({ hostnameLabel: "ledger" });
const fixed = { ...vnic({ hostnameLabel: "ledger", privateIp: "10.0.9.9" }), ...dataVolume };

const SWEEPS = {
  "refused, with a host name": { args: labelled, consents: true },
  "refused, with a fixed address and a data volume": { args: fixed, consents: true },
  "killed, with a host name and --replace": { args: labelled, killed: "same machine" },
  "killed, with a host name and consent": { args: labelled, consents: true, killed: "same machine" },
  "killed, with a fixed address and --replace, and then run elsewhere": {
    args: fixed,
    killed: "other machine",
    dialect: "retry-tokens-ignored,terminated-purged",
  },
};

describe("a replacement of an oci.Instance that stops at each request in turn", () => {
  for (const [how, { args, consents, killed, dialect }] of Object.entries(SWEEPS)) {
    it(`leaves the old disks whole, and settles on one instance: ${how}`, async () => {
      const sim = await startOci({ manual: true, dialect });
      const before = { ...baseOn(sim), ...args };
      const disks = args === fixed ? 2 : 1;
      let oldDisks: string[];
      // Only a refresh lets go of a kept volume, and leaves its deletion to the user.
      const deleteNamed = async (text) => {
        for (const [, boot, id] of text.matchAll(/`oci bv (boot-)?volume delete \S+ (\S+)`/g))
          await sim.call("DELETE", `${boot ? "bootVolumes" : "volumes"}/${id}`);
      };
      await sweepReplacement({
        ...{ sim, resource: Instance, before, killed },
        after: consents && { ...before, ...image({ sourceId: IDS.newerLinuxImage }) },
        isWhole() {
          const ids = sim.oci.volumes().map(({ id }) => id);
          // Every fresh server gives the same ids.
          oldDisks ??= ids;
          return oldDisks.every((id) => ids.includes(id));
        },
        count: () => sim.oci.instances().length,
        followAdvice: killed === "other machine" ? deleteNamed : undefined,
        assertTidy(id) {
          assert.equal(sim.oci.volumes().length, disks, "A disk is left over.");
          assert.equal(sim.oci.instance(id).vnic.hostnameLabel, "ledger");
          assertUnmarked(sim);
        },
      }).finally(sim.close);
    }).timeout(120_000);
  }
});
