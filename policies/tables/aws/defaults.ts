import type { Condition, Row } from "../rows";
import { type Builder, family, is, ran, report, set, unset } from "./build";

const threeZones = family(
  "server-default",
  "AWS fills the list up to three zones, so each run replaces the cluster.",
  "List three zones, or leave the list out.",
);
/** An account has only two zones in us-west-1. */
const fewZones: Condition[] = [
  { above: 0, below: 3 },
  { path: "availabilityZones[*]", matchesNot: /^us-west-1/ },
];
const firehoseDefault = family(
  "server-default",
  "A parameter at its default is not kept in the state, so each run adds it again.",
  "Leave the parameter out.",
);
const filled = (fix: string): Builder =>
  family("server-default", "AWS fills this in, and each run tries to remove it.", fix);

const idp = "cognito/identityProvider";
const cognitoModule = "lgallard/terraform-aws-cognito-user-pool";
const declare = filled("Declare it with the value that AWS gives it, or add it to ignoreChanges.");

/** Lake Formation reports `ALL` on a table as that and six single permissions. */
const EXPANDED_GRANT = 7;

export const defaults: Row[] = [
  declare("backup/plan", "rules[*].schedule", [is("./enableContinuousBackup", true)], report(22627), { missing: true }),
  declare(
    "backup/globalSettings",
    ["globalSettings.isCrossAccountBackupEnabled", "globalSettings.isMpaEnabled"],
    [],
    undefined,
    { missing: true },
  ),
  family(
    "server-default",
    "Lake Formation reads this grant back in another form, so each run replaces it.",
    "List the permissions one by one.",
  )(
    "lakeformation/permissions",
    "permissions[*]",
    [{ is: ["ALL"] }, set("table"), { path: "permissions", below: EXPANDED_GRANT }],
    report(49453),
  ),
  declare(idp, "providerDetails.attributes_url", [is("providerType", "Google", "Facebook")], report(4831), {
    missing: true,
  }),
  declare(
    idp,
    "providerDetails.ActiveEncryptionCertificate",
    [is("providerType", "SAML")],
    report(135, cognitoModule),
    {
      missing: true,
    },
  ),
  declare(idp, "providerDetails.SSORedirectBindingURI", [is("providerType", "SAML")], report(4807), { missing: true }),
  family("unreturned-field", "Cognito never returns the key, so each run sends it again.", "Add it to ignoreChanges.")(
    idp,
    "providerDetails.private_key",
    [is("providerType", "SignInWithApple")],
    `https://github.com/${cognitoModule}/pull/416`,
  ),
  declare(
    "lex/v2modelsIntent",
    "confirmationSetting.promptSpecification.promptAttemptsSpecifications",
    [set("confirmationSetting.promptSpecification")],
    undefined,
    { missing: true },
  ),
  declare(
    "lex/v2modelsSlot",
    "valueElicitationSetting.promptSpecification.promptAttemptsSpecifications",
    [set("valueElicitationSetting.promptSpecification")],
    undefined,
    { missing: true },
  ),
  threeZones("rds/cluster", "availabilityZones", fewZones, undefined, ran),
  threeZones("docdb/cluster", "availabilityZones", fewZones),
  ...Object.entries({ NumberOfRetries: "3", BufferSizeInMBs: "1", BufferIntervalInSeconds: "60" }).map(
    ([name, value]) =>
      firehoseDefault(
        "kinesis/firehoseDeliveryStream",
        ["extendedS3", "redshift", "elasticsearch", "opensearch", "splunk", "httpEndpoint"].map(
          (to) => `${to}Configuration.processingConfiguration.processors[*].parameters[*].parameterValue`,
        ),
        [{ is: [value] }, is("./parameterName", name)],
      ),
  ),
  filled('Add "replicationSourceIdentifier" to ignoreChanges.')(
    "rds/cluster",
    "replicationSourceIdentifier",
    [set("globalClusterIdentifier"), set("sourceRegion"), unset("masterUsername")],
    undefined,
    { missing: true },
  ),
  family(
    "unreturned-field",
    "CloudFormation hides a NoEcho parameter, so it never reads back as written.",
    'Add "parameters" to ignoreChanges.',
  )("cloudformation/stackSet", "parameters", [{ path: "templateBody", matches: /NoEcho"?\s*:\s*["']?true/i }]),
];
