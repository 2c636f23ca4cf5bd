import type { Condition, Key, Other, Row } from "../rows";
import { aws, certain, child, page, sameRegion, self, set } from "./build";

/**
 * Resources that each write the whole of one object: their names, the keys that identify it, and what they write. A key with
 * `?` may be left out. One with `!` must be known, since two names built from one unknown output can differ.
 */
type Whole = readonly [names: string, keys: string, content: string];

/** Those whose page says that there can be only one, or that two conflict. */
const documented: readonly Whole[] = [
  ["s3/bucketPolicy", "bucket", "policy"],
  ["s3/bucketLifecycleConfiguration s3/bucketLifecycleConfigurationV2", "bucket", "rules"],
  ["s3/bucketCorsConfiguration s3/bucketCorsConfigurationV2", "bucket", "corsRules"],
  ["s3/bucketReplicationConfig", "bucket", "rules"],
  ["s3control/bucketLifecycleConfiguration", "bucket", "rules"],
  ["ecr/repositoryPolicy", "repository", "policy"],
  ["ecr/lifecyclePolicy", "repository", "policy"],
  ["ecr/registryPolicy", "", "policy"],
  ["glue/resourcePolicy", "", "policy"],
  ["ec2/vpcDhcpOptionsAssociation", "vpcId", "dhcpOptionsId"],
  ["ssoadmin/permissionSetInlinePolicy", "permissionSetArn", "inlinePolicy"],
  ["ssoadmin/permissionsBoundaryAttachment", "permissionSetArn", "permissionsBoundary"],
  ["ssoadmin/managedPolicyAttachmentsExclusive", "permissionSetArn", "managedPolicyArns"],
  ["msk/scramSecretAssociation", "clusterArn", "secretArnLists"],
  ...["lambdaFunctions", "queues", "topics", "eventbridge"].map(
    (part): Whole => ["s3/bucketNotification", "bucket", part],
  ),
];

/** The same for IAM, which has no regions. */
const documentedGlobal: readonly Whole[] = [
  ["iam/groupMembership", "group", "users"],
  ["iam/accountPasswordPolicy", "", "minimumPasswordLength"],
  ...["role", "user", "group"].flatMap((kind): Whole[] => [
    ["iam/policyAttachment", "policyArn", `${kind}s`],
    [`iam/${kind}PoliciesExclusive`, `${kind}Name`, "policyNames"],
    [`iam/${kind}PolicyAttachmentsExclusive`, `${kind}Name`, "policyArns"],
  ]),
];

/** Those whose page says only that these keys are the id by which one is imported. They are advisory. */
const identified: readonly Whole[] = [
  ["s3/bucketServerSideEncryptionConfiguration s3/bucketServerSideEncryptionConfigurationV2", "bucket", "rules"],
  ["s3/bucketVersioning s3/bucketVersioningV2", "bucket", "versioningConfiguration"],
  ["s3/bucketLogging s3/bucketLoggingV2", "bucket", "targetPrefix"],
  ["s3/bucketOwnershipControls", "bucket", "rule"],
  ["s3control/accessPointPolicy", "accessPointArn", "policy"],
  ["sqs/queuePolicy", "queueUrl", "policy"],
  ["sqs/redrivePolicy", "queueUrl", "redrivePolicy"],
  ["sqs/redriveAllowPolicy", "queueUrl", "redriveAllowPolicy"],
  ["sns/topicPolicy", "arn", "policy"],
  ["kms/keyPolicy", "keyId", "policy"],
  ["ecr/replicationConfiguration", "", "replicationConfiguration"],
  ["ecr/registryScanningConfiguration", "", "rules"],
  ["apigateway/account", "", "cloudwatchRoleArn"],
  ["apigateway/restApiPolicy", "restApiId", "policy"],
  ["secretsmanager/secretPolicy", "secretArn", "policy"],
  ["efs/fileSystemPolicy", "fileSystemId", "policy"],
  ["backup/vaultPolicy", "backupVaultName", "policy"],
  ["backup/vaultNotifications", "backupVaultName", "backupVaultEvents"],
  ["dynamodb/resourcePolicy", "resourceArn", "policy"],
  ["kinesis/resourcePolicy", "resourceArn", "policy"],
  ["opensearch/domainPolicy", "domainName", "accessPolicies"],
  ["ec2/vpcEndpointPolicy", "vpcEndpointId", "policy"],
  ["ec2/tag", "resourceId! key", "value"],
  ["ecs/clusterCapacityProviders", "clusterName", "capacityProviders"],
  ["cloudwatch/logResourcePolicy", "policyName!", "policyDocument"],
  ["cloudwatch/eventTarget", "rule targetId! eventBusName?", "arn"],
  ["cloudwatch/eventBusPolicy", "eventBusName?", "policy"],
  ["wafv2/webAclLoggingConfiguration", "resourceArn", "logDestinationConfigs"],
  ["ssm/parameter", "name!", "value"],
  ["appautoscaling/target", "resourceId! scalableDimension", "maxCapacity"],
];

function twice([names, keys, content]: Whole, scope: Other["on"]): Row {
  const on = (keys.match(/\S+/g) ?? []).map((name): [Key, Key] => {
    const key = name.endsWith("?") ? { path: name.slice(0, -1), otherwise: "default" } : name.replace("!", "");
    return [key, key];
  });
  const type = aws(names);
  return {
    cause: "double-owner",
    type,
    path: content,
    when: (keys.match(/\w+(?=!)/g) ?? []).map((path) => ({ path, matches: /./ })),
    with: { type, on: [...on, ...scope], unlessSame: [content, content] },
    source: page(names),
  };
}

/** A resource that removes whatever its list does not name, beside one that adds something unlisted. */
function exclusive(name: string, key: string, list: string, member: string, memberKey: string, value: string): Row {
  const known: Condition = { path: value, matches: /./ };
  return {
    cause: "inline-and-standalone",
    type: aws(name),
    path: list,
    with: { type: aws(member), on: [[key, memberKey]], when: [known], unlessSame: [`${list}[*]`, value] },
    why: "This resource removes every member that it does not list, and the other one adds its own back.",
    fix: "List the other resource's member here too.",
    source: page(name),
  };
}

export const owners: Row[] = [
  ...documented.map((whole): Row => ({ ...twice(whole, [sameRegion]), certain })),
  ...documentedGlobal.map((whole): Row => ({ ...twice(whole, []), certain })),
  ...identified.map((whole) => twice(whole, [sameRegion])),
  ...["role", "user", "group"].map((kind) => twice([`iam/${kind}Policy`, `${kind} name!`, "policy"], [])),
  // Advisory, since the two settle if they give the same tags.
  {
    cause: "double-owner",
    type: aws("ec2/instance"),
    path: "volumeTags",
    with: {
      ...child("ec2/volumeAttachment", "instanceId"),
      with: { type: aws("ebs/volume"), on: [["volumeId", self]], when: [set("tags")] },
    },
    why: "These tags reach every attached volume, including one that sets its own.",
    fix: "Use rootBlockDevice.tags.",
    source: page("ec2/instance"),
  },
  ...["role", "user", "group"].flatMap((kind) => [
    exclusive(
      `iam/${kind}PolicyAttachmentsExclusive`,
      `${kind}Name`,
      "policyArns",
      `iam/${kind}PolicyAttachment`,
      kind,
      "policyArn",
    ),
    exclusive(`iam/${kind}PoliciesExclusive`, `${kind}Name`, "policyNames", `iam/${kind}Policy`, kind, "name"),
  ]),
  exclusive(
    "ssoadmin/managedPolicyAttachmentsExclusive",
    "permissionSetArn",
    "managedPolicyArns",
    "ssoadmin/managedPolicyAttachment",
    "permissionSetArn",
    "managedPolicyArn",
  ),
  exclusive(
    "msk/scramSecretAssociation",
    "clusterArn",
    "secretArnLists",
    "msk/singleScramSecretAssociation",
    "clusterArn",
    "secretArn",
  ),
  exclusive(
    "ram/resourceShareAssociationsExclusive",
    "resourceShareArn",
    "principals",
    "ram/principalAssociation",
    "resourceShareArn",
    "principal",
  ),
  exclusive(
    "ram/resourceShareAssociationsExclusive",
    "resourceShareArn",
    "resourceArns",
    "ram/resourceAssociation",
    "resourceShareArn",
    "resourceArn",
  ),
];
