import { setTimeout as sleep } from "node:timers/promises";
import { type Simulator, simulators, startSimulator } from "../simulators";
import type { SimulatorDefinition } from "../simulators/harness";
import type { Scheduler } from "../simulators/harness/scheduler";

export type Timing = Record<"seconds" | "requests", number>;

/** A simulator that has latency, and long tasks, only while something is timed. */
export interface Server {
  simulator: Simulator;
  time(work: () => Promise<unknown>, taskMs?: number): Promise<Timing>;
}

/** While `taskMs` gives a time, each task takes that long, however often it is asked about. A task is work with a key. */
function prolongTasks(scheduler: Scheduler, taskMs: () => number | undefined): void {
  const [later, hurry] = [scheduler.later.bind(scheduler), scheduler.hurry.bind(scheduler)];
  scheduler.later = (work, { key, delay } = {}) => later(work, { key, delay: key ? (taskMs() ?? delay) : delay });
  scheduler.hurry = (key) => (taskMs() === undefined ? hurry(key) : undefined);
}

/** @param seed the system's section of a seed file */
export async function startServer(system: string, latency: number, seed?: object): Promise<Server> {
  const definition = simulators[system] as SimulatorDefinition;
  let delay = 0;
  let taskDelay: number | undefined;
  const simulator = await startSimulator(
    {
      ...definition,
      async create(context) {
        prolongTasks(context.scheduler, () => taskDelay);
        const service = await definition.create(context);
        const fetch: typeof service.fetch = async (...args) => {
          if (delay > 0) await sleep(delay);
          return service.fetch(...args);
        };
        return { ...service, fetch };
      },
    },
    { seed: seed && { [system]: seed } },
  );
  return {
    simulator,
    async time(work, taskMs) {
      const before = simulator.requests().length;
      delay = latency;
      taskDelay = taskMs;
      const start = performance.now();
      await work().finally(() => {
        delay = 0;
        taskDelay = undefined;
      });
      return { seconds: (performance.now() - start) / 1000, requests: simulator.requests().length - before };
    },
  };
}
