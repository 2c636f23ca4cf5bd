import assert from "node:assert/strict";
import * as cloudavenue from "../../../providers/cloudavenue";
import * as vcd from "../../../providers/vcd";
import { startCloudAvenue, startVcd } from "../../../testing";
import { base, withStack } from "./stack";

const block = (values) => (Object.values(values).some((value) => value !== undefined) ? values : undefined);

/** The arguments of a `vcd.Vm`, as a `cloudavenue.Vm` takes them. */
function inBlocks({ vappTemplateId, catalogName, templateName, powerOn, cpus, cpuHotAddEnabled, networks, ...more }) {
  const { guestProperties, placementPolicyId, computerName, customization, ...rest } = more;
  const { initscript, ...settings } = customization ?? {};
  return {
    ...rest,
    ...(rest.exclusive && { exclusive: rest.exclusive.map((path) => path.replace(/^guest/, "settings.guest")) }),
    deployOs: block({ vappTemplateId, catalogName, templateName }),
    state: block({ powerOn }),
    resource: block({ cpus, cpuHotAddEnabled, networks }),
    settings: block({
      guestProperties,
      affinityRuleId: placementPolicyId,
      customization: block({ ...settings, hostname: computerName, initScript: initscript }),
    }),
  };
}

export const CLASSES = [
  { noun: "vcd.Vm", Vm: vcd.Vm, start: startVcd, shape: (args) => args, isFull: true },
  { noun: "cloudavenue.Vm", Vm: cloudavenue.Vm, start: startCloudAvenue, shape: inBlocks, isFull: false },
];

/** Describes the same tests for both classes. They are written with the arguments of `vcd.Vm`. */
export function describeBoth(title, define) {
  for (const each of CLASSES) {
    const setting = { start: each.start, resource: each.Vm, shape: each.shape };
    const scenario = (name, test, dialect?) => it(name, withStack(test, dialect, setting)).timeout(60_000);
    const argsOf = (args = {}) => each.shape({ ...base, ...args });
    describe(`${title} ${each.noun}`, () => define({ ...each, scenario, argsOf }));
  }
}

export const fixed = (ip, more = {}) => ({ name: "lan", ipAllocationMode: "MANUAL", ip, ...more });

export const marksOn = (vm) => vm.metadata.filter(({ key }) => key.startsWith("pulumi-steady"));

export async function requestsDuring(sim, work) {
  const before = sim.requests().length;
  await work();
  return sim.requests().slice(before);
}

/** Kills an `up` after each of its writes in turn. `prepare` sets the stack up on a fresh server before each. */
export async function afterEachKill({ sim, stack }, prepare, goOn, options = {}) {
  const start = () => {
    sim.reset();
    if (stack.has("it")) stack.forget("it");
    return prepare();
  };
  await start();
  const requests = await requestsDuring(sim, () => stack.up(options));
  for (const [skip, { method, path }] of requests.entries()) {
    if (method === "GET") continue;
    const prepared = await start();
    const last = sim.requests().length + skip;
    sim.inject({ skip, fault: "lostReply" });
    sim.inject({ skip, fault: "reset", times: Infinity });
    const { text } = await stack.up({ ...options, mayFail: true, isKilled: () => sim.requests().length > last });
    assert.match(text, /killed/);
    sim.clearFaults();
    sim.settle();
    await goOn(prepared).catch((error) => {
      throw new Error(`After ${method} ${path}: ${error.message}`, { cause: error });
    });
  }
}

/** Has someone else act once, in the first pause of a run for which `isDue` holds. */
export function meanwhile({ sim, stack }, isDue, act) {
  const from = sim.requests().length;
  let isDone = false;
  stack.settle = () => {
    sim.settle();
    if (isDone || !sim.requests().slice(from).some(isDue)) return;
    isDone = true;
    act();
  };
}
