import type { Key, Other, Row } from "../rows";
import { issue, page, token } from "./names";

const user = (path: string): Key => ({ path, caseless: true });

/** The stack makes the user at `path` an owner of the organisation. */
function isOwner(path: string): Other {
  return { type: token("Membership"), on: [[user(path), user("username")]], when: [{ path: "role", is: ["admin"] }] };
}

const promoted = {
  cause: "server-default",
  certain: true,
  why: "GitHub reports an owner of the organisation as a maintainer of each of their teams.",
  fix: 'Give this user the role "maintainer".',
  source: page("TeamMembership"),
} as const;

const renamed = {
  cause: "reference-alias",
  form: { table: { read: "pull", write: "push" } },
  source:
    "https://github.com/integrations/terraform-provider-github/blob/01941d585efb527ca9c1c04a66c4c8240c8399be/github/util_permissions.go",
} as const;

/** The default text of a kind of merge applies only while that kind is allowed. */
function mergeText(path: string, initial: string, allowed: string): Row {
  return {
    cause: "ignored-field",
    type: token("Repository"),
    path,
    when: [{ isNot: [initial] }, { path: allowed, is: [false] }],
    why: `It does not apply while ${allowed} is false.`,
    fix: `Leave it out, or set ${allowed}.`,
    source: page("Repository"),
  };
}

export const values: readonly Row[] = [
  {
    ...promoted,
    type: token("TeamMembers"),
    path: "members[*].username",
    when: [
      {
        anyOf: [
          { path: "./role", is: ["member"] },
          { path: "./role", set: false },
        ],
      },
    ],
    with: isOwner("./username"),
    source: page("TeamMembers"),
  },
  {
    ...promoted,
    type: token("TeamMembership"),
    path: "username",
    when: [
      {
        anyOf: [
          { path: "role", is: ["member"] },
          { path: "role", set: false },
        ],
      },
    ],
    with: isOwner("username"),
  },
  {
    cause: "letter-case",
    type: token("TeamMembers"),
    path: "members[*].username",
    form: "lowerCase",
    since: { terraform: "6.13.0" },
    source: issue(3533),
  },
  ...["ActionsRunnerGroup", "EnterpriseActionsRunnerGroup"].map(
    (name): Row => ({
      cause: "ignored-field",
      type: token(name),
      path: "selectedWorkflows",
      when: [
        { empty: false },
        {
          anyOf: [
            { path: "restrictedToWorkflows", set: false },
            { path: "restrictedToWorkflows", is: [false] },
          ],
        },
      ],
      why: "GitHub ignores the workflows unless the group is restricted to them.",
      fix: "Set restrictedToWorkflows, or leave the list out.",
      source: page(name),
    }),
  ),
  {
    cause: "server-default",
    type: token("BranchProtection"),
    path: "allowsForcePushes",
    when: [{ is: [true] }, { path: "forcePushBypassers", empty: false }],
    why: "GitHub reports false once force pushes are limited to a list of actors.",
    fix: "Set it to false, or drop forcePushBypassers.",
    source: page("BranchProtection"),
  },
  {
    cause: "ignored-field",
    type: [token("RepositoryRuleset"), token("OrganizationRuleset")],
    path: "bypassActors[*].actorId",
    when: [{ above: 0 }, { path: "./actorType", is: ["OrganizationAdmin", "EnterpriseOwner", "DeployKey"] }],
    why: "This type of actor has no id, so GitHub returns none.",
    fix: "Leave actorId out.",
    source: page("RepositoryRuleset"),
  },
  mergeText("mergeCommitTitle", "MERGE_MESSAGE", "allowMergeCommit"),
  mergeText("mergeCommitMessage", "PR_TITLE", "allowMergeCommit"),
  mergeText("squashMergeCommitTitle", "COMMIT_OR_PR_TITLE", "allowSquashMerge"),
  mergeText("squashMergeCommitMessage", "COMMIT_MESSAGES", "allowSquashMerge"),
  { ...renamed, type: [token("TeamRepository"), token("RepositoryCollaborator")], path: "permission" },
  { ...renamed, type: token("RepositoryCollaborators"), path: ["users[*].permission", "teams[*].permission"] },
];
