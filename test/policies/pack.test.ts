import assert from "node:assert/strict";
import { Secret, unknownCheckingProxy } from "@pulumi/policy";
import { secretsPreservingProxy } from "@pulumi/policy/secret";
import { asset } from "@pulumi/pulumi";
import { version } from "../../package.json";
import { UNKNOWN } from "../../policies/index";
import { policiesFor } from "../../policies/pack/policies";
import { applyRemedies, readProps } from "../../policies/pack/props";
import manifest from "../../policies/package.json";
import { rules } from "../../policies/rules";

const proxied = (props) => unknownCheckingProxy(secretsPreservingProxy(props));
const UNKNOWN_LIST = "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2";

function start(config) {
  const policies = Object.fromEntries(policiesFor(rules).map((policy) => [policy.name, policy]));
  const messages = [];
  policies.waivers.validateResource({ getConfig: () => config }, (message) => messages.push(message));
  return { policies, messages };
}

describe("the policy pack", () => {
  it("has the package's version", () => assert.equal(manifest.version, version));

  it("reads unknowns, secrets and assets as plain data", () => {
    const props = { a: UNKNOWN_LIST, b: [{ c: new Secret([UNKNOWN, 1]) }], d: new asset.StringAsset("x"), e: null };
    assert.deepEqual(readProps(proxied(props)), { a: UNKNOWN, b: [{ c: [UNKNOWN, 1] }], d: UNKNOWN, e: null });
  });

  it("keeps a remedy secret wherever the secret stood", () => {
    const props = {
      at: new Secret("A"),
      above: new Secret(["A"]),
      below: ["b", new Secret("a")],
      open: "A",
      u: UNKNOWN,
    };
    const remedies = [
      { path: ["at"], value: "a" },
      { path: ["above", 0], value: "a" },
      { path: ["below"], value: ["a", "b"] },
      { path: ["open"], value: "a" },
    ];
    assert.ok(applyRemedies(proxied(props), remedies));
    const [at, above, below] = ["a", ["a"], ["a", "b"]].map((value) => new Secret(value));
    assert.deepEqual(props, { at, above, below, open: "a", u: UNKNOWN });
  });

  it("does not remediate beside an archive that the SDK would damage", () => {
    const props = { name: "A", code: new asset.AssetArchive({}) };
    assert.equal(applyRemedies(proxied(props), [{ path: ["name"], value: "a" }]), false);
    assert.equal(props.name, "A");
  });

  it("does not remediate a waived resource", () => {
    const { policies } = start({ list: [{ rule: "letter-case", resource: "urn:kept", reason: "Fixed upstream." }] });
    const type = "aws:iam/openIdConnectProvider:OpenIdConnectProvider";
    const remediated = (name) =>
      policies["letter-case"].remediateResource({
        type,
        name,
        urn: `urn:${name}`,
        opts: {},
        props: proxied({ thumbprintLists: ["AB"] }),
      });
    assert.equal(remediated("kept"), undefined);
    assert.deepEqual(readProps(remediated("other")), { thumbprintLists: ["ab"] });
  });

  it("names what is wrong with the waivers", () => {
    assert.deepEqual(start({}).messages, []);
    assert.match(start({ lists: [] }).messages.join(), /"lists" is unknown/);
    assert.match(start({ list: [{ rule: "case" }] }).messages.join(), /waivers\[0\]\.rule must be one of letter-case/);
  });
});
