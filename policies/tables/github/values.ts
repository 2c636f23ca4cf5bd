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
  source: issue(85),
} as const;

const renamed = {
  cause: "reference-alias",
  form: { table: { read: "pull", write: "push" } },
  source:
    "https://github.com/integrations/terraform-provider-github/blob/66f6f4f08f4b87eafa15bdf0756cbdf0447f2541/github/util_permissions.go",
} as const;

/** The default text of a kind of merge is sent only while that kind is allowed. */
function mergeText(path: string, initial: string, allowed: string): Row {
  return {
    cause: "ignored-field",
    type: token("Repository"),
    path,
    when: [{ isNot: [initial] }, { path: allowed, is: [false] }],
    why: `It is not sent while ${allowed} is false, so GitHub keeps its earlier value.`,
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
    cause: "server-default",
    type: token("RepositoryCollaborator"),
    path: "permission",
    when: [{ isNot: ["admin"] }],
    with: isOwner("username"),
    why: "GitHub reports an owner of the organisation as an admin of every repository.",
    fix: 'Use "admin", or drop this collaborator.',
    source: issue(881),
  },
  {
    cause: "letter-case",
    type: token("TeamMembers"),
    path: "members[*].username",
    form: "lowerCase",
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
    certain: true,
    why: "GitHub reports false once force pushes are limited to a list of actors.",
    fix: "Set it to false, or drop forcePushBypassers.",
    source: issue(2054),
  },
  {
    cause: "ignored-field",
    type: [token("RepositoryRuleset"), token("OrganizationRuleset")],
    path: "bypassActors[*].actorId",
    when: [{ above: 0 }, { path: "./actorType", is: ["OrganizationAdmin", "EnterpriseOwner", "DeployKey"] }],
    certain: true,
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
  // The provider forgives outer white space here, but not a comment.
  {
    cause: "text-framing",
    type: token("UserSshKey"),
    path: "key",
    form: "noKeyComment",
    when: [{ matches: /^\s*\S+ +\S+ +\S/ }],
    source: "https://github.com/PyGithub/PyGithub/issues/1984",
  },
];
