// Tries the rows of a provider's table on a server: each case must draw its finding, and must really never settle.
import assert from "node:assert/strict";
import { isSecretMark } from "../../core/dynamic-host/wire";
import { matchesOf } from "../../policies/match/rows";
import { canBlock } from "../../policies/match/standing";
import { isOfType } from "../../policies/match/types";
import { Stack } from "../../policies/stack";
import { tableOf } from "../../policies/tables";
import { steady } from "../support/command";

/**
 * A case is a function that gets `add(type, args, outputs?)` and its own name. It becomes text in the program, so it can
 * use nothing else but what `opening` declares. Its resources are made one after the other, so that no two writers race.
 */
const programOf = (provider, opening, cases) => `
  const bridged = require("bridged")(${JSON.stringify(provider)});
  const __name = (named) => named;
  const adding = (name, made = []) => (type, args, outputs) =>
    made[made.push(new (bridged.resource(type, outputs))(name + "/" + made.length, args, { dependsOn: made.slice(-1) })) - 1];
  ${opening}
  ${Object.entries(cases)
    .map(([name, declare]) => `(${declare})(adding("${name}"), "${name}");`)
    .join("\n")}`;

const casesOf = (items) => [...new Set(items.map(({ name }) => name.split("/")[0]))].sort();

/** The rows that can block, and that apply to these cases as the program declares them. */
function rowsMet(provider, stack, events, names) {
  const stored = new Map(stack.state().map((resource) => [resource.urn, resource]));
  const steps = events.flatMap(({ resourcePreEvent: event }) =>
    event?.metadata.op === "refresh" ? [] : (event?.metadata ?? []),
  );
  const inputs = new Map(steps.flatMap(({ urn, new: next }) => (next && stored.has(urn) ? [[urn, next.inputs]] : [])));
  const resources = [...inputs].map(([urn, props]) => {
    const { type, name, propertyDependencies } = stored.get(urn);
    // Events mask secrets, which the pack itself saw to differ.
    const told = JSON.parse(JSON.stringify(props), (_, value) => (isSecretMark(value) ? urn : value));
    return { type, name, urn, props: told, propertyDependencies };
  });
  const all = new Stack(resources);
  const tried = resources.filter(({ name }) => names.includes(name.split("/")[0]));
  return tableOf(provider).rows.filter(
    (row) =>
      canBlock(row) && tried.some((each) => isOfType(each.type, row.type) && matchesOf(row, each, all).length > 0),
  );
}

export const labelOf = ({ cause, type, path, missing }) =>
  `${cause} ${[type].flat()[0]} ${path}${missing ? " (left out)" : ""}`;

/** Applies the cases twice, and gives the report of the first `up` and the rows that the perpetual cases have reproduced. */
export async function reproduce(stack, provider, { opening = "", perpetual, settling }) {
  const names = Object.keys(perpetual).sort();
  await stack.program(programOf(provider, opening, { ...perpetual, ...settling }));
  const first = await steady(stack, "up", "--yes", "--no-policy-pack", "--json");
  assert.equal(first.code, 2, JSON.stringify(first.report?.errors));
  const { diagnostics } = await stack.up("--refresh", "--continue-on-error");
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity === "error"),
    [],
  );
  const { changes, events } = await stack.preview("--refresh", ...stack.policyPack());
  const refused = events.flatMap(({ policyEvent: event }) =>
    event?.enforcementLevel === "mandatory" ? { name: event.resourceUrn.split("::").at(-1) } : [],
  );
  const amiss = (items) =>
    [...names, ...casesOf(items)].filter((name) => names.includes(name) !== casesOf(items).includes(name));
  assert.deepEqual(
    { afterOneUp: amiss(first.report.unsettled), afterTwo: amiss(changes), refused: amiss(refused) },
    { afterOneUp: [], afterTwo: [], refused: [] },
  );
  return { report: first.report, rows: rowsMet(provider, stack, events, names) };
}
