import type { Condition, Row } from "../rows";
import { aws, type Builder, certain, family, is, page, report, set, unset } from "./build";

const keyAlias = family(
  "reference-alias",
  "AWS reports the key's own ARN, which never equals an alias or a bare id.",
  "Give the key's ARN; for an alias, its targetKeyArn.",
);
const notKeyArn: Condition[] = [{ matches: /(^|:)alias\/|^(mrk-[0-9a-f]{32}|[0-9a-f]{8}-[0-9a-f-]{27})$/ }];

/** Other places that read a key back as its ARN. */
const keyPlaces: Readonly<Record<string, Row["path"]>> = {
  "rds/instance rds/cluster rds/clusterInstance": "performanceInsightsKmsKeyId",
  "docdb/cluster redshift/cluster efs/fileSystem ebs/snapshotCopy rds/snapshotCopy ec2/amiCopy cloudtrail/trail":
    "kmsKeyId",
  "fsx/lustreFileSystem fsx/windowsFileSystem fsx/ontapFileSystem fsx/openZfsFileSystem redshiftserverless/namespace":
    "kmsKeyId",
  "neptune/cluster backup/vault dms/replicationInstance dms/endpoint memorydb/cluster": "kmsKeyArn",
  "dynamodb/table": ["serverSideEncryption.kmsKeyArn", "replicas[*].kmsKeyArn"],
  "ecr/repository": "encryptionConfigurations[*].kmsKey",
  "eks/cluster": "encryptionConfig.provider.keyArn",
  "msk/cluster": "encryptionInfo.encryptionAtRestKmsKeyArn",
  "mq/broker": "encryptionOptions.kmsKeyId",
};

const resolved = (what: string, fix: string): Builder =>
  family("reference-alias", `AWS reports ${what}, which never equals this.`, fix);
const versionNumber = resolved(
  "the version's number",
  "Use the launch template's latestVersion or defaultVersion output.",
);
const bareName = resolved("the bare name or id", "Give the name or id, not the ARN.");
const anArn: Condition[] = [{ matches: /^arn:/ }];

const aliases: Row[] = [
  keyAlias("rds/instance rds/cluster elasticache/replicationGroup", "kmsKeyId", notKeyArn, report(25713), { certain }),
  keyAlias("ebs/volume", "kmsKeyId", notKeyArn, report(2407), { certain }),
  keyAlias(
    "ec2/instance ec2/spotInstanceRequest",
    ["rootBlockDevice.kmsKeyId", "ebsBlockDevices[*].kmsKeyId"],
    notKeyArn,
    report(999, "pulumi/pulumi-aws"),
    { certain },
  ),
  keyAlias("workspaces/workspace", "volumeEncryptionKey", [{ matches: /(^|:)alias\// }], report(16805), { certain }),
  keyAlias(
    "opensearch/domain elasticsearch/domain",
    "encryptAtRest.kmsKeyId",
    [{ matches: /(^|:)alias\// }],
    page("opensearch/domain"),
  ),
  ...Object.entries(keyPlaces).map(([names, path]) => keyAlias(names, path, notKeyArn, report(25713))),
  bareName("kms/keyPolicy", "keyId", anArn, report(31297)),
  versionNumber("eks/nodeGroup", "launchTemplate.version", [{ is: ["$Latest", "$Default"] }], undefined, { certain }),
  resolved("a group's id", "Give the group's id.")(
    "ec2/securityGroup",
    ["ingress[*].securityGroups[*]", "egress[*].securityGroups[*]"],
    [{ matches: /^[a-z]/i, matchesNot: /^sg-|\// }, set("vpcId")],
  ),
  resolved("the principal's ARN", "Name the principal by its ARN.")(
    "s3/bucketPolicy",
    "policy",
    [{ matches: /"CanonicalUser"\s*:/ }],
    report(355),
  ),
];

const misplaced = (place: string): Builder =>
  family("ignored-field", "AWS accepts the value here and reports it under another property.", `Move it to ${place}.`);
const unused = family(
  "ignored-field",
  "AWS does not keep this setting in this mode, so each run sends it again.",
  "Leave it out.",
);
const badEtag = family(
  "ignored-field",
  "Under this encryption an object's ETag is not the MD5 of its content.",
  "Use sourceHash.",
);
const objects = "s3/bucketObjectv2 s3/bucketObject";
const kms = ["aws:kms", "aws:kms:dsse"];

/** Route targets that EC2 also accepts as `gatewayId`: the id's form, its resource, and its own property. */
const targets: readonly (readonly [RegExp, string, string])[] = [
  [/^nat-/, "ec2/natGateway", "natGatewayId"],
  [/^eigw-/, "ec2/egressOnlyInternetGateway", "egressOnlyGatewayId"],
  [/^tgw-/, "ec2transitgateway/transitGateway", "transitGatewayId"],
  [/^pcx-/, "ec2/vpcPeeringConnection", "vpcPeeringConnectionId"],
  [/^eni-/, "ec2/networkInterface", "networkInterfaceId"],
];

const ignored: Row[] = [
  ...targets.flatMap(([matches, name, place]) => [
    misplaced(place)("ec2/route", "gatewayId", [{ anyOf: [{ matches }, { from: aws(name) }] }], report(9445), {
      certain,
    }),
    misplaced(place)("ec2/routeTable ec2/defaultRouteTable", "routes[*].gatewayId", [{ matches }], undefined, {
      certain,
    }),
  ]),
  ...[/^igw-/, /^vgw-/].map((matches) =>
    misplaced("gatewayId")("ec2/routeTable", "routes[*].natGatewayId", [{ matches }]),
  ),
  misplaced("vpcSecurityGroupIds")(
    "ec2/instance ec2/spotInstanceRequest",
    "securityGroups",
    [{ anyOf: [{ path: "securityGroups[*]", matches: /^sg-[0-9a-f]+$/ }, set("subnetId")] }, { empty: false }],
    report(744, "pulumi/pulumi-aws"),
    { certain },
  ),
  ...["defaultCacheBehavior", "orderedCacheBehaviors[*]"].map((behavior) =>
    unused(
      "cloudfront/distribution",
      ["minTtl", "defaultTtl", "maxTtl"].map((ttl) => `${behavior}.${ttl}`),
      [{ above: 0 }, { path: "./cachePolicyId", empty: false }],
      "https://github.com/cloudposse/terraform-aws-cloudfront-s3-cdn/pull/210",
      { certain },
    ),
  ),
  unused("cloudfront/distribution", "origins[*].originShield.enabled", [{ is: [false] }], report(33464), {
    fix: "Leave the whole originShield block out.",
    certain,
  }),
  unused("cloudfront/distribution", "viewerCertificate.minimumProtocolVersion", [
    { isNot: ["TLSv1"] },
    is("./cloudfrontDefaultCertificate", true),
    unset("./acmCertificateArn"),
    unset("./iamCertificateId"),
  ]),
  unused(
    "dynamodb/table",
    ["globalSecondaryIndexes[*].readCapacity", "globalSecondaryIndexes[*].writeCapacity"],
    [{ above: 0 }, is("billingMode", "PAY_PER_REQUEST")],
  ),
  unused(
    "sagemaker/domain",
    "defaultUserSettings.rStudioServerProAppSettings.userGroup",
    [is("./accessStatus", "DISABLED")],
    report(35382),
  ),
  unused(
    "sagemaker/userProfile",
    "userSettings.rStudioServerProAppSettings.userGroup",
    [is("./accessStatus", "DISABLED")],
    report(35382),
  ),
  unused("lambda/function", "kmsKeyArn", [{ empty: false }, unset("environment")]),
  badEtag(objects, "etag", [{ anyOf: [set("kmsKeyId"), is("serverSideEncryption", ...kms)] }], undefined, { certain }),
  badEtag(
    objects,
    "etag",
    [unset("serverSideEncryption"), unset("kmsKeyId")],
    report(240, "jupyter-infra/jupyter-deploy"),
    {
      certain,
      with: {
        type: aws("s3/bucketServerSideEncryptionConfiguration s3/bucketServerSideEncryptionConfigurationV2"),
        on: [["bucket", "bucket"]],
        when: [is("rules[*].applyServerSideEncryptionByDefault.sseAlgorithm", ...kms)],
      },
    },
  ),
  family("ignored-field", "An ETag is an MD5 in hexadecimal, which this can never equal.", "Use sourceHash.")(
    objects,
    "etag",
    [{ empty: false, matchesNot: /^[0-9a-f]{32}(-\d+)?$/ }],
  ),
];

const dropped = family(
  "empty-value",
  "AWS does not keep an empty value here, so each run sends it again.",
  "Leave it out.",
);
const blank: Condition[] = [{ is: [""] }];
const empty: Condition[] = [{ empty: true }];

const empties: Row[] = [
  dropped("lambda/function", ["environment", "environment.variables"], [...empty, is("publish", true)], report(43763), {
    certain,
  }),
  dropped("emr/cluster", "bootstrapActions[*].args[*]", blank, report(32735), { certain }),
  dropped("iam/policyAttachment", ["roles[*]", "users[*]", "groups[*]"], blank, report(2199)),
  dropped("cloudfront/distribution", "origins[*].s3OriginConfig.originAccessIdentity", blank, undefined, {
    fix: "Leave the whole s3OriginConfig block out.",
  }),
  dropped(
    "elasticbeanstalk/environment",
    "settings[*].value",
    [...blank, { path: "./namespace", matchesNot: /:environment$/ }],
    report(1471),
  ),
  dropped(
    "s3/bucketLifecycleConfiguration s3/bucketLifecycleConfigurationV2",
    ["abortIncompleteMultipartUpload", "noncurrentVersionExpiration"].map((part) => `rules[*].${part}`),
    empty,
    report(25572),
  ),
  dropped("cognito/userPool", "lambdaConfig", empty, report(382, "lgallard/terraform-aws-cognito-user-pool")),
];

export const values: Row[] = [...aliases, ...ignored, ...empties];
