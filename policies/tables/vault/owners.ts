import { advisory, soleWriter } from "../ownership";
import type { Condition, Key, Other, Row } from "../rows";
import { page, RUN, token } from "./names";

const same = (key: Key): Other["on"][number] => [key, key];
const namespace: Key = { path: "namespace", otherwise: "" };
const exclusive: Condition = {
  anyOf: [
    { path: "exclusive", set: false },
    { path: "exclusive", is: [true] },
  ],
};

/** A list that `parent` owns, even when it is left out, unless `external` hands it over to `child`. */
function handedOver(parent: string, list: string, external: string, child: string, key: string): Row[] {
  const kept: Condition = {
    anyOf: [
      { path: external, set: false },
      { path: external, is: [false] },
    ],
  };
  const inline = {
    cause: "inline-and-standalone",
    type: token(parent),
    path: list,
    when: [kept],
    certain: true,
    verified: RUN,
    why: "This resource owns the whole list, and removes what the other one adds.",
    fix: `Set ${external} to true, and leave ${list} out.`,
    source: page(child),
  } as const;
  const standalone: Other = { type: token(child), on: [[{ self: true }, key]] };
  return [
    { ...inline, with: { ...standalone, when: [exclusive], unlessSame: [list, list] } },
    { ...inline, with: { ...standalone, unlessSame: [`${list}[*]`, list] } },
    { ...inline, missing: true, with: standalone },
    {
      cause: "double-owner",
      type: token(child),
      path: list,
      when: [exclusive],
      with: { type: token(child), on: [same(key)], unlessSame: [`${list}[*]`, list] },
      certain: true,
      verified: RUN,
      fix: "Set exclusive to false on each, or merge them.",
      source: page(child),
    },
  ];
}

/** A resource that writes the whole of `path` on the object that `keys` name. */
function whole(name: string, path: string, ...keys: Key[]): Row {
  return { ...soleWriter(token(name), path, [namespace, ...keys], page(name)), verified: RUN };
}

const reads: Condition = {
  anyOf: [
    { path: "disableRead", set: false },
    { path: "disableRead", is: [false] },
  ],
};

export const owners: readonly Row[] = [
  ...handedOver("identity/Group", "policies", "externalPolicies", "identity/GroupPolicies", "groupId"),
  ...handedOver(
    "identity/Group",
    "memberEntityIds",
    "externalMemberEntityIds",
    "identity/GroupMemberEntityIds",
    "groupId",
  ),
  ...handedOver(
    "identity/Group",
    "memberGroupIds",
    "externalMemberGroupIds",
    "identity/GroupMemberGroupIds",
    "groupId",
  ),
  ...handedOver("identity/Entity", "policies", "externalPolicies", "identity/EntityPolicies", "entityId"),
  whole("identity/Oidc", "issuer"),
  whole("index/Policy", "policy", { path: "name", caseless: true }),
  whole("kv/Secret", "dataJson", "path"),
  { ...whole("generic/Secret", "dataJson", "path"), when: [reads] },
  advisory(whole("pkiSecret/SecretBackendConfigIssuers", "default", "backend")),
  whole("kubernetes/AuthBackendConfig", "kubernetesHost", { path: "backend", otherwise: "kubernetes" }),
  whole("ldap/AuthBackendGroup", "policies", "groupname", { path: "backend", otherwise: "ldap" }),
];
