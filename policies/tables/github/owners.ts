import { advisory } from "../ownership";
import type { Key, Other, Row } from "../rows";
import { page, token } from "./names";

type Pair = Other["on"][number];

const same = (key: Key): Pair => [key, key];
const repository = same({ path: "repository", caseless: true });
const ofRepository: Pair = [[{ path: "name", caseless: true }, { self: true }], { path: "repository", caseless: true }];
const team: readonly Key[] = ["teamId", "teamSlug"];

/** `name` holds a whole collection at `path`, and `member` adds to it, unless the collection `lists` what it adds. */
function adds(name: string, path: string | string[], member: string, on: Pair, lists?: Other["unlessSame"]): Row {
  return {
    cause: "inline-and-standalone",
    type: token(name),
    path,
    with: { type: token(member), on: [on], unlessSame: lists },
    certain: true,
    source: page(name),
  };
}

/** `name` writes `path`, and `other` writes the same thing from `otherPath`. */
function rival(name: string, path: string, other: string, otherPath: string, ...on: Pair[]): Row {
  return {
    cause: "double-owner",
    type: token(name),
    path,
    with: { type: token(other), on, unlessSame: [path, otherPath] },
    certain: true,
    source: page(other),
  };
}

const whole = (name: string, path: string, ...on: Pair[]): Row => rival(name, path, name, path, ...on);

/** The repositories that may use an organisation's secret or variable can be given in up to three resources. */
function selected(name: string, key: string, hasSingle: boolean): Row[] {
  const path = "selectedRepositoryIds";
  const on = same({ path: key, caseless: true });
  const [all, one] = [`${name}Repositories`, `${name}Repository`];
  const lists = [`${path}[*]`, "repositoryId"] as const;
  return [
    rival(name, path, all, path, on),
    whole(all, path, on),
    ...(hasSingle ? [adds(name, path, one, on, lists), adds(all, path, one, on, lists)] : []),
  ];
}

const stated: readonly Row[] = [
  adds("TeamMembers", "members", "TeamMembership", [team, "teamId"], ["members[*].username", "username"]),
  adds("RepositoryCollaborators", "repository", "RepositoryCollaborator", repository, [
    "users[*].username",
    "username",
  ]),
  {
    ...adds("RepositoryCollaborators", "repository", "TeamRepository", repository, ["teams[*].teamId", "teamId"]),
    when: [{ path: "ignoreTeams[*]", set: false }],
  },
  adds("IssueLabels", "labels", "IssueLabel", repository, ["labels[*].name", "name"]),
  rival("Repository", "topics", "RepositoryTopics", "topics", ofRepository),
  rival("Repository", "defaultBranch", "BranchDefault", "branch", ofRepository),
  whole("TeamMembers", "members", [team, team]),
  whole("RepositoryCollaborators", "users", repository),
  whole("RepositoryCollaborators", "teams", repository),
  whole("IssueLabels", "labels", repository),
];

const inferred: readonly Row[] = [
  adds("AppInstallationRepositories", "selectedRepositories", "AppInstallationRepository", same("installationId"), [
    "selectedRepositories[*]",
    "repository",
  ]),
  {
    ...rival("Repository", "vulnerabilityAlerts", "RepositoryVulnerabilityAlerts", "enabled", ofRepository),
    when: [{ is: [false] }],
  },
  ...selected("ActionsOrganizationSecret", "secretName", true),
  ...selected("ActionsOrganizationVariable", "variableName", true),
  ...selected("DependabotOrganizationSecret", "secretName", true),
  ...selected("CodespacesOrganizationSecret", "secretName", false),
  whole("RepositoryTopics", "topics", repository),
  whole("BranchDefault", "branch", repository),
  whole("AppInstallationRepositories", "selectedRepositories", same("installationId")),
  whole("TeamSyncGroupMapping", "groups", same("teamSlug")),
  whole("Membership", "role", same({ path: "username", caseless: true })),
  whole("TeamMembership", "role", same("teamId"), same({ path: "username", caseless: true })),
  whole("TeamRepository", "permission", same("teamId"), repository),
  whole("RepositoryFile", "content", repository, same("file"), same({ path: "branch", otherwise: "" })),
];

export const owners: readonly Row[] = [...stated, ...inferred.map(advisory)];
