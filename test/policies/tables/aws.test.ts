import assert from "node:assert/strict";
import { evaluate } from "../../../policies/index";
import type { Resource } from "../../../policies/model";
import { aws } from "../../../policies/tables/aws/build";

type Props = Resource["props"];

/** A resource whose input `link`, if given, comes from the first resource of its stack. */
type Entry = [name: string, props: Props, link?: string];

function stack(entries: Entry[]): Resource[] {
  return entries.map(([name, props, link], index) => ({
    type: name.includes(":") ? name : aws(name).join(),
    name: `r${index}`,
    props,
    propertyDependencies: link ? { [link]: ["r0"] } : {},
  }));
}

const keyArn = "arn:aws:kms:eu-west-1:111122223333:key/0b7c2f10-5a4e-4c1d-8e55-7d3a9c1b2e60";
const aliasArn = "arn:aws:kms:eu-west-1:111122223333:alias/data";
const policyArn = (name: string) => `arn:aws:iam::aws:policy/${name}`;
const header = (name: string) => ({
  rules: [
    {
      statement: {
        notStatement: { statements: [{ byteMatchStatement: { fieldToMatch: { singleHeader: { name } } } }] },
      },
    },
  ],
});
const shield = (enabled: boolean) => ({ origins: [{ originShield: { enabled } }] });
const retries = (parameterValue: string) => ({
  extendedS3Configuration: {
    processingConfiguration: { processors: [{ parameters: [{ parameterName: "NumberOfRetries", parameterValue }] }] },
  },
});

/** A resource, inputs that never settle, and inputs that do. */
const singles: [string, Props, Props][] = [
  ["wafv2/webAcl", header("User-Agent"), header("user-agent")],
  ["glue/catalogTable", { partitionKeys: [{ name: "Day" }] }, { partitionKeys: [{ name: "day" }] }],
  ["rds/instance", { engine: "oracle-ee", dbName: "orcl" }, { engine: "postgres", dbName: "orcl" }],
  ["ec2/securityGroupRule", { ipv6CidrBlocks: ["::0/0"] }, { ipv6CidrBlocks: ["::/0"] }],
  ["route53/resolverFirewallDomainList", { domains: ["example.com"] }, { domains: ["example.com."] }],
  ["ec2/subnet", { vpcId: "vpc-1 " }, { vpcId: "vpc-1" }],
  ["opensearch/serverlessSecurityPolicy", { policy: '{"b":1,"a":2}' }, { policy: '{"a":2,"b":1}' }],
  ["ec2/instance", { rootBlockDevice: { kmsKeyId: "alias/aws/ebs" } }, { rootBlockDevice: { kmsKeyId: keyArn } }],
  ["ebs/volume", { kmsKeyId: keyArn.split("/")[1] }, { kmsKeyId: keyArn }],
  ["ec2/instance", { rootBlockDevice: { kmsKeyId: aliasArn } }, { ebsBlockDevices: [{ kmsKeyId: aliasArn }] }],
  [
    "rds/cluster",
    { availabilityZones: ["eu-west-1a", "eu-west-1b"] },
    { availabilityZones: ["us-west-1a", "us-west-1c"] },
  ],
  ["ec2/routeTable", { routes: [{ gatewayId: "pcx-1" }] }, { routes: [{ gatewayId: "igw-1" }] }],
  ["cloudfront/distribution", shield(false), shield(true)],
  ["lambda/function", { kmsKeyArn: keyArn }, { kmsKeyArn: keyArn, environment: { variables: { A: "b" } } }],
  ["kinesis/firehoseDeliveryStream", retries("3"), retries("5")],
  [
    "cognito/identityProvider",
    { providerType: "Google", providerDetails: {} },
    { providerType: "Google", providerDetails: { attributes_url: "https://example.com" } },
  ],
  ["aws-native:rds:DbSubnetGroup", { dbSubnetGroupName: "Main" }, { dbSubnetGroupName: "main" }],
];

/** A stack, by whether it should draw a finding. */
const stacks: Record<string, (bad: boolean) => Entry[]> = {
  "inline rules of the same direction": (bad) => [
    ["ec2/securityGroup", { [bad ? "egress" : "ingress"]: [{ protocol: "-1" }] }],
    ["vpc/securityGroupEgressRule", { securityGroupId: "sg-1" }, "securityGroupId"],
  ],
  "a bucket's setting in two places": (bad) => [
    ["s3/bucket", { bucket: "a", versioning: { enabled: true } }],
    ["s3/bucketVersioning", { bucket: bad ? "a" : "b" }],
  ],
  "a tag on a VPC, and not on its default group": (bad) => [
    ["ec2/vpc", {}],
    ["ec2/tag", { resourceId: bad ? "vpc-1" : "sg-1", key: "a", value: "b" }, "resourceId"],
  ],
  "two policies of a queue that differ": (bad) => [
    ["sqs/queuePolicy", { queueUrl: "q", policy: "a" }],
    ["sqs/queuePolicy", { queueUrl: "q", policy: bad ? "b" : "a" }],
  ],
  "one parameter name in one region": (bad) => [
    ["ssm/parameter", { name: "p", value: "a", region: "eu-west-1" }],
    ["ssm/parameter", { name: "p", value: "b", region: bad ? "eu-west-1" : "us-east-1" }],
  ],
  "an attachment that the exclusive list lacks": (bad) => [
    ["iam/rolePolicyAttachmentsExclusive", { roleName: "r", policyArns: [policyArn("A"), policyArn("B")] }],
    ["iam/rolePolicyAttachment", { role: "r", policyArn: policyArn(bad ? "C" : "B") }],
  ],
  "capacity that an autoscaler can move": (bad) => [
    ["dynamodb/table", { name: "t", readCapacity: 5 }],
    [
      "appautoscaling/target",
      {
        resourceId: "table/t",
        scalableDimension: "dynamodb:table:ReadCapacityUnits",
        minCapacity: 5,
        maxCapacity: bad ? 50 : 5,
      },
    ],
  ],
  "an Elastic IP on an instance that declines a public address": (bad) => [
    ["ec2/instance", { associatePublicIpAddress: !bad }],
    ["ec2/eip", { instance: "i-1" }, "instance"],
  ],
  "a group without the tag that ECS adds": (bad) => [
    ["autoscaling/group", { tags: [{ key: "Name" }, { key: bad ? "Team" : "AmazonECSManaged" }] }],
    [
      "ecs/capacityProvider",
      { autoScalingGroupProvider: { autoScalingGroupArn: "arn:aws:autoscaling:g" } },
      "autoScalingGroupProvider",
    ],
  ],
  "a route table that the endpoint does not list": (bad) => [
    ["ec2/vpcEndpoint", { routeTableIds: ["rtb-1", "rtb-2"] }],
    [
      "ec2/vpcEndpointRouteTableAssociation",
      { vpcEndpointId: "vpce-1", routeTableId: bad ? "rtb-3" : "rtb-2" },
      "vpcEndpointId",
    ],
  ],
  "a target group that the scaling group does not list": (bad) => [
    ["autoscaling/group", { name: "g", trafficSources: [{ identifier: "arn:a" }] }],
    ["autoscaling/attachment", { autoscalingGroupName: "g", lbTargetGroupArn: bad ? "arn:b" : "arn:a" }],
  ],
  "a tag that the subnet does not declare": (bad) => [
    ["ec2/subnet", { tags: bad ? { name: "a" } : { name: "a", tier: "web" } }],
    ["ec2/tag", { resourceId: "subnet-1", key: "tier", value: "web" }, "resourceId"],
  ],
  "two notifications of a bucket that differ": (bad) => [
    ["s3/bucketNotification", { bucket: "b", queues: [{ queueArn: "arn:q" }] }],
    [
      "s3/bucketNotification",
      { bucket: "b", [bad ? "topics" : "queues"]: [{ [bad ? "topicArn" : "queueArn"]: "arn:q" }] },
    ],
  ],
  "two exclusive attachments that differ": (bad) => [
    ["iam/policyAttachment", { policyArn: policyArn("A"), users: ["a"] }],
    ["iam/policyAttachment", { policyArn: policyArn("A"), users: [bad ? "b" : "a"] }],
  ],
};

function check(bad: Resource[], good: Resource[]) {
  assert.notDeepEqual(evaluate(bad), []);
  assert.deepEqual(evaluate(good), []);
}

describe("the AWS tables", () => {
  for (const [name, bad, good] of singles) {
    it(`judge ${Object.keys(bad).join(", ")} of ${name}`, () => check(stack([[name, bad]]), stack([[name, good]])));
  }
  for (const [title, make] of Object.entries(stacks)) {
    it(`find ${title}`, () => check(stack(make(true)), stack(make(false))));
  }
  it("block a key's alias only where the provider was seen to plan a change", () => {
    const levels = (name: string) => evaluate(stack([[name, { kmsKeyId: aliasArn }]])).map(({ level }) => level);
    assert.deepEqual(levels("rds/instance"), ["mandatory"]);
    assert.deepEqual(levels("elasticache/replicationGroup"), ["advisory"]);
  });
  it("only warn of a separate tag, which the provider's ignoreTags can settle", () => {
    const tagged = stack(stacks["a tag that the subnet does not declare"]?.(true) ?? []);
    assert.deepEqual(
      evaluate(tagged).map(({ level }) => level),
      ["advisory"],
    );
  });
  it("pass a grant of ALL that lists the single permissions too", () => {
    const grant = (...more: string[]) =>
      stack([["lakeformation/permissions", { table: { name: "sales" }, permissions: ["ALL", ...more] }]]);
    check(grant(), grant("ALTER", "DELETE", "DESCRIBE", "DROP", "INSERT", "SELECT"));
  });
  it("find an output in ignoreChanges", () => {
    const ignoring = (path: string) =>
      stack([["lambda/function", { timeout: 3 }]]).map((resource) => ({
        ...resource,
        opts: { ignoreChanges: [path] },
      }));
    check(ignoring("lastModified"), ignoring("timeout"));
  });
});
