import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nameOf } from "../../engine/events";
import { startCloudAvenue } from "../../simulators/cloudavenue";
import { createInstalledStack, packInto } from "../support/installed";
import { assertNoTrace, opsOf, writesDuring } from "../support/scenario";
import { ENGINE_TIMEOUT } from "../support/stack";

const violations = ({ events }) =>
  events
    .flatMap(({ policyEvent }) => policyEvent ?? [])
    .map(({ enforcementLevel, policyName, resourceUrn }) => `${enforcementLevel} ${policyName} ${nameOf(resourceUrn)}`)
    .sort();

const vm = (enabled) => `new cloudavenue.Vm("app", { name: "app", vappName: "shop",
  deployOs: { catalogName: "Orange-Linux", templateName: "debian-12" },
  settings: { customization: { enabled: ${enabled}, autoGeneratePassword: false } } });`;

/** Stands in for the AWS plugin: like IAM, it stores thumbprints in lower case, and compares them as exact text. */
const STAND_IN = `exports.handler = () => ({
  create: async (inputs) => ({ id: "1", outs: { thumbprintLists: inputs.thumbprintLists.map((each) => each.toLowerCase()) } }),
  diff: async (_id, olds, news) => ({ changes: String(olds.thumbprintLists) !== String(news.thumbprintLists) }),
});`;

const FOREIGN = `const provider = new pulumi.ProviderResource("pulumi-nodejs", "stand-in", {});
  provider.__pkg = "aws";
  const aws = (type, name, props) =>
    new pulumi.CustomResource("aws:" + type, name, { ...props, __provider: ${JSON.stringify(STAND_IN)} }, { provider });
  const issuer = (name, props) => aws("iam/openIdConnectProvider:OpenIdConnectProvider", name, props);`;

const THUMBPRINT = "9E1F0A7C44B2D8E3A5C6907B1D2E3F4A5B6C7D8E";
const SECRET = "5EC2E7AA44B2D8E3A5C6907B1D2E3F4A5B6C7D8E";

describe("the policy pack, installed from the tarball", function () {
  this.timeout(ENGINE_TIMEOUT);
  let folder: string;
  let tarball: string;
  let sim: Awaited<ReturnType<typeof startCloudAvenue>>;
  let stack: Awaited<ReturnType<typeof createInstalledStack>>;

  before(() => {
    folder = mkdtempSync(join(tmpdir(), "pulumi-steady-"));
    tarball = packInto(folder);
  });
  after(() => rmSync(folder, { recursive: true }));
  beforeEach(async () => {
    sim = await startCloudAvenue();
    stack = await createInstalledStack(tarball, { env: sim.env });
  });
  afterEach(async () => {
    await stack.dispose();
    await sim.close();
  });

  it("fails the preview of a dormant setting, and passes the corrected program @both", async () => {
    await stack.program(vm(false));
    const refused = await stack.fails.preview(/settings\.customization\.autoGeneratePassword: /, ...stack.policyPack());
    assert.deepEqual(violations(refused), ["mandatory ignored-field app"]);

    await stack.program(vm(true));
    const passed = await stack.ok.preview(...stack.policyPack());
    assert.deepEqual([violations(passed), opsOf(passed)], [[], ["create app"]]);
  });

  it("stops up before the resource is touched, until a waiver with a reason accepts it", async () => {
    await stack.program(vm(false));
    const waiver = { rule: "ignored-field", resource: "app" };
    const pack = (...list) => stack.policyPack({ waivers: { list } });
    const refused = async () => {
      await stack.fails.up(/autoGeneratePassword: /, ...pack({ ...waiver, resource: "other", reason: "Planned." }));
      assertNoTrace(await stack.fails.up(/waivers\[0\]\.reason must be text/, ...pack(waiver)));
    };
    assert.deepEqual(await writesDuring(sim, refused), []);
    assert.deepEqual(stack.state(), []);

    const waived = await stack.ok.up(...pack({ ...waiver, reason: "Planned." }));
    assert.deepEqual([violations(waived), opsOf(waived)], [[], ["create app"]]);
  });

  it("judges a first preview, in which references are unknown @both", async () => {
    await stack.program(`${FOREIGN}
      const ingress = [{ protocol: "tcp", fromPort: 443, toPort: 443, cidrBlocks: ["10.0.0.0/16"] }];
      const [web, bare] = [{ ingress }, {}].map((props, i) => aws("ec2/securityGroup:SecurityGroup", "group" + i, props));
      for (const [name, group] of Object.entries({ web, bare })) {
        aws("ec2/securityGroupRule:SecurityGroupRule", name, { ...ingress[0], type: "ingress", securityGroupId: group.id });
      }
      issuer("ci", { url: web.id, thumbprintLists: [web.id, pulumi.secret("${SECRET}")] });`);
    const result = await stack.fails.preview(/thumbprintLists\[1\]: /, ...stack.policyPack());
    assert.deepEqual(violations(result), ["mandatory inline-and-standalone group0", "mandatory letter-case ci"]);
    assert.doesNotMatch(result.output, new RegExp(`can't run|${SECRET}`, "i"));
  });

  it("remediates when told to, keeps secrets, and then converges", async () => {
    await stack.program(`${FOREIGN}
      issuer("plain", { thumbprintLists: ["${THUMBPRINT}"] });
      issuer("hidden", { thumbprintLists: [pulumi.secret("${SECRET}")] });`);
    const pack = stack.policyPack({ "letter-case": "remediate" });
    const created = await stack.ok.up(...pack);
    const { inputs } = stack.deployment().resources.find(({ urn }) => nameOf(urn) === "plain");
    assert.deepEqual(inputs, { thumbprintLists: [THUMBPRINT.toLowerCase()], __provider: STAND_IN });

    const settled = await stack.ok.preview("--expect-no-changes", ...pack);
    assert.deepEqual(violations(settled), []);
    assert.doesNotMatch(stack.stateText() + created.output + settled.output, new RegExp(SECRET, "i"));
  });
});
