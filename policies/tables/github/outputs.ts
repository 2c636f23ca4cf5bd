import type { OutputsRow } from "../rows";
import { page, token } from "./names";

/** Secrets are not here: their reference pages tell users to ignore an output, `remoteUpdatedAt`. */
export const outputs: readonly OutputsRow[] = Object.entries({
  ActionsVariable: ["createdAt", "updatedAt"],
  Repository: ["fullName", "htmlUrl", "nodeId", "primaryLanguage", "repoId"],
  RepositoryFile: ["commitSha", "ref", "sha"],
  Team: ["etag", "membersCount", "nodeId", "slug"],
}).map(([name, names]) => ({ type: token(name), outputs: names, source: page(name) }));
