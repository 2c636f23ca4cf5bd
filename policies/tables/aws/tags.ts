import type { Condition, Row } from "../rows";
import { always, child, page, unlisted } from "./build";

/** These export other objects' ids too, which are rightly tagged apart, so the id must show whose it is. */
const idPrefixes: Readonly<Record<string, RegExp>> = {
  "ec2/vpc": /^vpc-/,
  "ec2/instance": /^i-/,
  "ec2/natGateway": /^nat-/,
  "ec2/vpcEndpoint": /^vpce-/,
  "ec2transitgateway/transitGateway": /^tgw-[0-9a-f]+$/,
};

function ec2Tag(parents: string, ...when: Condition[]): Row[] {
  const tag = unlisted(child("ec2/tag", "resourceId", undefined, ...when), "tags.*", "value");
  return always(parents, "tags", tag, { source: page("ec2/tag") });
}

// All are advisory: the provider's defaultTags or ignoreTags can make the two settle.
export const tags: Row[] = [
  ...ec2Tag(
    "ec2/subnet ec2/securityGroup ec2/routeTable ec2/internetGateway ec2/networkAcl ec2/networkInterface ebs/volume ec2transitgateway/vpcAttachment ec2transitgateway/routeTable",
  ),
  ...Object.entries(idPrefixes).flatMap(([name, matches]) => ec2Tag(name, { path: "resourceId", matches })),
  ...always(
    "autoscaling/group",
    "tags",
    unlisted(child("autoscaling/tag", "autoscalingGroupName"), "tags[*].value", "tag.value"),
    {
      source: page("autoscaling/tag"),
    },
  ),
  ...(
    [
      ["ecs/cluster ecs/service", "ecs/tag", "resourceArn"],
      ["dynamodb/table", "dynamodb/tag", "resourceArn"],
      ["secretsmanager/secret", "secretsmanager/tag", "secretId"],
      ["organizations/account organizations/organizationalUnit", "organizations/tag", "resourceId"],
      ["transfer/server", "transfer/tag", "resourceArn"],
    ] as const
  ).flatMap(([parent, tag, key]) =>
    always(parent, "tags", unlisted(child(tag, key), "tags.*", "value"), { source: page(tag) }),
  ),
];
