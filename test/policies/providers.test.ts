import assert from "node:assert/strict";
import { rowFinding } from "../../policies/findings";
import { evaluate, type Resource } from "../../policies/index";
import { matchesOf } from "../../policies/match/rows";
import { policiesFor } from "../../policies/pack/policies";
import { rules } from "../../policies/rules";
import type { Row } from "../../policies/tables/rows";

const urnOf = (pkg: string, name: string) => `urn:pulumi:dev::shop::pulumi:providers:${pkg}::${name}`;
const found = (...resources: Resource[]) => evaluate(resources).map(({ level, path }) => `${level} ${path}`);

describe("the level of a row about values", () => {
  const PULUMI = "vault:kv/secret:Secret";
  const TERRAFORM = "vault:index/kvSecret:KvSecret";
  const EITHER = "vault:index/policy:Policy";
  const verified = { terraform: "3.0.0", by: "run" };
  const cured = { certain: true, verified, curedIn: { pulumi: "5.10.0", terraform: "3.6.0" } } as const;

  function findingOf(more: Partial<Row>, given: Partial<Resource> = {}) {
    const row: Row = {
      cause: "letter-case",
      type: [PULUMI, EITHER],
      path: "x",
      form: "lowerCase",
      source: "",
      ...more,
    };
    const resource = { type: PULUMI, name: "a", props: { x: "A" }, ...given };
    return matchesOf(row, resource).map((match) => rowFinding(row, resource, match, { why: "", fix: "" }))[0];
  }
  const levels = (row: Partial<Row>, type: string, ...versions) =>
    versions.map((providerVersion) => findingOf(row, { type, providerVersion })?.level);

  it("is mandatory only when it is certain and verified", () => {
    const rows = [{ certain: true, verified }, { certain: true }, { verified }] as const;
    assert.deepEqual(
      rows.map((row) => findingOf(row).level),
      ["mandatory", "advisory", "advisory"],
    );
  });

  it("comes with the versions that the row speaks of", () => {
    assert.match(
      findingOf(cured).message,
      /reproduced with the Terraform provider 3\.0\.0\. It ends with the Pulumi provider 5\.10\.0 and/,
    );
    assert.match(
      findingOf({ verified: { pulumi: "7.1.0", by: "https://example.com" } }).message,
      /source of the Pulumi provider 7\.1\.0/,
    );
  });

  it("spares a provider that has the cure, each by its own count", () => {
    assert.deepEqual(levels(cured, PULUMI, "5.9.0", "5.10.0", "v10.0.0-alpha.1"), ["mandatory", undefined, undefined]);
    assert.deepEqual(levels(cured, TERRAFORM, "3.5.9", "3.6.0", "5.9.0"), ["mandatory", undefined, undefined]);
  });

  it("only advises when the provider may have the cure", () => {
    assert.deepEqual(levels(cured, PULUMI, undefined, "0.0.0"), ["advisory", "advisory"]);
    assert.deepEqual(levels({ ...cured, curedIn: { terraform: "3.6.0" } }, PULUMI, "1.0.0"), ["advisory"]);
    assert.deepEqual(levels(cured, EITHER, "3.0.0", "4.0.0", "6.0.0"), ["mandatory", "advisory", undefined]);
  });

  it("spares a provider from before the diff", () => {
    const row = { certain: true, verified, since: { pulumi: "6.0.0" } } as const;
    assert.deepEqual(levels(row, PULUMI, "5.9.0", "6.0.0", undefined), [undefined, "mandatory", "mandatory"]);
  });
});

describe("a provider's version", () => {
  // Releases before the rewrite, such as Terraform's 4 and Pulumi's 4, forgive the dot.
  const record = { type: "cloudflare:index/record:Record", name: "www", props: { name: "www.example.com." } };
  const urn = urnOf("cloudflare", "edge");
  const byVersion = (count: (version: string) => number) => assert.deepEqual(["4.9.0", "6.1.0"].map(count), [0, 1]);

  it("is given to evaluate, or stands in a default provider's name or a provider's inputs", () => {
    byVersion((providerVersion) => found({ ...record, providerVersion }).length);
    byVersion((v) => found({ ...record, provider: urnOf("cloudflare", `default_${v.replaceAll(".", "_")}`) }).length);
    const provider = (version) => ({ type: "pulumi:providers:cloudflare", name: "edge", urn, props: { version } });
    byVersion((version) => found(provider(version), { ...record, provider: urn }).length);
    assert.throws(() => found({ ...record, providerVersion: "latest" }), /providerVersion must be a version/);
  });

  it("reaches the pack's findings and remedies", () => {
    const run = (name: string, method: string, version: string) => {
      const messages = [];
      const args = { ...structuredClone(record), urn: "urn:www", opts: {}, provider: { urn, props: { version } } };
      const policy = policiesFor(rules).find((each) => each.name === name);
      return policy[method](args, (message) => messages.push(message)) ? 1 : messages.length;
    };
    byVersion((version) => run("address-form-advisory", "validateResource", version));
    byVersion((version) => run("address-form", "remediateResource", version));
  });
});

describe("two writers", () => {
  const writer = (policy: unknown, provider?: string): Resource => ({
    type: "vault:index/policy:Policy",
    name: String(provider),
    props: { name: "app", policy },
    provider: provider && urnOf("vault", provider),
  });
  const conflict = (a: Resource, b: Resource) => found(a, b).length > 0;

  it("are in one account under default providers of any version", () => {
    const others = ["default", "default_7_8_0", "default_7_0_0_github_/api.github.com/x", undefined];
    for (const other of others) assert.ok(conflict(writer("a", "default_6_1_0"), writer("b", other)), other);
    for (const other of ["east", "default-east", "default_east"])
      assert.ok(!conflict(writer("a", "default_6_1_0"), writer("b", other)), other);
  });

  const grant = (Action: unknown) => ({ Version: "2012-10-17", Statement: [{ Effect: "Allow", Action }] });
  /** A value, another spelling of it, and another value. */
  const SPELLINGS = [
    ['{"a":1,"b":[1,2]}', '{ "b": [1, 2],\n "a": 1.0 }', '{"a":1,"b":[2,1]}'],
    ['{"a":{"b":true}}', { a: { b: true } }, { a: { b: false } }],
    [grant("s3:GetObject"), JSON.stringify(grant(["s3:GetObject"])), grant("s3:PutObject")],
    ["a: 1\nb: 2\n", "b: 2 # two\na: 1", "a: 1\nb: 3\n"],
    ["1h", 3600, "3601"],
    ["1Gi", "1024Mi", "1G"],
    [true, "true", false],
    ["2001:db8::/32", "2001:0DB8::/32", "2001:db8::/33"],
    ["192.0.2.1", "192.0.2.1/32", "192.0.2.2"],
    ["2026-01-01T00:00:00Z", "2026-01-01T01:00:00+01:00", "2026-01-01T01:00:00Z"],
    ["www.example.com", "WWW.example.com.", "example.com"],
    ["https://example.com", "HTTPS://example.com:443/", "https://example.com/A"],
    ["one\ntwo\n", "one\r\ntwo", "One\ntwo\n"],
    [[{ events: ["a", "b"], prefix: "" }], [{ events: ["b", "a"] }], [{ events: ["a"] }]],
    ["9007199254740993", "9007199254740993", "9007199254740992"],
  ];
  for (const [value, same, other] of SPELLINGS) {
    it(`agree on ${JSON.stringify(value)} however it is spelled`, () => {
      assert.ok(!conflict(writer(value), writer(same)));
      assert.ok(conflict(writer(value), writer(other)));
    });
  }

  for (const [value, alike] of [
    [{ version: "1.10" }, { version: "1.1" }],
    [{ file: "Index.html" }, { file: "index.html" }],
    [{ tags: { owner: "Web.Team" } }, { tags: { owner: "web.team" } }],
    [{ args: ["a", "b"] }, { args: ["b", "a"] }],
  ]) {
    it(`draw advice on a look-alike of ${JSON.stringify(value)}`, () => {
      assert.deepEqual(new Set(found(writer(value), writer(alike))), new Set(["advisory policy"]));
      assert.ok(!conflict(writer(value), writer(value)));
    });
  }

  it("draw advice on the same firewall rules in another order", () => {
    const firewall = (name, ...names) => ({
      type: "vcd:index/nsxtFirewall:NsxtFirewall",
      name,
      props: { edgeGatewayId: "edge", rules: names.map((one) => ({ name: one })) },
    });
    const [finding] = evaluate([firewall("a", "allow", "deny"), firewall("b", "deny", "allow")]);
    assert.equal(finding.level, "advisory");
    assert.match(finding.message, /differ only in order or spelling/);
    assert.deepEqual(found(firewall("a", "allow", "deny"), firewall("b", "allow", "deny")), []);
  });
});

describe("tokens of pulumi package add terraform-provider", () => {
  const bridged = (pkg: string, name: string, props: Resource["props"], label = "a"): Resource => ({
    type: `${pkg}:index/${name}:${name[0].toUpperCase()}${name.slice(1)}`,
    name: label,
    props,
  });
  const rulesOf = (...resources: Resource[]) => [...new Set(evaluate(resources).map(({ rule }) => rule))];

  it("draw the findings of the Pulumi provider's", () => {
    assert.deepEqual(found(bridged("vault", "pkiSecretBackendRole", { ttl: "1h" })), ["mandatory ttl"]);
    assert.deepEqual(found(bridged("vault", "pkiSecretBackendRole", { ttl: "3600" })), []);
    assert.deepEqual(found(bridged("vault", "awsSecretBackendRole", { ttl: "1h" })), []);
    assert.deepEqual(rulesOf(bridged("oci", "coreVcn", { definedTags: {} })), ["server-default"]);
  });

  it("are joined as the Pulumi provider's are", () => {
    const beside = (parent: Resource, child: Resource, key: string) =>
      rulesOf(parent, { ...child, name: "b", props: { [key]: "id" }, propertyDependencies: { [key]: ["a"] } });
    const inline = ["inline-and-standalone"];
    const routes = [{ name: "out" }];
    assert.deepEqual(
      beside(bridged("aws", "routeTable", { routes }), bridged("aws", "route", {}), "routeTableId"),
      inline,
    );
    assert.deepEqual(
      beside(bridged("aws", "routeTable", { routes }), bridged("aws", "apigatewayv2Route", {}), "routeTableId"),
      [],
    );
    const vault = bridged("azurerm", "keyVault", { accessPolicies: [{ objectId: "o" }] });
    assert.deepEqual(beside(vault, bridged("azurerm", "keyVaultAccessPolicy", {}), "keyVaultId"), inline);
    for (const pkg of ["google", "google-beta"]) {
      const binding = (user) => bridged(pkg, "projectIamBinding", { project: "p", role: "r", members: [user] }, user);
      assert.deepEqual(rulesOf(binding("user:a"), binding("user:b")), ["double-owner"]);
    }
  });

  it("are judged, and reported, by their own names for arguments", () => {
    const rule = (name) => ({
      statements: [{ byteMatchStatements: [{ fieldToMatches: [{ singleHeaders: [{ name }] }] }] }],
    });
    assert.deepEqual(found(bridged("aws", "wafv2WebAclRule", rule("Host"))), [
      "mandatory statements[0].byteMatchStatements[0].fieldToMatches[0].singleHeaders[0].name",
    ]);
    assert.deepEqual(found(bridged("aws", "wafv2WebAclRule", rule("host"))), []);
  });
});
