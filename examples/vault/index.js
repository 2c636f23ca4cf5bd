// require("pulumi-steady").settle();
const vault = require("@pulumi/vault");

const ldap = new vault.AuthBackend("ldap", { type: "ldap", path: "ldap" });
const store = new vault.Mount("store", { type: "kv", path: "store" });

// Vault folds the policy's name to lower case, so this is updated on every refreshing run.
new vault.LdapAuthBackendGroup("ops", { backend: ldap.path, groupname: "ops", policies: ["Admin"] });

// Vault adds a final slash to the path, so this is replaced on every run.
new vault.QuotaRateLimit("limit", { name: "limit", path: store.path, rate: 100 });
