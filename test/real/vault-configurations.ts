// Made-up configurations for a real Vault. Each names where Vault keeps it, so that the server itself can be asked.

/** For each kind: its type, the arguments that every one has, and its path in Vault's API. */
const KINDS = {
  pki: (name) => ["PkiSecretBackendRole", { backend: "pki", name }, `pki/roles/${name}`],
  ssh: (name) => [
    "SshSecretBackendRole",
    { backend: "ssh", name, keyType: "ca", allowUserCertificates: true },
    `ssh/roles/${name}`,
  ],
  approle: (name) => ["ApproleAuthBackendRole", { backend: "approle", roleName: name }, `auth/approle/role/${name}`],
  token: (name) => ["TokenAuthBackendRole", { roleName: name }, `auth/token/roles/${name}`],
  group: (name) => ["LdapAuthBackendGroup", { backend: "ldap", groupname: name }, `auth/ldap/groups/${name}`],
  user: (name) => ["LdapAuthBackendUser", { backend: "ldap", username: name }, `auth/ldap/users/${name}`],
  exactUser: (name) => ["LdapAuthBackendUser", { backend: "exact", username: name }, `auth/exact/users/${name}`],
  quota: (name) => ["QuotaRateLimit", { name, rate: 10_000 }, `sys/quotas/rate-limit/${name}`],
  entity: (name) => ["IdentityEntity", { name }, `identity/entity/name/${name}`],
};

const of = (rows) =>
  rows.map(([kind, name, given, more]) => {
    const [type, common, api] = KINDS[kind](name);
    return { name, type, api, given, args: { ...common, ...given }, ...more };
  });

/** `held` is what Vault's API then reports, and `outside` a real change to that very value. */
export const RESPELLED = of([
  ["pki", "ttl-hours", { ttl: "1h" }, { held: { ttl: 3600 }, outside: { ttl: 3601 } }],
  ["pki", "max-ttl", { maxTtl: "72h" }, { held: { max_ttl: 259_200 }, outside: { max_ttl: 7200 } }],
  [
    "pki",
    "ninety",
    { notBeforeDuration: "90s" },
    { held: { not_before_duration: 90 }, outside: { not_before_duration: 91 } },
  ],
  [
    "pki",
    "sixty",
    { notBeforeDuration: "60s" },
    { held: { not_before_duration: 60 }, outside: { not_before_duration: 120 } },
  ],
  ["pki", "padded", { ous: ["ops "] }, { held: { ou: ["ops"] }, outside: { ou: ["OPS"] } }],
  [
    "pki",
    "two-units",
    { ttl: "30m", maxTtl: "1h30m" },
    { held: { ttl: 1800, max_ttl: 5400 }, outside: { ttl: 60, max_ttl: 120 } },
  ],
  [
    "ssh",
    "minute",
    { notBeforeDuration: "1m" },
    { held: { not_before_duration: 60 }, outside: { not_before_duration: 5 } },
  ],
  ["ssh", "half-hour", { ttl: "30m" }, { held: { ttl: 1800 }, outside: { ttl: 900 } }],
  ["ssh", "day", { maxTtl: "1d" }, { held: { max_ttl: 86_400 }, outside: { max_ttl: 3600 } }],
  [
    "approle",
    "ipv6",
    { tokenBoundCidrs: ["2001:0DB8::/32"] },
    { held: { token_bound_cidrs: ["2001:db8::/32"] }, outside: { token_bound_cidrs: ["2001:db8::/48"] } },
  ],
  [
    "token",
    "allowed",
    { allowedPolicies: ["Admin"] },
    { held: { allowed_policies: ["admin"] }, outside: { allowed_policies: ["other"] } },
  ],
  [
    "token",
    "denied",
    { disallowedPolicies: ["Zeta", "beta"] },
    { held: { disallowed_policies: ["beta", "zeta"] }, outside: { disallowed_policies: ["beta"] } },
  ],
  [
    "token",
    "aliases",
    { allowedEntityAliases: ["Batch"] },
    { held: { allowed_entity_aliases: ["batch"] }, outside: { allowed_entity_aliases: ["batch", "cron"] } },
  ],
  ["group", "folded", { policies: ["Admin"] }, { held: { policies: ["admin"] }, outside: { policies: ["root-like"] } }],
  [
    "group",
    "sorted",
    { policies: ["Zeta", "alpha", "Beta"] },
    { held: { policies: ["alpha", "beta", "zeta"] }, outside: { policies: ["alpha", "beta", "eta"] } },
  ],
  ["group", "repeated", { policies: ["Audit", "audit"] }, { held: { policies: ["audit"] }, outside: { policies: [] } }],
  ["user", "member", { groups: ["Dev"] }, { held: { groups: "dev" }, outside: { groups: "ops" } }],
  [
    "user",
    "both",
    { groups: ["Web"], policies: ["Ops"] },
    { held: { groups: "web", policies: ["ops"] }, outside: { groups: "db", policies: ["dba"] } },
  ],
  ["quota", "slash", { path: "kv1" }, { held: { path: "kv1/" }, outside: { path: "kv3/", rate: 10_000 } }],
]);

/** Vault holds another value altogether. `corrected` is what settles. */
export const OVERRIDDEN = of([
  [
    "pki",
    "lease",
    { generateLease: true, noStore: true },
    { held: { generate_lease: false }, corrected: { generateLease: false } },
  ],
  ["pki", "bits", { keyBits: 0, keyType: "ec" }, { held: { key_bits: 256 }, corrected: { keyBits: 256 } }],
  [
    "pki",
    "spaced",
    { organizations: [" Shop"] },
    { held: { organization: ["Shop"] }, corrected: { organizations: ["Shop"] } },
  ],
]);

/** Many look like those above, and settle because the provider or the server takes them as they are. */
export const SETTLING = of([
  ["pki", "seconds", { ttl: "3600" }],
  ["pki", "max-seconds", { maxTtl: "259200" }],
  ["pki", "go-form", { notBeforeDuration: "1m30s" }],
  ["pki", "domains", { allowedDomains: ["Example.COM"] }],
  ["pki", "usages", { keyUsages: ["digitalsignature"] }],
  ["pki", "zoned", { notAfter: "2040-01-01T00:00:00+00:00" }],
  ["pki", "stored", { generateLease: true, noStore: false }],
  ["pki", "curve", { keyBits: 384, keyType: "ec" }],
  ["ssh", "ssh-seconds", { ttl: "1800" }],
  ["ssh", "users", { allowedUsers: "root, Deploy" }],
  ["approle", "host", { tokenBoundCidrs: ["10.0.0.1/32"] }],
  ["approle", "blocks", { tokenBoundCidrs: ["10.9.0.0/24", "10.1.0.0/16"] }],
  ["approle", "secret-host", { secretIdBoundCidrs: ["10.0.0.1/32"] }],
  ["approle", "cased", { tokenPolicies: ["Admin"] }],
  ["approle", "unsorted", { tokenPolicies: ["b", "a"] }],
  ["token", "lower", { allowedPolicies: ["admin"] }],
  ["token", "token-host", { tokenBoundCidrs: ["10.0.0.1/32"] }],
  ["group", "plain", { policies: ["admin"] }],
  ["group", "any-order", { policies: ["zeta", "alpha"] }],
  ["exactUser", "kept", { groups: ["Dev"] }],
  ["quota", "slashed", { path: "kv2/" }],
  ["entity", "entity", { policies: ["Admin"], metadata: { Team: "Web" } }],
]);

export async function mountAll({ call }) {
  const mounts = { pki: "pki", ssh: "ssh", kv1: "kv", kv2: "kv", kv3: "kv" };
  for (const [path, type] of Object.entries(mounts)) await call("POST", `sys/mounts/${path}`, { type });
  for (const [path, type] of Object.entries({ approle: "approle", ldap: "ldap", exact: "ldap" }))
    await call("POST", `sys/auth/${path}`, { type });
  // Nobody logs in, so Vault never connects to this address.
  await call("POST", "auth/exact/config", { url: "ldap://127.0.0.1", case_sensitive_names: true });
}

export const declaring = (configurations) => `
  const vault = require("bridged")("vault");
  for (const [type, name, args] of ${JSON.stringify(configurations.map(({ type, name, args }) => [type, name, args]))})
    new (vault.resource(type))(name, args);`;
