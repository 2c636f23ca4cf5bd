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

/** Only the parent's page says that it owns the collection. One member that both hold is no conflict. */
function authoritative(
  parent: string,
  path: string,
  child: string,
  on: Other["on"],
  unlessSame?: Other["unlessSame"],
): Row {
  return { ...inline(parent, path, child, on), with: { type: gcp(child), on, unlessSame }, source: docs(parent) };
}

/** Two resources of a type that write the whole of one object. */
function single(name: string, path: string, inputs: readonly Key[]): Row {
  return soleWriter(gcp(name), path, inputs, docs(name));
}

/** For a page that says what identifies the object, or who owns it, but not that two resources conflict. */
const advisory = (row: Row): Row => ({ ...row, certain: undefined });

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
  authoritative("accesscontextmanager.AccessLevels", "accessLevels", "accesscontextmanager.AccessLevel", [
    ["parent", "parent"],
  ]),
  authoritative(`${perimeter}s`, "servicePerimeters", perimeter, [["parent", "parent"]]),
  authoritative("container.Cluster", "nodePools", "container.NodePool", pointsHere("cluster", ["project", "location"])),
  advisory(
    inline(
      "compute.InstanceGroup",
      "instances",
      "compute.InstanceGroupMembership",
      pointsHere("instanceGroup", ["project", "zone"]),
    ),
  ),
  inline("compute.RouterNat", "natIps", "compute.RouterNatAddress", [[self, "routerNat"]]),
  authoritative(
    "compute.NetworkEndpointList",
    "networkEndpoints",
    "compute.NetworkEndpoint",
    [
      ["networkEndpointGroup", "networkEndpointGroup"],
      [orDefault("zone"), orDefault("zone")],
      [project, project],
    ],
    ["networkEndpoints[*].ipAddress", "ipAddress"],
  ),
  authoritative(
    "compute.ProjectMetadata",
    "metadata",
    "compute.ProjectMetadataItem",
    [[project, project]],
    ["metadata.*", "value"],
  ),
  inline("storage.BucketACL", "roleEntities", "storage.BucketAccessControl", [["bucket", "bucket"]]),
  single("compute.ProjectMetadata", "metadata", [project]),
  single("projects.UsageExportBucket", "bucketName", [project]),
  ...[
    authoritative("storage.DefaultObjectACL", "roleEntities", "storage.DefaultObjectAccessControl", [
      ["bucket", "bucket"],
    ]),
    authoritative("storage.ObjectACL", "roleEntities", "storage.ObjectAccessControl", [
      ["bucket", "bucket"],
      ["object", "object"],
    ]),
    single("compute.ProjectMetadataItem", "value", [project, "key"]),
    single("compute.ProjectDefaultNetworkTier", "networkTier", [project]),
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
  ].map(advisory),
];
