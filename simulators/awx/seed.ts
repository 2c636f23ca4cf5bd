import type { Scheduler } from "../harness";
import { ADMIN, AUTOMATION, FIRST_TOKEN } from "./accounts";
import { BUILT_IN_CREDENTIAL_TYPES } from "./credential-types";
import type { AwxDialect } from "./dialects";
import { MODELS } from "./models";
import { commit, defaultsOf, write } from "./models/model";
import { BUILT_IN_INSTANCE_GROUPS } from "./models/supporting";
import { Grants } from "./roles";
import { Server } from "./server";
import type { Columns } from "./store/store";

const COLUMNS = Object.fromEntries(
  Object.entries(MODELS).map(([kind, model]) => [
    kind,
    { id: 0, created: "", modified: "", created_by: 0, modified_by: 0, ...defaultsOf(model), ...model.readOnly },
  ]),
) as unknown as Columns;

/** A server as it is after installation. */
export function freshServer(scheduler: Scheduler, dialects: ReadonlySet<AwxDialect>): Server {
  const server = new Server(scheduler, dialects, COLUMNS);
  const installer = { server, user: ADMIN, seesAll: true };
  write(installer, MODELS.organization, { name: "Default" });
  for (const name of BUILT_IN_INSTANCE_GROUPS) write(installer, MODELS.instance_group, { name });
  for (const type of BUILT_IN_CREDENTIAL_TYPES) {
    commit(installer, MODELS.credential_type, { ...defaultsOf(MODELS.credential_type), ...type }, undefined);
  }
  const login = dialects.has("least-rights")
    ? server.accounts.add(AUTOMATION.username, AUTOMATION.password, leastRights())
    : ADMIN;
  if (dialects.has("token-only")) server.accounts.issueToken(login, "write", "", FIRST_TOKEN);
  return server;
}

function leastRights(): Grants {
  const grants = new Grants();
  grants.add("organization", 1, "inventory_admin");
  grants.add("organization", 1, "member");
  grants.add("instance_group", BUILT_IN_INSTANCE_GROUPS.indexOf("default") + 1, "use");
  return grants;
}
