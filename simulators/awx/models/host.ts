import { forbidden, invalid } from "../errors";
import type { Row, Values } from "../store/table";
import { dumpPython } from "../variables";
import { commitContent, deleteContent, inventoryOf, mentioned, refuseTakenName } from "./contents";
import { boolean, name, readVariables, refine, refuse, text, variables } from "./fields";
import type { Model } from "./model";

export const host: Model = {
  kind: "host",
  fields: {
    name: refine(name, checkName),
    description: text(),
    inventory: inventoryOf("Host"),
    enabled: boolean(true),
    instance_id: text(1024),
    variables,
  },
  readOnly: {
    has_active_failures: false,
    has_inventory_sources: false,
    last_job: null,
    last_job_host_summary: null,
    ansible_facts_modified: null,
  },

  admit(actor, body, before) {
    if (!/^\d+$/.test(String(body.inventory))) return;
    if (!before) mentioned(actor, "inventory", Number(body.inventory));
    else if (Number(body.inventory) !== before.inventory) throw forbidden("Unable to change inventory on a host.");
  },

  save(actor, given, before) {
    const values = withoutPort(given, before);
    refuseTakenName(actor.server, "host", values, before);
    return commitContent(actor, host, values, before);
  },

  present: ({ store }, row) => ({ has_inventory_sources: store.sourceHosts.back(row.id).size > 0 }),

  remove(server, row) {
    server.jobs.refuseWhileBusy("inventory", row.inventory);
    if (server.store.tables.inventory.get(row.inventory)?.pending_deletion) {
      throw invalid({ error: "The inventory for this host is already being deleted." });
    }
    deleteContent(server, "host", row);
    return 204;
  },
};

/** The values to store, with a port moved from the name into the variables. */
export function withoutPort(values: Values, before?: Row): Values {
  const checked = { ...values };
  const [bareName, port] = splitPort(String(values.name ?? ""));
  if (port !== undefined) {
    const parsed = readVariables(values.variables ?? before?.variables ?? "");
    checked.name = bareName;
    checked.variables = dumpPython(new Map(parsed).set("ansible_ssh_port", BigInt(port)));
  }
  return checked;
}

function checkName(hostName: string): string {
  const encloses = (open: string, close: string): boolean =>
    hostName.includes(open) && hostName.includes(close, hostName.indexOf(open) + open.length);
  if (encloses("{{", "}}") || encloses("{%", "%}")) refuse(`Inline Jinja variables are not allowed.: ${hostName}`);
  const [, port] = splitPort(hostName);
  if (port !== undefined && !(/^\s*\+?\d+$/.test(port) && Number(port) >= 1 && Number(port) <= 65535)) {
    refuse(`Invalid port specification: ${port}`);
  }
  return hostName;
}

function splitPort(hostName: string): string[] {
  const parts = hostName.split(":");
  return parts.length === 2 ? parts : [hostName];
}
