import assert from "node:assert/strict";
import { secret } from "@pulumi/pulumi";
import { Instance } from "../../../providers/oci";
import { OCI_IDS as IDS } from "../../../testing";
import { scenario, vnic } from "./stack";

const SECRET = "s3cr3t-Pa55word";
const assertHidden = (...texts) => assert.doesNotMatch(texts.join("\n"), /Pa55word/i);

/** The paths at which state holds something other than the value itself. */
function secretPaths(stored, clear, path = []) {
  if (JSON.stringify(stored) === JSON.stringify(clear)) return [];
  const isOpen = typeof clear === "object" && Object.keys(clear).every((key) => Object.hasOwn(stored, key));
  return isOpen
    ? Object.keys(clear).flatMap((key) => secretPaths(stored[key], clear[key], [...path, key]))
    : [path.join(".")];
}

describe("an oci.Instance's secrets", () => {
  for (const dialect of [undefined, "appliance"]) {
    scenario(
      `stay secret where the VNIC repeats them, on ${dialect ?? "OCI"}`,
      async ({ apply, stack, live }) => {
        await apply({ displayName: secret(SECRET), freeformTags: { key: secret(`tag-${SECRET}`) } });
        assert.equal(live().vnic.displayName, SECRET);
        assertHidden(stack.stateText());
        const result = await apply({ displayName: "ledger" }, { refresh: true });
        await stack.declare("seen", Instance, {}, { id: stack.id("it") }).up({ refresh: true });
        assertHidden(result.text, result.inputsText(), stack.stateText());
      },
      dialect,
    );
  }

  scenario("stay secret under a renamed key", async ({ apply, edit, stack }) => {
    await apply({ extendedMetadata: { db: { password: secret(SECRET), port: 5432 } } });
    edit({ extendedMetadata: { db: { pass: SECRET, port: 5432 } } });
    await stack.refresh();
    const result = await stack.preview();
    assert.deepEqual(result.changes, { it: "update" });
    assertHidden(result.text, result.inputsText(), stack.stateText());
  });

  scenario(
    "leave ids, addresses and the server's own words in clear",
    async ({ oci, apply, edit, stack }) => {
      await apply(vnic({ assignIpv6ip: true }));
      edit({ vnic: { nsgIds: [IDS.webNsg] }, bootVolume: { kmsKeyId: "ocid1.key.oc1..k" } });
      await stack
        .declare("seen", Instance, {}, { id: oci.addInstance({ displayName: "theirs" }).id })
        .up({ refresh: true });
      const hiddenOf = (name) => {
        const { outputs } = JSON.parse(stack.stateText()).find(({ urn }) => urn.endsWith(`::${name}`));
        return secretPaths(outputs, stack.outputs(name)).sort();
      };
      assert.deepEqual(hiddenOf("it"), ["definedTags"]);
      assert.deepEqual(hiddenOf("seen"), ["createVnicDetails.displayName", "definedTags", "displayName"]);
    },
    "plugins-filled",
  );
});
