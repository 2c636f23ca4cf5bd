import assert from "node:assert/strict";
import { Group, Host, InventoryContent } from "../../../../providers/awx";
import { dumpCompact, parseVariables } from "../../../../simulators/awx/variables";
import { create, inventory } from "../../../simulators/support";
import { withStack } from "../stack";

export const parsed = (text) => JSON.parse(dumpCompact(parseVariables(text).value));

/** What the simulator's store holds in one inventory, in the shape of the arguments and without what is empty. */
export function stored(sim, id = 1) {
  const rows = (kind) => sim.awx.rows(kind).filter((row) => row.inventory === Number(id));
  const [hosts, groups] = [rows("host"), rows("group")];
  const names = (all) => new Map(all.map((row) => [row.id, row.name]));
  const related = (row, relation, byId) =>
    sim.awx
      .related("group", row.id, relation)
      .map((one) => byId.get(one))
      .sort();
  const isSet = ([, value]) =>
    value !== "" && value !== true && (typeof value !== "object" || Object.keys(value).length > 0);
  const entry = (row, more) => [
    row.name,
    Object.fromEntries(
      Object.entries({ variables: parsed(row.variables), description: row.description, ...more }).filter(isSet),
    ),
  ];
  const [hostNames, groupNames] = [names(hosts), names(groups)];
  return {
    hosts: Object.fromEntries(hosts.map((row) => entry(row, { enabled: row.enabled, instanceId: row.instance_id }))),
    groups: Object.fromEntries(
      groups.map((row) =>
        entry(row, { hosts: related(row, "hosts", hostNames), children: related(row, "children", groupNames) }),
      ),
    ),
  };
}

/** By name, the id of every host and group. */
export const ids = (sim) =>
  Object.fromEntries(["host", "group"].flatMap((kind) => sim.awx.rows(kind).map(({ name, id }) => [name, id])));

export const SHOP = {
  hosts: { "web-1": { variables: { port: 1 } }, "web-2": {}, "db-1": { description: "primary", enabled: false } },
  groups: {
    web: { hosts: ["web-1", "web-2"], variables: { tls: "on" } },
    db: { hosts: ["db-1"] },
    shop: { children: ["db", "web"] },
  },
};

/** `size` hosts, spread over ten groups. */
export function fleet(size) {
  const names = Array.from({ length: size }, (_, at) => `host-${String(at).padStart(5, "0")}`);
  const members = (group) => names.filter((_, at) => at % 10 === group);
  return {
    hosts: Object.fromEntries(
      names.map((name, at) => [name, { variables: { ansible_host: `10.0.${at >> 8}.${at & 255}` } }]),
    ),
    groups: Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`group_${at}`, { hosts: members(at) }])),
  };
}

/** Like `withStack`, on a server that has the inventories "prod" and "stage". */
export function withContent(test, options = {}) {
  return withStack(async (given) => {
    const { sim, stack } = given;
    for (const name of ["prod", "stage"]) await inventory(sim, name);
    const single =
      (resource) =>
      (name, args = {}, more = {}) =>
        stack.declare(name, resource, { name, inventory: "prod", ...args }, more);
    return test({
      ...given,
      content: (args, more = {}, name = "it") =>
        stack.declare(name, InventoryContent, { inventory: "prod", ...args }, more),
      host: single(Host),
      group: single(Group),
      theirs: (collection, name, more = {}) => create(sim, `${collection}/`, { name, inventory: 1, ...more }),
      holds: (expected, id = 1) => assert.deepEqual(stored(sim, id), { hosts: {}, groups: {}, ...expected }),
      async fails(expected, more = {}) {
        const { errors, text } = await stack.up({ mayFail: true, ...more });
        assert.ok(errors.length > 0, text);
        assert.match(text, expected);
      },
    });
  }, options);
}

/** Kills the command at the first request that `isDue` picks, before or after the server has acted on it. */
export async function kill(sim, command, isDue, hasActed = true) {
  let isKilled = false;
  sim.intercept((request) => {
    if (isKilled) return { status: 401 };
    isKilled = isDue(request);
    return isKilled ? (hasActed ? "lostReply" : { status: 401 }) : undefined;
  });
  await command({ mayFail: true, isKilled: () => isKilled });
  sim.clearFaults();
  return isKilled;
}

export const atRequest = (position) => () => position-- === 0;
