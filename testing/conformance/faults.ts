import type { FaultRule } from "../../simulators";
import type { Result } from "../stack/types";
import { demand, during, NAME, type Trial } from "./trial";

const ALWAYS = Number.POSITIVE_INFINITY;
const LOST_REPLY = ["a lost reply", { fault: "lostReply" }] as const;
const REFUSALS = [
  ["HTTP 503 from then on", { fault: { status: 503 }, times: ALWAYS }],
  ["HTTP 403 from then on", { fault: { status: 403 }, times: ALWAYS }],
  ["a proxy's 404 page from then on", { fault: { status: 404, body: "<html>Not Found</html>" }, times: ALWAYS }],
  ["HTTP 401 from then on", { fault: { status: 401 }, times: ALWAYS }],
] as const;

/** The ways in which the steps of a command can be made to fail. */
interface Faults {
  readonly step: string;
  /** How many steps there have been so far. */
  count(): number;
  /** By name: what arms each fault for the step at `position` of the next command. */
  at(position: number, everyRefusal: boolean): (readonly [string, () => void])[];
  /** Has the step at `position` of the next command refused, once. */
  refuse(position: number): void;
  clear(): void;
}

export function faultsOf({ server, spy }: Trial): Faults {
  if (server.inject && server.requests && server.clearFaults) {
    return {
      step: "request",
      count: () => server.requests?.().length ?? 0,
      at: (skip, everyRefusal) =>
        [LOST_REPLY, ...REFUSALS.filter((_, i) => everyRefusal || i === skip % REFUSALS.length)].map(
          ([name, rule]: readonly [string, FaultRule]) => [name, () => server.inject?.({ ...rule, skip })],
        ),
      refuse: (skip) => server.inject?.({ fault: { status: 400 }, skip }),
      clear: () => server.clearFaults?.(),
    };
  }
  const arm = (position: number, kind: "outage" | "lostReply" | "refusal") => (): void => {
    spy.fault = { at: spy.calls + position, kind };
  };
  return {
    step: "call",
    count: () => spy.calls,
    at: (position) => [
      ["a lost reply", arm(position, "lostReply")],
      ["an outage from then on", arm(position, "outage")],
    ],
    refuse: (position) => arm(position, "refusal")(),
    clear: () => {
      spy.fault = undefined;
    },
  };
}

interface Sweep {
  /** Tries each refusal on each step, in place of taking them in turn. */
  readonly everyRefusal?: boolean;
  prepare?(): Promise<unknown>;
  command(): Promise<Result>;
  /** Judges what the command left, once the server is well again. */
  judge(result: Result): Promise<void>;
}

/** Runs the command once without a fault, and then with a fault on each of its steps. */
async function sweep(trial: Trial, { prepare, command, judge, everyRefusal = false }: Sweep): Promise<void> {
  const faults = faultsOf(trial);
  const round = async (arm?: () => void): Promise<number> => {
    await prepare?.();
    const before = faults.count();
    arm?.();
    const result = await command().finally(faults.clear);
    const steps = faults.count() - before;
    demand(arm || result.errors.length === 0, result.text);
    await judge(result);
    return steps;
  };
  const steps = await during("Without a fault", round);
  for (let position = 0; position < steps; position++) {
    for (const [name, arm] of faults.at(position, everyRefusal)) {
      await during(`With ${name}, at ${faults.step} ${position + 1} of ${steps}`, () => round(arm));
    }
  }
}

export function survivesFaultyCreate(trial: Trial): Promise<void> {
  const { stack } = trial;
  return sweep(trial, {
    command: () => trial.declare(trial.full(0)).up({ mayFail: true }),
    async judge(first) {
      const last = first.errors.length > 0 ? await stack.up({ mayFail: true }) : first;
      if (last.errors.length === 0) await trial.assertApplied();
      else {
        demand(
          !stack.has(NAME) && /import/.test(last.text),
          `The next up neither finishes nor says how to import:\n${last.text}`,
        );
        await trial.claimNamesake();
      }
      await trial.assertCount(1);
      if (stack.has(NAME)) await stack.destroy();
      else await trial.clear();
    },
  });
}

export async function survivesFaultyUpdate(trial: Trial): Promise<void> {
  const { stack } = trial;
  await trial.apply(trial.full(0));
  const id = stack.id(NAME);
  // Each round goes the other way, and so starts where the last one ended.
  let which: 0 | 1 = 0;
  let lastApplied = trial.args;
  await sweep(trial, {
    command() {
      which = which === 0 ? 1 : 0;
      lastApplied = trial.args;
      return trial.declare(trial.full(which)).up({ mayFail: true });
    },
    async judge({ errors }) {
      demand(stack.has(NAME) && stack.id(NAME) === id, "The object is no longer tracked.");
      if (errors.length > 0) await stack.up();
      await trial.assertApplied(lastApplied);
    },
  });
  await stack.assertSettled();
  await trial.assertCount(1);
}

export async function survivesFaultyRefresh(trial: Trial): Promise<void> {
  const { stack } = trial;
  await trial.apply(trial.full(0));
  await sweep(trial, {
    everyRefusal: true,
    command: () => stack.refresh({ mayFail: true }),
    async judge({ changes }) {
      demand(stack.has(NAME), "The refresh dropped a live object from state. `read` must throw when in doubt.");
      demand(!changes[NAME], "The refresh took the fault for a change. `read` must throw when in doubt.");
    },
  });
  await trial.assertQuiet();
}

/** A user with few rights may be unable to see that the interrupted deletion worked, and then follows the error's advice. */
async function finishDeletion(trial: Trial): Promise<void> {
  const { stack } = trial;
  const { id } = trial.target();
  const { errors, text } = await stack.destroy({ mayFail: true });
  demand(errors.length === 0 || text.includes(`PULUMI_STEADY_GONE=${id} `), `The next destroy failed:\n${text}`);
  await during("After the next destroy", () => trial.assertCount(0));
  if (errors.length === 0) return;
  const { env } = stack;
  stack.env = { ...env, PULUMI_STEADY_GONE: id };
  await stack.destroy().finally(() => Object.assign(stack, { env }));
}

export function survivesFaultyDelete(trial: Trial): Promise<void> {
  const { stack } = trial;
  return sweep(trial, {
    prepare: () => trial.declare(trial.base).up(),
    command: () => stack.destroy({ mayFail: true }),
    judge: () =>
      stack.has(NAME)
        ? finishDeletion(trial)
        : during("destroy dropped the resource from state", () => trial.assertCount(0)),
  });
}
