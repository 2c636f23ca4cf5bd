// Programs for the aws rows. Each case is the text of a function; see `rows.ts`.

export const BUCKETS = ["policy", "cors", "eventbridge", "queues", "topics", "agreed", "objects"];

/** What several cases share. */
export const opening = `
  const shared = adding("shared");
  const vpcId = shared("Vpc", { cidrBlock: "10.0.0.0/16" }).id;
  const [subnetA, subnetB] = [1, 2].map((n) => shared("Subnet", { vpcId, cidrBlock: "10.0." + n + ".0/24" }).id);
  const gatewayId = shared("InternetGateway", { vpcId }).id;
  const document = (statement) => JSON.stringify({ Version: "2012-10-17", Statement: [{ Effect: "Allow", ...statement }] });
  const allowing = (Action, more) => document({ Action, Resource: "*", ...more });
  const [policyA, policyB] = ["a", "b"].map((name) => shared("IamPolicy", { name, policy: allowing("s3:Get" + name) }, ["arn"]).arn);
  const assumeRolePolicy = document({ Action: "sts:AssumeRole", Principal: { Service: "ec2.amazonaws.com" } });
  const ports = (port) => ({ fromPort: port, toPort: port, protocol: "tcp", cidrBlocks: ["10.0.0.0/8"] });
  const aclRule = { ruleNo: 100, action: "allow", protocol: "tcp", cidrBlock: "10.0.0.0/8", fromPort: 80, toPort: 80 };
  const otherAclRule = { ruleNumber: 200, ruleAction: "allow", protocol: "tcp", cidrBlock: "10.0.0.0/8", fromPort: 22, toPort: 22 };`;

const of = (body) => `(add, name) => { ${body} }`;

const twice = (type, common, key, a, b) =>
  `for (const value of [${a}, ${b}]) add("${type}", { ${common}, ${key}: value });`;

const directions = ["ingress", "egress"].flatMap((way) => {
  const title = way === "ingress" ? "Ingress" : "Egress";
  const group = `const { id } = add("SecurityGroup", { name, vpcId, ${way}es: [ports(80)] });`;
  const aclRule = `add("NetworkAclRule", { networkAclId: id, egress: ${way === "egress"}, ...otherAclRule });`;
  const defaultAcl = (more) =>
    `const { defaultNetworkAclId } = add("Vpc", { cidrBlock: "10.1.0.0/16" }, ["defaultNetworkAclId"]);
     const { id } = add("DefaultNetworkAcl", { defaultNetworkAclId, ${more} }); ${aclRule}`;
  return [
    [`group-${way}`, `${group} add("SecurityGroupRule", { securityGroupId: id, type: "${way}", ...ports(22) });`],
    [
      `group-${way}-rule`,
      `${group} add("VpcSecurityGroup${title}Rule", { securityGroupId: id, ipProtocol: "tcp", fromPort: 22, toPort: 22, cidrIpv4: "10.0.0.0/8" });`,
    ],
    [`acl-${way}`, `const { id } = add("NetworkAcl", { vpcId, ${way}es: [aclRule] }); ${aclRule}`],
    [`default-acl-${way}`, defaultAcl(`${way}es: [aclRule]`)],
    [`default-acl-no-${way}`, defaultAcl("")],
  ];
});

const principals = ["Role", "User", "Group"].flatMap((kind) => {
  const key = kind.toLowerCase();
  const make = (name) => `add("Iam${kind}", { name: ${name}${kind === "Role" ? ", assumeRolePolicy" : ""} }).name`;
  const own = `const policyArn = add("IamPolicy", { name, policy: allowing("s3:Get") }, ["arn"]).arn;
    const [a, b] = [${make('name + "a"')}, ${make('name + "b"')}];`;
  const inline = (policy) =>
    `add("Iam${kind}Policy", { name: "${policy}", ${key}: owner, policy: allowing("s3:Get") });`;
  return [
    [
      `${key}-attached`,
      `${own} add("IamPolicyAttachment", { name, policyArn, ${key}s: [a] }); add("Iam${kind}PolicyAttachment", { policyArn, ${key}: b });`,
    ],
    [`${key}-attached-twice`, `${own} ${twice("IamPolicyAttachment", "name, policyArn", `${key}s`, "[a, b]", "[a]")}`],
    [
      `${key}-exclusive`,
      `const owner = ${make("name")}; ${twice(`Iam${kind}PolicyAttachmentsExclusive`, `${key}Name: owner`, "policyArns", "[policyA]", "[policyB]")}`,
    ],
    [
      `${key}-inline-exclusive`,
      `const owner = ${make("name")}; ${inline("a")} ${twice(`Iam${kind}PoliciesExclusive`, `${key}Name: owner`, "policyNames", '["a"]', "[]")}`,
    ],
  ];
});

const repository = `const repository = add("EcrRepository", { name }).name;`;
const expiring = (countNumber) =>
  `JSON.stringify({ rules: [{ rulePriority: 1, selection: { tagStatus: "any", countType: "imageCountMoreThan", countNumber: ${countNumber} }, action: { type: "expire" } }] })`;
const open = (action, more = "") => `allowing("${action}", { Principal: "*", ${more} })`;
const target = (key, service, name) =>
  `[{ id: "${name}", events: ["s3:ObjectCreated:*"], ${key}: "arn:aws:${service}:us-east-1:123456789012:${name}" }]`;
const cors = (method) => `[{ allowedMethods: ["${method}"], allowedOrigins: ["*"] }]`;
const inBucket = (name, action) => open(action, `Resource: "arn:aws:s3:::${name}/*"`);

const cases = (entries) => Object.fromEntries(entries.map(([name, body]) => [name, of(body)]));

export const perpetual = cases([
  ...directions,
  ...principals,
  [
    "routes",
    `const { id } = add("RouteTable", { vpcId, routes: [{ cidrBlock: "10.8.0.0/16", gatewayId }] });
    add("Route", { routeTableId: id, destinationCidrBlock: "10.9.0.0/16", gatewayId });`,
  ],
  [
    "acl-subnets",
    `const { id } = add("NetworkAcl", { vpcId, subnetIds: [subnetA] }); add("NetworkAclAssociation", { networkAclId: id, subnetId: subnetB });`,
  ],
  [
    "prefix-list",
    `const { id } = add("Ec2ManagedPrefixList", { name, addressFamily: "IPv4", maxEntries: 5, entries: [{ cidr: "10.1.0.0/16" }] });
    add("Ec2ManagedPrefixListEntry", { prefixListId: id, cidr: "10.2.0.0/16" });`,
  ],
  [
    "role-managed",
    `const role = add("IamRole", { name, assumeRolePolicy, managedPolicyArns: [policyA] }).name; add("IamRolePolicyAttachment", { role, policyArn: policyB });`,
  ],
  [
    "role-inline",
    `const role = add("IamRole", { name, assumeRolePolicy, inlinePolicies: [{ name: "a", policy: allowing("s3:Get") }] }).name;
    add("IamRolePolicy", { name: "b", role, policy: allowing("s3:Put") });`,
  ],
  [
    "members",
    `const group = add("IamGroup", { name }).name; const [a, b] = ["a", "b"].map((each) => add("IamUser", { name: name + each }).name);
    ${twice("IamGroupMembership", "name, group", "users", "[a]", "[b]")}`,
  ],
  ["password-length", twice("IamAccountPasswordPolicy", "requireNumbers: true", "minimumPasswordLength", 10, 12)],
  [
    "bucket-policy",
    twice(
      "S3BucketPolicy",
      'bucket: "policy"',
      "policy",
      inBucket("policy", "s3:GetObject"),
      inBucket("policy", "s3:PutObject"),
    ),
  ],
  ["bucket-cors", twice("S3BucketCorsConfiguration", 'bucket: "cors"', "corsRules", cors("GET"), cors("PUT"))],
  [
    "bucket-queues",
    twice(
      "S3BucketNotification",
      'bucket: "queues"',
      "queues",
      target("queueArn", "sqs", "a"),
      target("queueArn", "sqs", "b"),
    ),
  ],
  [
    "bucket-topics",
    twice(
      "S3BucketNotification",
      'bucket: "topics"',
      "topics",
      target("topicArn", "sns", "a"),
      target("topicArn", "sns", "b"),
    ),
  ],
  ["bucket-events", twice("S3BucketNotification", 'bucket: "eventbridge"', "eventbridge", true, false)],
  [
    "repository-policy",
    repository + twice("EcrRepositoryPolicy", "repository", "policy", open("ecr:ListImages"), open("ecr:PutImage")),
  ],
  ["repository-lifecycle", repository + twice("EcrLifecyclePolicy", "repository", "policy", expiring(5), expiring(9))],
  [
    "dhcp",
    `const { id } = add("Vpc", { cidrBlock: "10.2.0.0/16" }); const [a, b] = ["a", "b"].map((domainName) => add("VpcDhcpOptions", { domainName }).id);
    ${twice("VpcDhcpOptionsAssociation", "vpcId: id", "dhcpOptionsId", "a", "b")}`,
  ],
  [
    "object-etag",
    `add("S3Object", { bucket: "objects", key: "a", content: "a", serverSideEncryption: "aws:kms", etag: "0".repeat(32) });`,
  ],
]);

/** What the findings advise, and two writers that agree. */
export const settling = cases([
  [
    "rules-apart",
    `const { id } = add("SecurityGroup", { name, vpcId });
    for (const port of [80, 22]) add("SecurityGroupRule", { securityGroupId: id, type: "ingress", ...ports(port) });`,
  ],
  [
    "attached-apart",
    `const role = add("IamRole", { name, assumeRolePolicy }).name; ${twice("IamRolePolicyAttachment", "role", "policyArn", "policyA", "policyB")}`,
  ],
  [
    "agreed",
    twice(
      "S3BucketPolicy",
      'bucket: "agreed"',
      "policy",
      inBucket("agreed", "s3:GetObject"),
      `JSON.stringify(JSON.parse(${inBucket("agreed", "s3:GetObject")}), undefined, 2)`,
    ),
  ],
]);
