import { evenUnset, soleWriter } from "../ownership";
import type { Key, Other, Row } from "../rows";
import { docs, gcp } from "./tokens";

const self: Key = { self: true };
const last = (path: string): Key => ({ path, extract: /([^/]+)$/ });
const orDefault = (path: string): Key => ({ path, otherwise: "" });

/** The other resource's `link` comes from this one, or holds its name with the same `scope`. */
function pointsHere(link: string, scope: readonly string[] = []): Other["on"] {
  const inLink = (input: string): Key => ({ path: link, extract: new RegExp(`${input}s/([^/]+)/`) });
  return [
    [
      [self, "name"],
      [link, scope.length ? last(link) : link],
    ],
    ...scope.map(
      (input) =>
        [
          [self, orDefault(input)],
          [link, inLink(input), orDefault(input)],
        ] as const,
    ),
  ];
}

/** The parent's `path` holds the whole collection that `child` adds to. */
function inline(parent: string, path: string, child: string, on: Other["on"]): Row {
  const common = { cause: "inline-and-standalone", certain: true, source: docs(child) } as const;
  return { ...common, type: gcp(parent), path, with: { type: gcp(child), on } };
}

/** The same, where leaving `path` out means that it is empty. */
const inlineEvenUnset = (...args: Parameters<typeof inline>): Row[] => evenUnset(inline(...args));

/** Two resources of a type that write the whole of one object. */
function single(name: string, path: string, inputs: readonly Key[]): Row {
  return soleWriter(gcp(name), path, inputs, docs(name));
}

const project = orDefault("project");
const perimeterParts = {
  "status.resources": "Resource",
  "status.ingressPolicies": "IngressPolicy",
  "status.egressPolicies": "EgressPolicy",
  "spec.resources": "DryRunResource",
  "spec.ingressPolicies": "DryRunIngressPolicy",
  "spec.egressPolicies": "DryRunEgressPolicy",
};
const perimeter = "accesscontextmanager.ServicePerimeter";

export const ownership: readonly Row[] = [
  ...inlineEvenUnset(
    "compute.Instance",
    "attachedDisks",
    "compute.AttachedDisk",
    pointsHere("instance", ["project", "zone"]),
  ),
  ...Object.entries(perimeterParts).flatMap(([path, part]) =>
    inlineEvenUnset(
      perimeter,
      path,
      perimeter + part,
      pointsHere(part.endsWith("Resource") ? "perimeterName" : "perimeter"),
    ),
  ),
  inline(
    "accesscontextmanager.AccessLevel",
    "basic.conditions",
    "accesscontextmanager.AccessLevelCondition",
    pointsHere("accessLevel"),
  ),
  inline("accesscontextmanager.AccessLevels", "accessLevels", "accesscontextmanager.AccessLevel", [
    ["parent", "parent"],
  ]),
  inline(`${perimeter}s`, "servicePerimeters", perimeter, [["parent", "parent"]]),
  inline("container.Cluster", "nodePools", "container.NodePool", pointsHere("cluster", ["project", "location"])),
  inline("compute.SecurityPolicy", "rules", "compute.SecurityPolicyRule", pointsHere("securityPolicy", ["project"])),
  inline(
    "compute.RegionSecurityPolicy",
    "rules",
    "compute.RegionSecurityPolicyRule",
    pointsHere("securityPolicy", ["project", "region"]),
  ),
  inline(
    "compute.InstanceGroup",
    "instances",
    "compute.InstanceGroupMembership",
    pointsHere("instanceGroup", ["project", "zone"]),
  ),
  ...inlineEvenUnset(
    "compute.InstanceGroup",
    "namedPorts",
    "compute.InstanceGroupNamedPort",
    pointsHere("group", ["project", "zone"]),
  ),
  inline("compute.RouterNat", "natIps", "compute.RouterNatAddress", [[self, "routerNat"]]),
  inline("compute.NetworkEndpointList", "networkEndpoints", "compute.NetworkEndpoint", [
    ["networkEndpointGroup", "networkEndpointGroup"],
    [orDefault("zone"), orDefault("zone")],
    [project, project],
  ]),
  inline("compute.ProjectMetadata", "metadata", "compute.ProjectMetadataItem", [[project, project]]),
  inline("storage.BucketACL", "roleEntities", "storage.BucketAccessControl", [["bucket", "bucket"]]),
  inline("storage.DefaultObjectACL", "roleEntities", "storage.DefaultObjectAccessControl", [["bucket", "bucket"]]),
  inline("storage.ObjectACL", "roleEntities", "storage.ObjectAccessControl", [
    ["bucket", "bucket"],
    ["object", "object"],
  ]),
  single("compute.ProjectMetadata", "metadata", [project]),
  single("compute.ProjectMetadataItem", "value", [project, "key"]),
  single("compute.ProjectDefaultNetworkTier", "networkTier", [project]),
  single("projects.UsageExportBucket", "bucketName", [project]),
  single("storage.BucketACL", "roleEntities", ["bucket"]),
  single("storage.DefaultObjectACL", "roleEntities", ["bucket"]),
  single("dns.RecordSet", "rrdatas", [project, "managedZone", "name", "type"]),
  single("servicenetworking.Connection", "reservedPeeringRanges", ["network", "service"]),
  single("binaryauthorization.Policy", "defaultAdmissionRule", [project]),
  single("appengine.ApplicationUrlDispatchRules", "dispatchRules", [project]),
  ...["listPolicy", "booleanPolicy"].flatMap((path) => [
    single("projects.OrganizationPolicy", path, ["project", "constraint"]),
    single("folder.OrganizationPolicy", path, ["folder", "constraint"]),
    single("organizations.Policy", path, ["orgId", "constraint"]),
  ]),
  {
    cause: "double-owner",
    type: gcp("organizations.Project"),
    path: "billingAccount",
    missing: true,
    with: { type: gcp("billing.ProjectInfo"), on: [[[self, "projectId"], "project"]] },
    why: "The project unlinks the billing account that the other resource sets.",
    fix: "Add billingAccount to ignoreChanges, or set it on the project alone.",
    source: docs("billing.ProjectInfo"),
  },
];
