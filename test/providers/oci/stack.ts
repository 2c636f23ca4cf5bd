import assert from "node:assert/strict";
import { Instance } from "../../../providers/oci";
import { OCI_IDS as IDS, startOci, TestStack } from "../../../testing";

export const image = (more = {}) => ({ sourceDetails: { sourceType: "image", sourceId: IDS.linuxImage, ...more } });
export const vnic = (more = {}) => ({ createVnicDetails: { subnetId: IDS.publicSubnet, ...more } });

/** A data volume that is made at launch, and goes with the instance. */
export const dataVolume = {
  launchVolumeAttachments: [
    { type: "paravirtualized", launchCreateVolumeDetails: { volumeCreationType: "ATTRIBUTES", sizeInGbs: 50 } },
  ],
  preserveDataVolumesCreatedAtLaunch: false,
};

/** No instance, VNIC or volume shows that a launch or a replacement was under way. */
export function assertUnmarked({ oci }) {
  const instances = oci.instances().map(({ launchBody, ...held }) => held);
  assert.doesNotMatch(JSON.stringify([instances, oci.volumes()]), /pulumi-steady|-kept-/);
}

export const baseOn = ({ env: { OCI_AVAILABILITY_DOMAIN: availabilityDomain } }) => ({
  availabilityDomain,
  compartmentId: IDS.compartment,
  displayName: "ledger",
  shape: availabilityDomain === "AD-1" ? IDS.applianceFlexShape : IDS.flexShape,
  shapeConfig: { ocpus: 1 },
  ...image(),
  ...vnic(),
});

export const writes = (sim) => sim.requests().filter(({ method }) => method !== "GET");

/** Defines a test that gets a simulator, a stack on it, and shorthands for a stack whose one instance is "it". */
export function scenario(title, test, dialect?) {
  it(title, async () => {
    const sim = await startOci({ manual: true, dialect });
    const stack = new TestStack(sim);
    const declare = (args = {}, options = {}) => stack.declare("it", Instance, { ...baseOn(sim), ...args }, options);
    const live = () => sim.oci.instance(stack.id("it"));
    const edit = (change) => sim.oci.edit(stack.id("it"), change);
    const ids = () => sim.oci.instances().map(({ id }) => id);
    /** An `up` that must settle. Its result lists the writes, without ids. */
    const apply = async (args = {}, options = {}) => {
      const before = writes(sim).length;
      const result = await declare(args).up(options);
      await stack.assertSettled();
      const sent = writes(sim).slice(before);
      return {
        ...result,
        sent: sent.map(({ method, path }) => `${method} ${path.replace(/\/20160918\/|\/ocid1[^/?]*/g, "")}`),
      };
    };
    /** An `up` that must fail, in these words, without a write. */
    const refuses = async (args, words, options = {}) => {
      const before = writes(sim).length;
      await assert.rejects(declare(args, options).up(), words);
      assert.deepEqual(writes(sim).slice(before), []);
    };
    /** Arguments that must be no change, with a refresh or without. */
    const quiet = async (args = {}, options = {}) => {
      const before = writes(sim).length;
      assert.deepEqual((await declare(args, options).preview()).changes, {});
      assert.deepEqual((await stack.up({ refresh: true })).changes, {});
      assert.deepEqual(writes(sim).slice(before), []);
    };
    /** Arguments that must ask for consent, and with it leave one new instance. */
    const replaces = async (args, words) => {
      const old = stack.id("it");
      await refuses(args, words);
      await apply({ ...args, allowReplace: true });
      assert.notEqual(stack.id("it"), old);
      assert.deepEqual(ids(), [stack.id("it")]);
    };
    try {
      await test({ sim, oci: sim.oci, stack, declare, live, edit, ids, apply, refuses, quiet, replaces });
    } finally {
      await sim.close();
    }
  });
}
