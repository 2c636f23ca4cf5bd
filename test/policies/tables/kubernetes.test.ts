import assert from "node:assert/strict";
import { evaluate } from "../../../policies/index";
import type { Resource } from "../../../policies/model";
import { token as cloudflare } from "../../../policies/tables/cloudflare/names";
import { token as datadog } from "../../../policies/tables/datadog/names";
import { token as github } from "../../../policies/tables/github/names";
import { token as vault } from "../../../policies/tables/vault/names";

type Props = Resource["props"];
/** The path that must be named, a stack that never settles, and its corrected form. */
type Example = [string, Resource[], Resource[]];

const first = (type: string, props: Props): Resource => ({ type, name: "first", props });
/** `link` is an input whose value comes from the first resource. */
const second = (type: string, props: Props, link?: string): Resource => ({
  type,
  name: "second",
  props,
  propertyDependencies: link ? { [link]: ["first"] } : {},
});
const alone = (path: string, type: string, bad: Props, good: Props): Example => [
  path,
  [first(type, bad)],
  [first(type, good)],
];
const field = (type: string, path: string, bad: unknown, good: unknown, rest: Props = {}): Example =>
  alone(path, type, { ...rest, [path]: bad }, { ...rest, [path]: good });
const beside = (path: string, one: Resource, bad: Resource, good: Resource): Example => [path, [one, bad], [one, good]];
/** Two writers of one object, and then of two. */
const twice = (type: string, path: string, key: string, rest: Props = {}): Example =>
  beside(
    path,
    first(type, { ...rest, [key]: "a", [path]: ["x"] }),
    second(type, { ...rest, [key]: "a", [path]: ["y"] }),
    second(type, { ...rest, [key]: "b", [path]: ["y"] }),
  );

const scaler = (namespace: string, kind: string) =>
  second("kubernetes:autoscaling/v1:HorizontalPodAutoscaler", {
    metadata: { namespace },
    spec: { scaleTargetRef: { name: "db", kind } },
  });
const bounded = (minReplicas: number, maxReplicas: number) =>
  second("kubernetes:autoscaling/v2:HorizontalPodAutoscaler", {
    spec: { minReplicas, maxReplicas, scaleTargetRef: { name: "db", kind: "Deployment" } },
  });
const workload = (kind: string) =>
  first(`kubernetes:apps/v1:${kind}`, { metadata: { name: "db" }, spec: { replicas: 2 } });
const owner = second(github("Membership"), { username: "Boss", role: "admin" });
const members = (role: string) =>
  first(github("TeamMembers"), {
    teamId: "1",
    members: [
      { username: "a", role: "member" },
      { username: "boss", role },
    ],
  });
const webhooks = [{ clientConfig: { caBundle: "Cg==" } }];
const env = (...names: string[]) => ({ spec: { initContainers: [{ env: names.map((name) => ({ name })) }] } });
const policies = second(vault("identity/GroupPolicies"), { groupId: "g", policies: ["a"] }, "groupId");
const shared = (exclusive?: boolean) =>
  [first, second].map((make, i) =>
    make(vault("identity/EntityPolicies"), { entityId: "e", policies: [`p${i}`], exclusive }),
  );
const userRole = second(datadog("UserRole"), { userId: "u", roleId: "b" }, "userId");
const listItem = second(cloudflare("ListItem"), { listId: "l", ip: "192.0.2.2" }, "listId");
const order = (make: typeof first, indexes: string[]) => make(datadog("LogsIndexOrder"), { indexes });

const examples: Record<string, Example> = {
  "an autoscaled StatefulSet": beside(
    "spec.replicas",
    workload("StatefulSet"),
    scaler("default", "StatefulSet"),
    scaler("other", "StatefulSet"),
  ),
  "an autoscaled Deployment": beside(
    "spec.replicas",
    workload("Deployment"),
    scaler("default", "Deployment"),
    scaler("default", "StatefulSet"),
  ),
  "an injected CA bundle": alone(
    "webhooks[0].clientConfig.caBundle",
    "kubernetes:admissionregistration.k8s.io/v1:MutatingWebhookConfiguration",
    { webhooks, metadata: { annotations: { "cert-manager.io/inject-ca-from": "a/b" } } },
    { webhooks },
  ),
  "a repeated variable": alone("spec.initContainers[0].env", "kubernetes:core/v1:Pod", env("A", "A"), env("A", "B")),
  "an empty Secret": field("kubernetes:core/v1:Secret", "stringData", {}, { a: "" }),
  "a mail target with its dot": field(cloudflare("DnsRecord"), "content", "mx.example.com.", ".", { type: "MX" }),
  "a long IPv6 record": field(cloudflare("DnsRecord"), "content", "2001:db8:0:0:0:0:0:1", "2001:db8::1", {
    type: "AAAA",
  }),
  "unsorted host names": field(
    cloudflare("OriginCaCertificate"),
    "hostnames",
    ["example.com", "*.example.com"],
    ["*.example.com", "example.com"],
  ),
  "a gateway expression": field(
    cloudflare("ZeroTrustGatewayPolicy"),
    "traffic",
    "net.dst.port in {23 53}\n",
    'http.request.uri == "a  b"',
  ),
  "a named path parameter": field(cloudflare("ApiShieldOperation"), "endpoint", "/users/{id}", "/users/{var1}"),
  "list items in two places": [
    "items",
    [first(cloudflare("List"), { items: [{ ip: "192.0.2.1" }] }), listItem],
    [first(cloudflare("List"), {}), listItem],
  ],
  "one zone setting twice": twice(cloudflare("ZoneSetting"), "value", "settingId", { zoneId: "z" }),
  "team members in two places": beside(
    "members",
    first(github("TeamMembers"), { teamId: "1", members: [{ username: "a", role: "maintainer" }] }),
    second(github("TeamMembership"), { teamId: "1", username: "b" }),
    second(github("TeamMembership"), { teamId: "2", username: "b" }),
  ),
  "an owner among a team's members": [
    "members[1].username",
    [members("member"), owner],
    [members("maintainer"), owner],
  ],
  "two default branches": beside(
    "defaultBranch",
    first(github("Repository"), { name: "r", defaultBranch: "main" }),
    second(github("BranchDefault"), { repository: "r", branch: "next" }),
    second(github("BranchDefault"), { repository: "s", branch: "next" }),
  ),
  "two sets of collaborators": twice(github("RepositoryCollaborators"), "users", "repository"),
  "force pushes with bypassers": field(github("BranchProtection"), "allowsForcePushes", true, false, {
    forcePushBypassers: ["/a"],
  }),
  "an id for an actor without one": alone(
    "bypassActors[0].actorId",
    github("RepositoryRuleset"),
    { bypassActors: [{ actorId: 1, actorType: "OrganizationAdmin" }] },
    { bypassActors: [{ actorId: 5, actorType: "Team" }, { actorType: "OrganizationAdmin" }] },
  ),
  "text for a forbidden merge": field(github("Repository"), "mergeCommitTitle", "PR_TITLE", "MERGE_MESSAGE", {
    allowMergeCommit: false,
  }),
  "a permission's other name": field(github("TeamRepository"), "permission", "write", "push"),
  "roles in two places": [
    "roles",
    [first(datadog("User"), { roles: ["a"] }), userRole],
    [first(datadog("User"), {}), userRole],
  ],
  "two index orders": beside("indexes", order(first, ["a", "b"]), order(second, ["c", "a"]), order(second, ["a", "b"])),
  "a group that keeps its policies": [
    "policies",
    [first(vault("identity/Group"), {}), policies],
    [first(vault("identity/Group"), { externalPolicies: true }), policies],
  ],
  "two exclusive policy sets": ["policies", shared(), shared(false)],
  "one policy twice": twice(vault("index/Policy"), "policy", "name"),
  "one address that a GitHub login is bound to": [
    "tokenBoundCidrs[0]",
    [first(vault("github/AuthBackend"), { tokenBoundCidrs: ["192.0.2.1/32"] })],
    [first(vault("jwt/AuthBackendRole"), { tokenBoundCidrs: ["192.0.2.1/32"], tokenPolicies: ["Admin"] })],
  ],
  "a policy that its group does not list": beside(
    "policies",
    first(vault("identity/Group"), { policies: ["a", "b", "c"] }),
    second(vault("identity/GroupPolicies"), { groupId: "g", policies: ["c", "d"], exclusive: false }, "groupId"),
    second(vault("identity/GroupPolicies"), { groupId: "g", policies: ["c", "a"], exclusive: false }, "groupId"),
  ),
  "a member whom the team does not list": beside(
    "members",
    members("maintainer"),
    second(github("TeamMembership"), { teamId: "1", username: "b" }),
    second(github("TeamMembership"), { teamId: "1", username: "a" }),
  ),
  "an autoscaler that can move": beside("spec.replicas", workload("Deployment"), bounded(1, 2), bounded(2, 2)),
  "an autoscaler that is pinned elsewhere": beside(
    "spec.replicas",
    workload("Deployment"),
    bounded(3, 3),
    bounded(2, 2),
  ),
  "an SSH role's TTL": field(vault("ssh/SecretBackendRole"), "ttl", "60m", "3600"),
  "a backdating period": field(vault("pkiSecret/SecretBackendRole"), "notBeforeDuration", "3600s", "1h"),
  "a token's default policy": alone(
    "policies[0]",
    vault("index/Token"),
    { policies: ["default"] },
    { policies: ["app"] },
  ),
  "an issuer by name": field(
    vault("pkiSecret/SecretBackendConfigIssuers"),
    "default",
    "root",
    "0a1b2c3d-0000-4000-8000-0123456789ab",
  ),
};

describe("tables for Kubernetes, Cloudflare, GitHub, Datadog and Vault", () => {
  for (const [name, [path, failing, settling]] of Object.entries(examples)) {
    it(`finds ${name}, and passes its corrected form`, () => {
      assert.deepEqual([...new Set(evaluate(failing).map((finding) => finding.path))], [path]);
      assert.deepEqual(evaluate(settling), []);
    });
  }
});
