import assert from "node:assert/strict";
import { evaluate } from "../../../policies/index";
import type { Resource } from "../../../policies/model";
import { azure } from "../../../policies/tables/azure/tokens";
import { native } from "../../../policies/tables/azure-native/tokens";
import { gcp } from "../../../policies/tables/gcp/tokens";

type Props = Resource["props"];
/** The path that must be named, a stack that never settles, and its corrected form. */
type Example = [string, Resource[], Resource[]];

const first = (type: string, props: Props, ignoreChanges: string[] = []): Resource => ({
  type,
  name: "first",
  props,
  opts: { ignoreChanges },
});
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
const field = (type: string, path: string, bad: unknown, good: unknown, rest: Props = {}) =>
  alone(path, type, { ...rest, [path]: bad }, { ...rest, [path]: good });
/** The second resource conflicts, and does not once `change` is made to it. */
const beside = (path: string, one: Resource, two: Resource, change: Props): Example => [
  path,
  [one, two],
  [one, { ...two, props: { ...two.props, ...change } }],
];
const ignored = (path: string, type: string, props: Props, other: Resource): Example => [
  path,
  [first(type, props), other],
  [first(type, props, [path]), other],
];

const grant = { topic: "t", role: "roles/viewer" };
const binding = first(gcp("pubsub.TopicIAMBinding"), {
  ...grant,
  members: ["user:a@example.com", "user:c@example.com"],
});
const member = second(gcp("pubsub.TopicIAMMember"), { ...grant, member: "user:b@example.com" });
const group = { resourceGroupName: "rg" };
const accountId = (rg: string) =>
  `/subscriptions/s/resourceGroups/${rg}/providers/Microsoft.Storage/storageAccounts/logs`;
const replicas = { minReplicas: 2, maxReplicas: 5 };
const scaling = { autoscaling: { maxNodeCount: 5 } };

const examples: Record<string, Example> = {
  "a binding and a member of another topic": beside("members", binding, member, { topic: "u" }),
  "a binding and a conditional member": beside("members", binding, member, {
    condition: { title: "t", expression: "true" },
  }),
  "a binding and its only member": beside("members", binding, member, { member: "user:a@example.com" }),
  "a whole policy and a member": beside(
    "policyData",
    first(gcp("pubsub.TopicIAMPolicy"), { topic: "t", policyData: "{}" }),
    member,
    { project: "other" },
  ),
  "a perimeter and its resource": ignored(
    "status.resources",
    gcp("accesscontextmanager.ServicePerimeter"),
    { name: "p", status: {} },
    second(gcp("accesscontextmanager.ServicePerimeterResource"), { perimeterName: "p" }, "perimeterName"),
  ),
  "project metadata and an item": beside(
    "metadata",
    first(gcp("compute.ProjectMetadata"), { metadata: { a: "1" } }),
    second(gcp("compute.ProjectMetadataItem"), { key: "b", value: "2" }),
    { project: "other" },
  ),
  "an autoscaled instance group": beside(
    "targetSize",
    first(gcp("compute.InstanceGroupManager"), { targetSize: 2 }),
    second(gcp("compute.Autoscaler"), { target: "g", autoscalingPolicy: replicas }, "target"),
    { autoscalingPolicy: { ...replicas, mode: "OFF" } },
  ),
  "an autoscaler that can move": beside(
    "targetSize",
    first(gcp("compute.InstanceGroupManager"), { targetSize: 2 }),
    second(gcp("compute.Autoscaler"), { target: "g", autoscalingPolicy: replicas }, "target"),
    { autoscalingPolicy: { minReplicas: 2, maxReplicas: 2 } },
  ),
  "an autoscaled node pool": alone(
    "nodeCount",
    gcp("container.NodePool"),
    { ...scaling, nodeCount: 1 },
    { ...scaling, initialNodeCount: 1 },
  ),
  "a partial node version": field(gcp("container.NodePool"), "version", "1.30", "1.30.5-gke.100"),
  "a project id for a number": field(
    gcp("cloudfunctions.Function"),
    "secretVolumes",
    [{ projectId: "shop" }],
    [{ projectId: "1234" }],
  ),
  "a deadline on a Pub/Sub job": alone(
    "attemptDeadline",
    gcp("cloudscheduler.Job"),
    { attemptDeadline: "60s", pubsubTarget: { topicName: "t" } },
    { attemptDeadline: "60s", httpTarget: { uri: "u" } },
  ),
  "defaults in a dashboard": field(gcp("monitoring.Dashboard"), "dashboardJson", '{"xPos":0}', '{"xPos":4}'),
  "an ignored output": [
    "effectiveLabels",
    [first(gcp("storage.Bucket"), {}, ["effectiveLabels"])],
    [first(gcp("storage.Bucket"), { labels: { a: "b" } }, ["labels"])],
  ],
  "inline routes and a route": beside(
    "routes",
    first(azure("network.RouteTable"), { ...group, name: "r", routes: [{ name: "a" }] }),
    second(azure("network.Route"), { ...group, routeTableName: "r" }),
    { resourceGroupName: "other" },
  ),
  "network rules by id": beside(
    "networkRules",
    first(azure("storage.Account"), { ...group, name: "logs", networkRules: { defaultAction: "Deny" } }),
    second(azure("storage.AccountNetworkRules"), { storageAccountId: accountId("RG") }),
    { storageAccountId: accountId("other") },
  ),
  "an app and a network connection": ignored(
    "virtualNetworkSubnetId",
    azure("appservice.LinuxWebApp"),
    group,
    second(azure("appservice.VirtualNetworkSwiftConnection"), { appServiceId: "a", subnetId: "s" }, "appServiceId"),
  ),
  "DNS servers in two places": beside(
    "dnsServers",
    first(azure("network.VirtualNetwork"), { dnsServers: ["10.0.0.4"] }),
    second(
      azure("network.VirtualNetworkDnsServers"),
      { virtualNetworkId: "v", dnsServers: ["10.0.0.5"] },
      "virtualNetworkId",
    ),
    { dnsServers: ["10.0.0.4"] },
  ),
  "a perimeter's tag with a capital first letter": field(
    azure("network.NetworkSecurityPerimeter"),
    "tags",
    { CostCenter: "a" },
    { costCenter: "a" },
  ),
  "an autoscaled scale set": ignored(
    "instances",
    azure("compute.LinuxVirtualMachineScaleSet"),
    { instances: 2 },
    second(
      azure("monitoring.AutoscaleSetting"),
      { targetResourceId: "v", profiles: [{ capacity: { minimum: 2, maximum: 5 } }] },
      "targetResourceId",
    ),
  ),
  "a reserved app setting": field(
    azure("appservice.LinuxFunctionApp"),
    "appSettings",
    { FUNCTIONS_EXTENSION_VERSION: "~4" },
    { FUNCTIONS_WORKER_RUNTIME: "node" },
  ),
  "a role id without its subscription": field(
    azure("authorization.Assignment"),
    "roleDefinitionId",
    "/providers/r",
    "/subscriptions/s/providers/r",
    { scope: "/subscriptions/s" },
  ),
  "a connection's password": field(
    azure("connections.ApiConnection"),
    "parameterValues",
    { password: "x" },
    { server: "x" },
  ),
  "an expiry with an offset": field(
    azure("keyvault.Secret"),
    "expirationDate",
    "2040-01-01T02:00:00+02:00",
    "2040-01-01T00:00:00Z",
  ),
  "inline subnets and a subnet": beside(
    "subnets",
    first(native("network.VirtualNetwork"), { ...group, virtualNetworkName: "v", subnets: [{ name: "a" }] }),
    second(native("network.Subnet"), { ...group, virtualNetworkName: "v" }),
    { virtualNetworkName: "w" },
  ),
  "an autoscaled agent pool": alone(
    "count",
    native("containerservice.AgentPool"),
    { count: 1, enableAutoScaling: true },
    { count: 1, enableAutoScaling: false },
  ),
};

describe("the gcp, azure and azure-native tables", () => {
  for (const [title, [path, failing, settling]] of Object.entries(examples)) {
    it(title, () => {
      const findings = evaluate(failing);
      assert.ok(
        findings.some((finding) => finding.message.includes(path)),
        JSON.stringify(findings),
      );
      assert.deepEqual(evaluate(settling), []);
    });
  }
});
