import type { Hono } from "hono";
import { crash } from "../errors";
import { MODELS } from "../models";
import { hostIdsOf } from "../models/contents";
import { readVariables } from "../models/fields";
import { pathOf, write } from "../models/model";
import type { Row } from "../store/table";
import { dumpCompact, dumpPython, type PyValue } from "../variables";
import { type ApiContext, type ApiEnv, bodyOf, type Call, type Handler, serve } from "./call";
import { locate } from "./locate";

/** The paths that show variables as the server reads them. */
export function serveVariableData(routes: Hono<ApiEnv>): void {
  for (const model of [MODELS.inventory, MODELS.host, MODELS.group]) {
    const replace: Handler = (c, call) => {
      const row = locate(c, model);
      // The body is read again from its text, which alone holds big integers and `1.0` exactly.
      const given = readVariables(Object.keys(bodyOf(c)).length > 0 ? c.env.raw.body : "");
      write(call, model, { variables: dumpPython(given) }, row, true);
      return answer(c, given);
    };
    serve(routes, `/${pathOf(model)}/:key/variable_data`, {
      GET: (c) => answer(c, readVariables(locate(c, model).variables)),
      PUT: replace,
      PATCH: replace,
    });
  }
  serve(routes, "/inventories/:key/script", { GET: (c, call) => answer(c, script(call, locate(c, MODELS.inventory))) });
}

function answer(c: ApiContext, value: PyValue): Response {
  const json = dumpCompact(value);
  if (json === undefined) throw crash();
  return c.body(json, 200, { "Content-Type": "application/json" });
}

function script({ server, query }: Call, inventory: Row): PyValue {
  const { tables, groupHosts, hostGroups, children } = server.store;
  const asked = (flag: string): boolean => Boolean(query.get(flag));
  const hosts = (ids: Iterable<number>): Row[] => tables.host.some(ids).filter((host) => host.enabled || asked("all"));
  const entry = (owner: Row, members: Row[], below: Row[]): Map<string, PyValue> => {
    const parts = new Map<string, PyValue>();
    const vars = readVariables(owner.variables);
    if (vars.size > 0) parts.set("vars", vars);
    for (const [key, rows] of [["hosts", members] as const, ["children", below] as const]) {
      if (rows.length > 0) parts.set(key, rows.map(({ name }) => name).sort());
    }
    return parts;
  };

  const allHosts = hosts(hostIdsOf(server, inventory));
  const groups = tables.group.where({ inventory: inventory.id });
  const ungrouped = allHosts.filter(({ id }) => inventory.kind === "smart" || hostGroups.from(id).size === 0);
  const result = new Map<string, PyValue>([["all", new Map([["hosts", []], ...entry(inventory, ungrouped, groups)])]]);
  for (const group of groups) {
    const parts = entry(group, hosts(groupHosts.from(group.id)), tables.group.some(children.from(group.id)));
    if (parts.size > 0) result.set(group.name, parts);
  }
  if (asked("hostvars")) {
    const own = ({ id, enabled }: Row): [string, PyValue][] =>
      ["host", "tower"].flatMap((word): [string, PyValue][] => [
        [`remote_${word}_enabled`, String(enabled)],
        [`remote_${word}_id`, BigInt(id)],
      ]);
    const varsOf = (host: Row): PyValue =>
      new Map([...readVariables(host.variables), ...(asked("towervars") ? own(host) : [])]);
    const hostvars = new Map(allHosts.map((host) => [host.name, varsOf(host)]));
    result.set("_meta", new Map([["hostvars", hostvars]]));
  }
  return result;
}
