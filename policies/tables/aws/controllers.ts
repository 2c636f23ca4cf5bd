import type { Condition, Row } from "../rows";
import { aws, certain, child, is, lastPart, operation, page, report, self, unset } from "./build";

function scaled(
  names: string,
  path: string,
  dimension: RegExp,
  name: string,
  extract: RegExp,
  more: Partial<Row> = {},
): Row {
  return {
    cause: "controller-owned",
    type: aws(names),
    path,
    with: {
      type: aws("appautoscaling/target"),
      on: [[[self, name], { path: "resourceId", extract }]],
      when: [
        { path: "scalableDimension", matches: dimension },
        { path: "minCapacity", differsFrom: "maxCapacity" },
      ],
    },
    source: page(names),
    ...more,
  };
}

/** AWS says that it scales these, but the provider does not say that the two conflict. */
const scalable = { source: operation("application-autoscaling-2016-02-06/RegisterScalableTarget") };

/** No tag of the group, which can have 50, is the one that ECS adds. */
const withoutEcsTag = Array.from({ length: 50 }, (_, index): Condition => {
  const path = `tags[${index}].key`;
  return { anyOf: [unset(path), { path, isNot: ["AmazonECSManaged"] }] };
});

const ecsTag: Row = {
  cause: "controller-owned",
  type: aws("autoscaling/group"),
  path: "tags",
  with: child("ecs/capacityProvider", "autoScalingGroupProvider.autoScalingGroupArn"),
  why: "ECS adds the tag AmazonECSManaged, and each run removes it.",
  fix: "Declare that tag on the group.",
  source: page("ecs/capacityProvider"),
};

/** Settings that another resource of the stack makes AWS write. */
export const controllers: Row[] = [
  { ...ecsTag, missing: true },
  { ...ecsTag, when: [{ above: 0 }, ...withoutEcsTag] },
  scaled("ecs/service", "desiredCount", /^ecs:service:/, "name", /^service\/[^/]+\/(.+)$/, { certain }),
  scaled("dynamodb/table", "readCapacity", /^dynamodb:table:Read/, "name", /^table\/([^/]+)/, { certain }),
  scaled("dynamodb/table", "writeCapacity", /^dynamodb:table:Write/, "name", /^table\/([^/]+)/, { certain }),
  scaled("dynamodb/table", "globalSecondaryIndexes", /^dynamodb:index:/, "name", /^table\/([^/]+)/),
  scaled("elasticache/replicationGroup", "numNodeGroups", /:NodeGroups$/, "replicationGroupId", /\/(.+)$/, scalable),
  scaled(
    "elasticache/replicationGroup",
    "replicasPerNodeGroup",
    /:Replicas$/,
    "replicationGroupId",
    /\/(.+)$/,
    scalable,
  ),
  scaled(
    "lambda/provisionedConcurrencyConfig",
    "provisionedConcurrentExecutions",
    /^lambda:/,
    "functionName",
    /^function:([^:]+)/,
    scalable,
  ),
  {
    cause: "controller-owned",
    type: aws("autoscaling/group"),
    path: "desiredCapacity",
    when: [{ path: "minSize", differsFrom: "maxSize" }],
    with: child("autoscaling/policy autoscaling/schedule", "autoscalingGroupName", "name"),
    source: page("autoscaling/policy"),
  },
  {
    cause: "controller-owned",
    type: aws("ecs/service"),
    path: ["taskDefinition", "loadBalancers"],
    when: [is("deploymentController.type", "CODE_DEPLOY")],
    why: "CodeDeploy changes this on each deployment, and each run tries to change it back.",
    fix: 'Add "taskDefinition" and "loadBalancers" to ignoreChanges.',
    source: report(1096, "pulumi/pulumi-aws"),
  },
  ...[child("ec2/eipAssociation", "instanceId"), child("ec2/eip", "instance")].map(
    (address): Row => ({
      cause: "controller-owned",
      type: aws("ec2/instance"),
      path: "associatePublicIpAddress",
      when: [{ is: [false] }],
      with: address,
      why: "With an Elastic IP this reads back as true, so each run replaces the instance.",
      fix: "Leave it out, or add it to ignoreChanges.",
      source: report(37318),
    }),
  ),
  {
    cause: "server-default",
    type: aws("ecs/service"),
    path: "capacityProviderStrategies",
    missing: true,
    when: [unset("launchType")],
    with: {
      type: aws("ecs/clusterCapacityProviders"),
      on: [[lastPart("cluster"), "clusterName"]],
      when: [{ path: "defaultCapacityProviderStrategies", empty: false }],
    },
    why: "ECS gives the service its cluster's default strategy, which each run tries to remove.",
    fix: "Repeat the cluster's strategy here, or set launchType.",
    source: operation("ecs-2014-11-13/CreateService"),
  },
];
