import type { Key, Other, Row } from "../rows";
import { page, token } from "./names";

type Pair = Other["on"][number];

const same = (key: Key): Pair => [key, key];
const repository = same({ path: "repository", caseless: true });
const ofRepository: Pair = [[{ path: "name", caseless: true }, { self: true }], { path: "repository", caseless: true }];
const team: readonly Key[] = ["teamId", "teamSlug"];

/** `name` holds a whole collection at `path`, and `member` adds to it. */
function adds(name: string, path: string | string[], member: string, on: Pair, source = name): Row {
  return {
    cause: "inline-and-standalone",
    type: token(name),
    path,
    with: { type: token(member), on: [on] },
    certain: true,
    source: page(source),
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
  return [
    rival(name, path, all, path, on),
    whole(all, path, on),
    ...(hasSingle ? [adds(name, path, one, on, one), adds(all, path, one, on, one)] : []),
  ];
}

export const owners: readonly Row[] = [
  adds("TeamMembers", "members", "TeamMembership", [team, "teamId"]),
  adds("RepositoryCollaborators", "repository", "RepositoryCollaborator", repository),
  {
    ...adds("RepositoryCollaborators", "repository", "TeamRepository", repository),
    when: [{ path: "ignoreTeams[*]", set: false }],
  },
  adds("IssueLabels", "labels", "IssueLabel", repository),
  adds("AppInstallationRepositories", "selectedRepositories", "AppInstallationRepository", same("installationId")),
  rival("Repository", "topics", "RepositoryTopics", "topics", ofRepository),
  rival("Repository", "defaultBranch", "BranchDefault", "branch", ofRepository),
  {
    ...rival("Repository", "vulnerabilityAlerts", "RepositoryVulnerabilityAlerts", "enabled", ofRepository),
    when: [{ is: [false] }],
  },
  ...selected("ActionsOrganizationSecret", "secretName", true),
  ...selected("ActionsOrganizationVariable", "variableName", true),
  ...selected("DependabotOrganizationSecret", "secretName", true),
  ...selected("CodespacesOrganizationSecret", "secretName", false),
  whole("TeamMembers", "members", [team, team]),
  whole("RepositoryCollaborators", "users", repository),
  whole("RepositoryCollaborators", "teams", repository),
  whole("RepositoryTopics", "topics", repository),
  whole("IssueLabels", "labels", repository),
  whole("BranchDefault", "branch", repository),
  whole("AppInstallationRepositories", "selectedRepositories", same("installationId")),
  whole("TeamSyncGroupMapping", "groups", same("teamSlug")),
  whole("Membership", "role", same({ path: "username", caseless: true })),
  whole("TeamMembership", "role", same("teamId"), same({ path: "username", caseless: true })),
  whole("TeamRepository", "permission", same("teamId"), repository),
  whole("RepositoryFile", "content", repository, same("file"), same({ path: "branch", otherwise: "" })),
];
