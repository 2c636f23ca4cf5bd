import { forbidden } from "../errors";
import type { Server } from "../server";
import type { Kind } from "../store/kinds";
import type { Row } from "../store/table";
import { deleteContent } from "./contents";
import { boolean, choice, integer, name, optionalReference, reference, text } from "./fields";
import { deleteInventoryLater } from "./inventory";
import { commit, type Model } from "./model";

// What inventories and sources refer to, with the fields that bear on them.

function plainRemoval(kind: Kind): (server: Server, row: Row) => 204 {
  return (server, row) => {
    server.store.delete(kind, row);
    return 204;
  };
}

export const label: Model = { kind: "label", fields: { name, organization: reference("organization") } };

export const organization: Model = {
  kind: "organization",
  fields: { name, description: text(), max_hosts: integer(0) },
  readOnly: { custom_virtualenv: null, default_environment: null },

  remove(server, row) {
    const { store } = server;
    const owned = (kind: Kind): Row[] => store.tables[kind].where({ organization: row.id });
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

export const project: Model = {
  kind: "project",
  fields: {
    name,
    description: text(),
    organization: optionalReference("organization"),
    scm_type: choice(["", "git", "svn", "insights", "archive"], ""),
    scm_url: text(1024),
    scm_branch: text(256),
    allow_override: boolean(),
  },
  readOnly: { status: "successful", scm_revision: "", last_job_failed: false, next_job_run: null },

  remove(server, row) {
    const sources = server.store.tables.inventory_source.where({ source_project: row.id });
    for (const source of sources) deleteContent(server, "inventory_source", source);
    return plainRemoval("project")(server, row);
  },
};

export const credentialType: Model = {
  kind: "credential_type",
  fields: { name },
  readOnly: { kind: "cloud", namespace: null, managed: false },
};

export const credential: Model = {
  kind: "credential",
  fields: {
    name,
    description: text(),
    organization: optionalReference("organization"),
    credential_type: reference("credential_type"),
  },
  readOnly: { kind: null, inputs: {} },

  // Credentials of different types may share a name, so there is no check for duplicates.
  save(actor, values, before) {
    const type = actor.server.store.tables.credential_type.get(values.credential_type ?? before?.credential_type);
    return commit(actor, credential, { ...values, kind: type?.namespace ?? "custom" }, before);
  },

  remove: plainRemoval("credential"),
};

export const executionEnvironment: Model = {
  kind: "execution_environment",
  fields: { name, description: text(), organization: optionalReference("organization"), image: name },
  remove: plainRemoval("execution_environment"),
};
