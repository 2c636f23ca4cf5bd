import type { Hono } from "hono";
import { isObject } from "../../harness/requests";
import { invalid } from "../errors";
import { commitContent, deleteContent, mentioned } from "../models/contents";
import { checkHost, host } from "../models/host";
import { parseFields } from "../models/model";
import type { Values } from "../store/table";
import { type ApiEnv, bodyOf, serve } from "./call";

/** Both check every host before they touch any. */
export function serveBulk(routes: Hono<ApiEnv>): void {
  serve(routes, "/bulk/host_create", {
    POST(c, call) {
      const body = bodyOf(c);
      const checked = hostsOf(body, 100, isObject).map((item) =>
        checkHost(call.server, parseFields(call, host.fields, { ...item, inventory: body.inventory }, false)),
      );
      if (new Set(checked.map(({ name }) => name)).size < checked.length) {
        throw invalid({ __all__: ["Hostnames must be unique in an inventory."] });
      }
      const hosts = checked.map((values) => ({ ...values, id: commitContent(call, host, values, undefined).id }));
      return c.json({ url: `${call.base}inventories/${body.inventory}/hosts/`, hosts }, 201);
    },
  });
  serve(routes, "/bulk/host_delete", {
    POST(c, call) {
      const ids = hostsOf(bodyOf(c), 250, (item) => typeof item === "number");
      const rows = ids.map((id) => mentioned(call, "host", id));
      for (const row of rows) deleteContent(call.server, "host", row);
      const hosts = Object.fromEntries(rows.map(({ id, name }) => [id, `The host ${name} was deleted`]));
      return c.json({ hosts }, 201);
    },
  });
}

function hostsOf<T>({ hosts }: Values, limit: number, isItem: (item: unknown) => item is T): T[] {
  if (!Array.isArray(hosts) || hosts.length === 0 || !hosts.every(isItem)) {
    throw invalid({ hosts: ["Expected a list of hosts."] });
  }
  if (hosts.length > limit) throw invalid({ __all__: [`Number of hosts exceeds the limit of ${limit}.`] });
  return hosts;
}
