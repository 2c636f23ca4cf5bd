import type { Cause, Form, Row } from "../rows";
import { aws, operation, page, ran, report } from "./build";

function spelled(
  cause: Cause,
  form: Form,
  names: string,
  path: Row["path"],
  source: string,
  more: Partial<Row> = {},
): Row {
  return { cause, form, type: aws(names), path, source, ...more };
}

function lower(names: string, path: Row["path"], source = page(names), more: Partial<Row> = {}): Row {
  return spelled("letter-case", "lowerCase", names, path, source, more);
}

const groups = "ec2/securityGroup ec2/defaultSecurityGroup";
const acls = "ec2/networkAcl ec2/defaultNetworkAcl";
const wafFields = ["singleHeader.name", "singleQueryArgument.name"];
const glueCase = "https://github.com/nasa/cumulus/pull/3953";
const groupRule = operation("ec2-2016-11-15/AuthorizeSecurityGroupIngress");
const aclEntry = operation("ec2-2016-11-15/CreateNetworkAclEntry");
const cloudFormation = "aws-cloudformation/cloudformation-coverage-roadmap";
const ipv6Blocks = ["ingress[*].ipv6CidrBlocks[*]", "egress[*].ipv6CidrBlocks[*]"];

export const spelling: Row[] = [
  lower("iam/openIdConnectProvider", "thumbprintLists[*]", report(1049, "pulumi/pulumi-aws"), ran),
  lower(
    "wafv2/webAclRule",
    wafFields.map((field) => `statement.**.${field}`),
    report(47739),
    ran,
  ),
  lower(
    "wafv2/webAcl wafv2/ruleGroup",
    wafFields.map((field) => `rules[*].statement.**.${field}`),
    report(876, "go-to-k/cdk-real-drift"),
  ),
  lower("wafv2/webAclLoggingConfiguration", "redactedFields[*].singleHeader.name"),
  lower("waf/webAcl wafregional/webAcl", "loggingConfiguration.redactedFields.fieldToMatches[*].data", report(24818)),
  lower("glue/catalogTable", ["storageDescriptor.columns[*].name", "partitionKeys[*].name"], glueCase),
  lower("dms/endpoint", "endpointId", report(2565, cloudFormation)),
  lower("dms/replicationTask", "replicationTaskId", report(2561, cloudFormation)),
  lower("dms/replicationInstance", "replicationInstanceId"),
  lower(
    "dms/replicationInstance dms/replicationSubnetGroup",
    "replicationSubnetGroupId",
    page("dms/replicationSubnetGroup"),
  ),
  lower(
    "rds/instance rds/cluster rds/clusterInstance",
    "dbSubnetGroupName",
    operation("rds-2014-10-31/CreateDBSubnetGroup"),
  ),
  spelled("letter-case", "upperCase", "rds/instance", "dbName", page("rds/instance"), {
    when: [{ path: "engine", matches: /^oracle/ }],
  }),

  spelled(
    "address-form",
    "networkAddress",
    groups,
    ["ingress", "egress"].flatMap((way) => [`${way}[*].cidrBlocks[*]`, `${way}[*].ipv6CidrBlocks[*]`]),
    groupRule,
  ),
  spelled("address-form", "networkAddress", "ec2/securityGroupRule", ["cidrBlocks[*]", "ipv6CidrBlocks[*]"], groupRule),
  spelled("address-form", "networkAddress", "ec2/networkAclRule", ["cidrBlock", "ipv6CidrBlock"], aclEntry),
  spelled("address-form", "networkAddress", acls, ["ingress[*].cidrBlock", "egress[*].cidrBlock"], aclEntry),
  spelled("address-form", "shortAddress", "ec2/securityGroup", ipv6Blocks, groupRule, ran),
  spelled("address-form", "shortAddress", "ec2/defaultSecurityGroup", ipv6Blocks, groupRule),
  spelled("address-form", "shortAddress", "ec2/securityGroupRule", "ipv6CidrBlocks[*]", report(15982), ran),
  spelled("address-form", "finalDot", "route53/resolverFirewallDomainList", "domains[*]", report(23543)),

  spelled(
    "unit-form",
    "binaryUnits",
    "ecs/taskDefinition",
    ["cpu", "memory"],
    operation("ecs-2014-11-13/RegisterTaskDefinition"),
  ),

  spelled("text-framing", "finalNewline", "cloudfront/publicKey", "encodedKey", page("cloudfront/publicKey"), ran),
  spelled("text-framing", "trimmed", "ec2/subnet", "vpcId", report(359)),
  spelled("text-framing", "trimmed", "ec2/securityGroup", "vpcId", report(10205, "hashicorp/terraform")),

  spelled("serialized-document", "compactJson", "opensearch/serverlessSecurityPolicy", "policy", report(38603)),
];
