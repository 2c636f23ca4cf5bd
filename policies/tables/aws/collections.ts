import type { Row } from "../rows";
import { always, aws, certain, child, inline, is, page, self, set, unlisted, unset } from "./build";

const groups = "ec2/securityGroup ec2/defaultSecurityGroup";

const directions = (["ingress", "egress"] as const).flatMap((way): Row[] => {
  const single = way === "ingress" ? "vpc/securityGroupIngressRule" : "vpc/securityGroupEgressRule";
  const source = page("ec2/securityGroup");
  const aclRule = child(
    "ec2/networkAclRule",
    "networkAclId",
    undefined,
    way === "egress" ? is("egress", true) : { anyOf: [is("egress", false), unset("egress")] },
  );
  return [
    inline(groups, way, child("ec2/securityGroupRule", "securityGroupId", undefined, is("type", way)), {
      certain,
      source,
    }),
    inline(groups, way, child(single, "securityGroupId"), { certain, source }),
    inline("ec2/networkAcl", way, aclRule, { certain }),
    ...always(
      "ec2/defaultNetworkAcl",
      way,
      { ...aclRule, on: [[[self, "defaultNetworkAclId"], "networkAclId"]] },
      { certain },
    ),
  ];
});

function endpoint(member: string, names: string): Row {
  const other = unlisted(child(names, "vpcEndpointId"), `${member}s[*]`, member);
  return inline("ec2/vpcEndpoint", `${member}s`, other, { certain, when: [{ empty: false }] });
}

const network: Row[] = [
  ...directions,
  inline("ec2/routeTable", "routes", child("ec2/route", "routeTableId"), { certain }),
  inline("ec2/defaultRouteTable", "routes", child("ec2/route", "routeTableId", "defaultRouteTableId")),
  inline(
    "ec2/routeTable",
    "propagatingVgws",
    unlisted(child("ec2/vpnGatewayRoutePropagation", "routeTableId"), "propagatingVgws[*]", "vpnGatewayId"),
  ),
  inline(
    "ec2/networkAcl",
    "subnetIds",
    unlisted(child("ec2/networkAclAssociation", "networkAclId"), "subnetIds[*]", "subnetId"),
    { certain },
  ),
  endpoint("routeTableId", "ec2/vpcEndpointRouteTableAssociation"),
  endpoint("subnetId", "ec2/vpcEndpointSubnetAssociation"),
  endpoint("securityGroupId", "ec2/securityGroupAssociation"),
  inline(
    "ec2/vpcEndpoint",
    "privateDnsEnabled",
    { ...child("vpc/endpointPrivateDns", "vpcEndpointId"), unlessSame: ["privateDnsEnabled", "privateDnsEnabled"] },
    { source: page("vpc/endpointPrivateDns") },
  ),
  inline(
    "ec2/vpcEndpointService",
    "allowedPrincipals",
    unlisted(
      child("ec2/vpcEndpointServiceAllowedPrinciple", "vpcEndpointServiceId"),
      "allowedPrincipals[*]",
      "principalArn",
    ),
    { certain },
  ),
  inline(
    "ec2/managedPrefixList",
    "entries",
    unlisted(child("ec2/managedPrefixListEntry", "prefixListId"), "entries[*].cidr", "cidr"),
    { certain },
  ),
  inline(
    "ec2/natGateway",
    "secondaryAllocationIds",
    unlisted(child("ec2/natGatewayEipAssociation", "natGatewayId"), "secondaryAllocationIds[*]", "allocationId"),
    {
      certain,
    },
  ),
  ...["accepter", "requester"].map((side) =>
    inline("ec2/vpcPeeringConnection ec2/vpcPeeringConnectionAccepter", side, {
      ...child("ec2/peeringConnectionOptions", "vpcPeeringConnectionId", undefined, set(side)),
      unlessSame: [side, side],
    }),
  ),
  inline("route53/zone", "vpcs", unlisted(child("route53/zoneAssociation", "zoneId"), "vpcs[*].vpcId", "vpcId"), {
    certain,
    fix: 'List every VPC in the zone, or add "vpcs" to ignoreChanges.',
  }),
  ...always("wafv2/webAcl", "rules", child("wafv2/webAclRule wafv2/webAclRuleGroupAssociation", "webAclArn"), {
    certain,
    when: [unset("ruleJson")],
  }),
  inline(
    "elb/loadBalancer",
    "instances",
    unlisted(child("elb/attachment", "elb", "name"), "instances[*]", "instance"),
    { certain },
  ),
];

const compute: Row[] = [
  inline("ec2/instance", "ebsBlockDevices", child("ec2/volumeAttachment", "instanceId"), {
    when: [{ empty: false }],
    source: page("ec2/volumeAttachment"),
  }),
  inline(
    "ec2/instance",
    "vpcSecurityGroupIds",
    child("ec2/networkInterfaceSecurityGroupAttachment", "networkInterfaceId"),
    { source: page("ec2/networkInterfaceSecurityGroupAttachment") },
  ),
  inline(
    "ec2/networkInterface",
    "securityGroups",
    child("ec2/networkInterfaceSecurityGroupAttachment", "networkInterfaceId"),
    { source: page("ec2/networkInterfaceSecurityGroupAttachment") },
  ),
  inline(
    "autoscaling/group",
    "loadBalancers",
    unlisted(child("autoscaling/attachment", "autoscalingGroupName", "name", set("elb")), "loadBalancers[*]", "elb"),
    { certain },
  ),
  inline(
    "autoscaling/group",
    "targetGroupArns",
    unlisted(
      child("autoscaling/attachment", "autoscalingGroupName", "name", set("lbTargetGroupArn")),
      "targetGroupArns[*]",
      "lbTargetGroupArn",
    ),
    { certain },
  ),
  ...(
    [
      ["autoscaling/attachment", "elb"],
      ["autoscaling/attachment", "lbTargetGroupArn"],
      ["autoscaling/trafficSourceAttachment", "trafficSource.identifier"],
    ] as const
  ).map(([name, member]) => {
    const attachment = child(name, "autoscalingGroupName", "name", set(member));
    return inline("autoscaling/group", "trafficSources", unlisted(attachment, "trafficSources[*].identifier", member), {
      certain,
    });
  }),
  inline(
    "autoscaling/group",
    "targetGroupArns",
    unlisted(
      child("autoscaling/trafficSourceAttachment", "autoscalingGroupName", "name", is("trafficSource.type", "elbv2")),
      "targetGroupArns[*]",
      "trafficSource.identifier",
    ),
    { certain },
  ),
];

const data: Row[] = [
  ...always("dynamodb/table", "replicas", child("dynamodb/tableReplica", "globalTableArn"), { certain }),
  ...always(
    "elasticache/userGroup",
    "userIds",
    unlisted(child("elasticache/userGroupAssociation", "userGroupId", "userGroupId"), "userIds[*]", "userId"),
    { certain, source: page("elasticache/userGroupAssociation") },
  ),
  inline(
    "elasticache/replicationGroup",
    "numCacheClusters",
    child("elasticache/cluster", "replicationGroupId", "replicationGroupId"),
    { certain },
  ),
  inline(
    "rds/cluster",
    "iamRoles",
    unlisted(child("rds/clusterRoleAssociation", "dbClusterIdentifier", "clusterIdentifier"), "iamRoles[*]", "roleArn"),
    {
      certain,
    },
  ),
  inline("redshift/cluster", "defaultIamRoleArn", {
    ...child("redshift/clusterIamRoles", "clusterIdentifier", "clusterIdentifier", set("defaultIamRoleArn")),
    unlessSame: ["defaultIamRoleArn", "defaultIamRoleArn"],
  }),
];

const identity: Row[] = [
  inline(
    "iam/role",
    "managedPolicyArns",
    { ...child("iam/rolePolicyAttachment", "role", "name"), unlessSame: ["managedPolicyArns[*]", "policyArn"] },
    { certain },
  ),
  inline(
    "iam/role",
    "managedPolicyArns",
    { ...child("iam/policyAttachment", "roles[*]", "name"), unlessSame: ["managedPolicyArns[*]", "policyArn"] },
    { certain },
  ),
  inline("iam/role", "managedPolicyArns", {
    ...child("iam/rolePolicyAttachmentsExclusive", "roleName", "name"),
    unlessSame: ["managedPolicyArns", "policyArns"],
  }),
  inline(
    "iam/role",
    "inlinePolicies",
    unlisted(child("iam/rolePolicy", "role", "name"), "inlinePolicies[*].policy", "policy"),
    { certain, when: [{ empty: false }] },
  ),
  inline("iam/groupMembership", "users", {
    type: aws("iam/userGroupMembership"),
    on: [["group", "groups[*]"]],
    unlessSame: ["users[*]", "user"],
  }),
  ...["role", "user", "group"].map((kind) =>
    inline(
      "iam/policyAttachment",
      "policyArn",
      { type: aws(`iam/${kind}PolicyAttachment`), on: [["policyArn", "policyArn"]], unlessSame: [`${kind}s[*]`, kind] },
      { certain },
    ),
  ),
  inline(
    "organizations/organization",
    "awsServiceAccessPrincipals",
    {
      type: aws("organizations/awsServiceAccess"),
      on: [],
      unlessSame: ["awsServiceAccessPrincipals[*]", "servicePrincipal"],
    },
    { source: page("organizations/awsServiceAccess") },
  ),
  inline(
    "cloudwatch/eventBusPolicy",
    "policy",
    {
      type: aws("cloudwatch/eventPermission"),
      on: [
        [
          { path: "eventBusName", otherwise: "default" },
          { path: "eventBusName", otherwise: "default" },
        ],
      ],
    },
    { certain },
  ),
  inline("lambda/resourcePolicy", "policy", {
    type: aws("lambda/permission"),
    on: [["resourceArn", "function"]],
    when: [unset("qualifier")],
  }),
];

/** A parent, its setting and name; then the separate resource, its link to the parent, and its copy of the setting. */
const settings: readonly (readonly [string, string, string | undefined, string, string, string])[] = [
  ["kms/key", "policy", undefined, "kms/keyPolicy", "keyId", "policy"],
  ["sqs/queue", "policy", undefined, "sqs/queuePolicy", "queueUrl", "policy"],
  ["sqs/queue", "redrivePolicy", undefined, "sqs/redrivePolicy", "queueUrl", "redrivePolicy"],
  ["sqs/queue", "redriveAllowPolicy", undefined, "sqs/redriveAllowPolicy", "queueUrl", "redriveAllowPolicy"],
  ["secretsmanager/secret", "policy", undefined, "secretsmanager/secretPolicy", "secretArn", "policy"],
  ["apigateway/restApi", "policy", undefined, "apigateway/restApiPolicy", "restApiId", "policy"],
  ["s3/accessPoint", "policy", undefined, "s3control/accessPointPolicy", "accessPointArn", "policy"],
  ["s3/bucket", "policy", "bucket", "s3/bucketPolicy", "bucket", "policy"],
];

/** The inline settings of a bucket, each with the resources that took its place. */
const bucketParts: Readonly<Record<string, string>> = {
  corsRules: "s3/bucketCorsConfiguration s3/bucketCorsConfigurationV2",
  lifecycleRules: "s3/bucketLifecycleConfiguration s3/bucketLifecycleConfigurationV2",
  grants: "s3/bucketAcl s3/bucketAclV2",
  logging: "s3/bucketLogging s3/bucketLoggingV2",
  replicationConfiguration: "s3/bucketReplicationConfig",
  serverSideEncryptionConfiguration:
    "s3/bucketServerSideEncryptionConfiguration s3/bucketServerSideEncryptionConfigurationV2",
  versioning: "s3/bucketVersioning s3/bucketVersioningV2",
  website: "s3/bucketWebsiteConfiguration s3/bucketWebsiteConfigurationV2",
};

export const collections: Row[] = [
  ...network,
  ...compute,
  ...data,
  ...identity,
  ...settings.map(([parent, path, name, other, key, copy]) =>
    inline(parent, path, { ...child(other, key, name), unlessSame: [path, copy] }),
  ),
  ...Object.entries(bucketParts).map(([path, other]) => inline("s3/bucket", path, child(other, "bucket", "bucket"))),
];
