import type { Row } from "../rows";
import { always, certain, child, page } from "./build";

/** These export other objects' ids too, which are rightly tagged apart, so the id must show whose it is. */
const idPrefixes: Readonly<Record<string, RegExp>> = {
  "ec2/vpc": /^vpc-/,
  "ec2/instance": /^i-/,
  "ec2/natGateway": /^nat-/,
  "ec2/vpcEndpoint": /^vpce-/,
  "ec2transitgateway/transitGateway": /^tgw-[0-9a-f]+$/,
};

export const tags: Row[] = [
  ...always(
    "ec2/subnet ec2/securityGroup ec2/routeTable ec2/internetGateway ec2/networkAcl ec2/networkInterface ebs/volume ec2transitgateway/vpcAttachment ec2transitgateway/routeTable",
    "tags",
    child("ec2/tag", "resourceId"),
    { certain, source: page("ec2/tag") },
  ),
  ...Object.entries(idPrefixes).flatMap(([name, matches]) =>
    always(name, "tags", child("ec2/tag", "resourceId", undefined, { path: "resourceId", matches }), {
      certain,
      source: page("ec2/tag"),
    }),
  ),
  ...(
    [
      ["autoscaling/group", "autoscaling/tag", "autoscalingGroupName"],
      ["ecs/cluster ecs/service", "ecs/tag", "resourceArn"],
      ["dynamodb/table", "dynamodb/tag", "resourceArn"],
      ["secretsmanager/secret", "secretsmanager/tag", "secretId"],
      ["organizations/account organizations/organizationalUnit", "organizations/tag", "resourceId"],
      ["transfer/server", "transfer/tag", "resourceArn"],
    ] as const
  ).flatMap(([parent, tag, key]) => always(parent, "tags", child(tag, key), { source: page(tag) })),
];
