import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { Instance } from "../../../providers/oci";
import { identityEndpoint, regionEndpoint } from "../../../providers/oci/client/regions";
import { OCI_IDS as IDS } from "../../../testing";
import { baseOn, image, scenario } from "./stack";

const filtered = (filter) => ({ sourceDetails: { instanceSourceImageFilterDetails: filter } });
const asked = ({ sim }, part) => sim.requests().filter(({ path }) => path.includes(part)).length;

describe("oci.Instance: the availability domain by its number", () => {
  scenario("launches there, outputs the full name, and takes every spelling for the same", async (t) => {
    await t.apply({ availabilityDomain: 2 });
    assert.equal(t.live().availabilityDomain, "Kqzt:PHX-AD-2");
    assert.equal(t.stack.outputs("it").availabilityDomain, "Kqzt:PHX-AD-2");
    const before = asked(t, "availabilityDomains");
    for (const availabilityDomain of ["2", " ad-2", "kqzt:phx-ad-2", "AD-2"]) await t.quiet({ availabilityDomain });
    assert.equal(asked(t, "availabilityDomains"), before);
    await t.refuses({ availabilityDomain: 4, allowReplace: true }, /there is no AD-4. This region has Kqzt:PHX-AD-1,/);
    for (const availabilityDomain of [0, 1.5, "AD-0", true])
      await t.refuses({ availabilityDomain }, /availabilityDomain: must be a number from 1/);
    await t.replaces({ availabilityDomain: "Kqzt:PHX-AD-3" }, /allowReplace/);
    await t.quiet({ availabilityDomain: 3 });
    await t.refuses({ availabilityDomain: "Else:FRA-AD-3" }, /availabilityDomain/);
  });

  scenario(
    "without the right to list domains, learns it from a neighbour or names the permission",
    async (t) => {
      await t.refuses({ availabilityDomain: 2 }, /COMPARTMENT_INSPECT/);
      t.oci.addInstance({ availabilityDomain: "Kqzt:PHX-AD-2" });
      await t.apply({ availabilityDomain: 2 });
      assert.equal(t.live().availabilityDomain, "Kqzt:PHX-AD-2");
    },
    "least-rights",
  );

  scenario(
    "asks an appliance nothing",
    async (t) => {
      await t.apply({ availabilityDomain: 1 });
      assert.deepEqual([t.live().availabilityDomain, asked(t, "availabilityDomains")], ["AD-1", 0]);
    },
    "appliance",
  );

  it("knows where the Identity service is", () => {
    assert.deepEqual(
      [
        ...["phx", "uk-gov-london-1", "rack1.example.com"].map((region) => regionEndpoint(region)),
        "http://127.0.0.1:1",
      ].map(identityEndpoint),
      [
        "https://identity.us-phoenix-1.oci.oraclecloud.com",
        "https://identity.uk-gov-london-1.oci.oraclegovcloud.uk",
        "https://identity.rack1.example.com",
        "http://127.0.0.1:1",
      ],
    );
  });
});

describe("oci.Instance: the image filter", () => {
  const ubuntu = filtered({ operatingSystem: "Canonical Ubuntu" });

  scenario(
    "takes the newest that fits the shape, and a newer one only in a replacement",
    async (t) => {
      await t.apply(ubuntu);
      assert.equal(t.live().imageId, "ocid1.image.oc1.phx.ubuntu24x86");
      assert.equal(t.stack.outputs("it").sourceDetails.sourceId, t.live().imageId);
      t.oci.addImage("ocid1.image.oc1.phx.next", {
        operatingSystem: "Canonical Ubuntu",
        operatingSystemVersion: "26.04",
      });
      const before = asked(t, "/images");
      await t.quiet(ubuntu);
      await t.apply({ ...ubuntu, displayName: "renamed" });
      assert.equal(asked(t, "/images"), before);
      await t.replaces({ ...ubuntu, availabilityDomain: 2 }, /allowReplace/);
      assert.equal(t.live().imageId, "ocid1.image.oc1.phx.next");
    },
    "short-pages",
  );

  const custom = { operatingSystem: "Custom", operatingSystemVersion: "1", timeCreated: "2020-01-01T00:00:00Z" };
  for (const [args, expected] of [
    [{ ...ubuntu, shape: "VM.Standard.A1.Flex" }, "ocid1.image.oc1.phx.ubuntu24arm"],
    [filtered({ operatingSystem: "oracle linux", operatingSystemVersion: 8 }), IDS.linuxImage],
    [filtered({ definedTagsFilter: { ops: { team: "web" } } }), "ocid1.image.oc1.phx.tagged"],
    [filtered({ compartmentId: IDS.otherCompartment }), "ocid1.image.oc1.phx.archived"],
  ] as const)
    scenario(`finds ${expected}`, async (t) => {
      const definedTags = { Ops: { Team: "web" } };
      t.oci.addImage("ocid1.image.oc1.phx.tagged", { ...custom, compartmentId: IDS.compartment, definedTags });
      t.oci.addImage("ocid1.image.oc1.phx.archived", { ...custom, compartmentId: IDS.otherCompartment });
      await t.apply(args);
      assert.equal(t.live().imageId, expected);
    });

  scenario("says what there is when nothing matches, and keeps the old instance", async (t) => {
    const none = filtered({ operatingSystem: "Ubuntu" });
    await t.refuses(none, /no image in .* "Canonical Ubuntu" "22.04"/);
    await t.apply(ubuntu);
    await t.refuses({ ...none, availabilityDomain: 2, allowReplace: true }, /no image in/);
    t.oci.deny("INSTANCE_IMAGE_INSPECT");
    await t.refuses({ ...ubuntu, availabilityDomain: 2, allowReplace: true }, /INSTANCE_IMAGE_INSPECT/);
  });
});

describe("oci.Instance: what dependents see in a preview", () => {
  scenario("is the domain's full name and the parts' ids, once there are any", async (t) => {
    let seen = {};
    const preview = async (more) => {
      t.stack.program(async () => {
        const { availabilityDomain, vnicId, privateIpId, bootVolumeId } = new Instance("it", {
          ...baseOn(t.sim),
          availabilityDomain: 2,
          ...more,
        });
        seen = await pulumi.runtime.serializeProperties("test", {
          availabilityDomain,
          vnicId,
          privateIpId,
          bootVolumeId,
        });
      });
      await t.stack.preview();
      return seen;
    };
    assert.deepEqual(new Set(Object.values(await preview({}))), new Set([pulumi.runtime.unknownValue]));
    await t.stack.up();
    const { availabilityDomain, vnic, bootVolume } = t.live();
    const { privateIpId } = t.oci.reservePublicIp(t.stack.id("it"));
    for (const more of [{}, { displayName: "renamed", ...image({ bootVolumeSizeInGbs: 100 }) }])
      assert.deepEqual(await preview(more), {
        availabilityDomain,
        vnicId: vnic.id,
        privateIpId,
        bootVolumeId: bootVolume.id,
      });
  });
});

describe("oci.Instance: what look-ups cost", () => {
  scenario("shares them among a run's launches, and asks for an address's id once", async (t) => {
    const args = { ...baseOn(t.sim), availabilityDomain: 1, ...filtered({ operatingSystem: "Oracle Linux" }) };
    for (const name of ["a", "b", "c"]) t.stack.declare(name, Instance, { ...args, displayName: name });
    await t.stack.up();
    await t.stack.up({ refresh: true });
    assert.deepEqual(
      ["availabilityDomains", "/images", "privateIps"].map((part) => asked(t, part)),
      [1, 1, 3],
    );
    const { vnicId, privateIpId } = t.stack.outputs("b");
    assert.equal(vnicId, t.oci.instance("b").vnic.id);
    assert.equal(privateIpId, t.oci.reservePublicIp("b").privateIpId);
  });

  scenario(
    "spends none on a full name and an image's id, and launches without the right to list addresses",
    async (t) => {
      t.oci.deny("PRIVATE_IP_READ");
      await t.apply();
      assert.deepEqual([asked(t, "availabilityDomains"), asked(t, "/images?")], [0, 0]);
      assert.equal(t.stack.outputs("it").privateIpId, undefined);
    },
  );
});
