import type { Cause, Form, Row } from "../rows";
import { aws, certain, is, page, report } from "./build";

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
const beanstalk = "elasticbeanstalk/environment";
const wafFields = ["singleHeader.name", "singleQueryArgument.name"];
const glueCase = "https://github.com/nasa/cumulus/pull/3953";
const hostBits = report(2471, "hashicorp/terraform");

export const spelling: Row[] = [
  lower("iam/openIdConnectProvider", "thumbprintLists[*]", report(1049, "pulumi/pulumi-aws"), { certain }),
  lower(
    "wafv2/webAclRule",
    wafFields.map((field) => `statement.**.${field}`),
    report(47739),
    { certain },
  ),
  lower(
    "wafv2/webAcl wafv2/ruleGroup",
    wafFields.map((field) => `rules[*].statement.**.${field}`),
    report(47739),
  ),
  lower("wafv2/webAclLoggingConfiguration", "redactedFields[*].singleHeader.name"),
  ...(
    [
      ["waf/byteMatchSet wafregional/byteMatchSet", "byteMatchTuples"],
      ["waf/sizeConstraintSet wafregional/sizeConstraintSet", "sizeConstraints"],
      ["waf/sqlInjectionMatchSet wafregional/sqlInjectionMatchSet", "sqlInjectionMatchTuples"],
      ["waf/xssMatchSet wafregional/xssMatchSet", "xssMatchTuples"],
    ] as const
  ).map(([names, list]) => lower(names, `${list}[*].fieldToMatch.data`, report(24818))),
  lower("waf/webAcl wafregional/webAcl", "loggingConfiguration.redactedFields.fieldToMatches[*].data", report(24818)),
  lower("ses/receiptRule", "recipients[*]", "https://github.com/hashicorp/terraform-provider-aws/pull/10283"),
  lower("glue/catalogTable", ["storageDescriptor.columns[*].name", "partitionKeys[*].name"], glueCase),
  lower("acm/certificate", ["domainName", "subjectAlternativeNames[*]"], report(22799)),
  lower("dms/endpoint", "endpointId", report(2016)),
  lower("dms/replicationTask", "replicationTaskId", report(2016)),
  lower("dms/replicationInstance", ["replicationInstanceId", "replicationSubnetGroupId"], report(2016)),
  lower("dms/replicationSubnetGroup", "replicationSubnetGroupId", report(2016)),
  lower("rds/instance rds/cluster rds/clusterInstance", "dbSubnetGroupName", report(4255, "hashicorp/terraform")),
  lower(beanstalk, "settings[*].value", report(1471), {
    when: [{ matches: /^(true|false)$/i }, { path: "./namespace", matchesNot: /:(environment|customoption)$/ }],
  }),
  spelled("letter-case", "upperCase", "rds/instance", "dbName", page("rds/instance"), {
    when: [{ path: "engine", matches: /^oracle/ }],
  }),

  spelled(
    "address-form",
    "networkAddress",
    groups,
    ["ingress", "egress"].flatMap((way) => [`${way}[*].cidrBlocks[*]`, `${way}[*].ipv6CidrBlocks[*]`]),
    hostBits,
  ),
  spelled("address-form", "networkAddress", "ec2/securityGroupRule", ["cidrBlocks[*]", "ipv6CidrBlocks[*]"], hostBits),
  spelled("address-form", "networkAddress", "ec2/networkAclRule", ["cidrBlock", "ipv6CidrBlock"], hostBits),
  spelled("address-form", "networkAddress", acls, ["ingress[*].cidrBlock", "egress[*].cidrBlock"], hostBits),
  spelled(
    "address-form",
    "shortAddress",
    groups,
    ["ingress[*].ipv6CidrBlocks[*]", "egress[*].ipv6CidrBlocks[*]"],
    report(15982),
    { certain },
  ),
  spelled("address-form", "shortAddress", "ec2/securityGroupRule", "ipv6CidrBlocks[*]", report(15982), { certain }),
  spelled("address-form", "finalDot", "route53/resolverFirewallDomainList", "domains[*]", report(23543)),

  spelled("unit-form", "binaryUnits", "ecs/taskDefinition", ["cpu", "memory"], report(667, "pulumi/pulumi-aws")),

  spelled("text-framing", "finalNewline", "cloudfront/publicKey", "encodedKey", report(40295), { certain }),
  spelled(
    "text-framing",
    "trimmed",
    "ec2/subnet ec2/securityGroup ec2/routeTable ec2/networkAcl ec2/internetGateway",
    "vpcId",
    report(359),
  ),
  spelled("text-framing", "trimmed", "ec2/instance", ["subnetId", "ami"], report(1448)),
  spelled(
    "text-framing",
    { replace: /, +/g, by: "," },
    beanstalk,
    "settings[*].value",
    report(8950, "hashicorp/terraform"),
    { when: [is("./name", "SSHSourceRestriction", "Subnets", "ELBSubnets", "SecurityGroups")] },
  ),

  spelled("serialized-document", "compactJson", "opensearch/serverlessSecurityPolicy", "policy", report(38603)),
];
