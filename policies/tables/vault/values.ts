import type { Row } from "../rows";
import { issue, page, token } from "./names";

/** Resources that take Vault's common token settings. */
const issuers = [
  ...["alicloud", "appRole", "aws", "azure", "gcp", "jwt", "kubernetes", "saml", "tokenauth"].map(
    (module) => `${module}/AuthBackendRole`,
  ),
  ...["github", "ldap", "okta"].map((module) => `${module}/AuthBackend`),
  ...["Cert", "Oci", "Scep"].map((method) => `index/${method}AuthBackendRole`),
].map(token);

const foldsPolicies = "https://github.com/hashicorp/vault/issues/13647";
const pkiRole = token("pkiSecret/SecretBackendRole");

export const values: readonly Row[] = [
  {
    cause: "address-form",
    type: issuers,
    path: "tokenBoundCidrs[*]",
    form: "noHostPrefix",
    certain: true,
    source: issue(1322),
  },
  { cause: "unit-form", type: pkiRole, path: ["ttl", "maxTtl"], form: "seconds", certain: true, source: issue(1524) },
  {
    cause: "unit-form",
    type: token("ssh/SecretBackendRole"),
    path: ["ttl", "maxTtl"],
    form: "seconds",
    certain: true,
    source: issue(2344),
  },
  {
    cause: "server-default",
    type: token("index/Token"),
    path: "policies[*]",
    when: [{ is: ["default"] }],
    certain: true,
    why: "The provider drops the default policy when it reads a token, so the token is replaced on every run.",
    fix: "Leave it out: Vault attaches it unless noDefaultPolicy is set.",
    source: issue(1603),
  },
  {
    cause: "reference-alias",
    type: token("pkiSecret/SecretBackendConfigIssuers"),
    path: "default",
    when: [{ empty: false }, { matchesNot: /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i }],
    why: "Vault accepts an issuer's name and answers with its id.",
    fix: "Pass the issuer's id.",
    source: page("pkiSecret/SecretBackendConfigIssuers"),
  },
  { cause: "letter-case", type: issuers, path: "tokenPolicies[*]", form: "lowerCase", source: foldsPolicies },
  {
    cause: "unit-form",
    type: pkiRole,
    path: "notBeforeDuration",
    when: [{ matches: /^\d+$|\dd$|m0s$|h0m$|^([6-9]\d|\d{3,})[sm]$/ }],
    why: "The provider reads it back in hours, minutes and seconds, without the parts that are zero at the end.",
    fix: 'Write it that way, as in "30s", "1m30s" or "1h".',
    source: "https://github.com/hashicorp/terraform-provider-vault/pull/1981",
  },
];
