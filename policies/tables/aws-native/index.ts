import { operation, page, self } from "../aws/build";
import type { Condition, Row, Table } from "../rows";

function reference(name: string): string {
  return page(name.replace(":", "/"), "aws-native");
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
    source: operation("application-autoscaling-2016-02-06/RegisterScalableTarget"),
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
