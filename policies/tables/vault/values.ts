import type { Row } from "../rows";
import { issue, page, RUN, token } from "./names";

const reproduced = { certain: true, verified: RUN } as const;
const pkiRole = token("pkiSecret/SecretBackendRole");
const lifetimes = { ...reproduced, cause: "unit-form", path: ["ttl", "maxTtl"], form: "seconds" } as const;

export const values: readonly Row[] = [
  // The other auth methods have kept the declared spelling since the Terraform provider 3.6.0.
  {
    ...reproduced,
    cause: "address-form",
    type: token("github/AuthBackend"),
    path: "tokenBoundCidrs[*]",
    form: "noHostPrefix",
    when: [{ matches: /\/32$/ }],
    source: issue(1322),
  },
  { ...lifetimes, type: pkiRole, source: issue(1524) },
  { ...lifetimes, type: token("ssh/SecretBackendRole"), source: issue(2344) },
  {
    ...reproduced,
    cause: "unit-form",
    type: pkiRole,
    path: "notBeforeDuration",
    when: [{ matches: /^0$|\dm0s$|h0m$|^([6-9]\d|[1-9]\d{2,})[sm]$/ }],
    why: "The provider reads it back in hours, minutes and seconds, without the parts that are zero at the end.",
    fix: 'Write it that way, as in "30s", "1m30s" or "1h".',
    source: "https://github.com/hashicorp/terraform-provider-vault/pull/1981",
  },
  {
    ...reproduced,
    cause: "server-default",
    type: token("index/Token"),
    path: "policies[*]",
    when: [{ is: ["default"] }],
    why: "The provider drops the default policy when it reads a token, so the token is replaced on every run.",
    fix: "Leave it out: Vault attaches it unless noDefaultPolicy is set.",
    source: issue(1603),
  },
  {
    ...reproduced,
    cause: "reference-alias",
    type: token("pkiSecret/SecretBackendConfigIssuers"),
    path: "default",
    when: [{ empty: false }, { matchesNot: /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i }],
    why: "Vault accepts an issuer's name and answers with its id.",
    fix: "Pass the issuer's id.",
    source: page("pkiSecret/SecretBackendConfigIssuers"),
  },
];
