import { page, report, self } from "../aws/build";
import type { Condition, Row, Table } from "../rows";

function reference(name: string): string {
  return page(name.replace(":", "/"), "aws-native");
}

function inline(parent: string, path: string, child: string, key: string, name?: string): Row {
  return {
    cause: "inline-and-standalone",
    type: `aws-native:${parent}`,
    path,
    when: [{ empty: false }],
    with: { type: `aws-native:${child}`, on: [[name ? [self, name] : self, key]] },
    source: reference(child),
  };
}

function twice(name: string, key: string, content: string): Row {
  const type = `aws-native:${name}`;
  return {
    cause: "double-owner",
    type,
    path: content,
    with: { type, on: [[key, key]], unlessSame: [content, content] },
    source: reference(name),
  };
}

function scaled(name: string, path: string, key: string, dimension: string): Row {
  const when: Condition[] = [
    { path: "scalableDimension", is: [dimension] },
    { path: "minCapacity", differsFrom: "maxCapacity" },
  ];
  return {
    cause: "controller-owned",
    type: `aws-native:${name}`,
    path,
    with: {
      type: "aws-native:applicationautoscaling:ScalableTarget",
      on: [[[self, key], { path: "resourceId", extract: /([^/]+)$/ }]],
      when,
    },
    source: reference(name),
  };
}

/** Names that the service stores in lower case. */
const lowerCase: Readonly<Record<string, string>> = {
  "rds:DbCluster": "dbClusterIdentifier",
  "rds:DbSubnetGroup": "dbSubnetGroupName",
  "rds:DbParameterGroup": "dbParameterGroupName",
  "rds:DbClusterParameterGroup": "dbClusterParameterGroupName",
  "rds:OptionGroup": "optionGroupName",
  "rds:GlobalCluster": "globalClusterIdentifier",
  "elasticache:ReplicationGroup": "replicationGroupId",
  "elasticache:SubnetGroup": "cacheSubnetGroupName",
  "neptune:DbCluster": "dbClusterIdentifier",
  "neptune:DbSubnetGroup": "dbSubnetGroupName",
  "docdb:DbSubnetGroup": "dbSubnetGroupName",
  "dms:ReplicationSubnetGroup": "replicationSubnetGroupIdentifier",
};

// All are advisory: Cloud Control's handlers differ in what they read back.
export const table: Table = {
  sdks: ["@pulumi/aws-native@1.79.0"],
  rows: [
    ...Object.entries(lowerCase).map(
      ([name, path]): Row => ({
        cause: "letter-case",
        type: `aws-native:${name}`,
        path,
        form: "lowerCase",
        source: reference(name),
      }),
    ),
    {
      cause: "serialized-document",
      type: "aws-native:personalize:Schema",
      path: "schema",
      form: "compactJson",
      when: [{ matches: /\n/ }],
      source: report(750, "hashicorp/terraform-provider-awscc"),
    },
    inline("ec2:SecurityGroup", "securityGroupIngress", "ec2:SecurityGroupIngress", "groupId"),
    inline("ec2:SecurityGroup", "securityGroupEgress", "ec2:SecurityGroupEgress", "groupId"),
    inline("iam:Role", "policies", "iam:RolePolicy", "roleName", "roleName"),
    inline("iam:User", "policies", "iam:UserPolicy", "userName", "userName"),
    inline("iam:Group", "policies", "iam:GroupPolicy", "groupName", "groupName"),
    inline("iam:Role", "managedPolicyArns", "iam:ManagedPolicy", "roles[*]", "roleName"),
    inline("sns:Topic", "subscription", "sns:Subscription", "topicArn"),
    twice("s3:BucketPolicy", "bucket", "policyDocument"),
    twice("sqs:QueueInlinePolicy", "queue", "policyDocument"),
    twice("sns:TopicInlinePolicy", "topicArn", "policyDocument"),
    twice("secretsmanager:ResourcePolicy", "secretId", "resourcePolicy"),
    scaled("ecs:Service", "desiredCount", "serviceName", "ecs:service:DesiredCount"),
    scaled(
      "dynamodb:Table",
      "provisionedThroughput.readCapacityUnits",
      "tableName",
      "dynamodb:table:ReadCapacityUnits",
    ),
    scaled(
      "dynamodb:Table",
      "provisionedThroughput.writeCapacityUnits",
      "tableName",
      "dynamodb:table:WriteCapacityUnits",
    ),
  ],
};
