import assert from "node:assert/strict";
import { canBlock } from "../../policies/match/standing";
import { tableOf } from "../../policies/tables";
import { ENGINE_TIMEOUT } from "../support/stack";
import { labelOf, reproduce } from "./rows";
import { mountAll } from "./vault-configurations";
import { installVault, startVault } from "./vault-server";

/** The lists that a group or an entity can hand over to resources of their own, with the makings of two members. */
const HANDED_OVER = {
  "group-policies": ["IdentityGroup", "IdentityGroupPolicies", "groupId", "policies"],
  "group-entities": ["IdentityGroup", "IdentityGroupMemberEntityIds", "groupId", "memberEntityIds", "IdentityEntity"],
  "group-groups": ["IdentityGroup", "IdentityGroupMemberGroupIds", "groupId", "memberGroupIds", "IdentityGroup"],
  "entity-policies": ["IdentityEntity", "IdentityEntityPolicies", "entityId", "policies"],
};

/** Each way in which a parent and other resources can fight over one of those lists. */
const WAYS = {
  exclusive: `parent({ [list]: [a] }); child([b], true);`,
  shared: `parent({ [list]: [a] }); child([b], false);`,
  "left-out": `parent({}); child([b], false);`,
  twice: `parent({ [external]: true }); child([a], true); child([b], true);`,
};

const handingOver = (ways) =>
  Object.fromEntries(
    Object.entries(HANDED_OVER).flatMap(([what, parts]) =>
      Object.entries(ways).map(([way, body]) => [
        `${what}-${way}`,
        `(add, name) => {
          const [parentType, childType, key, list, memberType] = ${JSON.stringify(parts)};
          const external = "external" + list[0].toUpperCase() + list.slice(1);
          const [a, b] = ["a", "b"].map((each) => (memberType ? add(memberType, { name: name + each }).id : each));
          let made;
          const parent = (args) => { made = add(parentType, { name, ...args }); };
          const child = (members, exclusive) => add(childType, { [key]: made.id, [list]: members, exclusive });
          ${body}
        }`,
      ]),
    ),
  );

const twice = (type, common, key, ...values) =>
  `(add) => ${JSON.stringify(values)}.map((value) => add("${type}", { ...${JSON.stringify(common)}, ${key}: value }))`;

const rule = (path) => `path "${path}" { capabilities = ["read"] }`;

const perpetual = {
  "github-host": (add) =>
    add("GithubAuthBackend", {
      organization: "shop",
      organizationId: 1,
      baseUrl: "http://127.0.0.1:1/",
      tokenBoundCidrs: ["10.0.0.1/32"],
    }),
  "pki-ttl": (add, name) => add("PkiSecretBackendRole", { backend: "pki", name, ttl: "1h" }),
  "ssh-ttl": (add, name) =>
    add("SshSecretBackendRole", { backend: "ssh", name, keyType: "ca", allowUserCertificates: true, maxTtl: "1h" }),
  "not-before": (add, name) => add("PkiSecretBackendRole", { backend: "pki", name, notBeforeDuration: "90s" }),
  "default-policy": (add) => add("Token", { policies: ["default", "web"] }),
  "issuer-name": (add) => add("PkiSecretBackendConfigIssuers", { backend: "pki", default: "main" }),
  ...handingOver(WAYS),
  oidc: twice("IdentityOidc", {}, "issuer", "https://a.example.com", "https://b.example.com"),
  policy: twice("Policy", { name: "shared" }, "policy", rule("a"), rule("b")),
  kv: twice("KvSecret", { path: "kv1/shared" }, "dataJson", '{"a":"1"}', '{"a":"2"}'),
  generic: twice("GenericSecret", { path: "kv2/shared" }, "dataJson", '{"a":"1"}', '{"a":"2"}'),
  kubernetes: twice(
    "KubernetesAuthBackendConfig",
    { disableLocalCaJwt: true },
    "kubernetesHost",
    "https://127.0.0.1:1",
    "https://127.0.0.1:2",
  ),
  ldap: twice("LdapAuthBackendGroup", { groupname: "shared" }, "policies", ["a"], ["b"]),
};

/** What the findings advise, and two writers that agree. */
const settling = {
  "pki-seconds": (add, name) =>
    add("PkiSecretBackendRole", { backend: "pki", name, ttl: "3600", notBeforeDuration: "1m30s" }),
  "approle-host": (add, name) => add("ApproleAuthBackendRole", { roleName: name, tokenBoundCidrs: ["10.0.0.1/32"] }),
  "own-policy": (add) => add("Token", { policies: ["web"] }),
  ...handingOver({ external: `parent({ [external]: true }); child([a], false); child([b], false);` }),
  agreeing: twice("LdapAuthBackendGroup", { groupname: "agreed" }, "policies", ["a", "b"], ["b", "a"]),
};

describe("the pack's vault rows on a real Vault", function () {
  this.timeout(2 * ENGINE_TIMEOUT);
  before(installVault);

  it("are reproduced, every one that can block", async () => {
    const vault = await startVault();
    try {
      await mountAll(vault);
      await vault.call("POST", "sys/auth/kubernetes", { type: "kubernetes" });
      await vault.call("POST", "pki/root/generate/internal", {
        common_name: "example.com",
        issuer_name: "main",
        key_type: "ec",
      });
      const { rows } = await reproduce(vault.stack, "vault", { perpetual, settling });
      assert.deepEqual(rows.map(labelOf), tableOf("vault").rows.filter(canBlock).map(labelOf));
    } finally {
      await vault.close();
    }
  });
});
