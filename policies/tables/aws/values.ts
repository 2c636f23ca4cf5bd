import type { Condition, Row } from "../rows";
import { aws, type Builder, family, is, page, ran, report, set, unset } from "./build";

const keyAlias = family(
  "reference-alias",
  "AWS reports the key's own ARN, which never equals an alias or a bare id.",
  "Give the key's ARN; for an alias, its targetKeyArn.",
);
const notKeyArn: Condition[] = [{ matches: /(^|:)alias\/|^(mrk-[0-9a-f]{32}|[0-9a-f]{8}-[0-9a-f-]{27})$/ }];

const aliasArn: Condition[] = [{ matches: /^arn:.*:alias\// }];

const resolved = (what: string, fix: string): Builder =>
  family("reference-alias", `AWS reports ${what}, which never equals this.`, fix);
const versionNumber = resolved(
  "the version's number",
  "Use the launch template's latestVersion or defaultVersion output.",
);
const bareName = resolved("the bare name or id", "Give the name or id, not the ARN.");
const anArn: Condition[] = [{ matches: /^arn:/ }];

const aliases: Row[] = [
  keyAlias("rds/instance rds/cluster", "kmsKeyId", aliasArn, report(38780), ran),
  keyAlias("rds/instance rds/cluster elasticache/replicationGroup", "kmsKeyId", notKeyArn, report(25713)),
  keyAlias("redshift/cluster", "kmsKeyId", notKeyArn, report(8259, "hashicorp/terraform")),
  keyAlias("dynamodb/table", "serverSideEncryption.kmsKeyArn", notKeyArn, report(25713)),
  keyAlias("ebs/volume", "kmsKeyId", aliasArn, report(2407), ran),
  keyAlias("ebs/volume", "kmsKeyId", notKeyArn, "https://github.com/hashicorp/terraform/pull/7842"),
  // The key of one of ebsBlockDevices is not compared, so an alias settles there.
  keyAlias("ec2/instance", "rootBlockDevice.kmsKeyId", notKeyArn, report(999, "pulumi/pulumi-aws"), ran),
  keyAlias("workspaces/workspace", "volumeEncryptionKey", [{ matches: /(^|:)alias\// }], report(16805)),
  keyAlias("opensearch/domain elasticsearch/domain", "encryptAtRest.kmsKeyId", notKeyArn),
  keyAlias("msk/cluster", "encryptionInfo.encryptionAtRestKmsKeyArn", notKeyArn),
  bareName("kms/keyPolicy", "keyId", anArn, report(31297)),
  versionNumber("eks/nodeGroup", "launchTemplate.version", [{ is: ["$Latest", "$Default"] }], undefined, ran),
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

const groupIds = misplaced("vpcSecurityGroupIds");

function lifetimes(behavior: string): Row {
  return unused(
    "cloudfront/distribution",
    ["minTtl", "defaultTtl", "maxTtl"].map((ttl) => `${behavior}.${ttl}`),
    [{ above: 0 }, { path: "./cachePolicyId", empty: false }],
  );
}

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
    misplaced(place)("ec2/route", "gatewayId", [{ anyOf: [{ matches }, { from: aws(name) }] }], undefined, ran),
    misplaced(place)("ec2/routeTable", "routes[*].gatewayId", [{ matches }], page("ec2/route"), ran),
    misplaced(place)("ec2/defaultRouteTable", "routes[*].gatewayId", [{ matches }], page("ec2/route")),
  ]),
  ...[/^igw-/, /^vgw-/].map((matches) =>
    misplaced("gatewayId")("ec2/routeTable", "routes[*].natGatewayId", [{ matches }]),
  ),
  groupIds(
    "ec2/instance",
    "securityGroups",
    [{ path: "securityGroups[*]", matches: /^sg-[0-9a-f]+$/ }],
    undefined,
    ran,
  ),
  groupIds("ec2/instance ec2/spotInstanceRequest", "securityGroups", [set("subnetId"), { empty: false }]),
  { ...lifetimes("defaultCacheBehavior"), ...ran },
  lifetimes("orderedCacheBehaviors[*]"),
  unused("cloudfront/distribution", "origins[*].originShield.enabled", [{ is: [false] }], report(33464), {
    fix: "Leave the whole originShield block out.",
    ...ran,
  }),
  unused("cloudfront/distribution", "viewerCertificate.minimumProtocolVersion", [
    { isNot: ["TLSv1"] },
    is("./cloudfrontDefaultCertificate", true),
    unset("./acmCertificateArn"),
    unset("./iamCertificateId"),
  ]),
  unused("lambda/function", "kmsKeyArn", [{ empty: false }, unset("environment")]),
  badEtag("s3/bucketObjectv2", "etag", [is("serverSideEncryption", "aws:kms")], undefined, ran),
  badEtag(objects, "etag", [{ anyOf: [set("kmsKeyId"), is("serverSideEncryption", ...kms)] }]),
  badEtag(objects, "etag", [unset("serverSideEncryption"), unset("kmsKeyId")], undefined, {
    with: {
      type: aws("s3/bucketServerSideEncryptionConfiguration s3/bucketServerSideEncryptionConfigurationV2"),
      on: [["bucket", "bucket"]],
      when: [is("rules[*].applyServerSideEncryptionByDefault.sseAlgorithm", ...kms)],
    },
  }),
];

const dropped = family(
  "empty-value",
  "AWS does not keep an empty value here, so each run sends it again.",
  "Leave it out.",
);
const empty: Condition[] = [{ empty: true }];
const publishesEmpty = [...empty, is("publish", true)];
const emptyVariables = "https://github.com/hashicorp/terraform-provider-aws/pull/43780";

const empties: Row[] = [
  dropped("lambda/function", "environment.variables", publishesEmpty, emptyVariables, ran),
  dropped("lambda/function", "environment", publishesEmpty, emptyVariables),
  dropped(
    "cloudfront/distribution",
    "origins[*].s3OriginConfig.originAccessIdentity",
    [{ is: [""] }],
    report(7930, "hashicorp/terraform"),
    {
      fix: "Leave the whole s3OriginConfig block out.",
    },
  ),
  dropped("cognito/userPool", "lambdaConfig", empty, report(382, "lgallard/terraform-aws-cognito-user-pool")),
];

export const values: Row[] = [...aliases, ...ignored, ...empties];
