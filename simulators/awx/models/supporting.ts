import { forbidden, invalid } from "../errors";
import type { Server } from "../server";
import type { Kind } from "../store/kinds";
import type { Row } from "../store/table";
import { boolean, integer, name, optionalReference, reference, text } from "./fields";
import { deleteInventoryLater } from "./inventory";
import type { Model } from "./model";

// What the other objects refer to, with the fields that bear on them.

function plainRemoval(kind: Kind): (server: Server, row: Row) => 204 {
  return (server, row) => {
    server.store.delete(kind, row);
    return 204;
  };
}

export const label: Model = { kind: "label", fields: { name, organization: reference("organization") } };

export const organization: Model = {
  kind: "organization",
  fields: {
    name,
    description: text(),
    max_hosts: integer(0),
    default_environment: optionalReference("execution_environment"),
  },
  readOnly: { custom_virtualenv: null },

  admit({ user }, body, before) {
    const isChanged = before && "max_hosts" in body && Number(body.max_hosts) !== before.max_hosts;
    if (isChanged && user.grants?.has("organization", before.id, "admin"))
      throw invalid({ __all__: ["Cannot change max_hosts."] });
  },

  remove(server, row) {
    const { store } = server;
    const owned = (kind: Kind): Row[] => store.tables[kind].where({ organization: row.id });
    server.jobs.refuseWhileBusy("organization", row.id);
    for (const inventory of owned("inventory")) server.jobs.refuseWhileBusy("inventory", inventory.id);
    for (const inventory of owned("inventory")) deleteInventoryLater(server, inventory);
    for (const kind of ["label", "credential"] as const) for (const object of owned(kind)) store.delete(kind, object);
    return plainRemoval("organization")(server, row);
  },
};

export const BUILT_IN_INSTANCE_GROUPS = ["controlplane", "default"];

export const instanceGroup: Model = {
  kind: "instance_group",
  fields: {
    name,
    max_concurrent_jobs: integer(0),
    max_forks: integer(0),
    is_container_group: boolean(),
    policy_instance_percentage: integer(0, 100),
    policy_instance_minimum: integer(0),
    pod_spec_override: text(),
  },
  readOnly: { credential: null, policy_instance_list: [], capacity: 0, instances: 0, jobs_running: 0 },

  remove(server, row) {
    if (BUILT_IN_INSTANCE_GROUPS.includes(row.name)) throw forbidden();
    return plainRemoval("instance_group")(server, row);
  },
};

export const executionEnvironment: Model = {
  kind: "execution_environment",
  fields: { name, description: text(), organization: optionalReference("organization"), image: name },
  remove: plainRemoval("execution_environment"),
};
