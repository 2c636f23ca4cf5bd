import assert from "node:assert/strict";
import { UNKNOWN } from "../../core/values/unknown";
import { evaluate } from "../../policies/index";

const ours = (token, props, more = {}) => ({ type: `pulumi-nodejs:dynamic/${token}`, name: "it", props, ...more });
const vm = (props, more) => ours("vcd:Vm", { name: "web", vappName: "shop", ...props }, more);
const inventory = (props, more) => ours("awx:Inventory", { name: "web", organization: "Default", ...props }, more);
const instance = (props, more) =>
  ours("oci:Instance", { availabilityDomain: "AD-1", compartmentId: "c", ...props }, more);
const cloudAvenue = (customization, props = {}) =>
  ours("cloudavenue:Vm", { name: "web", vappName: "shop", settings: { customization }, ...props });
const attachment = (orgNetworkName) => ours("vcd:VappOrgNetwork", { vappName: "shop", orgNetworkName });
const ignoring = (...ignoreChanges) => ({ opts: { ignoreChanges } });
const other = (resource) => ({ ...resource, name: "other" });
const from = (source) => ({ propertyDependencies: { organization: [source] } });
const fixedAddress = (privateIp) => instance({ createVnicDetails: { subnetId: "s", privateIp } });

/** Each: a title, the one finding, a stack that draws it, and one like it that draws none. */
const CASES = [
  [
    "one network attached to a vApp twice",
    "mandatory double-owner orgNetworkName",
    [other(attachment("lan")), attachment("lan")],
    [other(attachment("lan")), attachment("backup")],
  ],
  [
    "a setting under disabled customization",
    "mandatory ignored-field settings.customization.autoGeneratePassword",
    [cloudAvenue({ enabled: false, autoGeneratePassword: false, hostname: "web", force: false })],
    [cloudAvenue({ enabled: false, hostname: "web", force: false })],
  ],
  [
    "the same while another input is unknown",
    "mandatory ignored-field customization.force",
    [vm({ description: UNKNOWN, customization: { enabled: "false", force: true } })],
    [vm({ customization: { enabled: UNKNOWN, force: true } })],
  ],
  [
    "shares that the server computes",
    "mandatory ignored-field cpuShares",
    [vm({ cpuPriority: "high", cpuShares: 10 })],
    [vm({ cpuPriority: "custom", cpuShares: 10 })],
  ],
  [
    "variables that each sync replaces",
    "mandatory controller-owned variables",
    [inventory({ kind: "constructed", variables: "a: 1" })],
    [
      inventory({ kind: "constructed", variables: "a: 1" }, ignoring("variables")),
      other(inventory({ name: "b", variables: "---" })),
    ],
  ],
  [
    "a tag variable",
    "mandatory controller-owned definedTags",
    [instance({ definedTags: { Ops: { By: ["$", "{iam.principal.name}"].join("") } } })],
    [instance({ definedTags: { "OPS.by": "me" } })],
  ],
  [
    "claiming the tag defaults",
    "advisory controller-owned definedTags",
    [instance({ exclusive: ["definedTags"] })],
    [instance({ exclusive: ["freeformTags"] })],
  ],
  [
    "ignoring a misspelt argument",
    "mandatory ineffective-ignore customization.admin_password",
    [vm({}, ignoring("customization.admin_password"))],
    [vm({}, ignoring("customization.adminPassword", "metadata.any", "networks[*].ip", "vappId", "*"))],
  ],
  [
    "ignoring an output",
    "mandatory ineffective-ignore systemTags",
    [instance({}, ignoring("systemTags"))],
    [instance({}, ignoring('definedTags["Oracle-Tags.CreatedBy"]', "extendedMetadata.a.b[0]"))],
  ],
  [
    "ignoring in a list without an index",
    "mandatory ineffective-ignore networks.ip",
    [vm({}, ignoring("networks.ip"))],
    [vm({}, ignoring("networks[0].ip"))],
  ],
  [
    "one name twice",
    "mandatory double-owner name",
    [inventory({ organizationId: "1" }), other(inventory({ name: " web " }))],
    [inventory({}), other(inventory({ organization: "Other" })), { ...inventory({}), name: "third", provider: "lab" }],
  ],
  [
    "one name twice in an organization that is not made yet",
    "mandatory double-owner name",
    [inventory({ organization: UNKNOWN }, from("a")), other(inventory({ organization: UNKNOWN }, from("a")))],
    [inventory({ organization: UNKNOWN }, from("a")), other(inventory({ organization: UNKNOWN }, from("b")))],
  ],
  [
    "one address twice",
    "mandatory double-owner createVnicDetails.privateIp",
    [fixedAddress("10.0.0.5"), other(fixedAddress("10.0.0.5"))],
    [fixedAddress(undefined), other(fixedAddress(undefined))],
  ],
];

describe("the rules on this library's own resources", () => {
  const found = async (resources) =>
    (await evaluate(resources)).map(({ level, rule, path }) => `${level} ${rule} ${path}`);
  for (const [title, finding, bad, good] of CASES) {
    it(`find ${title}`, async () => {
      assert.deepEqual(await found(bad), [finding]);
      assert.deepEqual(await found(good), []);
    });
  }

  it("let pass the spellings that the providers settle", async () => {
    const deployment = ours("vra:Deployment", {
      name: "a",
      project: "p",
      catalogItem: "i",
      inputs: { tags: '[ {"a": 1} ]' },
    });
    assert.deepEqual(await found([deployment, other(vm({ securityTags: ["Web", "web"], cpus: "2" }))]), []);
  });
});
